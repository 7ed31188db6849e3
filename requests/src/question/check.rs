use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use vaward_analysis::Lab;
use vaward_analysis::gate::{Gate, Report};
use vaward_analysis::output::Kind;

use super::files;
use super::shared::seed;
use crate::session::Session;
use crate::{Answer, Error, ErrorKind, Response, Result};

/// Do the scenarios keep to the limits in a check file? A check that fails is an answer, not an error.
///
/// ```
/// use vaward_requests::{Answer, Control, execute, question::Check};
///
/// # let dir = tempfile::tempdir().unwrap();
/// # let file = dir.path().join("balance.toml");
/// std::fs::write(&file, "[[check]]\nscenario = 'dbr-mirror'\nwin_rate = [0.1, 0.9]").unwrap();
/// let question = Check::new(file);
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(response.answer, Answer::Check(found) if found.complaints().is_empty()));
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Check {
    /// A check file, or a folder to search for them.
    pub file: PathBuf,
    /// Further files or folders. All their checks are decided together.
    #[serde(default)]
    pub others: Vec<PathBuf>,
    /// Where to write the verdicts as JUnit XML.
    pub junit: Option<PathBuf>,
    /// Where to write a Markdown summary.
    pub markdown: Option<PathBuf>,
    /// Whether first to store today's figures as the baseline that drift is measured from.
    #[serde(default)]
    pub update_baseline: bool,
    /// Play every check with this seed, in place of the file's.
    #[serde(default, with = "seed::optional")]
    pub seed: Option<u64>,
    /// Play every check with these bots, in place of the file's.
    #[serde(default)]
    pub bots: Vec<String>,
}

impl Check {
    /// The checks as the file gives them.
    pub fn new(file: impl Into<PathBuf>) -> Check {
        Check {
            file: file.into(),
            others: Vec::new(),
            junit: None,
            markdown: None,
            update_baseline: false,
            seed: None,
            bots: Vec::new(),
        }
    }

    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let named = [&self.file].into_iter().chain(&self.others).map(PathBuf::as_path);
        let files = files::find(&session.directory, named, files::CHECKS)?.files;
        let mut gate = Gate::read_all(&session.directory, &files)?;
        gate.override_with(self.seed, &self.bots);
        let lab = session.lab()?;
        files.iter().try_for_each(|file| lab.depend_on(file))?;
        if let Err(error) = self.check_paths(session) {
            // As with a write that fails later, `resume` finishes the job once the disk has been put right.
            if error.kind() == ErrorKind::Write && !session.request.force {
                gate.start_folder(&lab)?;
            }
            return Err(error);
        }
        if self.update_baseline {
            session.control.note(&gate.update_baseline(&lab)?);
        }
        let report = gate.run(&lab)?;
        let saved = self.save(session, &lab, &report);
        let response =
            Response { folder: session.folder().map(PathBuf::from), ..Response::new(Answer::Check(report)) };
        match saved {
            Ok(()) => Ok(response),
            Err(error) => Err(error.after(response)),
        }
    }

    fn check_paths(&self, session: &Session) -> Result<()> {
        if self.junit.is_some() && self.junit == self.markdown {
            return Err(Error::input("--junit and --markdown name the same file", "give each its own"));
        }
        for (asked, kind) in [(&self.junit, Kind::Junit), (&self.markdown, Kind::CheckSummary)] {
            asked.iter().try_for_each(|path| session.output_file(path, kind).map(drop))?;
        }
        Ok(())
    }

    /// The folder is finished last, so that `resume` writes whatever is missing.
    fn save(&self, session: &Session, lab: &Lab, report: &Report) -> Result<()> {
        for (asked, name, kind, text) in [
            (&self.junit, "junit.xml", Kind::Junit, report.junit()),
            (&self.markdown, "summary.md", Kind::CheckSummary, report.markdown()),
        ] {
            let asked = asked.iter().map(|path| session.path(path));
            asked
                .chain(lab.folder().map(|folder| folder.join(name)))
                .try_for_each(|path| kind.write(&path, &text))?;
        }
        lab.save(&Response::new(Answer::Check(report.clone())), &report.table())?;
        Ok(())
    }
}
