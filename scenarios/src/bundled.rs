//! The files under `data/`, embedded in the program.

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

/// The folder that holds every system's scenarios.
pub(crate) const BATTLES: &str = "battles";

/// The editions of the bundled scenarios, oldest first. A scenario that changes after an edition keeps its
/// old text, untouched, under `data/battles-EDITION/`.
#[doc(hidden)]
pub const EDITIONS: [&str; 2] = ["0.1", "0.2"];

/// `barnet@0.1` as `barnet` and `0.1`.
pub(crate) fn split_edition(name: &str) -> Option<(&str, &'static str)> {
    let (id, edition) = name.rsplit_once('@')?;
    Some((id, EDITIONS.into_iter().find(|known| *known == edition)?))
}

/// Whether this names a bundled scenario, as in `barnet` or `barnet@0.1`.
pub fn is_bundled(scenario: &str) -> bool {
    bundled_ids().contains(&split_edition(scenario).map_or(scenario, |(id, _)| id))
}

fn file(name: &str) -> Option<&'static str> {
    FILES.iter().find(|file| file.0 == name).map(|file| file.1)
}

/// The text that a file had in an edition, if it has changed since.
pub(crate) fn superseded_text(name: &str, edition: &str) -> Option<&'static str> {
    let name = name.strip_prefix(BATTLES)?;
    let mut since = EDITIONS.iter().skip_while(|known| **known != edition);
    since.find_map(|edition| file(&format!("{BATTLES}-{edition}{name}")))
}

pub(crate) fn text(name: &str) -> Option<&'static str> {
    match name.strip_suffix(".toml").and_then(split_edition) {
        Some((stem, edition)) => {
            let name = format!("{stem}.toml");
            superseded_text(&name, edition).or_else(|| file(&name))
        }
        None => file(name),
    }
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
