//! What can go wrong in playing, saving and reading results.

use std::path::{Path, PathBuf};

use miette::Diagnostic;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error, Diagnostic)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Runner(#[from] vaward_runner::Error),

    /// Mistakes in a scenario or a check file.
    #[error(transparent)]
    Faults(#[from] vaward_scenarios::Faults),

    /// A request that cannot be met as made.
    #[error("{problem}")]
    Input {
        problem: String,
        #[help]
        help: String,
    },

    #[error("cannot read {}: {problem}", path.display())]
    Read { path: PathBuf, problem: String },

    #[error("cannot write {}: {problem}", path.display())]
    Write { path: PathBuf, problem: String },
}

impl Error {
    pub fn input(problem: impl Into<String>, help: impl Into<String>) -> Error {
        Error::Input { problem: problem.into(), help: help.into() }
    }

    pub fn read(path: &Path, problem: impl ToString) -> Error {
        Error::Read { path: path.to_owned(), problem: problem.to_string() }
    }

    pub fn write(path: &Path, problem: impl ToString) -> Error {
        Error::Write { path: path.to_owned(), problem: problem.to_string() }
    }

    pub fn is_interruption(&self) -> bool {
        matches!(self, Error::Runner(vaward_runner::Error::Interrupted))
    }
}

impl From<vaward_runner::SpecError> for Error {
    fn from(error: vaward_runner::SpecError) -> Error {
        Error::Runner(error.into())
    }
}
