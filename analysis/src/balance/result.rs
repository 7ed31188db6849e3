//! What `balance` finds.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Lever;
use crate::names::capitalised;
use crate::players::Players;
use crate::stats::Rate;
use crate::stats::format::list;
use crate::summary::Summary;
use crate::{Subject, Table};

/// Shares are the measured side's, of the decided games, with luck taken out where that can be done.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Balance {
    #[serde(flatten)]
    pub subject: Subject,
    pub advice: Advice,
    pub target: f64,
    /// A share this near the target reaches it.
    pub tolerance: f64,
    /// The minutes that the median game must not exceed.
    pub slot: Option<f64>,
    /// As the scenario stands. `None` if no game was decided.
    pub share: Option<Rate>,
    /// Gentlest first. Empty unless the advice is to change.
    pub proposals: Vec<Proposal>,
    /// If a search found no proposal, the change that seemed the most promising.
    pub nearest: Option<Proposal>,
    pub base: Summary,
    /// What might be changed.
    pub levers: Vec<Lever>,
    /// Every change that had games, with all of them pooled.
    pub tried: Vec<Tried>,
    /// All the games that the answer rests on.
    pub games: u64,
    /// What was known to be amiss before play.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setup_warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Advice {
    /// The scenario does not clearly miss the target, and fits the slot.
    Keep,
    Change,
    /// It misses, and nothing that was tried gets there.
    None,
    TooFewGames,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Proposal {
    /// The options to add, as `--option` takes them.
    pub options: Vec<String>,
    /// Each `PATH=VALUE`, as `--set` takes it.
    pub set: Vec<String>,
    /// Each change in words.
    pub changes: Vec<String>,
    /// The sum of its levers' costs. Less is gentler.
    pub cost: f64,
    /// In `confirmed`.
    pub share: Option<Rate>,
    /// Whether the games were too few to hold it to the tolerance.
    pub rough: bool,
    /// How it holds with other bots on both sides.
    pub players: Vec<Players>,
    /// An option for the scenario's file that makes these changes, with any that the question made.
    pub toml: String,
    /// Games on a seed that played no part in choosing it.
    pub confirmed: Summary,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tried {
    /// As `compare --variant` takes it.
    pub change: String,
    pub cost: f64,
    pub games: u64,
    pub share: Option<Rate>,
    /// About the median game's.
    pub minutes: f64,
}

impl Proposal {
    /// `Play with Fog and raise the clock from 8 to 9`.
    pub fn title(&self) -> String {
        capitalised(&list(&self.changes))
    }

    /// The flags that play it.
    pub fn flags(&self) -> String {
        let options = self.options.iter().map(|id| format!("--option {}", crate::quoted(id)));
        options
            .chain(self.set.iter().map(|set| format!("--set {}", crate::quoted(set))))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl Balance {
    /// The main one comes first.
    pub fn tables(&self) -> Vec<Table> {
        let row = |change: String, flags: String, cost: f64, share: Option<Rate>, run: &Summary| {
            json!([{"change": change, "flags": flags, "cost": cost, "games": run.games}, {"share": share},
                {"minutes": run.time.all.median}])
        };
        let base = row("As it stands".to_owned(), String::new(), 0.0, self.share, &self.base);
        let proposals =
            self.proposals.iter().map(|it| row(it.title(), it.flags(), it.cost, it.share, &it.confirmed));
        vec![
            Table::new("proposals", [base].into_iter().chain(proposals)),
            Table::new("levers", &self.levers),
            Table::new("tried", &self.tried),
        ]
    }
}
