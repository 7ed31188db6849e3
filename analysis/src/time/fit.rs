//! Fitting the model to the playing times that the sources report.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Model, in_words};
use crate::stats::format::counted;

/// Battles of nearly one size could otherwise give any slope.
const MAX_POWER: f64 = 2.0;

/// The model with the evidence for it: the form of `data/minutes.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fit {
    pub format: u32,
    pub system: String,
    pub model: Model,
    pub battles: Vec<Timed>,
    /// Reasons to doubt the games that were measured.
    #[serde(default)]
    pub warnings: Vec<String>,
}

/// A battle's reported playing time, beside the means of the bots' games.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timed {
    pub scenario: String,
    pub reported: f64,
    pub orders: f64,
    /// What a model fitted to the other battles alone predicts.
    pub predicted: f64,
}

impl Fit {
    /// To games between captains.
    pub fn bundled() -> &'static Fit {
        static FIT: LazyLock<Fit> = LazyLock::new(|| Fit::read(include_str!("../../data/minutes.json")));
        &FIT
    }

    pub(crate) fn of_generals() -> &'static Fit {
        static FIT: LazyLock<Fit> =
            LazyLock::new(|| Fit::read(include_str!("../../data/minutes-general.json")));
        &FIT
    }

    pub(crate) fn of_first_release() -> &'static Fit {
        static FIT: LazyLock<Fit> = LazyLock::new(|| Fit::read(include_str!("../../data/minutes-0.1.json")));
        &FIT
    }

    fn read(json: &str) -> Fit {
        serde_json::from_str(json).expect("a test reads each of these files")
    }

    /// Needs three battles or more, and fills in their `predicted`.
    pub(super) fn new(system: &str, mut battles: Vec<Timed>) -> Fit {
        for left_out in 0..battles.len() {
            let mut others = battles.clone();
            let battle = others.remove(left_out);
            battles[left_out].predicted = least_squares(&others).minutes(battle.orders);
        }
        let squares = battles.iter().map(|battle| (battle.predicted / battle.reported).ln().powi(2));
        let model = Model {
            error: (squares.sum::<f64>() / battles.len() as f64).sqrt(),
            freedom: (battles.len() as u64).saturating_sub(2),
            fitted_to: counted(battles.len() as u64, "published playing time"),
            ..least_squares(&battles)
        };
        Fit { format: 1, system: system.to_owned(), model, battles, warnings: Vec::new() }
    }

    /// The answer in one sentence.
    pub fn sentence(&self) -> String {
        let (hundred, double) = (in_words(self.model.minutes(100.0)), self.model.power.exp2());
        format!(
            "A game of 100 orders takes about {hundred}, and one of twice the orders {double:.2} times as long."
        )
    }
}

/// The straight line through the logarithms of the minutes and the orders. More orders never take less time.
fn least_squares(battles: &[Timed]) -> Model {
    let mean = |of: &dyn Fn(&Timed) -> f64| battles.iter().map(of).sum::<f64>() / battles.len() as f64;
    let (orders, minutes) = (mean(&|battle| battle.orders.ln()), mean(&|battle| battle.reported.ln()));
    let variance = mean(&|battle| (battle.orders.ln() - orders).powi(2));
    let covariance = mean(&|battle| (battle.orders.ln() - orders) * (battle.reported.ln() - minutes));
    let power = if variance > 1e-9 { (covariance / variance).clamp(0.0, MAX_POWER) } else { 0.0 };
    Model { per_order: (minutes - power * orders).exp(), power, ..Model::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(battles: &[[f64; 2]]) -> Fit {
        let timed = |&[reported, orders]: &[f64; 2]| Timed {
            scenario: String::new(),
            reported,
            orders,
            predicted: 0.0,
        };
        Fit::new("test", battles.iter().map(timed).collect())
    }

    #[test]
    fn exact_times_give_back_their_parameters() {
        let work = [100.0_f64, 900.0, 400.0, 500.0];
        let model = fit(&work.map(|orders| [9.0 * orders.sqrt(), orders])).model;
        assert!((model.per_order - 9.0).abs() < 1e-9 && (model.power - 0.5).abs() < 1e-9, "{model:?}");
        assert!(model.error < 0.005);
    }

    #[test]
    fn the_bundled_fits_are_those_of_all_eight_times_and_within_thirty_percent() {
        for bundled in [Fit::bundled(), Fit::of_generals()] {
            let again = Fit::new("test", bundled.battles.clone()).model;
            assert_eq!((bundled.battles.len(), bundled.model.fixed), (8, 0.0));
            assert!((again.minutes(300.0) - bundled.model.minutes(300.0)).abs() < 1e-6);
            assert!(
                (again.error - bundled.model.error).abs() < 1e-9 && again.error.exp_m1() <= 0.3,
                "{again:?}"
            );
        }
        assert_eq!(Fit::of_first_release().model.power, 1.0);
    }

    #[test]
    fn a_battle_is_predicted_without_its_own_time() {
        let fit = fit(&[[60.0, 300.0], [120.0, 600.0], [360.0, 900.0]]);
        assert!((fit.battles[2].predicted - 180.0).abs() < 1e-6);
        assert!(fit.model.error > 0.4);
    }
}
