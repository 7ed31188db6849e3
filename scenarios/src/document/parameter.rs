//! One value that `--set` can change.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Alternative;
use super::node::Node;
use super::standing::Standing;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Scalar {
    Flag(bool),
    Int(i64),
    Number(f64),
    Text(String),
}

impl Scalar {
    /// A whole number as it is, and true or false as 1 or 0.
    pub(crate) fn level(&self) -> Option<i64> {
        match *self {
            Scalar::Flag(flag) => Some(flag.into()),
            Scalar::Int(number) => Some(number),
            _ => None,
        }
    }
}

/// As TOML, and so as `--set` takes it.
impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Scalar::Flag(flag) => flag.fmt(f),
            Scalar::Int(number) => number.fmt(f),
            Scalar::Number(number) => number.fmt(f),
            Scalar::Text(text) => serde_json::Value::from(text.as_str()).fmt(f),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Parameter {
    pub path: String,
    pub value: Scalar,
    pub standing: Standing,
    /// The lowest and highest plausible value; 0 and 1 for true or false.
    pub range: Option<(i64, i64)>,
    /// Its other plausible values, if they are listed rather than a range.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub alternatives: Vec<Alternative>,
    /// The values that are redrawn with it.
    pub group: Option<String>,
    /// Whether the file leaves it out, so that this is the default.
    pub default: bool,
}

impl Parameter {
    /// What it may be redrawn as, in a few words.
    #[doc(hidden)]
    pub fn plausible_values(&self) -> Option<String> {
        let others = || self.alternatives.iter().map(|other| other.value.to_string()).collect::<Vec<_>>();
        match (self.range, &self.value, self.alternatives.len()) {
            (Some(_), Scalar::Flag(_), _) => Some("either".to_owned()),
            (Some((low, high)), ..) => Some(format!("{low} to {high}")),
            (None, _, 0) => None,
            (None, Scalar::Text(_), 1) => Some("or 1 other".to_owned()),
            (None, Scalar::Text(_), count) => Some(format!("or {count} others")),
            (None, ..) => Some(format!("or {}", others().join(", "))),
        }
    }

    pub(super) fn new(
        path: &str,
        value: Scalar,
        node: Option<&Node>,
        bounds: Option<(i64, i64)>,
    ) -> Parameter {
        let mark = node.and_then(|node| node.mark.as_deref());
        let range = mark.and_then(|mark| match value {
            Scalar::Flag(_) => mark.group.as_ref().map(|_| (0, 1)),
            Scalar::Int(number) => mark.plausible(number, bounds?),
            _ => None,
        });
        let listed =
            mark.filter(|_| matches!(value, Scalar::Text(_))).map_or(&[][..], |mark| &mark.alternatives);
        let alternatives: Vec<_> = listed.iter().filter(|other| other.value != value).cloned().collect();
        let is_redrawn = range.is_some() || !alternatives.is_empty();
        Parameter {
            path: path.to_owned(),
            value,
            standing: mark.map_or(Standing::Source, |mark| mark.standing),
            range,
            group: mark.filter(|_| is_redrawn).and_then(|mark| mark.group.clone()),
            alternatives,
            default: node.is_none(),
        }
    }
}
