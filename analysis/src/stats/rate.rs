//! A share of games, with Wilson's interval.

use serde::{Deserialize, Serialize};

use super::{Confidence, Difference, ratio};

/// A share from 0 to 1, and its interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rate {
    pub rate: f64,
    pub low: f64,
    pub high: f64,
}

/// The 95% Wilson interval. With no games the rate is 0 and the interval is all of 0 to 1.
///
/// ```
/// let won = vaward_analysis::stats::wilson(81, 263);
/// assert_eq!(format!("{:.4} to {:.4}", won.low, won.high), "0.2553 to 0.3662");
/// ```
pub fn wilson(wins: u64, games: u64) -> Rate {
    Rate::at(wins, games, Confidence::USUAL)
}

impl Rate {
    /// Wilson's interval at any level.
    pub fn at(wins: u64, games: u64, confidence: Confidence) -> Rate {
        Rate::around(ratio(wins, games), games, confidence)
    }

    /// Wilson's interval for a mean of scores from 0 to 1. It errs wide if some lie in between.
    pub(crate) fn around(rate: f64, games: u64, confidence: Confidence) -> Rate {
        if games == 0 {
            return Rate { rate: 0.0, low: 0.0, high: 1.0 };
        }
        let (n, z) = (games as f64, confidence.z());
        let pull = z * z / n;
        let centre = (rate + pull / 2.0) / (1.0 + pull);
        let half = z * (rate * (1.0 - rate) / n + pull / (4.0 * n)).sqrt() / (1.0 + pull);
        // Rounding must not leave a rate of 0 or 1 outside its own interval.
        let low = if rate <= 0.0 { 0.0 } else { centre - half };
        let high = if rate >= 1.0 { 1.0 } else { centre + half };
        Rate { rate, low, high }
    }

    /// The number of plain games that would give this 95% interval.
    pub(crate) fn effective_games(&self) -> u64 {
        let end = if self.rate < 0.5 { self.high } else { self.low };
        (end * (1.0 - end) * (Confidence::USUAL.z() / (end - self.rate)).powi(2)).round() as u64
    }

    /// The distance from the rate to the further end of the interval.
    pub fn error(&self) -> f64 {
        (self.rate - self.low).max(self.high - self.rate)
    }

    /// This rate less one from other games, with Newcombe's interval.
    pub(crate) fn less(&self, other: &Rate) -> Difference {
        let delta = self.rate - other.rate;
        Difference {
            delta,
            low: delta - (self.rate - self.low).hypot(other.high - other.rate),
            high: delta + (self.high - self.rate).hypot(other.rate - other.low),
        }
    }

    /// The least and the most that the interval allows the distance from `target` to be.
    pub(crate) fn distance_from(&self, target: f64) -> (f64, f64) {
        let nearest = (self.low - target).max(target - self.high).max(0.0);
        (nearest, (self.high - target).max(target - self.low))
    }

    pub fn covers(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_known_intervals() {
        for (wins, games, low, high) in
            [(15, 148, 0.0624, 0.1605), (0, 20, 0.0, 0.1611), (1, 29, 0.0061, 0.1718)]
        {
            let found = wilson(wins, games);
            assert!((found.low - low).abs() < 5e-5 && (found.high - high).abs() < 5e-5, "{found:?}");
        }
    }

    #[test]
    fn an_interval_tells_its_games() {
        for (wins, games) in [(0, 0), (0, 20), (20, 20), (15, 148), (900, 1_000)] {
            assert_eq!(wilson(wins, games).effective_games(), games);
        }
    }

    #[test]
    fn no_games_one_game_and_all_wins_make_sense() {
        assert_eq!(wilson(0, 0), Rate { rate: 0.0, low: 0.0, high: 1.0 });
        for games in [1, 2, 1_000, 10_000_000] {
            let (all, none) = (wilson(games, games), wilson(0, games));
            assert!(all.rate == 1.0 && all.high == 1.0 && all.low > 0.0 && all.low < 1.0);
            assert!(none.rate == 0.0 && none.low == 0.0 && (none.high - (1.0 - all.low)).abs() < 1e-12);
        }
    }
}
