//! What `sensitivity` finds.

use serde::{Deserialize, Serialize};
use serde_json::json;
use vaward_scenarios::Document;

use super::Alternative;
use crate::Subject;
use crate::Table;

/// The quantity studied is the side's win rate or, with `variant`, that variant's effect on it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sensitivity {
    #[serde(flatten)]
    pub subject: Subject,
    pub variant: Option<String>,
    /// The quantity with every value as it stands.
    pub printed: Estimate,
    pub games_per_draw: u64,
    /// The games of the draws and their blends.
    #[serde(default)]
    pub games: u64,
    /// Those of them that were stopped unfinished.
    #[serde(default)]
    pub unfinished: u64,
    /// What was known to be amiss before play.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setup_warnings: Vec<String>,
    /// The printed name of `variant`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variant_name: Option<String>,
    /// The quantity in each draw of all the assumed values, sampling noise included.
    pub draws: Vec<f64>,
    pub mean: f64,
    /// Its standard deviation over the draws, with sampling variance taken out.
    pub spread: f64,
    /// The most that these games leave room for it to be.
    pub spread_at_most: f64,
    pub range: AssumedRange,
    /// How many draws could not be played, and were drawn again. They are not among `draws`.
    #[serde(default)]
    pub unplayable_draws: u64,
    /// In how many of the draws the groups were ranked.
    pub ranking_draws: u64,
    /// Largest effect first.
    pub groups: Vec<Group>,
    /// Each alternative that the scenario lists. Empty unless the groups were ranked.
    #[serde(default)]
    pub alternatives: Vec<Alternative>,
}

/// A measured value and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// Where nine draws in ten put the quantity, sampling variance taken out.
/// It is a range under our assumptions, and not a confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AssumedRange {
    pub from: f64,
    pub to: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    pub name: String,
    /// The keys redrawn.
    pub paths: Vec<String>,
    /// Each of them, with where to find it.
    #[serde(default)]
    pub values: Vec<AssumedValue>,
    /// The standard deviation of the quantity that this group causes.
    pub effect: f64,
    /// The 95% interval of `effect`.
    pub low: f64,
    pub high: f64,
}

/// A value to look up in the published game.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AssumedValue {
    pub path: String,
    /// As it stands, in TOML.
    pub value: String,
    /// From the scenario's folder. A bundled one starts with `bundled:`.
    pub file: Option<String>,
    pub line: Option<usize>,
}

impl AssumedValue {
    /// As the first of the scenarios that has it gives it.
    pub(super) fn find(path: &str, documents: &[&Document]) -> Option<AssumedValue> {
        documents.iter().find_map(|document| {
            let value = document.parameter(path)?.value.to_string();
            let (file, line) = document.file_and_line(path).unzip();
            Some(AssumedValue { path: path.to_owned(), value, file, line })
        })
    }
}

impl Sensitivity {
    /// The main one comes first.
    pub fn tables(&self) -> Vec<Table> {
        let group = |g: &Group| json!({"group": g.name, "values": g.paths.len(), "effect": g.effect, "low": g.low, "high": g.high});
        let draw = |(draw, value)| json!({"draw": draw, "games": self.games_per_draw, "value": value});
        let mut tables = vec![
            Table::new("groups", self.groups.iter().map(group)),
            Table::new("draws", self.draws.iter().enumerate().map(draw)),
        ];
        if !self.alternatives.is_empty() {
            tables.push(Table::new("alternatives", self.alternatives.iter().map(|it| json!(it))));
        }
        tables
    }
}
