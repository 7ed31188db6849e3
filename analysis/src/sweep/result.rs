//! What `sweep` finds.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::Table;
use crate::stats::Rate;
use crate::stats::format::list;
use crate::summary::Summary;
use crate::{Record, Subject};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sweep {
    #[serde(flatten)]
    pub subject: Subject,
    /// One or two.
    pub axes: Vec<Axis>,
    /// Every combination, the last axis changing fastest.
    pub cells: Vec<Cell>,
    /// The share of decided games wanted for the side.
    pub target: Option<f64>,
    /// With a target: the cell that meets it with the least change, or else comes nearest. `None` if no
    /// game was decided.
    pub found: Option<Found>,
    /// What was known to be amiss before play.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setup_warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Axis {
    pub path: String,
    /// The value in the scenario as it stands.
    pub printed: Option<f64>,
    pub values: Vec<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cell {
    /// One for each axis.
    pub values: Vec<f64>,
    #[serde(flatten)]
    pub record: Record,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Found {
    pub values: Vec<f64>,
    /// Games on a seed that played no part in the choice.
    pub confirmed: Summary,
    /// The side's share of the decided games among them.
    pub share: Rate,
    /// Whether that is within two points of the target.
    pub reached: bool,
}

impl Sweep {
    /// The main one comes first.
    pub fn tables(&self) -> Vec<Table> {
        let values = |cell: &Cell| -> serde_json::Map<_, _> {
            self.axes
                .iter()
                .zip(&cell.values)
                .map(|(axis, value)| (axis.path.clone(), json!(value)))
                .collect()
        };
        vec![Table::new("cells", self.cells.iter().map(|cell| (values(cell), cell.record)))]
    }

    /// `a = 1 and b = 2`.
    pub fn values_in_words(&self, values: &[f64]) -> String {
        list(self.axes.iter().zip(values).map(|(axis, value)| format!("{} = {value}", axis.path)))
    }
}
