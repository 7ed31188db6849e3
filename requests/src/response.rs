//! An answer, with its page and where it was saved.

use std::path::PathBuf;

use serde::{Serialize, Serializer};
use vaward_analysis::Table;
use vaward_analysis::sample::Sample;
use vaward_reports::{Origin, Report, Study};

use crate::{Answer, Error, Result};

/// It serializes as the JSON that the command prints with `--json`.
///
/// ```
/// use vaward_requests::question::Sweep;
/// use vaward_requests::{Control, execute};
///
/// let mut sweep = Sweep::new("first-st-albans", "sides.york.flight_level=8,10");
/// sweep.play.games = Some(10);
/// let response = execute(&sweep.into(), &Control::new())?;
/// assert_eq!(response.tables()[0].frame()?.height(), 2);
/// assert!(response.html()?.contains("<svg") && response.folder.is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Response {
    /// What was found.
    pub answer: Answer,
    /// What an experiment's figures rest on, in sentences: bots, and any assumed values.
    pub caveats: Vec<String>,
    /// The results folder, as the request named it.
    pub folder: Option<PathBuf>,
    /// The page that this request drew in that folder.
    pub page: Option<PathBuf>,
    /// If `resume` found the folder finished already, the command line that had finished it.
    pub finished_by: Option<String>,
    pub(crate) origin: Option<Origin>,
    /// Some of a run's games, or the reason why there are none.
    pub(crate) sample: std::result::Result<Sample, String>,
}

impl Response {
    pub(crate) fn new(answer: Answer) -> Response {
        Response {
            answer,
            caveats: Vec::new(),
            folder: None,
            page: None,
            finished_by: None,
            origin: None,
            sample: Ok(Sample::default()),
        }
    }

    /// An experiment's tables, the main one first. Each gives a Polars frame.
    pub fn tables(&self) -> Vec<Table> {
        match &self.answer {
            Answer::Compare(result) => result.tables(),
            Answer::Flight(result) => result.tables(),
            Answer::Sweep(result) => result.tables(),
            Answer::Sensitivity(result) => result.tables(),
            Answer::Ladder(result) => result.tables(),
            _ => Vec::new(),
        }
    }

    /// The answer's page, as one file that needs no other. No game is played and no folder is needed.
    ///
    /// # Errors
    /// Only `run`, `compare`, `flight`, `sweep`, `sensitivity`, `ladder`, `atlas` and `replay` have a page.
    pub fn html(&self) -> Result<String> {
        match &self.answer {
            Answer::Atlas(atlas) => Ok(atlas.html()?),
            Answer::Replay(game) => game.html(),
            _ => Ok(self.report()?.html()?),
        }
    }

    /// The page's words and short tables.
    ///
    /// # Errors
    /// As [`Response::html`], but that `check` has Markdown too.
    pub fn markdown(&self) -> Result<String> {
        match &self.answer {
            Answer::Atlas(atlas) => Ok(atlas.markdown()?),
            Answer::Replay(game) => Ok(game.markdown()),
            Answer::Check(report) => Ok(report.markdown()),
            _ => Ok(self.report()?.markdown()),
        }
    }

    fn report(&self) -> Result<Report> {
        let no_page = || Error::input("this answer has no page", "use its data, or its JSON");
        let study = match &self.answer {
            Answer::Run(run) => Study::Run(run, self.sample.as_ref().map_err(String::as_str)),
            Answer::Compare(result) => Study::Compare(result),
            Answer::Flight(result) => Study::Flight(result),
            Answer::Sweep(result) => Study::Sweep(result),
            Answer::Sensitivity(result) => Study::Sensitivity(result),
            Answer::Ladder(result) => Study::Ladder(result),
            _ => return Err(no_page()),
        };
        Ok(Report::draw(study, self.origin.as_ref().ok_or_else(no_page)?)?)
    }
}

impl Serialize for Response {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.answer.serialize(serializer)
    }
}
