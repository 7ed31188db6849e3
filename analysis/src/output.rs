//! The one way in which a file is written, and the test of whether it may be replaced.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::{Error, Result};

const DRAFT: (&str, &str) = (".vaward-", ".part");
/// No more of a file is read to tell whose it is.
const MAX_EXAMINED_BYTES: u64 = 16 << 20;

/// A kind of file that may lie among the user's own. Vaward knows those that it wrote by their text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Page,
    Map,
    Chart,
    Junit,
    CheckSummary,
    Baseline,
}

impl Kind {
    /// Whether Vaward wrote this file, in this release or an earlier one.
    pub fn recognises(self, path: &Path) -> bool {
        let mut bytes = Vec::new();
        if !path.is_file()
            || File::open(path)
                .and_then(|file| file.take(MAX_EXAMINED_BYTES).read_to_end(&mut bytes))
                .is_err()
        {
            return false;
        }
        // Git may have changed the line ends.
        let text = String::from_utf8_lossy(&bytes);
        match self {
            Kind::Page => text.starts_with("<!DOCTYPE html>") && text.contains("<p class=\"kind\">Vaward · "),
            Kind::Map => text.starts_with("<svg xmlns=") && text.contains(": the set-up</title>"),
            Kind::Chart => text.trim_end().ends_with(&chart_mark(path)),
            Kind::Junit => text.contains("<testsuites name=\"vaward check\""),
            Kind::CheckSummary => text.starts_with("## Balance: ") && text.contains("|--:|--:|--:|--:|---|"),
            Kind::Baseline => {
                ["\"format\"", "\"checks\"", "\"win_rate\""].iter().all(|key| text.contains(key))
            }
        }
    }

    /// Refuses a path that cannot be written, or that holds anything but a file of this kind.
    pub fn check_path(self, path: &Path) -> Result<()> {
        self.refuse_other_file(path)?;
        check_writable(path)
    }

    /// Writes a file of this kind, through any link, unless another is in its place.
    pub fn write(self, path: &Path, text: &str) -> Result<()> {
        self.refuse_other_file(path)?;
        if is_stream(path) {
            return fs::write(path, text).map_err(|error| Error::write(path, error));
        }
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        write_atomically(&target, |file| file.write_all(text.as_bytes()))
            .map_err(|error| Error::write(path, error))
    }

    pub(crate) fn refuse_other_file(self, path: &Path) -> Result<()> {
        // CI services and `mktemp` hand out empty files to be filled.
        let holds_something = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        if holds_something && !is_stream(path) && !self.recognises(path) {
            return Err(not_ours(path));
        }
        Ok(())
    }
}

/// The error for a file that stands where one of Vaward's would go.
pub fn not_ours(path: &Path) -> Error {
    Error::input(
        format!("{} exists, and is not a file that this command wrote", path.display()),
        "Vaward replaces only its own files: move or delete this one, or write somewhere else",
    )
}

/// A pipe, a device or an open descriptor, which can only be written in place.
fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|start| path.starts_with(start))
        || path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
}

/// Finds out, leaving the disk as it was, whether a file could be written here.
pub fn check_writable(path: &Path) -> Result<()> {
    if is_stream(path) {
        return Ok(());
    }
    if path.is_dir()
        || path.file_name().is_none()
        || path.to_string_lossy().ends_with(std::path::is_separator)
    {
        return Err(Error::write(path, "it is a folder; give the name of a file"));
    }
    if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        return Err(Error::write(path, "it is read-only"));
    }
    let folder = folder_of(path).ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return Err(Error::write(path, format!("{} is not a folder", folder.display())));
    }
    draft_in(folder).map(drop).map_err(|error| Error::write(path, error))
}

/// Fills a draft beside `path`, syncs it and renames it, so a failure leaves what was there before.
pub fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    let folder = folder_of(path);
    fs::create_dir_all(folder)?;
    let draft = draft_in(folder)?;
    let mut writer = BufWriter::new(draft.as_file());
    fill(&mut writer)?;
    let file = writer.into_inner()?;
    if let Ok(old) = path.metadata() {
        // Not every file system keeps permissions.
        _ = file.set_permissions(old.permissions());
    }
    sync(file)?;
    draft.into_temp_path().persist(path)?;
    sync_folder(folder);
    Ok(())
}

/// Some network and virtual file systems cannot sync, and must still be usable.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    match file.sync_data() {
        Err(error) if matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput) => {
            Ok(())
        }
        synced => synced,
    }
}

/// Makes a new name survive a power cut, on the systems that let a folder be opened.
pub(crate) fn sync_folder(folder: &Path) {
    _ = File::open(folder).and_then(|folder| folder.sync_all());
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    // The crate's own files are private to their owner, and results are for sharing.
    tempfile::Builder::new().prefix(DRAFT.0).suffix(DRAFT.1).make_in(folder, |path| File::create_new(path))
}

/// Removes what a killed command left. Nobody else may be writing in the folder.
pub(crate) fn remove_drafts(folder: &Path) -> Result<()> {
    remove_where(folder, |_, name| name.starts_with(DRAFT.0) && name.ends_with(DRAFT.1))
}

/// Ends a chart. It names its own file, so a copy that the user has renamed is left alone.
pub fn chart_mark(path: &Path) -> String {
    format!("<!-- Vaward: {} -->", path.file_name().unwrap_or_default().to_string_lossy())
}

/// Removes Vaward's charts from a folder, but for those whose names are in `kept`.
pub fn remove_charts(folder: &Path, kept: &[&str]) -> Result<()> {
    remove_where(folder, |path, name| {
        name.ends_with(".svg") && !kept.contains(&name) && Kind::Chart.recognises(path)
    })
}

fn remove_where(folder: &Path, unwanted: impl Fn(&Path, &str) -> bool) -> Result<()> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries
        .filter(|entry| unwanted(&entry.path(), &entry.file_name().to_string_lossy()))
        .try_for_each(|entry| remove(&entry.path()))
}

pub(crate) fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(Error::write(path, error)),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_no_draft() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("summary.json");
        write_atomically(&path, |file| file.write_all(b"old")).unwrap();
        let half = |file: &mut BufWriter<&File>| {
            file.write_all(&[b'x'; 100_000])?;
            Err(io::ErrorKind::StorageFull.into())
        };
        assert!(write_atomically(&path, half).is_err());
        assert_eq!((fs::read(&path).unwrap(), fs::read_dir(dir.path()).unwrap().count()), (b"old".into(), 1));
    }

    #[test]
    fn checking_a_path_leaves_nothing_behind() {
        let dir = tempfile::tempdir().unwrap();
        fs::write(dir.path().join("file"), "mine").unwrap();
        check_writable(&dir.path().join("new/deeper/a.xml")).unwrap();
        for (name, words) in
            [("file/a.xml", "is not a folder"), (".", "is a folder"), ("new/", "is a folder")]
        {
            let error = check_writable(&dir.path().join(name)).unwrap_err().to_string();
            assert!(error.contains(words), "{error}");
        }
        assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_and_its_file_s_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let dir = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| dir.path().join(name));
        fs::write(&file, "").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        Kind::Junit.write(&link, "new").unwrap();
        assert!(link.is_symlink() && fs::read(&file).unwrap() == b"new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}
