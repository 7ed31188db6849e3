//! One thing that `balance` may change.

use serde::{Deserialize, Serialize};
use vaward_engine::Side;

/// The paths of options begin so.
pub(super) const OPTIONS: &str = "options.";

/// A whole number of the scenario, or one of its options as 0 or 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lever {
    /// As `--lever` takes it.
    pub path: String,
    /// In the rulebook's words.
    pub name: String,
    pub now: i64,
    pub low: i64,
    pub high: i64,
    /// Of moving it by one. A proposal's cost is the sum over its levers.
    pub cost: f64,
    #[serde(skip)]
    pub(super) expected: Expected,
}

/// What raising a lever is thought to do before any game is played. It only decides what is tried first.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Expected {
    /// The side that `gain` is for.
    pub side: Option<Side>,
    /// In log odds: for each step or, if `is_proportional`, for each factor of e.
    pub gain: f64,
    /// The standard deviation of that.
    pub doubt: f64,
    /// In the logarithm of the playing time, on the same scale.
    pub time: f64,
    pub is_proportional: bool,
}

impl Lever {
    /// The id of the option that it is, if it is one.
    pub fn option(&self) -> Option<&str> {
        self.path.strip_prefix(OPTIONS).filter(|id| !id.contains('.'))
    }

    /// How far `value` is from the present one, on the scale of [`Expected::gain`].
    pub(super) fn distance(&self, value: i64) -> f64 {
        if self.expected.is_proportional && self.now > 0 {
            ((value as f64).max(0.5) / self.now as f64).ln()
        } else {
            (value - self.now) as f64
        }
    }

    /// The values on one side of the present one, nearest first. Far ones are taken in longer strides.
    pub(super) fn values(&self, upward: bool) -> Vec<i64> {
        const SINGLE_STEPS: i64 = 20;
        let (first, last) = if upward {
            (self.low.max(self.now + 1), self.high)
        } else {
            (self.high.min(self.now - 1), self.low)
        };
        let sign = if upward { 1 } else { -1 };
        let span = (last - first) * sign;
        let next = |&gone: &i64| (gone < span).then(|| (gone + 1 + gone / SINGLE_STEPS).min(span));
        std::iter::successors((span >= 0).then_some(0), next).map(|gone| first + gone * sign).collect()
    }

    /// `raise the Flight Level of Yorkists from 10 to 12`.
    pub(super) fn change_in_words(&self, value: i64) -> String {
        if self.option().is_some() {
            return format!("play with {}", self.name);
        }
        format!(
            "{} {} from {} to {value}",
            if value > self.now { "raise" } else { "lower" },
            self.name,
            self.now
        )
    }

    /// The heading of [`Lever::row`].
    #[doc(hidden)]
    pub const HEADER: [&str; 5] = ["Lever", "Now", "Range", "Cost of a step", "Path"];

    #[doc(hidden)]
    pub fn row(&self) -> Vec<String> {
        let (now, range) = match self.option() {
            Some(_) => ("off".to_owned(), "off or on".to_owned()),
            None => (self.now.to_string(), format!("{} to {}", self.low, self.high)),
        };
        vec![crate::names::capitalised(&self.name), now, range, self.cost.to_string(), self.path.clone()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_run_outward_to_the_ends_of_the_range() {
        let lever = |low, high| {
            let (path, name, expected) = Default::default();
            Lever { path, name, now: 10, low, high, cost: 1.0, expected }
        };
        assert_eq!([true, false].map(|up| lever(8, 13).values(up)), [vec![11, 12, 13], vec![9, 8]]);
        assert_eq!([true, false].map(|up| lever(12, 13).values(up)), [vec![12, 13], vec![]]);
        let long = lever(10, 9_999).values(true);
        assert!(long.len() < 150 && long.last() == Some(&9_999) && long.is_sorted());
    }
}
