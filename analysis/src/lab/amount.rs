//! How many games to play.

use vaward_runner::BLOCK_GAMES;

use crate::stats::{Precision, next_round};
use crate::summary::Tally;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Games(u64),
    Precision(Precision),
}

impl Amount {
    /// Past this, sums over the games could overflow.
    pub const MAX_GAMES: u64 = 1_000_000_000_000;
    #[doc(hidden)]
    pub const MOST_GAMES: u64 = Amount::MAX_GAMES;

    /// The games that suffice for one win rate, whatever it is.
    pub fn most_games(self) -> u64 {
        match self {
            Amount::Games(games) => games,
            Amount::Precision(precision) => precision.most_games().next_multiple_of(BLOCK_GAMES),
        }
    }

    /// Whether a run may stop short of [`Amount::most_games`]. It does so only after a whole block.
    ///
    /// A fit for luck is too dear to make after every block, so `next_look` is moved on by rounds.
    pub(super) fn met_by(self, tally: &Tally, next_look: &mut u64) -> bool {
        let (Amount::Precision(precision), games) = (self, tally.totals().games) else { return false };
        if games < *next_look {
            return false;
        }
        let Some(next) = next_round(precision, games, tally.error()) else { return true };
        *next_look = if tally.adjusts_luck() { next } else { games + BLOCK_GAMES };
        false
    }
}

impl Default for Amount {
    fn default() -> Amount {
        Amount::Precision(Precision::ONE_POINT)
    }
}
