//! A battle as plain data, with printed hex numbers: what a scenario file says once its options
//! are applied. `Scenario::new` compiles it.

mod additions;
mod chart_additions;
mod faults;
mod mechanism;
mod modifier;
mod start;

#[doc(hidden)]
pub use additions::Additions;
#[doc(hidden)]
pub use chart_additions::{ChartAdditions, Retreats};
pub use faults::{SetupFault, Subject};
pub use mechanism::*;
pub use modifier::{Condition, ModifiedRoll, Modifier};
#[doc(hidden)]
pub use start::{Start, Zone};

use super::charts::UnitValues;
use super::{ByKind, Charts, Hexside, Kind, Terrain};
use crate::hex::{Facing, Grid, HexNumber};
use crate::{BySide, Side};

pub const MAX_UNITS: usize = 512;
#[doc(hidden)]
pub const MOST_UNITS: usize = MAX_UNITS;
/// For each side, counting neutral Battles that could join it.
pub const MAX_BATTLES: usize = 16;
#[doc(hidden)]
pub const MOST_BATTLES: usize = MAX_BATTLES;
pub const MAX_RULES: usize = 64;
#[doc(hidden)]
pub const MOST_RULES: usize = MAX_RULES;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub name: String,
    pub charts: Charts,
    pub map: MapSetup,
    pub sides: BySide<SideSetup>,
    pub battles: Vec<BattleSetup>,
    pub first: First,
    pub modifiers: Vec<Modifier>,
    pub specials: Vec<Special>,
    /// The ids of the special rules and options whose effect is counted.
    pub rules: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum First {
    Side(Side),
    /// Each side rolls and adds its DRM; the higher goes first, and ties roll again.
    Roll(BySide<i8>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapSetup {
    pub grid: Grid,
    /// Any hex not listed is clear.
    pub hexes: Vec<(HexNumber, Terrain)>,
    /// Two neighbours and what lies between them. A one-sided feature shelters the second.
    /// A gate is a road as well.
    pub hexsides: Vec<(HexNumber, HexNumber, Hexside)>,
    /// Pairs of neighbours that a road joins.
    pub roads: Vec<(HexNumber, HexNumber)>,
    pub out_of_play: Vec<HexNumber>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SideSetup {
    pub id: String,
    pub name: String,
    pub flight_level: u16,
    /// Whether a die is added in its Loss Checks.
    pub loss_check_die: bool,
    /// 0 to 8.
    pub seizure_counters: u8,
    /// The facing of reinforcements, and the way the army looks when it knows no better.
    pub facing: Facing,
    /// The Battle Flight map edge.
    pub edge: Vec<HexNumber>,
    pub army_activation: bool,
    pub may_dismount: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BattleSetup {
    pub id: String,
    pub name: String,
    /// `None` is neutral, until an [`AllyCup`] brings it over.
    pub side: Option<Side>,
    pub leader: Option<LeaderSetup>,
    pub standard: StandardSetup,
    pub units: Vec<UnitSetup>,
    /// The Battle Flight number; see [`battle_flight_number`].
    pub battle_flight: u16,
    /// Whether Army Activation may move it.
    pub army_activation: bool,
    /// Whether its losses count toward its side's Flight Points.
    pub counts_flight_points: bool,
}

/// The Battle Flight number that the Battle Book gives a Battle of these units.
pub fn battle_flight_number(units: &[UnitSetup]) -> u16 {
    (units.iter().filter(|unit| unit.kind != Kind::Artillery).count() / 2 + 1) as u16
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeaderSetup {
    pub name: String,
    /// `None` if he enters as a reinforcement.
    pub hex: Option<HexNumber>,
    pub activation: u8,
    pub range: u8,
    pub charisma: i8,
    pub overall: bool,
    pub king: bool,
    /// How many times he can be replaced; `None` is always.
    pub replacements: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StandardSetup {
    /// It has a Standard: in this hex, or where its player places it.
    Own(Option<HexNumber>),
    /// It uses its side's Standard if the side has just one, and otherwise has none.
    Shared,
    /// It has none, so a Retired unit is eliminated.
    Denied,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnitSetup {
    pub kind: Kind,
    /// `None` for a reinforcement.
    pub hex: Option<HexNumber>,
    pub facing: Facing,
    /// The counter's values as each type, since men-at-arms change type: the charts' values
    /// with any override for its side or for this unit.
    pub values: ByKind<UnitValues>,
    pub disordered: bool,
    pub limbered: bool,
    pub pavise: bool,
    /// Dismounted men-at-arms whose player may set them up mounted.
    pub may_mount: bool,
}
