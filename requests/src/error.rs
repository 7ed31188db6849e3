//! Why a request has no answer, or only part of one.

use std::fmt;
use std::path::{Path, PathBuf};

use miette::Diagnostic;

use crate::Response;

/// It displays as the message that the command line prints.
///
/// ```
/// use vaward_requests::question::Run;
/// use vaward_requests::{Control, ErrorKind, execute};
///
/// let error = execute(&Run::new("barnett").into(), &Control::new()).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Input);
/// assert!(error.to_string().contains("did you mean `barnet`"));
/// ```
pub struct Error {
    cause: miette::Report,
    pub(crate) kind: ErrorKind,
    response: Option<Box<Response>>,
    pub(crate) unfinished: Option<PathBuf>,
}

/// What a caller might do about an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The request, or a file that it names, is at fault.
    Input,
    /// A file could not be written.
    Write,
    /// A bot broke the rules, crashed or hung.
    Game,
    /// [`Control::stop`](crate::Control::stop) was called.
    Stopped,
}

impl Error {
    pub(crate) fn input(problem: impl Into<String>, help: impl Into<String>) -> Error {
        vaward_analysis::Error::input(problem, help).into()
    }

    pub(crate) fn after(self, response: Response) -> Error {
        Error { response: Some(Box::new(response)), ..self }
    }

    /// What went wrong, broadly.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The remedy, unless the message gives it.
    pub fn help(&self) -> Option<String> {
        self.cause.help().map(|help| help.to_string())
    }

    /// What was found nevertheless: the games of a stopped run, or an answer that could not be saved.
    pub fn response(&self) -> Option<&Response> {
        self.response.as_deref()
    }

    /// The folder that keeps the games so far, for [`Resume`](crate::question::Resume) to finish.
    pub fn unfinished(&self) -> Option<&Path> {
        self.unfinished.as_deref()
    }
}

impl<E: Diagnostic + Send + Sync + 'static> From<E> for Error {
    fn from(error: E) -> Error {
        let cause = miette::Report::new(error);
        Error { kind: kind_of(&cause), cause, response: None, unfinished: None }
    }
}

fn kind_of(cause: &miette::Report) -> ErrorKind {
    let analysis = match cause.downcast_ref() {
        Some(vaward_reports::Error::Write { .. }) => return ErrorKind::Write,
        Some(vaward_reports::Error::Analysis(error)) => Some(error),
        _ => cause.downcast_ref(),
    };
    let runner = match analysis {
        Some(vaward_analysis::Error::Write { .. }) => return ErrorKind::Write,
        Some(vaward_analysis::Error::Runner(error)) => Some(error),
        _ => cause.downcast_ref(),
    };
    match runner {
        Some(vaward_runner::Error::Game { .. }) => ErrorKind::Game,
        Some(vaward_runner::Error::Interrupted) => ErrorKind::Stopped,
        _ => ErrorKind::Input,
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.cause)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind)?;
        self.help().map_or(Ok(()), |help| write!(f, " ({help})"))
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.cause.chain().nth(1)
    }
}
