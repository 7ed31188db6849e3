//! Finds the files that a scenario names, and keeps their text so that it can be loaded again without them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::fault::{Fault, Place, Source};
use crate::{bundled, suggest};

const MOST_BYTES: u64 = 1 << 20;
const MOST_FILES: usize = 64;
/// Starts the key of a bundled file. Any other key is a path from the scenario's folder.
pub(crate) const BUNDLED: &str = "bundled:";

/// Starts the key of a file that an argument names, by a path from the working folder.
const GIVEN: &str = "given:/";

pub(crate) struct Files {
    /// The scenario's folder; `None` if only `texts` and the bundled files may be read.
    pub folder: Option<PathBuf>,
    pub texts: BTreeMap<String, String>,
    opened: usize,
}

impl Files {
    pub fn new(folder: Option<PathBuf>, texts: BTreeMap<String, String>) -> Files {
        Files { folder, texts, opened: 0 }
    }

    /// The files around `path`, and its key among them.
    pub fn around(path: &Path) -> (Files, String) {
        match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) => {
                (Files::new(Some(folder.to_owned()), BTreeMap::new()), name.to_string_lossy().into_owned())
            }
            _ => (Files::new(Some(PathBuf::new()), BTreeMap::new()), path.to_string_lossy().into_owned()),
        }
    }

    /// The key of `name`: an id in the bundled `folder`, or a path from the file that names it.
    pub fn key(&self, name: &str, folder: &str, named_at: &Place) -> Result<String, Fault> {
        if !name.contains(['.', '/', '\\']) {
            let key = bundled_key(folder, name);
            let ids = bundled::ids(folder);
            if ids.contains(&name) || self.texts.contains_key(&key) {
                return Ok(key);
            }
            let help = format!("{} (a file's name ends in .toml)", suggest::advice(name, ids));
            return Err(named_at.fault(format!("`{name}` is not one of the bundled {folder}"), help));
        }
        let name = name.replace('\\', "/");
        Ok(match &named_at.source.key {
            _ if Path::new(&name).is_absolute() => name,
            Some(from) => {
                from.rsplit_once('/').map_or(name.clone(), |(within, _)| format!("{within}/{name}"))
            }
            None => format!("{GIVEN}{name}"),
        })
    }

    /// The whole of a file.
    pub fn open(&mut self, key: &str) -> Result<Place, Fault> {
        self.opened += 1;
        if self.opened > MOST_FILES {
            let message = format!("a scenario can draw on at most {MOST_FILES} files");
            return Err(Fault::new(message, "join some of them"));
        }
        let path = self
            .folder
            .as_ref()
            .filter(|_| !key.starts_with(BUNDLED))
            .map(|folder| key.strip_prefix(GIVEN).map_or_else(|| folder.join(key), PathBuf::from));
        let name = path.as_ref().map_or(key.to_owned(), |path| path.display().to_string());
        let text = match (self.texts.get(key), key.strip_prefix(BUNDLED).and_then(bundled::text), path) {
            (Some(text), ..) => text.clone(),
            (_, Some(text), _) => text.replace("\r\n", "\n"),
            (.., Some(path)) => read_text(&path)?,
            _ => return Err(Fault::new(format!("{name} is not among the stored files"), "check its name")),
        };
        self.texts.entry(key.to_owned()).or_insert_with(|| text.clone());
        Ok(Place { span: 0..text.len(), source: Arc::new(Source { name, key: Some(key.to_owned()), text }) })
    }
}

pub(crate) fn bundled_key(folder: &str, id: &str) -> String {
    format!("{BUNDLED}{folder}/{id}.toml")
}

fn read_text(path: &Path) -> Result<String, Fault> {
    let name = path.display();
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes)).map_err(|error| {
        let help = match error.kind() {
            io::ErrorKind::NotFound => "check the name; a path in a file starts from that file's folder",
            io::ErrorKind::IsADirectory => "name a file inside it",
            _ => "check that it is a file that you may read",
        };
        Fault::new(format!("cannot read {name}: {error}"), help)
    })?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(Fault::new(
            format!("{name} is over the limit of 1 MiB"),
            "check that it is the right file",
        ));
    }
    let text = decode(&bytes);
    if text.contains('\0') {
        return Err(Fault::new(format!("{name} is not a text file"), "save it as UTF-8 text, or as CSV"));
    }
    Ok(text)
}

/// UTF-8, UTF-16 with a byte-order mark, or else Windows-1252; with any line endings.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let encoding = if Encoding::utf8_valid_up_to(bytes) == bytes.len() { UTF_8 } else { WINDOWS_1252 };
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}
