//! Charts, maps and pages from Vaward's results.

mod error;
#[allow(unused_imports)]
mod map;
#[allow(dead_code)]
mod palette;

use std::path::{Path, PathBuf};

pub use error::Error;
pub use map::setup_svg;

/// Writes `report.html` in a results folder, and gives its path.
pub fn write_report(dir: &Path) -> Result<PathBuf, Error> {
    Err(Error::read(dir, "this build draws no reports"))
}
