//! What `assess` and `balance` are both asked.

use serde::{Deserialize, Serialize};
use vaward_analysis::time::parse_slot;
use vaward_analysis::{Target, balance};

use super::Effort;
use super::shared::{Play, measured_side, parsed, share};
use crate::Result;

/// The odds and the playing time that are wanted, and what may be changed to get them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Goal {
    /// The share of decided games wanted for a side: `SIDE=0.5`, `SIDE=50%` or the share alone. By default `0.5`.
    pub target: String,
    /// A time at the table that the median game must fit in, as in `3h`.
    pub slot: Option<String>,
    /// The only levers to move, each `PATH` or `PATH=LOW..HIGH`. By default, all that are found.
    pub levers: Vec<String>,
    /// What one step of a lever costs, each `PATH=COST`.
    pub costs: Vec<String>,
    /// A share within this many percentage points of the target reaches it. By default 2.
    pub tolerance: f64,
    /// How many games to spend, unless `games` or `precision` says.
    pub effort: Effort,
}

impl Default for Goal {
    fn default() -> Goal {
        Goal {
            target: "0.5".to_owned(),
            slot: None,
            levers: Vec::new(),
            costs: Vec::new(),
            tolerance: 2.0,
            effort: Effort::default(),
        }
    }
}

impl Goal {
    /// With the id of the side to measure, if `side` or the target names one.
    pub(super) fn read(&self, side: Option<&str>) -> Result<(balance::Goal, Option<String>)> {
        let target: Target = parsed("target", self.target.as_str(), str::parse)?;
        let mut goal = balance::Goal::new(target.share);
        goal.tolerance = share("tolerance", self.tolerance)?;
        goal.slot = self.slot.as_deref().map(|slot| parsed("slot", slot, parse_slot)).transpose()?;
        goal.levers.clone_from(&self.levers);
        goal.costs.clone_from(&self.costs);
        Ok((goal, measured_side(side, Some(&target))?.map(str::to_owned)))
    }
}

impl Play {
    /// The same, with this many games if it asks for none.
    pub(super) fn or_games(&self, games: u64) -> Play {
        Play { games: self.games.or(self.precision.is_none().then_some(games)), ..self.clone() }
    }
}
