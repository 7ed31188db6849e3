//! The tables and lists that the terminal and the page both show.

use super::Assessment;
use crate::compare::{Variant, Verdict};
use crate::names::{self, capitalised};
use crate::players::{Players, is_rough, marked};
use crate::stats::format::{count, list, points, span, whole_percent};
use crate::stats::ratio;
use crate::time::in_words;

/// A heading and its rows.
type Rows = (Vec<String>, Vec<Vec<String>>);

#[doc(hidden)]
impl Assessment {
    /// Who played the main run, as in `generals`.
    pub fn main_players(&self) -> String {
        let is_one_bot = self.run.bots.values().all(|bot| Some(bot) == self.run.bots.values().next());
        if is_one_bot {
            Players::of(&self.run, &self.subject().side).name()
        } else {
            list(self.run.bots.values())
        }
    }

    /// Sampling, skill and assumptions side by side.
    pub fn trust_rows(&self) -> Rows {
        let head = ["Doubt", "Played", "Games", &format!("Won by {}", self.subject().name())];
        let row = |doubt: &str, played: String, games, won| vec![doubt.to_owned(), played, count(games), won];
        let mut rows = vec![row(
            "Sampling",
            format!("Between {}", self.main_players()),
            self.run.games,
            marked(self.share()),
        )];
        for it in &self.players {
            rows.push(row("Skill and style", format!("Between {}", it.name()), it.games, marked(it.share)));
        }
        let assumptions = &self.assumptions;
        if !assumptions.draws.is_empty() {
            let range =
                self.under_our_assumptions().unwrap_or_else(|| capitalised(&assumptions.range_in_words()));
            let games = assumptions.games_per_draw * assumptions.draws.len() as u64;
            rows.push(row("Assumptions", "With the assumed values redrawn".to_owned(), games, range));
        }
        (head.map(str::to_owned).into(), rows)
    }

    pub fn option_rows(&self) -> Rows {
        let side = self.subject().name();
        let head = ["Option", &format!("Decided games won by {side}"), "Change, in points", "Typical game"];
        let rows = self.options.iter().flat_map(|options| {
            let row = |it: &Variant| {
                let (change, mark) = (it.best(), if is_rough(it.best().error()) { ", rough" } else { "" });
                let change = match it.verdict {
                    Verdict::NeverFired => "never came into play".to_owned(),
                    _ => format!("{} ({}{mark})", points(change.delta), span(&change)),
                };
                let share = crate::players::decided_share(&it.run, &options.subject.side);
                vec![options.title(it), marked(share), change, in_words(it.run.time.all.median)]
            };
            options.variants.iter().map(row).collect::<Vec<_>>()
        });
        (head.map(str::to_owned).into(), rows.collect())
    }

    /// For each side that won any games, how it won them.
    pub fn how_won(&self) -> Vec<String> {
        let sentence = |(side, endings): (&String, &indexmap::IndexMap<String, u64>)| {
            let wins = endings.values().sum();
            let how = |(ending, &games): (&String, &u64)| {
                format!("{} by {}", whole_percent(ratio(games, wins)), names::ending(ending))
            };
            let (name, all) = (self.subject().name_of(side), crate::stats::format::counted(wins, "game"));
            format!("{name} won {all}: {}.", list(endings.iter().map(how)))
        };
        self.wins.iter().filter(|(_, endings)| !endings.is_empty()).map(sentence).collect()
    }
}
