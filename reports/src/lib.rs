//! Charts, maps and pages from Vaward's results.

mod error;
#[allow(dead_code)]
mod palette;

use std::path::{Path, PathBuf};

pub use error::Error;

/// Writes `report.html` in a results folder, and gives its path.
pub fn write_report(dir: &Path) -> Result<PathBuf, Error> {
    Err(Error::read(dir, "this build draws no reports"))
}
