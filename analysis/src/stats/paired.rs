//! The difference between two win rates measured on the same seeds.

use serde::{Deserialize, Serialize};

use super::{Confidence, ratio};

/// A difference of two shares, from -1 to 1, and its interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub delta: f64,
    pub low: f64,
    pub high: f64,
}

impl Difference {
    /// The distance from the estimate to the further end of the interval.
    pub fn error(&self) -> f64 {
        (self.delta - self.low).max(self.high - self.delta)
    }

    pub fn covers(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

/// Games played twice on one seed, before and after a change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairs {
    pub games: u64,
    /// Won only after the change.
    pub gained: u64,
    /// Won only before it.
    pub lost: u64,
}

impl Pairs {
    pub fn add(&mut self, won_before: bool, won_after: bool) {
        self.games += 1;
        self.gained += u64::from(won_after && !won_before);
        self.lost += u64::from(won_before && !won_after);
    }

    /// After less before, with Tango's score interval, which holds when few pairs differ.
    pub fn difference(&self, confidence: Confidence) -> Difference {
        if self.games == 0 {
            return Difference { delta: 0.0, low: -1.0, high: 1.0 };
        }
        let size = ratio(self.gained.abs_diff(self.lost), self.games);
        let delta = if self.lost > self.gained { -size } else { size };
        let z = confidence.z();
        Difference {
            delta,
            low: self.last_plausible(delta, -1.0, z),
            high: self.last_plausible(delta, 1.0, z),
        }
    }

    /// Bisects between a difference that the games allow and the furthest that there can be.
    fn last_plausible(&self, mut inside: f64, mut outside: f64, z: f64) -> f64 {
        for _ in 0..60 {
            let middle = f64::midpoint(inside, outside);
            if self.allows(middle, z) { inside = middle } else { outside = middle }
        }
        inside
    }

    /// The score test of `delta`, with the chance of a lost pair at its likeliest given `delta`.
    fn allows(&self, delta: f64, z: f64) -> bool {
        let (n, gained, lost) = (self.games as f64, self.gained as f64, self.lost as f64);
        let b = (2.0 * n - gained + lost) * delta - gained - lost;
        let c = -lost * delta * (1.0 - delta);
        let chance_lost = ((b * b - 8.0 * n * c).max(0.0).sqrt() - b) / (4.0 * n);
        let variance = n * (2.0 * chance_lost + delta * (1.0 - delta));
        (gained - lost - n * delta).powi(2) <= z * z * variance
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::wilson;

    fn difference(games: u64, gained: u64, lost: u64) -> Difference {
        Pairs { games, gained, lost }.difference(Confidence::USUAL)
    }

    #[test]
    fn no_differing_pairs_give_exactly_zero_but_not_certainty() {
        let found = difference(100, 0, 0);
        let end = wilson(0, 100).high;
        assert_eq!(found.delta.to_bits(), 0.0_f64.to_bits());
        assert!((found.high - end).abs() < 1e-9 && (found.low + end).abs() < 1e-9, "{found:?}");
    }

    #[test]
    fn when_every_pair_differs_it_is_wilsons_interval_stretched() {
        let (found, gained) = (difference(50, 35, 15), wilson(35, 50));
        assert!((found.low - (2.0 * gained.low - 1.0)).abs() < 1e-9, "{found:?}");
        assert!((found.high - (2.0 * gained.high - 1.0)).abs() < 1e-9, "{found:?}");
    }

    #[test]
    fn it_excludes_zero_exactly_when_mcnemars_test_rejects() {
        for (gained, lost) in (0..20).flat_map(|gained| (0..20).map(move |lost| (gained, lost))) {
            let rejects = (gained as f64 - lost as f64).powi(2) > 3.841_459 * (gained + lost) as f64;
            assert_eq!(!difference(60, gained, lost).covers(0.0), rejects, "{gained} and {lost}");
        }
    }

    #[test]
    fn the_smallest_samples_stay_in_bounds() {
        assert_eq!(difference(0, 0, 0), Difference { delta: 0.0, low: -1.0, high: 1.0 });
        for (gained, lost) in [(0, 0), (1, 0), (0, 1)] {
            let found = difference(1, gained, lost);
            assert!(
                -1.0 <= found.low && found.covers(found.delta) && found.high <= 1.0 && found.error() > 0.5
            );
        }
    }
}
