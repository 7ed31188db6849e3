//! What the games at one point show, pooled over its batches.

use crate::stats::{Confidence, Rate};
use crate::summary::Summary;

/// Taking luck out is not trusted to multiply the worth of the games by more than this.
const MAX_WORTH: u64 = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Evidence {
    pub games: u64,
    pub decided: u64,
    /// The decided games times the measured side's share of them.
    pub wins: f64,
    /// The decided games that would give as narrow an interval with the luck left in.
    pub worth: f64,
    /// The games times the median playing time.
    pub time: f64,
}

impl Evidence {
    pub fn of(run: &Summary, side: &str) -> Evidence {
        let (decided, share) = (run.sides.values().map(|side| side.wins).sum::<u64>(), run.share(side));
        Evidence {
            games: run.games,
            decided,
            wins: share.rate.clamp(0.0, 1.0) * decided as f64,
            worth: share.effective_games().clamp(decided, MAX_WORTH * decided) as f64,
            time: run.time.all.median * run.games as f64,
        }
    }

    pub fn add(&mut self, other: &Evidence) {
        self.games += other.games;
        self.decided += other.decided;
        self.wins += other.wins;
        self.worth += other.worth;
        self.time += other.time;
    }

    pub fn share(&self) -> Option<f64> {
        (self.decided > 0).then(|| self.wins / self.decided as f64)
    }

    pub fn rate(&self) -> Option<Rate> {
        self.share().map(|share| Rate::around(share, self.worth as u64, Confidence::USUAL))
    }

    /// Infinite if no game was decided.
    pub fn miss(&self, target: f64) -> f64 {
        self.share().map_or(f64::INFINITY, |share| (share - target).abs())
    }

    pub fn minutes(&self) -> f64 {
        (self.time / self.games.max(1) as f64).max(1.0)
    }
}
