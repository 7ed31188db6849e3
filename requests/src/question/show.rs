use std::path::PathBuf;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;
use vaward_analysis::FORMAT;
use vaward_analysis::output::Kind;
use vaward_scenarios::Document;

use super::shared::Setup;
use crate::session::Session;
use crate::{Answer, Response, Result};

/// What does the set-up look like? What can I set, and what is its standing?
///
/// ```
/// use vaward_requests::{Answer, Control, execute, question::Show};
///
/// let question = Show::new("barnet");
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(response.answer, Answer::Show(found) if found.svg()?.starts_with("<svg")));
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Show {
    /// The scenario, its options and its settings.
    #[serde(flatten)]
    pub setup: Setup,
    /// Where to draw the map and the armies.
    pub svg: Option<PathBuf>,
}

/// A scenario, with its options and settings applied.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Description {
    /// Its sides, its options and every value.
    pub document: Document,
}

impl Description {
    /// The map and the armies.
    ///
    /// # Errors
    /// If its rule system has no map.
    pub fn svg(&self) -> Result<String> {
        Ok(vaward_reports::setup_svg(&self.document)?)
    }
}

impl Show {
    /// The scenario as it stands.
    pub fn new(scenario: &str) -> Show {
        Show { setup: Setup::new(scenario), ..Show::default() }
    }

    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let description = Description { document: self.setup.load(&session.directory)? };
        if let Some(path) = &self.svg {
            let path = session.output_file(path, Kind::Map)?;
            Kind::Map.write(&path, &description.svg()?)?;
            session.control.note(&format!("Drew {}", path.display()));
        }
        Ok(Response::new(Answer::Show(description)))
    }
}

impl Serialize for Description {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let document = &self.document;
        let value = json!({
            "format": FORMAT,
            "scenario": document.id(),
            "system": document.system(),
            "name": document.name(),
            "about": document.about(),
            "sides": document.sides(),
            "chosen": document.chosen(),
            "options": document.options(),
            "claims": document.claims(),
            "keys": document.parameters(),
        });
        value.serialize(serializer)
    }
}
