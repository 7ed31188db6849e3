//! Minutes at the table, from what happened in a game.

use serde::{Deserialize, Serialize};

use super::Fit;
use crate::Trial;

/// `minutes = fixed + per_order × orders ^ power`. A fit gives `per_order` and `power`; 0.1.0's gave the first two.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Model {
    /// What any game takes, such as setting up.
    pub fixed: f64,
    pub per_order: f64,
    #[serde(default = "linear")]
    pub power: f64,
    /// The leave-one-out error: the root mean square of ln(predicted / reported).
    pub error: f64,
    /// The degrees of freedom behind that error.
    pub freedom: u64,
    /// What it was fitted to, in words.
    pub fitted_to: String,
}

fn linear() -> f64 {
    1.0
}

impl Default for Model {
    fn default() -> Model {
        Model {
            fixed: 0.0,
            per_order: 0.0,
            power: linear(),
            error: 0.0,
            freedom: 0,
            fitted_to: String::new(),
        }
    }
}

impl Model {
    /// The model fitted to the sources' playing times, for games between captains. Systems that have none borrow it.
    pub fn for_system(system: &str) -> Model {
        Model::lent(Fit::bundled(), system)
    }

    /// The model for a trial's games. Generals give more orders than captains in the same battle, so they have
    /// their own fit. A scenario of the first edition keeps the model that its stored results were given.
    pub(crate) fn of(trial: &Trial) -> Model {
        let layout = trial.layout();
        let fit = if trial.document().is_some_and(|document| document.inputs().is_of_first_edition()) {
            Fit::of_first_release()
        } else if layout.bots.iter().any(|bot| bot.split(':').next() == Some("general")) {
            Fit::of_generals()
        } else {
            Fit::bundled()
        };
        Model::lent(fit, &layout.system)
    }

    fn lent(fit: &Fit, system: &str) -> Model {
        let mut model = fit.model.clone();
        if system != fit.system {
            model.fitted_to +=
                &format!(" of another rule system ({}), so they are only a guess here", fit.system);
        }
        model
    }

    pub fn minutes(&self, orders: f64) -> f64 {
        self.fixed + self.per_order * orders.powf(self.power)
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
