//! What can go wrong in making a page.

use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[non_exhaustive]
pub enum Error {
    #[error("cannot read {}: {problem}", path.display())]
    #[diagnostic(help("name a folder that a command wrote with --out"))]
    Read { path: PathBuf, problem: String },
    #[error("cannot write {}: {source}", path.display())]
    Write { path: PathBuf, source: std::io::Error },
    #[error("cannot draw the page: {0}")]
    Draw(String),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Runner(#[from] vaward_runner::Error),
}

impl Error {
    pub(crate) fn read(path: &Path, problem: impl ToString) -> Error {
        Error::Read { path: path.to_owned(), problem: problem.to_string() }
    }
}
