//! Finding damage to `games.parquet` before Polars misreads it, or crashes on it.

use std::fmt::Display;
use std::fs::File;
use std::io::{Cursor, Read, Seek, SeekFrom};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering};

use polars_core::prelude::{PolarsResult, polars_ensure};
use polars_parquet::parquet::page::CompressedPage;
use polars_parquet::parquet::read::{PageReader, read_metadata};

use super::files::hash_of;
use super::parquet::GROUP_ROWS;
use crate::{Error, Result};

/// Far more than a column of one group of rows takes.
const MAX_COLUMN_BYTES: usize = 64 << 20;

/// The file has no checksums of its own, so without its `hash` only some damage can be found.
pub(super) fn check(path: &Path, hash: Option<&str>) -> Result<()> {
    match hash {
        Some(hash) if hash_of(path)? == hash => Ok(()),
        Some(_) => Err(damaged(path, "it is not the file that was saved")),
        None => {
            let mut file = File::open(path).map_err(|error| Error::read(path, error))?;
            decoding(path, || check_counts(&mut file))
        }
    }
}

/// Polars makes room for as many values as a page claims, and running out of memory cannot be caught.
fn check_counts(file: &mut File) -> PolarsResult<()> {
    for group in read_metadata(file)?.row_groups {
        polars_ensure!(group.num_rows() <= GROUP_ROWS, ComputeError: "a group claims too many rows");
        for column in group.parquet_columns() {
            let (range, mut bytes) = (column.byte_range(), Vec::new());
            file.seek(SeekFrom::Start(range.start))?;
            file.take(range.end.saturating_sub(range.start).min(MAX_COLUMN_BYTES as u64))
                .read_to_end(&mut bytes)?;
            let mut pages = PageReader::new(Cursor::new(bytes.into()), column, Vec::new(), MAX_COLUMN_BYTES);
            pages.read_dict()?;
            for page in pages {
                let fits =
                    matches!(page?, CompressedPage::Data(page) if page.num_values() <= group.num_rows());
                polars_ensure!(fits, ComputeError: "a page claims too many values");
            }
        }
    }
    Ok(())
}

/// Polars panics at some damage, on threads of its own. That is no crash of ours, so no message is printed.
pub(super) fn decoding<T>(path: &Path, decode: impl FnOnce() -> PolarsResult<T>) -> Result<T> {
    static DECODING: AtomicUsize = AtomicUsize::new(0);
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if DECODING.load(Ordering::SeqCst) == 0 {
                usual(info);
            }
        }));
    });
    DECODING.fetch_add(1, Ordering::SeqCst);
    let outcome = panic::catch_unwind(AssertUnwindSafe(decode));
    DECODING.fetch_sub(1, Ordering::SeqCst);
    outcome.map_err(|_| damaged(path, "it cannot be decoded"))?.map_err(|error| damaged(path, error))
}

fn damaged(path: &Path, problem: impl Display) -> Error {
    let remedy = "copy it again from where it was made, or play the games again with --force";
    Error::read(path, format!("it is damaged ({problem}); {remedy}"))
}
