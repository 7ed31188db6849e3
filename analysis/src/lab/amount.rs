//! How many games to play.

use vaward_runner::{BLOCK_GAMES, Totals};

use crate::stats::Precision;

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
    pub(super) fn met_by(self, totals: &Totals) -> bool {
        let Amount::Precision(precision) = self else { return false };
        totals.games.is_multiple_of(BLOCK_GAMES)
            && totals.wins.iter().all(|&wins| precision.reached(wins, totals.games))
    }
}

impl Default for Amount {
    fn default() -> Amount {
        Amount::Precision(Precision::ONE_POINT)
    }
}
