//! Telling the spread that the assumptions cause from the spread that the dice cause.

use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::{AssumedRange, Estimate};
use crate::stats::{Confidence, Moments, wilson};

/// The share of the draws left out at each end of the range.
const TAIL: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub(super) struct Spread {
    pub mean: f64,
    pub deviation: f64,
    /// The top of the deviation's 95% interval, were the draws normal.
    pub at_most: f64,
    pub range: AssumedRange,
}

/// Each draw holds the quantity's value in games that no other draw played.
///
/// The variance between the draws' means is the true one plus that of sampling, which the games within
/// each draw measure. Pulling the means together until only the true variance is left keeps their skew.
pub(super) fn spread(draws: &[Moments]) -> Spread {
    let between: Moments = draws.iter().map(Moments::mean).collect();
    let sampling = draws.iter().map(Moments::variance_of_mean).collect::<Moments>().mean();
    let (mean, variance) = (between.mean(), (between.variance() - sampling).max(0.0));
    let kept = if variance > 0.0 { (variance / between.variance()).sqrt() } else { 0.0 };
    let mut means: Vec<f64> = draws.iter().map(Moments::mean).collect();
    means.sort_by(f64::total_cmp);
    let outside = (TAIL * means.len() as f64) as usize;
    let pulled = |value: Option<&f64>| mean + kept * (value.unwrap_or(&mean) - mean);
    let range = AssumedRange { from: pulled(means.get(outside)), to: pulled(means.iter().nth_back(outside)) };
    let freedom = draws.len().saturating_sub(1) as f64;
    let stretch = ChiSquared::new(freedom).map_or(1.0, |squares| freedom / squares.inverse_cdf(0.025));
    let at_most = (between.variance() * stretch - sampling).clamp(0.0, 1.0).sqrt();
    Spread { mean, deviation: variance.sqrt(), at_most, range }
}

/// A group's effect as a standard deviation. Each of `changes` holds, seed by seed, what one fresh draw of the
/// group changed; half their true mean square is the variance that the group causes.
pub(super) fn effect(changes: &[Moments]) -> Estimate {
    let halves: Moments = changes.iter().map(|change| change.squared_mean() / 2.0).collect();
    let (low, high) = halves.skewed_interval(Confidence::USUAL);
    // A few draws can agree by chance, so the interval is never narrower than luck alone would make it.
    let luck: f64 = changes.iter().map(|change| change.variance_of_mean().powi(2) / 2.0).sum();
    let least = halves.mean().max(0.0) + Confidence::USUAL.z() * luck.sqrt() / changes.len().max(1) as f64;
    let [value, low, high] =
        [halves.mean(), low, high.max(least)].map(|variance| variance.clamp(0.0, 1.0).sqrt());
    // Games in which nothing differed leave room for an effect too small to have shown.
    let unseen = wilson(0, changes.iter().map(Moments::count).sum()).high;
    Estimate { value, low: low.min(value), high: high.max(value).max(unseen) }
}

#[cfg(test)]
mod tests {
    use vaward_engine::Side;
    use vaward_engine::dice::Stream;
    use vaward_runner::toy::Toy;

    use super::*;

    const GAMES: u64 = 40;

    fn wins(toy: Toy, draw: u64) -> impl Iterator<Item = f64> {
        (0..GAMES).map(move |game| f64::from(toy.row(draw, game).verdict.winner() == Some(Side::First)))
    }

    /// Evenly within `reach` of zero, so with a standard deviation of `reach / √3`.
    fn shift(draw: u64, lane: u64, reach: f64) -> f64 {
        reach * (f64::from(Stream::new(7, draw, lane).below(2_001)) / 1_000.0 - 1.0)
    }

    fn spread_of(reach: f64) -> Spread {
        let draw = |draw| wins(Toy::new(0.5 + shift(draw, 0, reach)), draw).collect();
        spread(&(0..2_000).map(draw).collect::<Vec<_>>())
    }

    #[test]
    fn the_dice_alone_give_no_spread() {
        // Left in, they would give a deviation of 8 points.
        assert!(spread_of(0.0).deviation < 0.02);
    }

    #[test]
    fn a_known_spread_is_recovered() {
        let Spread { deviation, at_most, range, .. } = spread_of(0.2);
        assert!(deviation < at_most && at_most < deviation + 0.01, "{at_most}");
        assert!((deviation - 0.2 / 3_f64.sqrt()).abs() < 0.006, "{deviation}");
        assert!((range.from - 0.32).abs() < 0.02 && (range.to - 0.68).abs() < 0.02, "{range:?}");
    }

    #[test]
    fn a_groups_interval_covers_its_effect() {
        let covered = (0..400).filter(|repeat| {
            let change = |draw| {
                let toy = |lane| Toy::new(0.5 + shift(draw, 0, 0.2) + shift(draw, lane, 0.15));
                wins(toy(1), draw).zip(wins(toy(2).reshuffled(0.5), draw)).map(|(a, b)| a - b).collect()
            };
            let found = effect(&(repeat * 40..(repeat + 1) * 40).map(change).collect::<Vec<_>>());
            (found.low..=found.high).contains(&(0.15 / 3_f64.sqrt()))
        });
        let covered = covered.count();
        assert!((364..=394).contains(&covered), "{covered} of 400");
    }

    #[test]
    fn no_draws_and_all_wins_give_no_spread() {
        assert_eq!((spread(&[]).deviation, effect(&[]).high), (0.0, 1.0));
        let won: Moments = [1.0; 5].into_iter().collect();
        assert_eq!(spread(&[won; 3]).range, AssumedRange { from: 1.0, to: 1.0 });
    }
}
