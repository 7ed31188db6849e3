use super::Rules;
use crate::{BySide, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw or an unfinished game.
    pub winner: Option<Side>,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    LossCheck,
    /// A Loss Check failed by a side whose King is dead or captured.
    KingLost,
    /// Both sides failed one Loss Check: a draw.
    BothFled,
    /// The clock ran out, or one of the scenario's own victory conditions held.
    Clock,
    /// No unit on the map, and none free to enter.
    NoUnits,
    /// A withdrawing Battle is gone, and the one that covered it has fled.
    CoverFled,
    /// Ours, not the game's: nobody has fought or moved the clock for a long time.
    StandOff,
    /// Ours, not the game's: too many activations.
    Cap,
    /// A player broke the rules or gave up; see `Game::fault`.
    Fault,
}

impl Ending {
    pub const ALL: [Ending; 9] = {
        use Ending::*;
        [LossCheck, KingLost, BothFled, Clock, NoUnits, CoverFled, StandOff, Cap, Fault]
    };

    /// The name in results.
    pub const fn id(self) -> &'static str {
        [
            "loss-check",
            "king-lost",
            "both-fled",
            "clock",
            "no-units",
            "cover-fled",
            "stand-off",
            "cap",
            "fault",
        ][self as usize]
    }

    pub const fn is_unfinished(self) -> bool {
        matches!(self, Ending::StandOff | Ending::Cap | Ending::Fault)
    }
}

/// What every game counts as it goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Passes are not counted.
    pub activations: BySide<u32>,
    pub passes: BySide<u32>,
    /// A unit moving, turning, firing or attacking in one activation of its Battle, counted once.
    pub orders: BySide<u32>,
    pub rolls: BySide<u32>,
    /// Orders, and choices of action, Continuation, Seizure and result.
    pub decisions: BySide<u32>,
    pub first: Option<Side>,
    /// The furthest that each side trailed at a Loss Check: its Flight Points as a percentage of its
    /// Flight Level, less the enemy's.
    pub worst_deficit: BySide<u16>,
    /// Flight Points for dead leaders and captured Kings.
    pub leader_points: BySide<u16>,
    /// Bit `n` is set if Battle `n` fired, attacked or was attacked.
    pub fought: u32,
    pub fired: Rules,
}
