//! Fitting the model to the playing times that the sources report.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Model, in_words};
use crate::stats::format::counted;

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
    pub fn bundled() -> &'static Fit {
        static FIT: LazyLock<Fit> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../data/minutes.json")).expect("a test reads this file")
        });
        &FIT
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
        let (fixed, order) = (in_words(self.model.fixed), self.model.per_order * 60.0);
        format!("A game takes about {fixed}, and {order:.0} seconds more for each order given.")
    }
}

/// The least squared log ratio with neither parameter negative. For any split of the time between
/// the fixed part and the orders the best scale is a mean, so only the split is searched.
fn least_squares(battles: &[Timed]) -> Model {
    const STEPS: u32 = 1_000;
    let mean = |of: &dyn Fn(&Timed) -> f64| battles.iter().map(of).sum::<f64>() / battles.len() as f64;
    let orders = mean(&|battle| battle.orders);
    let candidates = (0..=STEPS).map(|step| {
        let split = f64::from(step) / f64::from(STEPS);
        let (fixed, per_order) = (split, (1.0 - split) / orders);
        let miss = |b: &Timed| (b.reported / (fixed + per_order * b.orders)).ln();
        let shift = mean(&miss);
        let model = Model { fixed, per_order, ..Model::default() }.scaled(shift.exp());
        (mean(&|battle| (miss(battle) - shift).powi(2)), model)
    });
    candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, model)| model).unwrap_or_default()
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
        let work = [100.0, 900.0, 400.0, 500.0];
        let model = fit(&work.map(|orders| [30.0 + 0.1 * orders, orders])).model;
        assert!((model.fixed - 30.0).abs() < 0.1 && (model.per_order - 0.1).abs() < 0.001, "{model:?}");
        assert!(model.error < 0.005);
    }

    #[test]
    fn a_battle_is_predicted_without_its_own_time() {
        let fit = fit(&[[60.0, 300.0], [120.0, 600.0], [360.0, 900.0]]);
        assert!((fit.battles[2].predicted - 180.0).abs() < 1e-6);
        assert!(fit.model.error > 0.4);
    }
}
