//! Special rules that any scenario can switch on.
//!
//! A scenario has at most one of each, except those marked "repeatable".

use crate::BySide;
use crate::Side;
use crate::hex::{Direction, HexNumber};
use crate::men_of_iron::{BattleId, Hexside, Kinds, Rules, Terrain};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Special {
    /// Counted as having taken effect whenever the mechanism acts.
    pub rules: Rules,
    pub mechanism: Mechanism,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mechanism {
    Clock(Clock),
    /// Repeatable, up to eight.
    Prize(Prize),
    /// Repeatable, once a Battle.
    Inspiration(Inspiration),
    Opening(Opening),
    Caltrops(Caltrops),
    Netting(Netting),
    /// Repeatable, once a Battle.
    Reinforcements(Reinforcements),
    Message(Message),
    RoamingLeader(RoamingLeader),
    Turncoat(Turncoat),
    Withdrawal(Withdrawal),
    /// Repeatable, once a Battle.
    Ambush(Ambush),
    Fog(Fog),
    FogLifting(FogLifting),
    Wind(Wind),
    Misfire(Misfire),
    /// Repeatable, once a Battle.
    FlankAttack(FlankAttack),
    /// Repeatable, once a Battle.
    Reluctance(Reluctance),
    /// Repeatable, once a side.
    AllyCup(AllyCup),
    NoRally(NoRally),
    Indiscipline(Indiscipline),
    Crush(Crush),
    BattleFlight(BattleFlight),
    Pursuit(Pursuit),
    Treachery(Treachery),
    /// Repeatable. Changes nothing: it lets a rule that is plain data be counted.
    Watch(Watch),
}

/// 16.2: the timed side loses when the other has Passed this often.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub timed: Side,
    pub start: u8,
}

/// A counter that never moves, and costs its side Flight Points if taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prize {
    pub name: String,
    pub side: Side,
    pub hex: HexNumber,
    pub flight_points: u8,
    pub kind: PrizeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PrizeKind {
    /// Captured when an enemy unit enters his hex.
    King,
    /// Lost when an enemy ends a move or an advance next to it while no friendly unit is.
    Baggage,
}

/// This Battle's own leader adds to the rating of any other leader with him or next to him.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inspiration {
    pub battle: BattleId,
    pub bonus: u8,
}

/// Its side's first activation must be this Battle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    pub battle: BattleId,
    /// If any are given, each unit that can must end that activation's move in one of them.
    pub must_reach: Vec<HexNumber>,
}

/// Hidden markers, real and dummy; at most 32 in all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caltrops {
    pub side: Side,
    pub real: u8,
    pub dummies: u8,
    /// Where they may go, if also within `within` hexes of a unit of the side, or of `near` if given.
    pub area: Vec<HexNumber>,
    pub within: u8,
    pub near: Option<BattleId>,
    /// Markers that the file places, and whether each is real. The player places the rest.
    pub placed: Vec<(HexNumber, bool)>,
}

/// At most 8 counters, each on one of `sites`: the outer hex, then the hex that it shelters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Netting {
    pub side: Side,
    pub count: u8,
    pub sites: Vec<(HexNumber, HexNumber)>,
}

/// 7.5: the Battle starts off the map. Its leader and units have no hex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reinforcements {
    pub battle: BattleId,
    pub hexes: Vec<HexNumber>,
    /// It waits until all of this Battle has entered.
    pub after: Option<BattleId>,
    pub trigger: Trigger,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// It may enter from the start.
    Always,
    /// From the start, but its first unit comes on only in a Free Activation.
    FreeActivation,
    /// Once the scenario's [`Message`] is delivered.
    Message,
    /// A die (0 is 10) over `divisor`, rounded up, of its side's activations after `engaged` first fights.
    Countdown { engaged: BattleId, divisor: u8 },
    /// After a Continuation that cannot be seized, on a die plus earlier failures of `arrives_on` or more.
    March { arrives_on: u8 },
}

/// Reinforcements wait until `blockers` lose a unit or leave their starting hexes, and the leader of
/// `messenger` then ends an activation in `hex`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Message {
    pub messenger: BattleId,
    pub blockers: BattleId,
    pub hex: HexNumber,
}

/// A leader with no units, who enters with his side's reinforcements and may move in each of its activations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoamingLeader {
    pub battle: BattleId,
}

/// Once, as any activation begins, the enemy of `battle` eliminates one of its units of these types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turncoat {
    pub battle: BattleId,
    pub kinds: Kinds,
}

/// Once the enemy has had `enemy_flight_points` and `covered_by` has entered, units of `battle` may leave
/// by `exits`. If `covered_by` has fled, the enemy wins as soon as none of `battle` is on the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Withdrawal {
    pub battle: BattleId,
    pub exits: Vec<HexNumber>,
    pub enemy_flight_points: u16,
    pub covered_by: BattleId,
    /// A withdrawn unit's value is added to the enemy's Flight Level if set, else to his Flight Points.
    pub raises_flight_level: bool,
}

/// 16.1: the units of `battle` that have no hex are hidden, and enter on `enters_on` or less.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ambush {
    pub battle: BattleId,
    pub hexes: Vec<HexNumber>,
    pub enters_on: u8,
}

/// No Charge or counter-charge, worse fire and slower going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fog {
    pub fire_drm: i8,
    /// The cost of clear terrain while it lasts; at least 1.
    pub clear_cost: u8,
}

/// `side` rolls at each of its Free Activations after the first: `starts_on` or more, then `lifts_on` or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FogLifting {
    pub side: Side,
    pub starts_on: u8,
    pub lifts_on: u8,
}

/// Fire into the wind, or straight across it, is short and weak; fire with it carries further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wind {
    pub blows_to: Direction,
    pub kinds: Kinds,
    pub against_range: u8,
    pub against_drm: i8,
    /// Range past the chart's counts as the chart's last.
    pub with_range: u8,
}

/// These units roll before every shot, and do not fire on `fails_on` or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Misfire {
    pub side: Side,
    pub kinds: Kinds,
    pub fails_on: u8,
}

/// Once a game, this Battle's own leader may follow his Free Activation with Continuations of his own.
/// A neutral Battle may do so only in the activation that it gets on joining.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FlankAttack {
    pub battle: BattleId,
}

/// The Battle rolls to act even on a Free Activation, at -1 for each earlier success and for each
/// `losses_per_drm` that the enemy has lost over its side, to at most `most_drm` off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reluctance {
    pub battle: BattleId,
    pub losses_per_drm: u8,
    pub most_drm: u8,
}

/// `side` draws counters blind, and brings every neutral Battle over by rolling a counter's number or less.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AllyCup {
    pub side: Side,
    /// One to eight numbers.
    pub counters: Vec<u8>,
    pub starts_holding: bool,
    pub influences: Vec<Influence>,
}

/// A DRM to the roll while this Battle's own leader is within range of a neutral leader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Influence {
    pub battle: BattleId,
    pub within: u8,
    pub drm: i8,
}

/// These units never rally, and are eliminated rather than Retired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoRally {
    pub side: Side,
    pub kinds: Kinds,
}

/// The side starts Disordered, never rallies Retired units, and rallies others only in a Continuation or a
/// seized activation. Its activated units must close with the enemy or fire, unless rallying or in contact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Indiscipline {
    pub side: Side,
}

/// One of these units that Retires Disorders the friends between it and its Standard, and is then
/// eliminated on `lost_on` or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crush {
    pub side: Side,
    pub kinds: Kinds,
    pub lost_on: u8,
}

/// A Battle that reaches its Battle Flight number flees on a roll above its leader's rating plus `bonus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BattleFlight {
    pub bonus: i8,
}

/// A Battle of these sides chases a fleeing one on a roll above its leader's rating plus `bonus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pursuit {
    pub sides: BySide<bool>,
    pub bonus: i8,
}

/// In fog, a Battle back from Pursuit and the nearest friendly one each roll for Battle Flight at this DRM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Treachery {
    pub drm: i8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watch {
    /// A unit enters it, or it modifies a roll.
    Terrain(Terrain),
    /// A unit crosses it, or it modifies a roll.
    Hexside(Hexside),
    /// A pavise modifies a roll.
    Pavise,
    /// The rule is in effect from the set-up on.
    Always,
}
