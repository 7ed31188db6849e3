use serde::{Deserialize, Serialize};

use crate::session::Session;
use crate::{Answer, Response, Result};

/// What is the JSON Schema of a rule system's scenario files?
///
/// ```
/// use vaward_requests::{Answer, Control, execute, question::Schema};
///
/// let question = Schema::default();
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(response.answer, Answer::Schema(schema) if schema["properties"]["sides"].is_object()));
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Schema {
    /// By default `men-of-iron`.
    pub system: String,
}

impl Default for Schema {
    fn default() -> Schema {
        Schema { system: "men-of-iron".to_owned() }
    }
}

impl Schema {
    pub(super) fn answer(&self, _: &mut Session) -> Result<Response> {
        Ok(Response::new(Answer::Schema(vaward_scenarios::schema(&self.system)?)))
    }
}
