//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

pub(super) fn draft_of(path: &Path) -> PathBuf {
    path.with_added_extension("part")
}

/// Fills a draft beside `path`, then renames it. A failure leaves what was there before.
pub(super) fn write_whole(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<()> {
    let draft = draft_of(path);
    let written = File::create(&draft).and_then(|file| {
        let mut file = BufWriter::new(file);
        fill(&mut file)?;
        file.flush()?;
        file.get_ref().sync_data()?;
        drop(file);
        fs::rename(&draft, path)
    });
    written.map_err(|error| {
        let _ = fs::remove_file(&draft);
        Error::write(path, error)
    })
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write_whole(path, |file| {
        serde_json::to_writer_pretty(&mut *file, value)?;
        writeln!(file)
    })
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let text = fs::read_to_string(path).map_err(|error| Error::read(path, error))?;
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| Error::read(path, error))
}

pub(super) fn write_csv(path: &Path, table: &[Vec<String>]) -> Result<()> {
    write_whole(path, |file| {
        let mut csv = csv::WriterBuilder::new().flexible(true).from_writer(file);
        table.iter().try_for_each(|row| csv.write_record(row.iter().map(|cell| as_text(cell))))?;
        csv.flush()
    })
}

/// The same table, in a form that Excel opens unharmed. It reads UTF-8 only after a byte-order mark.
pub(super) fn write_spreadsheet(path: &Path, table: &[Vec<String>]) -> Result<()> {
    write_whole(path, |file| {
        file.write_all("\u{feff}".as_bytes())?;
        let mut csv = csv::WriterBuilder::new().flexible(true).from_writer(file);
        table.iter().try_for_each(|row| csv.write_record(row.iter().map(|cell| with_every_digit(cell))))?;
        csv.flush()
    })
}

/// A spreadsheet keeps 15 digits of a number and drops leading zeros, which would spoil a seed or a hex.
fn with_every_digit(cell: &str) -> String {
    let digits = cell.bytes().all(|byte| byte.is_ascii_digit());
    let spoilt = cell.len() > 15 || (cell.len() > 1 && cell.starts_with('0'));
    if digits && spoilt { format!("'{cell}") } else { as_text(cell) }
}

/// A spreadsheet would run a name that starts like a formula.
fn as_text(cell: &str) -> String {
    let formula = cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && cell.parse::<f64>().is_err();
    if formula { format!("'{cell}") } else { cell.to_owned() }
}

pub(super) fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(Error::write(path, error)),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_text_and_numbers_stay() {
        assert_eq!(["=1+1", "-0.5", "@x", "york"].map(as_text), ["'=1+1", "-0.5", "'@x", "york"]);
    }

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_no_draft() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("summary.json");
        write_json(&path, &1).unwrap();
        assert!(write_whole(&path, |_| Err(io::ErrorKind::StorageFull.into())).is_err());
        assert_eq!((read_json::<u8>(&path).unwrap(), fs::read_dir(dir.path()).unwrap().count()), (1, 1));
    }
}
