//! A guess at the points that have not been played, from those that have: Bayesian linear regression on the
//! features of the [`Space`], solved as a Gaussian process since points are fewer than weights.

use indexmap::IndexMap;
use statrs::function::logistic::{logistic, logit};
use vaward_engine::dice::Stream;

use super::evidence::Evidence;
use super::space::{Features, Move, Point, Space};
use crate::stats::linear::{dot, invert};

/// The standard deviation of what belongs to one point alone, in log odds.
const OWN_DOUBT: f64 = 0.05;
/// How much less a lever moves the logarithm of the playing time than it does the log odds.
const TIME_SCALE: f64 = 0.08;
/// The standard deviation of the logarithm of one game's time.
const TIME_NOISE: f64 = 0.25;
const MAX_LOG_ODDS: f64 = 6.0;

#[derive(Clone, Copy)]
struct Prior {
    base: f64,
    expected: fn(&Move) -> f64,
    /// Of every feature.
    scale: f64,
}

pub(super) struct Surrogate<'a> {
    space: &'a Space,
    prior: Prior,
    points: Vec<Point>,
    features: Vec<Features>,
    /// What was seen at each point less what was expected, and the variance of its luck.
    residuals: Vec<f64>,
    noise: Vec<f64>,
    covariance: Vec<Vec<f64>>,
    /// Of the covariance with the noise added.
    inverse: Vec<Vec<f64>>,
}

/// One setting of the weights, in the form that gives a point's value quickly.
pub(super) struct Surface<'a> {
    space: &'a Space,
    pub base: f64,
    /// Of each move alone.
    pub gains: Vec<f64>,
    weights: Vec<f64>,
}

impl Surface<'_> {
    /// What `next` adds to a point.
    pub fn gain_after(&self, point: &[usize], next: usize) -> f64 {
        let mut gain = self.gains[next];
        for &other in point {
            let (weight, feature) = self.space.pair(other, next);
            gain += self.weights[weight] * feature;
        }
        gain
    }
}

impl<'a> Surrogate<'a> {
    /// Of the log odds that the measured side wins a decided game.
    pub fn of_odds(space: &'a Space, seen: &IndexMap<Point, Evidence>) -> Surrogate<'a> {
        let (points, seen): (Vec<_>, Vec<_>) =
            seen.iter().filter_map(|(point, it)| Some((point.clone(), (it.share()?, it.worth)))).unzip();
        let mut fit = Surrogate::new(space, Prior { base: 0.0, expected: |it| it.gain, scale: 1.0 }, points);
        // Newton's method for logistic regression, from each point's own odds with half a win and half a loss.
        let mut odds: Vec<f64> =
            seen.iter().map(|(share, games)| logit((share * games + 0.5) / (games + 1.0))).collect();
        for _ in 0..2 {
            let working = |(&odds, &(share, games)): (&f64, &(f64, f64))| {
                let chance = logistic(odds);
                let variance = chance * (1.0 - chance);
                (odds + (share - chance) / variance, 1.0 / (games * variance))
            };
            fit.observe(odds.iter().zip(&seen).map(working).collect());
            odds = fit.fitted().into_iter().map(|odds| odds.clamp(-MAX_LOG_ODDS, MAX_LOG_ODDS)).collect();
        }
        fit
    }

    /// Of the logarithm of the median playing time. The first point must be the scenario as it stands.
    pub fn of_time(space: &'a Space, seen: &IndexMap<Point, Evidence>) -> Surrogate<'a> {
        let prior = Prior { base: seen[0].minutes().ln(), expected: |it| it.time, scale: TIME_SCALE };
        let mut fit = Surrogate::new(space, prior, seen.keys().cloned().collect());
        fit.observe(
            seen.values().map(|it| (it.minutes().ln(), TIME_NOISE.powi(2) / it.games as f64)).collect(),
        );
        fit
    }

    fn new(space: &'a Space, prior: Prior, points: Vec<Point>) -> Surrogate<'a> {
        let features = points.iter().map(|point| space.features(point)).collect();
        let (residuals, noise, covariance, inverse) = Default::default();
        let mut fit = Surrogate { space, prior, points, features, residuals, noise, covariance, inverse };
        fit.covariance = fit.points.iter().map(|point| fit.covariances(point)).collect();
        fit
    }

    /// Takes a value and its variance for each point.
    fn observe(&mut self, seen: Vec<(f64, f64)>) {
        self.residuals =
            self.points.iter().zip(&seen).map(|(point, it)| it.0 - self.expected(point)).collect();
        self.noise = seen.iter().map(|it| it.1).collect();
        let mut matrix = self.covariance.clone();
        for (place, row) in matrix.iter_mut().enumerate() {
            row[place] += self.noise[place];
        }
        self.inverse = invert(matrix);
    }

    fn fitted(&self) -> Vec<f64> {
        let pulls = self.solve(&self.residuals);
        self.points
            .iter()
            .zip(&self.covariance)
            .map(|(point, row)| self.expected(point) + dot(row, &pulls))
            .collect()
    }

    fn expected(&self, point: &[usize]) -> f64 {
        self.prior.base + point.iter().map(|&at| (self.prior.expected)(&self.space.moves[at])).sum::<f64>()
    }

    /// Of a point with each that was played.
    fn covariances(&self, point: &Point) -> Vec<f64> {
        let mut dense = vec![0.0; self.space.weights()];
        self.space.features(point).into_iter().for_each(|(weight, feature)| dense[weight] = feature);
        let covariance = |(other, features): (&Point, &Features)| {
            let own = if other == point { OWN_DOUBT.powi(2) } else { 0.0 };
            (sum(features, &dense) + own) * self.prior.scale.powi(2)
        };
        self.points.iter().zip(&self.features).map(covariance).collect()
    }

    fn solve(&self, values: &[f64]) -> Vec<f64> {
        self.inverse.iter().map(|row| dot(row, values)).collect()
    }

    /// The mean and the standard deviation of a point's value.
    pub fn predict(&self, point: &Point) -> (f64, f64) {
        let covariances = self.covariances(point);
        let leverage = self.solve(&covariances);
        let squares: f64 = self.space.features(point).iter().map(|(_, feature)| feature * feature).sum();
        let variance =
            (squares + OWN_DOUBT.powi(2)) * self.prior.scale.powi(2) - dot(&leverage, &covariances);
        (self.expected(point) + dot(&leverage, &self.residuals), variance.max(1e-9).sqrt())
    }

    pub fn likeliest(&self) -> Surface<'a> {
        self.surface(vec![0.0; self.space.weights()], &self.residuals)
    }

    /// A surface drawn by lot from those that the games allow, by Matheron's rule.
    pub fn draw(&self, rng: &mut Stream) -> Surface<'a> {
        // Three uniform draws are near enough normal, and the same on every machine.
        let mut normal = || (0..3).map(|_| f64::from(rng.below(1_001)) / 500.0 - 1.0).sum::<f64>();
        let weights: Vec<f64> = (0..self.space.weights()).map(|_| normal() * self.prior.scale).collect();
        let own = (OWN_DOUBT * self.prior.scale).powi(2);
        let unexplained = |place: usize| {
            self.residuals[place]
                - sum(&self.features[place], &weights)
                - normal() * (self.noise[place] + own).sqrt()
        };
        let residuals: Vec<f64> = (0..self.points.len()).map(unexplained).collect();
        self.surface(weights, &residuals)
    }

    /// Moves `weights` to account for `residuals`.
    fn surface(&self, mut weights: Vec<f64>, residuals: &[f64]) -> Surface<'a> {
        for (features, pull) in self.features.iter().zip(self.solve(residuals)) {
            for &(weight, feature) in features {
                weights[weight] += feature * pull * self.prior.scale.powi(2);
            }
        }
        let gain = |it: &Move| (self.prior.expected)(it) + sum(&it.features, &weights);
        Surface {
            space: self.space,
            base: self.prior.base + sum(&self.space.features(&[]), &weights),
            gains: self.space.moves.iter().map(gain).collect(),
            weights,
        }
    }
}

fn sum(features: &Features, weights: &[f64]) -> f64 {
    features.iter().map(|&(weight, feature)| weights[weight] * feature).sum()
}
