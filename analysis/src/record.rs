//! How one batch of games went for one side.

use serde::{Deserialize, Serialize};

use crate::stats::{Rate, wilson};

/// The few figures kept for each of many cells, where a whole summary would be too much.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    pub unfinished: u64,
    /// Wins over all games.
    #[serde(flatten)]
    pub won: Rate,
    /// Wins over the decided games, which is what a target means.
    pub share: Rate,
    /// Mean playing time.
    pub minutes: f64,
}

impl Record {
    pub(crate) fn new([wins, losses, draws, unfinished]: [u64; 4], minutes: f64) -> Record {
        let games = wins + losses + draws + unfinished;
        let (won, share) = (wilson(wins, games), wilson(wins, wins + losses));
        Record { games, wins, losses, draws, unfinished, won, share, minutes }
    }

    pub fn decided(&self) -> u64 {
        self.wins + self.losses
    }
}
