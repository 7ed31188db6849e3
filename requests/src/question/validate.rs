use std::path::Path;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};
use vaward_analysis::FORMAT;
use vaward_analysis::balance::idle_levers;
use vaward_analysis::stats::format::counted;
use vaward_scenarios::{Document, Fault, Faults};

use super::files;
use super::shared::Setup;
use crate::session::Session;
use crate::{Answer, Response, Result};

/// Did I type it in correctly? A scenario with faults is an answer, not an error.
///
/// ```
/// use vaward_requests::{Answer, Control, execute, question::Validate};
///
/// let mut question = Validate::new("barnet");
/// question.setup.sets.push("sides.york.flight_levle=30".to_owned());
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(response.answer, Answer::Validate(found) if found.faults.is_some()));
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Validate {
    /// The scenario, or a folder to search for them. The options and settings apply to each.
    #[serde(flatten)]
    pub setup: Setup,
    /// Further scenarios or folders.
    pub others: Vec<String>,
}

/// Every fault in a scenario and its options, or else every warning.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Validation {
    /// As the question named it.
    pub scenario: String,
    /// `None` if it is valid.
    pub faults: Option<Faults>,
    /// What is allowed, but may not be meant.
    pub warnings: Vec<Fault>,
    /// How many options a valid scenario offers.
    pub options: usize,
}

/// The same for each of several scenarios.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Validations {
    format: u32,
    /// Whether all of them are.
    pub valid: bool,
    /// In the order named, and by name within a folder.
    pub files: Vec<Validation>,
    /// The TOML files in the folders that are not scenarios, such as maps and check files.
    pub skipped: Vec<String>,
}

impl Validation {
    /// The answer in one sentence.
    pub fn sentence(&self) -> String {
        if let Some(faults) = &self.faults {
            return format!("{} has {}.", self.scenario, counted(faults.all().len() as u64, "fault"));
        }
        let options = match self.options {
            0 => String::new(),
            1 => ", and so is its option".to_owned(),
            count => format!(", and so are its {count} options"),
        };
        format!("{} is valid{options}.", self.scenario)
    }
}

impl Validations {
    pub(crate) fn sentence(&self) -> String {
        let all = counted(self.files.len() as u64, "scenario");
        match self.files.iter().filter(|file| file.faults.is_some()).count() {
            0 => format!("Checked {all}, and found no fault."),
            faulty => format!("Checked {all}, and found faults in {faulty}."),
        }
    }
}

impl Validate {
    /// The scenario as it stands.
    pub fn new(scenario: &str) -> Validate {
        Validate { setup: Setup::new(scenario), ..Validate::default() }
    }

    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let (first, directory) = (&self.setup.scenario, &session.directory);
        if self.others.is_empty() && !files::is_folder(directory, Path::new(first)) {
            return Ok(Response::new(Answer::Validate(self.one(directory, first))));
        }
        let named = [first].into_iter().chain(&self.others).map(Path::new);
        let found = files::find(directory, named, files::SCENARIOS)?;
        let files: Vec<_> =
            found.files.iter().map(|file| self.one(directory, &file.to_string_lossy())).collect();
        Ok(Response::new(Answer::ValidateAll(Validations {
            format: FORMAT,
            valid: files.iter().all(|file| file.faults.is_none()),
            files,
            skipped: found.skipped.iter().map(|file| file.display().to_string()).collect(),
        })))
    }

    fn one(&self, directory: &Path, scenario: &str) -> Validation {
        let mut found =
            Validation { scenario: scenario.to_owned(), faults: None, warnings: Vec::new(), options: 0 };
        match Document::validate_in(directory, scenario, &self.setup.options, &self.setup.sets) {
            Ok((document, warnings)) => {
                found.options = document.options().len();
                found.warnings = [warnings, idle_levers(&document)].concat();
            }
            Err(faults) => found.faults = Some(faults),
        }
        found
    }
}

impl Serialize for Validation {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let json = json!({
            "format": FORMAT,
            "scenario": self.scenario,
            "valid": self.faults.is_none(),
            "faults": as_json(self.faults.as_ref().map_or(&[], Faults::all)),
            "warnings": as_json(&self.warnings),
        });
        json.serialize(serializer)
    }
}

fn as_json(faults: &[Fault]) -> Vec<Value> {
    let one = |it: &Fault| json!({ "message": it.message(), "file": it.file(), "line": it.line(), "help": it.help() });
    faults.iter().map(one).collect()
}
