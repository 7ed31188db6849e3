use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::session::Session;
use crate::{Answer, Response, Result};

/// Draw the page of a results folder or an atlas again.
///
/// ```
/// use vaward_requests::{Answer, Control, execute, question::Report};
///
/// # use vaward_requests::{Request, question::Run};
/// # let dir = tempfile::tempdir().unwrap();
/// # let results = dir.path();
/// # let mut run = Run::new("dbr-mirror");
/// # run.play.games = Some(2);
/// # let mut request = Request::from(run);
/// # request.out = Some(results.to_owned());
/// # execute(&request, &Control::new())?;
/// let question = Report::new(results);
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(response.answer, Answer::Report(_)) && results.join("report.html").is_file());
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Report {
    /// The folder.
    pub dir: PathBuf,
    /// Whether to give the report as Markdown, and write nothing.
    #[serde(default)]
    pub markdown: bool,
}

/// A folder's report.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Drawn {
    /// The path of the page.
    Report(String),
    /// The text, without its pictures.
    Markdown(String),
}

impl Report {
    /// Draws the page in `dir`.
    pub fn new(dir: impl Into<PathBuf>) -> Report {
        Report { dir: dir.into(), markdown: false }
    }

    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let drawn = if self.markdown {
            Drawn::Markdown(vaward_reports::markdown(&session.path(&self.dir))?)
        } else {
            Drawn::Report(session.draw(&self.dir, None)?.0.display().to_string())
        };
        Ok(Response::new(Answer::Report(drawn)))
    }
}
