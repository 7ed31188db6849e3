//! A user's own playtest log: it sets the pace of the model, and gives the players' win rate.

use serde::{Deserialize, Serialize};

use super::{Model, Playtests};
use crate::stats::format::counted;
use crate::stats::{Moments, wilson};

/// The games of one scenario, as players recorded them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlaytestLog {
    pub(super) games: Vec<Playtest>,
    /// Rows about other scenarios.
    pub(super) ignored: u64,
    #[serde(default)]
    pub(super) warnings: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Playtest {
    /// A side id or `draw`; `None` if no result was written down.
    pub result: Option<String>,
    pub minutes: Option<f64>,
    pub activations: Option<f64>,
}

impl PlaytestLog {
    /// The model at these players' pace, and that pace; `None` if no game was timed.
    ///
    /// One scenario cannot tell the two parameters apart, so only their common scale is fitted. A game
    /// with no count of activations is taken to be as long as the bots' mean, which is out by
    /// `variation` of itself.
    pub(super) fn refit(
        &self,
        model: &Model,
        activations: f64,
        orders: f64,
        variation: f64,
    ) -> Option<(Model, f64)> {
        let mean = model.minutes(orders);
        let timed = || self.games.iter().filter(|game| game.minutes.is_some());
        let expected = |game: &Playtest| {
            game.activations.map_or(mean, |count| model.minutes(orders * count / activations))
        };
        let times: Vec<_> = timed().filter_map(|game| Some((game.minutes?, expected(game)))).collect();
        if times.is_empty() || activations <= 0.0 {
            return None;
        }
        let count = times.len() as f64;
        let (taken, expected) = times.iter().fold((0.0, 0.0), |sum, time| (sum.0 + time.0, sum.1 + time.1));
        let pace = taken / expected;
        let (error, freedom) = if times.len() > 1 {
            let without: Moments =
                times.iter().map(|time| ((taken - time.0) / (expected - time.1)).ln()).collect();
            ((without.variance() / count).sqrt() * (count - 1.0), times.len() as u64 - 1)
        } else {
            (model.error, model.freedom)
        };
        // A log of "2 h, 2 h, 2 h" shows rounding, not certainty.
        let least =
            variation * (timed().filter(|game| game.activations.is_none()).count() as f64).sqrt() / count;
        let fitted_to = format!("your {}", counted(times.len() as u64, "timed playtest"));
        Some((Model { error: error.max(least), freedom, fitted_to, ..model.clone() }.scaled(pace), pace))
    }

    pub(super) fn playtests(&self, sides: &[String; 2]) -> Playtests {
        let results = || self.games.iter().filter_map(|game| game.result.as_ref());
        let rate = |side| {
            wilson(results().filter(|&winner| winner == side).count() as u64, results().count() as u64)
        };
        Playtests {
            games: self.games.len() as u64,
            timed: self.games.iter().filter(|game| game.minutes.is_some()).count() as u64,
            ignored: self.ignored,
            warnings: self.warnings.clone(),
            sides: sides
                .iter()
                .filter(|_| results().next().is_some())
                .map(|side| (side.clone(), rate(side)))
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bots' games take 100 minutes, in 50 activations, and vary by a fifth.
    fn refit(games: &[(f64, Option<f64>)]) -> Option<(Model, f64)> {
        let game = |&(minutes, activations)| Playtest { result: None, minutes: Some(minutes), activations };
        let model = Model { fixed: 50.0, per_order: 0.1, error: 0.4, freedom: 3, ..Model::default() };
        PlaytestLog { games: games.iter().map(game).collect(), ..PlaytestLog::default() }
            .refit(&model, 50.0, 500.0, 0.2)
    }

    #[test]
    fn the_refitted_mean_is_the_logs_mean() {
        let (model, pace) = refit(&[(100.0, None), (200.0, None)]).unwrap();
        assert_eq!((model.minutes(500.0).round(), pace, model.freedom), (150.0, 1.5, 1));
        assert!((model.error - 2.0_f64.ln() / 2.0).abs() < 1e-9);
    }

    #[test]
    fn a_game_that_was_long_for_its_activations_is_not_a_slow_pace() {
        assert_eq!(refit(&[(150.0, Some(100.0)), (75.0, Some(25.0))]).map(|(_, pace)| pace), Some(1.0));
    }

    #[test]
    fn few_or_equal_times_do_not_make_it_certain() {
        assert_eq!(refit(&[]), None);
        assert_eq!(refit(&[(120.0, None)]).unwrap().0.error, 0.4);
        assert!((refit(&[(120.0, None); 4]).unwrap().0.error - 0.1).abs() < 1e-9);
    }
}
