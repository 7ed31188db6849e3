//! Every number in the core rules. The values live in chart files, each with its standing.
//!
//! A field ending in `_on` is a die threshold; its comment says which way it runs.

use super::{ByKind, Hexside, Kinds, Terrain};

/// No unit or leader moves further than this.
pub const MAX_MOVEMENT: u8 = 10;
#[doc(hidden)]
pub const MOST_MOVEMENT: u8 = MAX_MOVEMENT;
/// No unit shoots further than this.
pub const MAX_RANGE: u8 = 10;
#[doc(hidden)]
pub const MOST_RANGE: u8 = MAX_RANGE;
/// No DRM, in a chart or a modifier, is further from zero than this.
pub const MAX_DRM: i8 = 20;
#[doc(hidden)]
pub const MOST_DRM: i8 = MAX_DRM;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Charts {
    pub units: ByKind<UnitValues>,
    pub victory: VictoryChart,
    pub leaders: LeaderChart,
    pub activation: ActivationChart,
    pub movement: MovementChart,
    pub terrain: TerrainChart,
    pub fire: FireChart,
    pub shock: ShockChart,
    pub pavise: PaviseChart,
    /// 15: how far from a Standard its Retired units rally.
    pub rally_range: u8,
    pub switches: Switches,
}

/// A value on each face of a counter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Faces<T> {
    pub in_order: T,
    pub disordered: T,
}

impl<T> Faces<T> {
    #[inline]
    pub fn get(&self, disordered: bool) -> &T {
        if disordered { &self.disordered } else { &self.in_order }
    }
}

/// What is printed on a counter (2). Artillery's movement is its limbered one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UnitValues {
    pub movement: Faces<u8>,
    pub defence: Faces<i8>,
    pub flight_points: u8,
}

/// Flight Points for what is not an eliminated unit (3).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VictoryChart {
    pub retired: u8,
    pub king: u8,
    pub overall_commander: u8,
    pub leader: u8,
    pub replacement: u8,
    /// For each unit of a Battle that takes flight.
    pub fled: u8,
}

/// 5 and 5.5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LeaderChart {
    pub movement: u8,
    /// He dies on this or more when Shock Disorders or Retires his unit.
    pub shock_death_on: u8,
    /// He dies on this or more when Shock eliminates his unit.
    pub eliminated_death_on: u8,
    /// He dies on this or more when fire Retires or eliminates his unit.
    pub fire_death_on: u8,
    /// How much lower a replacement's rating is.
    pub replacement_penalty: u8,
}

/// A Seizure counter (6.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Counter {
    /// Succeeds on this roll or less.
    Opportunity(u8),
    Negation,
    BattleCry,
    UnsteadyTroops,
    IntoTheBreach,
}

/// 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActivationChart {
    /// Added to the die for each Continuation already won.
    pub continuation_drm: i8,
    /// Army Activation keeps further than this from every enemy.
    pub army_distance: u8,
    /// Each side's cup.
    pub counters: [Counter; 8],
    pub into_the_breach_drm: i8,
}

/// Surcharges, in movement points (7 to 10).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MovementChart {
    /// At least 1.
    pub road: u8,
    pub leave_zone_of_control: u8,
    pub pass_through: u8,
    pub caltrops: u8,
    /// To enter a trench at either end or walk along it; at least 1.
    pub along_trench: u8,
}

/// One line of the Terrain Effects Chart. A hex costs at least 1; a hexside's cost is added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TerrainEffects {
    /// `None` is closed.
    pub foot: Option<u8>,
    pub mounted: Option<u8>,
    pub shock: i8,
    pub fire: i8,
    pub blocks_sight: bool,
    pub no_charge: bool,
    /// For a hexside: nobody shocks across it but by road.
    pub no_attack: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerrainChart {
    /// In the order of [`Terrain::ALL`].
    pub hexes: [TerrainEffects; Terrain::ALL.len()],
    /// In the order of [`Hexside::ALL`].
    pub hexsides: [TerrainEffects; Hexside::ALL.len()],
    /// Horse that meet a brook, a marsh or real caltrops are Disordered on this or more.
    pub hazard_disorder_on: u8,
    /// Men-at-arms who shock into or out of a marsh are Unhorsed on this unmodified roll or less.
    pub marsh_unhorse_on: u8,
    pub longbow_from_trench_drm: i8,
}

impl TerrainChart {
    #[inline]
    pub fn hex(&self, terrain: Terrain) -> &TerrainEffects {
        &self.hexes[terrain as usize]
    }

    #[inline]
    pub fn hexside(&self, feature: Hexside) -> &TerrainEffects {
        &self.hexsides[feature as usize]
    }
}

/// One column of a results table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column<R>([R; COLUMN_ROWS]);

const COLUMN_ROWS: usize = 32;
const COLUMN_LOWEST: i16 = -10;

impl<R: Copy> Column<R> {
    /// The column that gives `result(roll)` for modified rolls of -10 to 21, and its ends beyond them.
    pub fn from_fn(mut result: impl FnMut(i16) -> R) -> Self {
        Column(std::array::from_fn(|row| result(row as i16 + COLUMN_LOWEST)))
    }

    #[inline]
    pub fn result(&self, roll: i16) -> R {
        self.0[(roll - COLUMN_LOWEST).clamp(0, COLUMN_ROWS as i16 - 1) as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FireResult {
    NoEffect,
    Disordered,
    /// Disordered, for any target but mounted men-at-arms.
    Unhorsed,
    Retreat,
    Retired,
    Eliminated,
}

/// 11.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FireChart {
    /// The DRM at 1, 2, 3… hexes, as far as the type can shoot; empty if it cannot.
    pub ranges: ByKind<Vec<i8>>,
    pub disordered_drm: i8,
    pub longbow_at_horse_drm: i8,
    /// Longbows, archers and crossbows at dismounted or unhorsed men-at-arms.
    pub bows_at_armour_drm: i8,
    pub overhead_drm: i8,
    pub at_foot: Faces<Column<FireResult>>,
    pub at_horse: Faces<Column<FireResult>>,
}

/// What a Shock or Charge does to one party.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Harm {
    #[default]
    None,
    DisorderedOrRetreat,
    Disordered,
    Retired,
    Eliminated,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShockResult {
    pub attacker: Harm,
    pub defender: Harm,
    /// 14.7: a Continued Attack follows.
    pub continues: bool,
}

/// 12 and 13.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShockChart {
    /// The types that may attack.
    pub attackers: Kinds,
    /// The Weapons System Matrix: `matrix[attacker][defender]`.
    pub matrix: ByKind<ByKind<i8>>,
    pub disordered_attacker_drm: i8,
    pub flank_drm: i8,
    pub rear_drm: i8,
    /// From two of front, flank and rear.
    pub two_aspects_drm: i8,
    pub retired_defender_drm: i8,
    /// For each Continued Attack so far.
    pub continued_attack_drm: i8,
    pub counter_charge_drm: i8,
    /// A Charge at the front of steady dismounted men-at-arms balks on this or more, less Charisma.
    pub balk_on: u8,
    /// A counter-charge against a Charge succeeds on this or less.
    pub counter_charge_on: u8,
    /// A counter-charge against Shock or fire succeeds on this or less.
    pub counter_shock_on: u8,
    /// By the defender's state.
    pub shock: Faces<Column<ShockResult>>,
    pub charge: Faces<Column<ShockResult>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PaviseChart {
    /// Taken off the movement allowance.
    pub movement_penalty: u8,
    pub fire_at_drm: i8,
    pub shock_at_drm: i8,
    pub fire_by_drm: i8,
}

/// Rules with two defensible readings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switches {
    pub loss_on_tie: bool,
    pub declining_moves_clock: bool,
    pub pass_through_missile: bool,
    pub stakes_stop_dismounted: bool,
    pub disordered_attacker_retreats: bool,
    pub losses_hold_clock: bool,
}
