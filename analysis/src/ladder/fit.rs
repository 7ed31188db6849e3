//! Bradley–Terry ratings, with a tilt for each scenario.
//!
//! The log odds of the first side's score are its scenario's tilt, plus its bot's rating, less the other's.

use crate::stats::linear::{add, dot, invert};
use crate::stats::{Confidence, Moments};

const ELO_PER_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;
/// Each pairing is given this much of a win and of a loss, so that a clean sweep has a finite rating.
const IMAGINED: f64 = 0.5;

/// The games of one pairing.
#[derive(Clone, Debug)]
pub(super) struct Series {
    pub scenario: usize,
    /// The first side's bot and the second's.
    pub bots: [usize; 2],
    /// The first side's score in each game, in halves.
    pub halves: Vec<u8>,
}

impl Series {
    pub fn scores(&self) -> impl Iterator<Item = f64> {
        self.halves.iter().map(|&halves| f64::from(halves) / 2.0)
    }

    pub fn score(&self) -> f64 {
        self.scores().collect::<Moments>().mean()
    }
}

/// In Elo points.
#[derive(Clone, Debug)]
pub(super) struct Fitted {
    /// Each bot's rating, and the distance to either end of its interval.
    pub ratings: Vec<(f64, f64)>,
    /// For the first side, by scenario.
    pub tilts: Vec<f64>,
}

/// Bot 0 is the reference, whose rating is 0.
pub(super) fn fit(series: &[&Series], bots: usize) -> Fitted {
    let size = bots + series.iter().map(|series| series.scenario + 1).max().unwrap_or(0);
    let design: Vec<Vec<f64>> = series.iter().map(|series| terms(series, bots, size)).collect();
    let totals: Vec<_> = series.iter().map(|s| (s.scores().sum::<f64>(), s.halves.len() as f64)).collect();
    let (mut values, mut inverse) = (vec![0.0; size], Vec::new());
    for _ in 0..200 {
        let (mut slope, mut information) = (vec![0.0; size], vec![vec![0.0; size]; size]);
        for (terms, (score, games)) in design.iter().zip(&totals) {
            let (chance, games) = (1.0 / (1.0 + (-dot(terms, &values)).exp()), games + 2.0 * IMAGINED);
            add(&mut slope, terms, score + IMAGINED - games * chance);
            for (row, term) in information.iter_mut().zip(terms) {
                add(row, terms, term * games * chance * (1.0 - chance));
            }
        }
        inverse = invert(information);
        let step: Vec<f64> = inverse.iter().map(|row| dot(row, &slope)).collect();
        let longest = step.iter().fold(0.0_f64, |longest, part| longest.max(part.abs()));
        // Newton's full step can overshoot when a pairing is one-sided.
        add(&mut values, &step, 1.0 / longest.max(1.0));
        if longest < 1e-10 {
            break;
        }
    }
    let rating = |bot: usize| {
        let pulls: Vec<f64> = design.iter().map(|terms| dot(&inverse[bot], terms)).collect();
        let error = Confidence::USUAL.z() * variance(series, &pulls).sqrt();
        (values[bot] * ELO_PER_LOG_ODDS, error * ELO_PER_LOG_ODDS)
    };
    Fitted {
        ratings: (0..bots).map(rating).collect(),
        tilts: values[bots..].iter().map(|tilt| tilt * ELO_PER_LOG_ODDS).collect(),
    }
}

fn terms(series: &Series, bots: usize, size: usize) -> Vec<f64> {
    let mut terms = vec![0.0; size];
    terms[series.bots[0]] += 1.0;
    terms[series.bots[1]] -= 1.0;
    terms[bots + series.scenario] = 1.0;
    terms[0] = 0.0;
    terms
}

/// The sandwich estimate, summed seed by seed, since pairings on one seed share their luck.
/// `pulls` is how far a point in each series moves the rating.
fn variance(series: &[&Series], pulls: &[f64]) -> f64 {
    let mut by_seed = vec![0.0; series.iter().map(|series| series.halves.len()).max().unwrap_or(0)];
    for (series, pull) in series.iter().zip(pulls) {
        let mean = series.score();
        by_seed.iter_mut().zip(series.scores()).for_each(|(sum, score)| *sum += pull * (score - mean));
    }
    dot(&by_seed, &by_seed) + IMAGINED * dot(pulls, pulls)
}

#[cfg(test)]
mod tests {
    use vaward_engine::Side;
    use vaward_runner::toy::Toy;

    use super::*;

    /// Every pairing of bots with these ratings, on a scenario with this tilt.
    fn ladder(ratings: &[f64], tilt: f64, seed: u64, games: u64) -> Fitted {
        let pairings = (0..ratings.len()).flat_map(|a| (0..ratings.len()).map(move |b| [a, b]));
        let series = pairings.map(|bots @ [a, b]| {
            let chance = 1.0 / (1.0 + 10_f64.powf((ratings[b] - ratings[a] - tilt) / 400.0));
            let toy = Toy::new(chance).reshuffled(0.2 * (a + 2 * b) as f64);
            let halves = |game| 2 * u8::from(toy.row(seed, game).verdict.winner() == Some(Side::First));
            Series { scenario: 0, bots, halves: (0..games).map(halves).collect() }
        });
        let series: Vec<_> = series.collect();
        fit(&series.iter().collect::<Vec<_>>(), ratings.len())
    }

    #[test]
    fn the_scenarios_tilt_is_kept_out_of_the_ratings() {
        let fitted = ladder(&[0.0, 150.0, -200.0], 300.0, 1, 10_000);
        assert_eq!(fitted.ratings[0], (0.0, 0.0));
        for (found, wanted) in
            [(fitted.ratings[1].0, 150.0), (fitted.ratings[2].0, -200.0), (fitted.tilts[0], 300.0)]
        {
            assert!((found - wanted).abs() < 10.0, "{fitted:?}");
        }
    }

    #[test]
    fn intervals_cover_the_rating_although_pairings_share_seeds() {
        let covered = (0..2_000).filter(|&seed| {
            let (rating, error) = ladder(&[0.0, 80.0], 120.0, seed, 200).ratings[1];
            (rating - 80.0).abs() <= error
        });
        let covered = covered.count();
        assert!((1_860..=1_940).contains(&covered), "{covered} of 2,000");
    }

    #[test]
    fn no_games_one_game_and_a_clean_sweep_give_finite_ratings() {
        for games in [0, 1, 5_000] {
            let (rating, error) = ladder(&[0.0, -9_000.0], 0.0, 1, games).ratings[1];
            assert!(rating.is_finite() && error.is_finite() && error > 50.0, "{rating} ± {error}");
            assert_eq!(rating + error < 0.0, games > 1);
        }
    }
}
