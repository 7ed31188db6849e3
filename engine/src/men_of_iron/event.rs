//! What happens in a game, for whoever watches.

use super::charts::{Counter, FireResult, ShockResult};
use super::{BattleId, Hexside, Kind, Outcome, Terrain, UnitId};
use crate::Side;
use crate::hex::{Facing, Hex};

/// What a side does with an activation (6).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Battle(BattleId),
    Army,
    /// Rally the Retired units at this Battle's Standard.
    Rally(BattleId),
    MoveStandard(BattleId, Hex),
    /// Roll to bring this Battle back from Pursuit.
    Recall(BattleId),
    DrawAllyCounter,
    PlayAllyCounter,
    ReturnAllyCounter,
    Pass,
}

/// How a side came by an activation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grant {
    Free,
    Continuation,
    Seized,
}

/// Why a roll is modified.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Range,
    FirerDisordered,
    LongbowAtHorse,
    BowsAtArmour,
    Overhead,
    FromTrench,
    OwnPavise,
    Fog,
    Wind,
    Defence,
    Strength,
    Matrix,
    AttackerDisordered,
    Flank,
    Rear,
    TwoAspects,
    Charisma,
    RetiredDefender,
    ContinuedAttack,
    CounterCharge,
    IntoTheBreach,
    Pavise,
    Terrain(Terrain),
    Hexside(Hexside),
    /// Continuations already won.
    Continuations,
    Reluctance,
    /// Earlier failures to arrive.
    March,
    /// The nearness of this Battle's leader.
    Influence(BattleId),
    Treachery,
    /// The side's bonus when rolling for the first move.
    Initiative,
    /// This entry of `Setup::modifiers`.
    Modifier(u16),
}

/// A die, and the DRMs that are not zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll<'a> {
    pub die: u8,
    pub drms: &'a [(Reason, i8)],
}

impl Roll<'_> {
    pub fn drm(&self) -> i16 {
        self.drms.iter().map(|&(_, drm)| i16::from(drm)).sum()
    }

    pub fn total(&self) -> i16 {
        i16::from(self.die) + self.drm()
    }
}

/// What a roll must be for the thing tested to happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    AtMost(i16),
    AtLeast(i16),
}

impl Needs {
    #[inline]
    pub fn met_by(self, total: i16) -> bool {
        match self {
            Needs::AtMost(most) => total <= most,
            Needs::AtLeast(least) => total >= least,
        }
    }
}

/// A roll that makes one thing happen or not. Each name or comment says what happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Continuation(BattleId),
    Seizure(BattleId),
    /// A reluctant Battle acts on a Free Activation.
    Obeys(BattleId),
    LeaderDies(BattleId),
    /// Horse are Disordered.
    Hazard(UnitId, Hazard),
    Balks(UnitId),
    CounterCharge {
        unit: UnitId,
        against: UnitId,
    },
    Misfire(UnitId),
    Ambush(BattleId),
    Arrives(BattleId),
    FogThins,
    FogLifts,
    AlliesJoin,
    /// A Retiring unit keeps running, and is eliminated.
    Deserts(UnitId),
    Flees(BattleId),
    Pursues(BattleId),
    ReturnsFromPursuit(BattleId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    Brook,
    Marsh,
    Caltrops,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FireKind {
    Active,
    Return,
    Reaction,
}

/// What became of a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// `from` equals `to` if it only turned.
    Moved {
        from: Hex,
        to: Hex,
        facing: Facing,
    },
    /// Came onto the map by `entry`.
    Entered {
        entry: Hex,
        to: Hex,
        facing: Facing,
    },
    /// Moved up to the target of its Charge.
    Charged {
        from: Hex,
        to: Hex,
    },
    Advanced {
        from: Hex,
        to: Hex,
    },
    Retreated {
        from: Hex,
        to: Hex,
    },
    Retired {
        from: Hex,
        to: Hex,
    },
    Eliminated {
        at: Hex,
    },
    Disordered,
    /// By the terrain that it entered, with no roll.
    DisorderedBy(Terrain),
    Unhorsed,
    /// From Disordered to in order, or from Retired to Disordered.
    Rallied,
    /// Mounted or dismounted.
    Became(Kind),
    Limbered,
    Unlimbered,
    LostPavise,
    /// Went over to the enemy; its elimination follows.
    Defected,
    Withdrew {
        from: Hex,
    },
    Fled {
        from: Hex,
    },
    Pursued {
        from: Hex,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeaderChange {
    Moved {
        from: Hex,
        to: Hex,
    },
    /// Put with a unit: entering, or displaced.
    Placed(Hex),
    Killed(Hex),
    /// His replacement appears here.
    Replaced(Hex),
    /// Left the map at no cost.
    Left,
}

/// An event is sent once the position shows it; a roll is sent before its consequences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<'a> {
    /// Free placements are made, and play is about to begin.
    Deployed,
    FirstMoveRoll {
        side: Side,
        roll: Roll<'a>,
    },
    Activation {
        side: Side,
        grant: Grant,
        action: Action,
    },
    /// The side does not try to continue.
    Declined {
        side: Side,
    },
    CounterPlayed {
        side: Side,
        counter: Counter,
    },
    Test {
        side: Side,
        test: Test,
        roll: Roll<'a>,
        needs: Needs,
        met: bool,
    },
    Unit {
        unit: UnitId,
        change: Change,
    },
    Leader {
        battle: BattleId,
        change: LeaderChange,
    },
    Fire {
        kind: FireKind,
        firer: UnitId,
        target: UnitId,
        range: u8,
        roll: Roll<'a>,
        result: FireResult,
    },
    Declared {
        attacker: UnitId,
        defender: UnitId,
        charge: bool,
    },
    /// `charge` is whether the Charge table is used.
    Shock {
        attackers: &'a [UnitId],
        defender: UnitId,
        charge: bool,
        roll: Roll<'a>,
        result: ShockResult,
    },
    /// A side's new total.
    FlightPoints {
        side: Side,
        points: u16,
    },
    FlightLevel {
        side: Side,
        level: u16,
    },
    /// Sent for each side in turn, the first side first.
    LossCheck {
        side: Side,
        die: Option<u8>,
        points: u16,
        level: u16,
        failed: bool,
    },
    Clock {
        left: u8,
    },
    StandardPlaced {
        battle: BattleId,
        hex: Hex,
    },
    StandardLost {
        battle: BattleId,
        hex: Hex,
    },
    /// This entry of `Scenario::prizes`.
    PrizeTaken {
        prize: u8,
        by: UnitId,
    },
    CaltropsRevealed {
        hex: Hex,
        real: bool,
    },
    NettingRemoved {
        outer: Hex,
        inner: Hex,
    },
    /// The way is open for the messenger to ride.
    MessageReady {
        messenger: BattleId,
    },
    MessageDelivered {
        messenger: BattleId,
    },
    /// The Battle may enter after this many of its side's activations.
    Countdown {
        battle: BattleId,
        die: u8,
        activations: u8,
    },
    /// The Battle is now free to enter.
    ReinforcementsReady {
        battle: BattleId,
    },
    WithdrawalOpen {
        battle: BattleId,
    },
    /// The Battle tries to follow its own activation.
    FlankAttack {
        battle: BattleId,
    },
    AllyCounterDrawn {
        side: Side,
        number: u8,
    },
    AlliesJoined {
        side: Side,
    },
    Ended(Outcome),
}
