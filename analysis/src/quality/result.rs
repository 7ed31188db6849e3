//! Whether the games were worth playing.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Style;
use crate::names::Names;
use crate::stats::format::{list, whole_percent};
use crate::stats::{Difference, Rate};

/// A measure is `None` if the rule system does not count it, or no game bears on it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Quality {
    /// A side's share of the decided games when it moves first, less its share when it moves second.
    pub first_move: Option<Difference>,
    /// Decided games whose winner was at some time a quarter of the way nearer defeat than the loser.
    pub comebacks: Option<Rate>,
    pub margin: Option<Margin>,
    /// Decided games that the loss of a leader decided.
    pub leader_decided: Option<Rate>,
    /// Decided games that the clock decided.
    pub clock_decided: Option<Rate>,
    /// For each Battle, the share of games in which it never fired, attacked or was attacked.
    pub never_fought: IndexMap<String, f64>,
    /// How each side's bot played, by side id.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub style: IndexMap<String, Style>,
}

/// How much nearer defeat the loser ended than the winner, as a share of the whole way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Margin {
    pub mean: f64,
    /// Decided games with a margin under a quarter.
    pub close: Rate,
}

impl Quality {
    /// The Battles that sit out most games.
    pub fn idle(&self) -> impl Iterator<Item = (&str, f64)> {
        self.never_fought
            .iter()
            .map(|(battle, &share)| (battle.as_str(), share))
            .filter(|&(_, share)| share > 0.5)
    }

    /// The answer in one sentence; `None` if nothing was measured.
    pub fn sentence(&self) -> Option<String> {
        self.sentence_with(&Names::default())
    }

    /// The same, with the Battles' printed names.
    #[doc(hidden)]
    pub fn sentence_with(&self, names: &Names) -> Option<String> {
        let shares = [
            (self.margin.map(|margin| margin.close), "are close"),
            (self.comebacks, "are comebacks"),
            (self.leader_decided.filter(|decided| decided.rate >= 0.005), "turn on the loss of a leader"),
            (self.clock_decided.filter(|decided| decided.rate >= 0.005), "go to the clock"),
        ];
        let shares = list(
            shares
                .iter()
                .filter_map(|(share, what)| Some(format!("{} {what}", whole_percent(share.as_ref()?.rate)))),
        );
        if shares.is_empty() {
            return None;
        }
        let mut sentence = format!("Of the decided games, {shares}");
        if let Some(first) = self.first_move.filter(|first| !first.covers(0.0)) {
            sentence += &format!("; moving first is worth {first}");
        }
        if self.idle().next().is_some() {
            sentence += &format!(
                "; most games see no fighting by {}",
                list(self.idle().map(|(battle, _)| names.get(battle)))
            );
        }
        Some(sentence + ".")
    }
}
