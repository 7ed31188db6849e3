//! The files under `data/`, embedded in the program.

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

/// The folder that holds every system's scenarios.
pub(crate) const BATTLES: &str = "battles";

pub(crate) fn text(name: &str) -> Option<&'static str> {
    FILES.iter().find(|file| file.0 == name).map(|file| file.1)
}

pub(crate) fn ids(folder: &str) -> Vec<&'static str> {
    let id = |name: &'static str| name.strip_prefix(folder)?.strip_prefix('/')?.strip_suffix(".toml");
    FILES.iter().filter_map(|file| id(file.0)).collect()
}

/// The id of every bundled scenario, in alphabetical order.
pub fn bundled_ids() -> Vec<&'static str> {
    ids(BATTLES)
}

/// The text of every file in a folder, and of those that earlier releases had there.
pub(crate) fn texts_like(folder: &str) -> impl Iterator<Item = &'static str> {
    FILES.iter().filter(move |file| file.0.starts_with(folder)).map(|file| file.1)
}
