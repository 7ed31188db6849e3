//! What a game's log holds.

use super::{CommandId, ElementId, Facing, Pace, Square, Troops};
use crate::Side;

/// One element's part in a shot or a close combat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    pub element: ElementId,
    pub counts_as: Troops,
    pub factor: i32,
    pub support: i32,
    /// Overlaps, going, the general and the like.
    pub tactical: i32,
    pub die: i32,
    pub grading: i32,
}

impl Score {
    pub(super) fn new(element: ElementId, counts_as: Troops, factor: i32) -> Score {
        Score { element, counts_as, factor, support: 0, tactical: 0, die: 0, grading: 0 }
    }

    #[inline]
    pub fn total(&self) -> i32 {
        self.factor + self.support + self.tactical + self.die + self.grading
    }
}

/// An outcome move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Recoils,
    PushedBack,
    FollowsUp,
    Flees,
    Routs,
    Pursues,
}

/// Why an element is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Doubled,
    /// Outscored by a type that destroys it.
    Outscored,
    /// Lancers outscored by Blades (E) in the blades' bound.
    BladesE,
    Flanked,
    NoRoom,
    LeftTable,
}

/// Why riderless mounts are removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MountsLost {
    EnemyContact,
    ShotAt,
    OwnersDestroyed,
    OwnersMoved,
    PassedThrough,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Bound {
        number: u16,
        side: Side,
    },
    Pips {
        command: CommandId,
        die: u8,
    },
    Moved {
        element: ElementId,
        from: Square,
        to: Square,
        facing: Facing,
        pace: Pace,
    },
    Dismounted {
        element: ElementId,
        partner: Option<ElementId>,
        now: Troops,
    },
    Mounted {
        element: ElementId,
        partner: Option<ElementId>,
    },
    MountsLost {
        element: ElementId,
        why: MountsLost,
    },
    Limbered {
        element: ElementId,
        limbered: bool,
    },
    Steadied {
        element: ElementId,
    },
    TurnedToFace {
        element: ElementId,
        facing: Facing,
    },
    Shot {
        shooter: Score,
        target: Score,
        aids: u8,
    },
    /// The first score is that of the side whose bound it is.
    Fought {
        scores: [Score; 2],
    },
    OutcomeMove {
        element: ElementId,
        fate: Fate,
        to: Square,
    },
    Lost {
        element: ElementId,
        why: Reason,
    },
    Demoralised {
        command: CommandId,
    },
    Unreliable {
        command: CommandId,
    },
    Committed {
        command: CommandId,
    },
    ChangedSides {
        command: CommandId,
    },
}
