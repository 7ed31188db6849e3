//! A picture of the printed map, kept beside a scenario for tracing, and how it is aligned.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::folder::{Folder, key_of, write_bytes};
use crate::refusal::{Refusal, Result};

pub(crate) const MAX_MEBIBYTES: u64 = 20;

/// A hex, and where its centre is in the picture, as shares of the width and height.
#[derive(Serialize, Deserialize)]
pub(crate) struct Anchor {
    hex: u16,
    at: [f64; 2],
}

/// By its first bytes. SVG is not among them, as it can hold scripts.
fn media_type(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("image/png"),
        [0xff, 0xd8, 0xff, ..] => Some("image/jpeg"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("image/webp"),
        _ => None,
    }
}

/// The names of the picture and of its anchors.
fn names(key: &str) -> [String; 2] {
    ["picture", "json"].map(|ending| format!("scans/{key}.{ending}"))
}

/// Null if the scenario has none.
pub(crate) fn describe(folder: &Folder, file: &str) -> Result<Value> {
    let anchors: Option<Vec<Anchor>> = folder.stored(&names(&key_of(file))[1])?;
    Ok(json!(anchors.map(|anchors| json!({ "key": key_of(file), "anchors": anchors }))))
}

pub(crate) fn upload(folder: &Folder, file: &str, bytes: &[u8]) -> Result<()> {
    let unknown = || Refusal::new("this is not a PNG, JPEG or WebP picture", "save it as one of those");
    media_type(bytes).ok_or_else(unknown)?;
    write_bytes(&folder.own(&names(&key_of(file))[0])?, bytes)?;
    folder.store(&names(&key_of(file))[1], &json!([]))
}

pub(crate) fn align(folder: &Folder, file: &str, anchors: &[Anchor; 4]) -> Result<()> {
    folder.store(&names(&key_of(file))[1], anchors)
}

pub(crate) fn remove(folder: &Folder, file: &str) -> Result<()> {
    names(&key_of(file)).iter().rev().try_for_each(|name| folder.discard(name))
}

pub(crate) fn picture(folder: &Folder, key: &str) -> Option<(&'static str, Vec<u8>)> {
    u64::from_str_radix(key, 16).ok()?;
    let bytes = std::fs::read(folder.own(&names(key)[0]).ok()?).ok()?;
    Some((media_type(&bytes)?, bytes))
}
