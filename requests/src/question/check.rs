use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use vaward_analysis::Lab;
use vaward_analysis::gate::{Gate, Report};

use super::shared::seed;
use crate::session::{Session, write};
use crate::{Answer, Response, Result};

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
    /// The check file.
    pub file: PathBuf,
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
            junit: None,
            markdown: None,
            update_baseline: false,
            seed: None,
            bots: Vec::new(),
        }
    }

    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        for path in self.junit.iter().chain(&self.markdown) {
            session.output(path)?;
        }
        let mut gate = Gate::read_in(&session.directory, &self.file)?;
        gate.override_with(self.seed, &self.bots);
        let lab = session.lab()?;
        lab.depend_on(&self.file)?;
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

    fn save(&self, session: &Session, lab: &Lab, report: &Report) -> Result<()> {
        let folder = lab.save(report, &report.table())?;
        for (asked, name, text) in
            [(&self.junit, "junit.xml", report.junit()), (&self.markdown, "summary.md", report.markdown())]
        {
            let asked = asked.iter().map(|path| session.path(path));
            asked
                .chain(folder.iter().map(|folder| folder.join(name)))
                .try_for_each(|path| write(&path, &text))?;
        }
        Ok(())
    }
}
