//! How long the games would take at a table.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::duration::{LONGEST_POSSIBLE, SHORTEST_LIKELY};
use super::{Model, in_words};
use crate::stats::Rate;
use crate::stats::format::whole_percent;

/// Times are in minutes, unrounded; [`in_words`] prints them no finer than the model justifies.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayingTime {
    pub model: Model,
    #[serde(flatten)]
    pub all: Spread,
    /// The time that a game has nine chances in ten to end within, the model's error included. 0.1.0 gave none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<f64>,
    /// The width of each bar of the histograms, which start at 0.
    pub bin_minutes: f64,
    pub by_ending: IndexMap<String, Ending>,
    /// Mean activations, orders, rolls and decisions a game, by side id.
    pub sides: IndexMap<String, IndexMap<String, f64>>,
    pub slot: Option<Slot>,
    pub playtests: Option<Playtests>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spread {
    /// The time of a game with the mean number of orders.
    pub mean: f64,
    pub median: f64,
    /// Nine games in ten are over by then, if the model is exact.
    pub p90: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ending {
    pub games: u64,
    #[serde(flatten)]
    pub spread: Spread,
    /// Games in each bar. The last bar holds all longer games too.
    pub histogram: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Slot {
    pub minutes: f64,
    /// The chance that a game runs over, the model's error included.
    pub overrun: f64,
}

/// A user's own games of this scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Playtests {
    pub games: u64,
    /// How many of them were timed, and so refitted the model.
    pub timed: u64,
    /// Rows about other scenarios.
    pub ignored: u64,
    /// The players' win rate by side id, over the games with a result.
    pub sides: IndexMap<String, Rate>,
    /// What in the log was left out, or may not have been read as it was meant.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl PlayingTime {
    /// Doubts about the playtest log and the slot that were given.
    pub fn warnings(&self) -> Vec<String> {
        let slot = self.slot.filter(|slot| !(SHORTEST_LIKELY..=LONGEST_POSSIBLE).contains(&slot.minutes));
        let slot = slot.map(|slot| {
            let read = super::exactly(slot.minutes);
            format!("The slot is read as {read}; if that is not meant, give its unit, as in 3h or 95m.")
        });
        self.playtests.iter().flat_map(|log| log.warnings.clone()).chain(slot).collect()
    }

    /// The answer in one sentence.
    pub fn sentence(&self) -> String {
        if self.by_ending.is_empty() {
            return "No game was played, so there is no playing time.".to_owned();
        }
        let slot = self.slot.map_or_else(String::new, |slot| {
            format!(
                "; the chance of overrunning {} is {}",
                super::exactly(slot.minutes),
                whole_percent(slot.overrun)
            )
        });
        let typical = format!("A typical game takes about {}", in_words(self.all.median));
        match self.at_most() {
            Some(most) => format!("{typical}. Allowing for the error of that estimate, {most}{slot}."),
            None => format!("{typical}{slot}."),
        }
    }

    /// `nine in ten end within 2 h`. It allows for the model's error, as the chance of overrunning a slot does.
    #[doc(hidden)]
    pub fn at_most(&self) -> Option<String> {
        self.within.map(|minutes| format!("nine in ten end within {}", super::format::upward(minutes)))
    }
}
