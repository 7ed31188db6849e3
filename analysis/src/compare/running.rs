//! A comparison of two versions that grows game by game.

use vaward_engine::Side;
use vaward_runner::Row;

use super::contrasts::Contrasts;
use crate::stats::Difference;

/// The change in the first side's win rate, with the luck taken out where the games allow.
#[derive(Clone, Debug)]
pub struct RunningChange(Contrasts);

impl Default for RunningChange {
    fn default() -> RunningChange {
        RunningChange(Contrasts::of_variants(1))
    }
}

impl RunningChange {
    /// The two must be games of one number.
    pub fn add(&mut self, before: &Row, after: &Row) {
        let rows = [before, after];
        let won = |arm: usize| rows[arm].verdict.winner() == Some(Side::First);
        self.0.add(won);
        self.0.add_luck(before.game, won, |arm| rows[arm].luck.sums());
    }

    pub fn difference(&self) -> Difference {
        self.0.best()[0]
    }
}
