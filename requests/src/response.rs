//! An answer, with its page and where it was saved.

use std::path::PathBuf;

use serde::ser::Error as _;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};
use vaward_analysis::Table;
use vaward_analysis::fighting::Fighting;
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
    pub(crate) games: Option<Table>,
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
            games: None,
            origin: None,
            sample: Ok(Sample::default()),
        }
    }

    /// The answer in a sentence or a few. The terminal, the page, the Markdown and the JSON all lead with it.
    pub fn headline(&self) -> String {
        self.answer.headline()
    }

    /// Reasons to doubt the headline, most often none. Show them wherever you show it.
    pub fn warnings(&self) -> Vec<String> {
        self.answer.warnings()
    }

    /// An experiment's tables, the main one first, or a run's games if it kept them and its fighting if it was
    /// watched. Each gives a Polars frame.
    pub fn tables(&self) -> Vec<Table> {
        match &self.answer {
            Answer::Assess(result) => result.tables(),
            Answer::Balance(result) => result.tables(),
            Answer::Compare(result) => result.tables(),
            Answer::Flight(result) => result.tables(),
            Answer::Sweep(result) => result.tables(),
            Answer::Sensitivity(result) => result.tables(),
            Answer::Ladder(result) => result.tables(),
            _ => {
                let fighting =
                    self.sample.iter().flat_map(|sample| &sample.fighting).flat_map(Fighting::tables);
                self.games.iter().cloned().chain(fighting).collect()
            }
        }
    }

    /// Whether [`Response::html`] has a page to give.
    pub fn has_page(&self) -> bool {
        matches!(self.answer, Answer::Atlas(_) | Answer::Replay(_)) || self.study().is_some()
    }

    /// The answer's page, as one file that needs no other. No game is played and no folder is needed.
    ///
    /// # Errors
    /// Only `assess`, `balance`, `run`, `compare`, `flight`, `sweep`, `sensitivity`, `ladder`, `atlas` and `replay` have a page.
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

    fn study(&self) -> Option<(Study<'_>, &Origin)> {
        let study = match &self.answer {
            Answer::Run(run) => Study::Run(run, self.sample.as_ref().map_err(String::as_str)),
            Answer::Assess(result) => Study::Assess(result, self.sample.as_ref().ok()),
            Answer::Balance(result) => Study::Balance(result),
            Answer::Compare(result) => Study::Compare(result),
            Answer::Flight(result) => Study::Flight(result),
            Answer::Sweep(result) => Study::Sweep(result),
            Answer::Sensitivity(result) => Study::Sensitivity(result),
            Answer::Ladder(result) => Study::Ladder(result),
            _ => return None,
        };
        Some((study, self.origin.as_ref()?))
    }

    fn report(&self) -> Result<Report> {
        let no_page = || Error::input("this answer has no page", "use its data, or its JSON");
        let (study, origin) = self.study().ok_or_else(no_page)?;
        Ok(Report::draw(study, origin)?)
    }
}

impl Serialize for Response {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let own = serde_json::to_value(&self.answer).map_err(S::Error::custom)?;
        let (Value::Object(own), false) = (&own, matches!(self.answer, Answer::Schema(_))) else {
            return own.serialize(serializer);
        };
        let mut json = Map::new();
        json.insert("headline".to_owned(), self.headline().into());
        json.insert("warnings".to_owned(), self.warnings().into());
        // `validate` was released with an object for each warning, and those take the place of the sentences.
        json.extend(own.clone());
        json.serialize(serializer)
    }
}
