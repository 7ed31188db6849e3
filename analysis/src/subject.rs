//! What an experiment was about.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// The fields that every experiment's JSON begins with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    pub format: u32,
    pub scenario: String,
    /// The scenario's printed name.
    pub title: String,
    pub options: Vec<String>,
    pub seed: String,
    /// The id of the side whose win rate is measured.
    pub side: String,
    /// Printed names by side id, in the order of the file.
    pub side_names: IndexMap<String, String>,
}

impl Subject {
    /// The printed name of the measured side.
    pub fn name(&self) -> &str {
        self.name_of(&self.side)
    }

    pub fn name_of<'a>(&'a self, side: &'a str) -> &'a str {
        self.side_names.get(side).map_or(side, String::as_str)
    }
}
