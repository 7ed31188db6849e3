//! What changes in a game and is open to both players.

use crate::hex::{Aspect, Direction, Facing, Hex};
use crate::men_of_iron::own::{OwnId, UnitType};
use crate::men_of_iron::{BattleId, Kind, Outcome, Tally, UnitSlots};
use crate::{BySide, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    InOrder,
    Disordered,
    Retired,
    /// Not yet on the map: a reinforcement, or hidden in ambush.
    Waiting,
    Eliminated,
    /// Withdrawn, or fled with its Battle.
    Gone,
    Pursuing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    /// Where it is, or last was.
    pub hex: Hex,
    pub facing: Facing,
    pub kind: Kind,
    /// `None` while it is neutral.
    pub side: Option<Side>,
    pub battle: BattleId,
    pub status: Status,
    pub limbered: bool,
    pub pavise: bool,
    pub(crate) hidden: bool,
    pub(crate) own_type: Option<OwnId>,
    /// A set of [`Flag`]s.
    pub(crate) flags: u8,
    /// What it has done in the activation numbered `marked_in`.
    pub(crate) marks: u16,
    pub(crate) marked_in: u16,
}

/// Something that is true of a unit from one activation to the next.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Flag {
    /// A gun that has fired, under charts that keep it in place from then on.
    Emplaced = 1,
    /// It has no flank or rear while in order.
    AllRound = 2,
}

/// What a unit has done in one activation.
#[derive(Clone, Copy, Debug)]
#[repr(u16)]
pub(crate) enum Mark {
    InCommand = 1,
    /// It may yet be given an order.
    Ready = 2,
    /// It did something, so it does not rally and its order has been counted.
    Acted = 4,
    ReturnedFire = 8,
    Reacted = 16,
    CounterCharged = 32,
    /// It belongs to the activation.
    Active = 64,
    /// Its whole order is spent, so it may not attack.
    Spent = 128,
    /// It moved or fired, which is all that a duty to close asks.
    Dutiful = 256,
}

impl Unit {
    pub(crate) const SPARE: Unit = Unit {
        hex: Hex::NOWHERE,
        facing: Facing::ALL[0],
        kind: Kind::Infantry,
        side: None,
        battle: BattleId(0),
        status: Status::Gone,
        limbered: false,
        pavise: false,
        hidden: false,
        own_type: None,
        flags: 0,
        marks: 0,
        marked_in: 0,
    };

    #[inline]
    pub fn on_map(&self) -> bool {
        matches!(self.status, Status::InOrder | Status::Disordered | Status::Retired)
    }

    /// A copy of it as it would stand in another hex, for working out odds.
    #[inline]
    #[must_use]
    pub fn at(&self, hex: Hex) -> Unit {
        Unit { hex, ..*self }
    }

    /// On the map and not Retired.
    #[inline]
    pub fn can_act(&self) -> bool {
        matches!(self.status, Status::InOrder | Status::Disordered)
    }

    /// Whether its counter is on its Disordered side, as a Retired unit's is.
    #[inline]
    pub fn is_disordered(&self) -> bool {
        matches!(self.status, Status::Disordered | Status::Retired)
    }

    /// Whether it is a gun that may limber or unlimber, and so may still move.
    #[doc(hidden)]
    #[inline]
    pub fn may_change_limber(&self) -> bool {
        self.kind == Kind::Artillery && !self.has(Flag::Emplaced)
    }

    #[doc(hidden)]
    #[inline]
    pub fn unit_type(&self) -> UnitType {
        UnitType { kind: self.kind, own: self.own_type }
    }

    /// Whether it now has no flank or rear, as a schiltron in order has none.
    #[doc(hidden)]
    #[inline]
    pub fn is_all_round(&self) -> bool {
        self.has(Flag::AllRound) && self.status == Status::InOrder
    }

    /// The aspect that an attack strikes, if it comes from the neighbour in this direction.
    #[doc(hidden)]
    #[inline]
    pub fn aspect(&self, way: Direction) -> Aspect {
        if self.is_all_round() { Aspect::Front } else { self.facing.aspect(way) }
    }

    /// Whether a shot from this hex strikes its front.
    #[doc(hidden)]
    #[inline]
    pub fn fronts(&self, hex: Hex) -> bool {
        self.is_all_round() || self.hex.in_wedge(self.facing, hex)
    }

    pub(crate) fn set(&mut self, flag: Flag, value: bool) {
        self.flags = if value { self.flags | flag as u8 } else { self.flags & !(flag as u8) };
    }

    #[inline]
    pub(crate) fn has(&self, flag: Flag) -> bool {
        self.flags & flag as u8 != 0
    }

    /// Its side, for the rules that no neutral unit can reach.
    #[inline]
    pub(crate) fn owner(&self) -> Side {
        self.side.unwrap_or(Side::First)
    }
}

/// Where a Battle's leader is, when he is not on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Absence {
    /// He comes on with his units.
    Entering,
    /// He fell in this hex, and his replacement is on the way.
    Fallen(Hex),
    ForGood,
}

/// How far a Battle is from being free to enter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    Free,
    Held,
    /// After this many of its side's activations.
    Counting(u8),
    /// On the road, after this many failures to arrive.
    Marching(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Battle {
    /// `None` while it is neutral.
    pub side: Option<Side>,
    pub leader: Option<Hex>,
    /// Whether its first leader is dead.
    pub replaced: bool,
    pub standard: Option<Hex>,
    pub fled: bool,
    /// How many of its units are on the map, Retired or not.
    pub on_map: u16,
    pub retired: u16,
    /// How many are still to enter, not counting an ambush.
    pub waiting: u16,
    /// How many are away in Pursuit.
    pub pursuing: u16,
    pub(crate) hidden: u16,
    /// Eliminated and Retired units, artillery aside.
    pub(crate) losses: u16,
    pub(crate) absence: Absence,
    pub(crate) deaths: u8,
    pub(crate) arrival: Arrival,
    pub(crate) standard_due: bool,
    pub(crate) entered: bool,
    /// Back from Pursuit, so it enters by the enemy's edge.
    pub(crate) returning: bool,
    /// It has been shot at, or been in a Shock.
    pub(crate) engaged: bool,
    pub(crate) flight_rolled: bool,
    pub(crate) flank_attack_spent: bool,
    pub(crate) obeyed: u8,
    /// The Battle whose Standard it uses.
    pub(crate) standard_of: Option<BattleId>,
    /// How many of its orders it has finished with.
    pub(crate) order: u8,
    /// What the units that it lost before it changed sides were worth.
    pub(crate) points_left_behind: u16,
}

/// A caltrop marker. Whether a hidden one is real is its owner's secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caltrop {
    pub hex: Hex,
    /// Turned over, and found to be real.
    pub revealed: bool,
    /// Its place in the order of laying, by which the secret is kept.
    pub(crate) number: u8,
}

/// The point that play has reached, between activations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// The side is handed a Free Activation.
    BeginFree(Side),
    Free(Side),
    Continue(Side),
    /// The side has named this Battle, and its enemy may try to Seize.
    Seize(Side, BattleId),
    Over(Outcome),
}

impl Default for Step {
    fn default() -> Step {
        Step::BeginFree(Side::First)
    }
}

/// 6.2: one side's run of activations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Run {
    pub continuations: u8,
    pub last: Option<BattleId>,
    /// A Battle that may follow its own activation.
    pub flank_attack: Option<BattleId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Weather {
    #[default]
    Clear,
    Fog,
    Thinning,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Dispatch {
    #[default]
    Blocked,
    Ready,
    Delivered,
}

/// How far apart the armies were when last measured, in a spell without fighting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct March {
    pub measured_in: u16,
    pub separation: u16,
    pub closing: bool,
}

/// The tracks and markers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tracks {
    pub step: Step,
    pub run: Run,
    /// Counts activations and passes, from 1.
    pub activation: u16,
    /// Activations and passes since the last shot, attack or tick of the clock.
    pub quiet: u16,
    pub march: March,
    pub flight_points: BySide<u16>,
    pub flight_levels: BySide<u16>,
    pub clock: Option<u8>,
    /// The timed side has Retired or eliminated a unit since the other's last Free Activation.
    pub timed_side_scored: bool,
    /// Eliminated units and dead leaders.
    pub lost: BySide<u16>,
    pub king_lost: BySide<bool>,
    pub free_activations: BySide<u16>,
    /// Bit `n` is the `n`th Seizure counter of the charts.
    pub counters_played: BySide<u8>,
    pub holds_ally_counter: BySide<bool>,
    pub prizes_taken: u8,
    pub weather: Weather,
    pub message: Dispatch,
    pub turncoat_used: bool,
    pub withdrawal_threshold_met: bool,
    pub withdrawal_open: bool,
    pub replacements_due: BySide<bool>,
    /// Bit `n` is set once the condition of the `n`th conditional rule has held.
    pub rules_held: u64,
    /// Bit `n` is set while the `while` of the `n`th modifier does not hold.
    pub modifiers_lapsed: u64,
    pub side_changes: u8,
    /// The victory condition that ended the game.
    pub victory: Option<u8>,
    pub tally: Tally,
}

/// All of a position but its index by hex.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct State {
    pub units: UnitSlots<Unit>,
    pub battles: Vec<Battle>,
    pub caltrops: Vec<Caltrop>,
    pub netting: Vec<(Hex, Direction)>,
    /// The last holder of each of the scenario's contested hexes.
    pub holders: Vec<Option<Side>>,
    pub tracks: Tracks,
}

impl Default for UnitSlots<Unit> {
    fn default() -> Self {
        UnitSlots::new(Unit::SPARE, [])
    }
}

impl State {
    /// Copies without allocating, once warm.
    pub fn copy_from(&mut self, other: &State) {
        self.units.copy_from(&other.units);
        self.battles.clone_from(&other.battles);
        self.caltrops.clone_from(&other.caltrops);
        self.netting.clone_from(&other.netting);
        self.holders.clone_from(&other.holders);
        self.tracks = other.tracks;
    }
}
