use std::io::Write;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use vaward_analysis::{FORMAT, output};

use super::shared::Setup;
use crate::session::Session;
use crate::{Answer, Error, Response, Result};

/// Give me a copy to edit, with its map and charts. The request's `force` replaces files of the same names.
///
/// ```
/// use vaward_requests::{Answer, Control, execute, question::NewCopy};
///
/// # let dir = tempfile::tempdir().unwrap();
/// # let folder = dir.path();
/// let question = NewCopy::new("barnet", folder);
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(response.answer, Answer::NewCopy(_)) && folder.join("barnet.toml").is_file());
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NewCopy {
    /// A bundled id, or the path of a scenario file.
    pub scenario: String,
    /// The folder to write the copy in.
    pub dir: PathBuf,
}

/// The files of a copy.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Copied {
    format: u32,
    /// The path of the scenario file.
    pub scenario: String,
    /// The path of every file, the scenario's first.
    pub files: Vec<String>,
}

impl NewCopy {
    /// Copies `scenario` into `dir`.
    pub fn new(scenario: &str, dir: impl Into<PathBuf>) -> NewCopy {
        NewCopy { scenario: scenario.to_owned(), dir: dir.into() }
    }

    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let (copy, dir) =
            (Setup::new(&self.scenario).load(&session.directory)?.copy()?, session.output(&self.dir)?);
        let mut paths = copy.iter().map(|(name, _)| dir.join(name));
        if let Some(path) = paths.find(|path| !session.request.force && path.symlink_metadata().is_ok()) {
            let problem = format!("{} exists already", path.display());
            return Err(Error::input(problem, "choose another folder, or add --force to replace it"));
        }
        copy.iter().try_for_each(|(name, _)| output::check_writable(&dir.join(name)))?;
        // The scenario comes first in the copy. Written last, it never names a file that is not there.
        for (name, text) in copy.iter().rev() {
            let path = dir.join(name);
            output::write_atomically(&path, |file| file.write_all(text.as_bytes()))
                .map_err(|error| vaward_analysis::Error::write(&path, error))?;
        }
        let files: Vec<String> =
            copy.iter().map(|(name, _)| self.dir.join(name).display().to_string()).collect();
        Ok(Response::new(Answer::NewCopy(Copied { format: FORMAT, scenario: files[0].clone(), files })))
    }
}
