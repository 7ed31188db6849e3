//! Why a battle goes as it does: who fights and kills, where, and when.

mod roster;
mod tally;

use std::path::Path;

pub use roster::{Enrolled, roster};
use serde::{Deserialize, Serialize};
pub(crate) use tally::FightingTally;

use crate::stats::format::whole_percent;
use crate::{Result, Table};

/// What was seen in some games that were played again and watched. Counts are over all of them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fighting {
    pub games: u64,
    pub units: Vec<Troops>,
    /// Each side's units, by the type that they start as.
    pub types: Vec<Troops>,
    pub battles: Vec<Troops>,
    /// The most fought over first.
    pub hexes: Vec<Hex>,
    /// The median of each of the games' `timings`, among those that have it.
    pub typical: Timing,
    pub timings: Vec<Timing>,
}

/// A unit, or some units together.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Troops {
    /// The id of the side that they start on, or `neutral`.
    pub side: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub battle: Option<String>,
    #[serde(default, rename = "type", skip_serializing_if = "Option::is_none")]
    pub unit_type: Option<String>,
    pub name: String,
    pub units: u64,
    pub games: u64,
    /// Games in which any of them fired, attacked or was a target.
    pub fought: u64,
    /// Shots and attacks made.
    pub attacks: u64,
    /// Enemy units that they eliminated. Those who attack together share the credit.
    pub kills: f64,
    pub enemy_retired: f64,
    pub eliminated: u64,
    pub retired: u64,
    pub fled: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hex {
    /// As printed: `0305`.
    pub hex: String,
    pub games: u64,
    /// Shots and attacks on a unit in it.
    pub attacks: u64,
    /// Units lost in it, by side id.
    pub eliminated: indexmap::IndexMap<String, u64>,
}

/// The activations at which things happened in one game.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timing {
    /// `None` for the median of several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<u64>,
    /// The first shot or attack.
    pub contact: Option<u32>,
    /// The first Shock or Charge.
    pub first_shock: Option<u32>,
    /// When the winner took the lead for good, in losses as a share of the Flight Level. It is the last if the
    /// winner did not lead at the end.
    pub settled: Option<u32>,
    pub activations: u32,
}

impl Fighting {
    pub fn tables(&self) -> Vec<Table> {
        vec![
            Table::new("units", &self.units),
            Table::new("types", &self.types),
            Table::new("battles", &self.battles),
            Table::new("hexes", &self.hexes),
            Table::new("timings", &self.timings),
        ]
    }

    /// Adds its tables to a run's folder. A file that is there already is left alone.
    #[doc(hidden)]
    pub fn save_in(&self, dir: &Path) -> Result<()> {
        let mut missing = self.tables().into_iter().filter(|table| !dir.join(table.file()).exists());
        missing.try_for_each(|table| table.save_in(dir))
    }

    /// When contact comes, and when games are settled.
    pub fn when(&self) -> String {
        let Timing { contact, first_shock, settled, activations, .. } = self.typical;
        let Some(contact) = contact else { return "There was no fighting in the games watched.".to_owned() };
        let shock =
            first_shock.map(|at| format!(", and the first Shock or Charge at {at}")).unwrap_or_default();
        let settled =
            settled.map(|at| format!(" The winner takes the lead for good at {at}.")).unwrap_or_default();
        format!(
            "A typical game has {activations} activations. The first shot or attack comes at activation \
             {contact}{shock}.{settled}"
        )
    }

    /// Which of a side's types does the most harm. `name` is the side's printed name.
    pub fn deadliest(&self, side: &str, name: &str) -> Option<String> {
        let harm = |troops: &Troops| troops.kills + troops.enemy_retired;
        let own = || self.types.iter().filter(|troops| troops.side == side);
        let most = own().max_by(|a, b| harm(a).total_cmp(&harm(b))).filter(|most| harm(most) > 0.0)?;
        let (all, units) = (own().map(harm).sum::<f64>(), own().map(|troops| troops.units).sum::<u64>());
        Some(format!(
            "For {name}, {} units caused {} of the enemy's losses, and are {} of the side's {units} units.",
            most.name,
            whole_percent(harm(most) / all),
            most.units
        ))
    }
}
