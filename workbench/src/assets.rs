//! The page's files, which are part of the program. Their routes are their paths in the repository, so that an
//! `import` means the same to the browser and to the type checker.

use vaward_reports::{BOARD_SCRIPTS, BOARD_STYLE};

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/web.rs"));

pub(crate) fn page(token: &str) -> String {
    include_str!("../web/index.html").replace("{token}", token)
}

/// A file's media type and its text.
pub(crate) fn file(route: &str) -> Option<(&'static str, &'static str)> {
    let (files, name) = match route.split_once("/web/")? {
        ("reports", "replay.css") => (&[("replay.css", BOARD_STYLE)][..], "replay.css"),
        ("reports", name) => (&BOARD_SCRIPTS[..], name),
        ("workbench", name) => (FILES, name),
        _ => return None,
    };
    let media_type =
        if name.ends_with(".css") { "text/css; charset=utf-8" } else { "text/javascript; charset=utf-8" };
    Some((media_type, files.iter().find(|file| file.0 == name)?.1))
}
