//! What `assess` finds.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::balance::Balance;
use crate::compare::Comparison;
use crate::fighting::Fighting;
use crate::ladder::Exploit;
use crate::players::{Players, decided_share};
use crate::sensitivity::Sensitivity;
use crate::stats::Rate;
use crate::summary::Summary;
use crate::{Subject, Table};

/// An atlas of 0.1.0 holds only `run`, `options` and `assumptions` of each battle.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Assessment {
    #[serde(default)]
    pub format: u32,
    /// The scenario as it stands.
    pub run: Summary,
    /// The run's wins by side id, then by ending.
    #[serde(default)]
    pub wins: IndexMap<String, IndexMap<String, u64>>,
    /// The same scenario with other bots on both sides.
    #[serde(default)]
    pub players: Vec<Players>,
    pub assumptions: Sensitivity,
    /// Each option that can be added.
    pub options: Option<Comparison>,
    #[serde(default)]
    pub balance: Option<Balance>,
    /// For each seat. Empty if the games were too few for a search, or the bot cannot be searched.
    #[serde(default)]
    pub exploits: Vec<Exploit>,
    #[serde(default)]
    pub fighting: Option<Fighting>,
    /// The designer's own, from the scenario's file.
    #[serde(default)]
    pub notes: Vec<String>,
}

impl Assessment {
    /// The scenario, and the side that is measured.
    pub fn subject(&self) -> &Subject {
        &self.assumptions.subject
    }

    /// That side's share of the run's decided games, if there were any.
    pub fn share(&self) -> Option<Rate> {
        decided_share(&self.run, &self.subject().side)
    }

    /// The main one comes first.
    pub fn tables(&self) -> Vec<Table> {
        let mut tables = self.balance.as_ref().map(Balance::tables).unwrap_or_default();
        tables.extend(self.options.iter().flat_map(Comparison::tables));
        tables.extend(self.assumptions.tables());
        tables.extend(self.fighting.iter().flat_map(Fighting::tables));
        tables.retain(|table| !table.is_empty());
        tables
    }
}
