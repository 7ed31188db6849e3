use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};
use vaward_analysis::FORMAT;
use vaward_scenarios::{Document, Fault, Faults};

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
    /// The scenario, its options and its settings.
    #[serde(flatten)]
    pub setup: Setup,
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

impl Validate {
    /// The scenario as it stands.
    pub fn new(scenario: &str) -> Validate {
        Validate { setup: Setup::new(scenario), ..Validate::default() }
    }

    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let Setup { scenario, options, sets } = &self.setup;
        let mut found =
            Validation { scenario: scenario.clone(), faults: None, warnings: Vec::new(), options: 0 };
        match Document::validate_in(&session.directory, scenario, options, sets) {
            Ok((document, warnings)) => {
                found.options = document.options().len();
                found.warnings = warnings;
            }
            Err(faults) => found.faults = Some(faults),
        }
        Ok(Response::new(Answer::Validate(found)))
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
