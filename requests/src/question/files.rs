//! The files that some names stand for, where a name may be a folder's.

use std::path::{Path, PathBuf};

use vaward_scenarios::text::{MAX_MEBIBYTES, read_text};

use crate::{Error, Result};

/// A kind of TOML file. It is known by how a line starts, so that one with a slip in it is not passed over.
#[derive(Clone, Copy)]
pub(super) struct FileKind {
    name: &'static str,
    starts: &'static [&'static str],
}

pub(super) const CHECKS: FileKind = FileKind { name: "check file", starts: &["[[check", "check="] };
pub(super) const SCENARIOS: FileKind =
    FileKind { name: "scenario", starts: &["system=", "[sides", "sides."] };

#[derive(Default)]
pub(super) struct Found {
    /// Each once, from `directory`.
    pub files: Vec<PathBuf>,
    /// The folders' other TOML files.
    pub skipped: Vec<PathBuf>,
}

/// `vaward new barnet barnet` makes a folder that must not hide the bundled battle.
pub(super) fn is_folder(directory: &Path, name: &Path) -> bool {
    let text = name.to_string_lossy();
    !text.is_empty() && !vaward_scenarios::is_bundled(&text) && directory.join(name).is_dir()
}

/// A folder stands for the files of this kind in it and below it, by name. Hidden folders are left out.
pub(super) fn find<'a>(
    directory: &Path,
    names: impl Iterator<Item = &'a Path>,
    kind: FileKind,
) -> Result<Found> {
    let mut found = Found::default();
    for name in names {
        let mut files = vec![name.to_owned()];
        if is_folder(directory, name) {
            let others;
            (files, others) =
                toml_files(directory, name)?.into_iter().partition(|file| kind.fits(&directory.join(file)));
            if files.is_empty() {
                let problem = format!("{} holds no {}", name.display(), kind.name);
                return Err(Error::input(
                    problem,
                    "name the file, or a folder with .toml files of that kind",
                ));
            }
            found.skipped.extend(others);
        }
        files.retain(|file| !found.files.contains(file));
        found.files.extend(files);
    }
    Ok(found)
}

impl FileKind {
    /// One that cannot be read counts, so that the reason is shown.
    fn fits(self, file: &Path) -> bool {
        let starts = |line: &str| {
            let line = line.replace([' ', '\t', '"', '\''], "");
            self.starts.iter().any(|start| line.starts_with(start))
        };
        read_text(file, MAX_MEBIBYTES).map_or(true, |text| text.split(['\n', '\r']).any(starts))
    }
}

fn toml_files(directory: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
    let unread = |error| vaward_analysis::Error::read(folder, error);
    let entries = directory.join(folder).read_dir().map_err(unread)?;
    let mut entries = entries.collect::<std::io::Result<Vec<_>>>().map_err(unread)?;
    entries.retain(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    entries.sort_by_key(std::fs::DirEntry::file_name);
    let mut files = Vec::new();
    for entry in entries {
        let path = folder.join(entry.file_name());
        // A link to a folder is not followed, since it may lead in a circle.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            files.extend(toml_files(directory, &path)?);
        } else if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) {
            files.push(path);
        }
    }
    Ok(files)
}
