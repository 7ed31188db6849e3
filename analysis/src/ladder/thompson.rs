//! Thompson sampling over sets of tweaks, whose gains are taken to add up.

use vaward_engine::dice::Stream;

use crate::stats::linear::{add, dot, invert};

/// The prior for what a tweak adds to the score. Most changes to a tuned bot do a little harm.
const PRIOR_MEAN: f64 = -0.02;
const PRIOR_SD: f64 = 0.035;
/// A tweak is part of the trick if its gain is this many standard deviations above nothing.
const BELIEVED: f64 = 0.8;

/// Bayesian linear regression of the score on the tweaks made. The last term is the score with none.
pub(super) struct Model {
    choices: Vec<usize>,
    precision: Vec<Vec<f64>>,
    /// The precision times the mean.
    information: Vec<f64>,
}

impl Model {
    /// One over the greatest variance that a game's score can have.
    const GAME_PRECISION: f64 = 4.0;

    /// Tweaks with the same choice exclude each other.
    pub fn new(choices: Vec<usize>) -> Model {
        let priors: Vec<_> = choices.iter().map(|_| (PRIOR_MEAN, PRIOR_SD)).chain([(0.5, 0.5)]).collect();
        let row = |own: usize| {
            (0..priors.len()).map(|place| f64::from(place == own) / priors[own].1.powi(2)).collect()
        };
        Model {
            precision: (0..priors.len()).map(row).collect(),
            information: priors.iter().map(|(mean, sd)| mean / sd.powi(2)).collect(),
            choices,
        }
    }

    /// Takes in the sum of the scores of some games with the tweaks at these places.
    pub fn learn(&mut self, places: &[usize], sum: f64, games: u64) {
        let is_made = |place| place == self.choices.len() || places.contains(&place);
        let terms: Vec<f64> = (0..self.information.len()).map(|place| f64::from(is_made(place))).collect();
        for (row, term) in self.precision.iter_mut().zip(&terms) {
            add(row, &terms, term * games as f64 * Model::GAME_PRECISION);
        }
        add(&mut self.information, &terms, sum * Model::GAME_PRECISION);
    }

    /// The mean and standard deviation of each tweak's gain.
    pub fn beliefs(&self) -> Vec<(f64, f64)> {
        let covariance = invert(self.precision.clone());
        let belief = |(place, row): (usize, &Vec<f64>)| (dot(row, &self.information), row[place].sqrt());
        covariance.iter().enumerate().take(self.choices.len()).map(belief).collect()
    }

    /// Tweaks to try next: the best in one draw from the beliefs.
    pub fn sample(&self, beliefs: &[(f64, f64)], rng: &mut Stream) -> Vec<usize> {
        // Twelve uniform draws are near enough normal, and the same on every machine.
        let mut normal = || (0..12).map(|_| f64::from(rng.below(1001)) / 1000.0).sum::<f64>() - 6.0;
        self.best(beliefs.iter().map(|(mean, sd)| mean + sd * normal()))
    }

    /// The tweaks that are believed to gain.
    pub fn believed(&self) -> Vec<usize> {
        self.best(self.beliefs().iter().map(|(mean, sd)| mean - BELIEVED * sd))
    }

    /// The places of the best tweak of each choice, if it gains; the greatest gain first.
    fn best(&self, gains: impl Iterator<Item = f64>) -> Vec<usize> {
        let mut gains: Vec<_> = gains.enumerate().filter(|&(_, gain)| gain > 0.0).collect();
        gains.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut places: Vec<usize> = Vec::new();
        for (place, _) in gains {
            if places.iter().all(|&other| self.choices[other] != self.choices[place]) {
                places.push(place);
            }
        }
        places
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_model_finds_the_tweaks_that_gain_among_many_that_do_not() {
        // Tweaks 0 and 1 exclude each other, and 1 is the better.
        let gain = |place: usize| match place {
            0 => 0.04,
            1 => 0.09,
            17 => 0.06,
            _ => -0.03,
        };
        let (mut model, mut rng) =
            (Model::new((0..30).map(|place| place / 2).collect()), Stream::new(1, 0, 0));
        for _ in 0..30 {
            let beliefs = model.beliefs();
            for _ in 0..16 {
                let places = model.sample(&beliefs, &mut rng);
                let chance = 0.4 + places.iter().map(|&place| gain(place)).sum::<f64>();
                let wins = (0..25).filter(|_| f64::from(rng.below(1000)) < 1000.0 * chance).count();
                model.learn(&places, wins as f64, 25);
            }
        }
        let mut believed = model.believed();
        believed.sort_unstable();
        assert_eq!(believed, [1, 17]);
    }
}
