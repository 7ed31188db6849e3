//! A folder's JSON and CSV files.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::Xxh3Default;

use crate::output::write_atomically;
use crate::{Error, Result};

/// The limit on a stored JSON file, and on one game's moves or one block of games.
pub(super) const MAX_STORED_MEBIBYTES: u64 = 256;

pub(super) fn write_whole(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<()> {
    write_atomically(path, fill).map_err(|error| Error::write(path, error))
}

pub(super) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write_whole(path, |file| {
        serde_json::to_writer_pretty(&mut *file, value)?;
        writeln!(file)
    })
}

/// Reads a JSON file that Vaward stored.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let text = vaward_scenarios::text::read_stored(path, MAX_STORED_MEBIBYTES);
    serde_json::from_str(&text.map_err(|error| Error::read(path, error))?)
        .map_err(|error| Error::read(path, error))
}

pub(super) fn hash_of(path: &Path) -> Result<String> {
    let (mut hash, mut buffer) = (Xxh3Default::new(), vec![0; 1 << 16]);
    let mut file = File::open(path).map_err(|error| Error::read(path, error))?;
    loop {
        match file.read(&mut buffer).map_err(|error| Error::read(path, error))? {
            0 => return Ok(format!("{:016x}", hash.digest())),
            read => hash.update(&buffer[..read]),
        }
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_text_and_numbers_stay() {
        assert_eq!(["=1+1", "-0.5", "@x", "york"].map(as_text), ["'=1+1", "-0.5", "'@x", "york"]);
    }
}
