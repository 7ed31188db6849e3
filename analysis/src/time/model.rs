//! Minutes at the table, from what happened in a game.

use serde::{Deserialize, Serialize};

use super::Fit;

/// `minutes = fixed + per_order × orders`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Model {
    /// What any game takes, such as setting up.
    pub fixed: f64,
    pub per_order: f64,
    /// The leave-one-out error: the root mean square of ln(predicted / reported).
    pub error: f64,
    /// The degrees of freedom behind that error.
    pub freedom: u64,
    /// What it was fitted to, in words.
    pub fitted_to: String,
}

impl Model {
    /// The model fitted to the sources' playing times. Systems that have none borrow it.
    pub fn for_system(system: &str) -> Model {
        let fit = Fit::bundled();
        let mut model = fit.model.clone();
        if system != fit.system {
            model.fitted_to +=
                &format!(" of another rule system ({}), so they are only a guess here", fit.system);
        }
        model
    }

    pub fn minutes(&self, orders: f64) -> f64 {
        self.fixed + self.per_order * orders
    }

    /// The same model for players who take `pace` times as long.
    pub(super) fn scaled(self, pace: f64) -> Model {
        Model { fixed: self.fixed * pace, per_order: self.per_order * pace, ..self }
    }

    /// What the minutes rest on, in one sentence.
    pub fn caveat(&self) -> String {
        let error = self.error.exp_m1() * 100.0;
        format!("Minutes are fitted to {}; the leave-one-out error is about {error:.0}%.", self.fitted_to)
    }
}
