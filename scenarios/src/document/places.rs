//! Where a scenario's values are written, for results to quote.

use super::{Document, path};

impl Document {
    /// The file and line of the value at `path`. `None` for a default, or a value given by `--set`.
    #[doc(hidden)]
    pub fn file_and_line(&self, path: &str) -> Option<(String, usize)> {
        let found = path::find(&self.root, path, &self.root.place).ok()?;
        let place = &path::at(&self.root, &found.first()?.address)?.place;
        place.source.key.is_some().then(|| (place.source.portable_name().to_owned(), place.line()))
    }
}
