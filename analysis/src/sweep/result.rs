//! What `sweep` finds.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::Table;
use crate::stats::Rate;
use crate::stats::words::{list, percent, whole_percent};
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
    /// With a target: the cell that meets it with the least change, or else comes nearest.
    pub found: Option<Found>,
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

    /// The answer in one sentence.
    pub fn sentence(&self) -> String {
        let side = self.subject.name();
        if let (Some(target), Some(found)) = (self.target, &self.found) {
            let (values, target, share) =
                (self.values_in_words(&found.values), whole_percent(target), found.share);
            return if found.reached {
                format!(
                    "With {values}, {side} won {share} of the decided games, as near as matters to {target}."
                )
            } else if self.target.is_some_and(|target| share.covers(target)) {
                format!(
                    "With {values}, {side} won {share} of the decided games; more games would tell if that is {target}."
                )
            } else {
                format!(
                    "Nothing swept gives {side} {target} of the decided games; {values} is nearest, with {share}."
                )
            };
        }
        let by_rate = |a: &&Cell, b: &&Cell| a.record.won.rate.total_cmp(&b.record.won.rate);
        let (Some(least), Some(most)) =
            (self.cells.iter().min_by(by_rate), self.cells.iter().max_by(by_rate))
        else {
            return "Nothing was swept.".to_owned();
        };
        let (low, high) = (percent(least.record.won.rate), percent(most.record.won.rate));
        if least.record.won.high >= most.record.won.low {
            let paths = list(self.axes.iter().map(|axis| axis.path.as_str()));
            let rates = if low == high { low } else { format!("{low} to {high}") };
            return format!("These games show no clear effect of {paths}: {side} won {rates} throughout.");
        }
        format!(
            "The win rate of {side} runs from {low} with {} to {high} with {}.",
            self.values_in_words(&least.values),
            self.values_in_words(&most.values)
        )
    }
}
