//! What `ladder` finds. A win scores 1, and a draw or an unfinished game a half.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Exploit;
use crate::Record;
use crate::Table;
use crate::stats::{Difference, Rate};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ladder {
    pub format: u32,
    pub seed: String,
    /// The bot that stands for normal play. Its rating is 0.
    pub reference: String,
    /// Over all the scenarios, strongest first.
    pub ratings: Vec<Rating>,
    pub scenarios: Vec<Field>,
    /// What was known to be amiss before play.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setup_warnings: Vec<String>,
}

/// Elo points above the reference bot, with each scenario's tilt taken out.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rating {
    pub bot: String,
    /// Whether it is a level of skill, rather than a style, a spoiler or a restricted bot.
    pub skill: bool,
    pub rating: f64,
    pub low: f64,
    pub high: f64,
    /// Its score against the reference bot, averaged over both sides; `None` for that bot.
    pub score: Option<Rate>,
}

/// The ladder on one scenario.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Field {
    pub scenario: String,
    pub title: String,
    pub options: Vec<String>,
    /// The id of the side that `tilt`, `balance` and `pairings` speak of.
    pub side: String,
    /// Printed names by side id, in the order of the file.
    pub side_names: IndexMap<String, String>,
    /// What playing `side` is worth, in Elo points.
    pub tilt: f64,
    /// On this scenario alone, strongest first.
    pub ratings: Vec<Rating>,
    /// Each bot against itself, weakest first.
    pub balance: Vec<Balance>,
    /// Whether one bot's games clearly favour one side and another's the other. Only levels of skill count.
    pub favourite_changes: bool,
    /// Each other bot in each seat against the reference bot.
    pub seats: Vec<Seat>,
    pub pairings: Vec<Pairing>,
    /// What a search found in each seat, if one was asked for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exploits: Vec<Exploit>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Balance {
    pub bot: String,
    #[serde(flatten)]
    pub record: Record,
    /// The side that clearly wins more of the decided games.
    pub favourite: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seat {
    pub bot: String,
    pub side: String,
    pub score: f64,
    /// What the reference bot scores in that seat, on the same seeds.
    pub normal: f64,
    /// `score` less `normal`. A scenario's intervals hold together with 95% confidence.
    #[serde(flatten)]
    pub difference: Difference,
    /// A spoiler, style or restricted bot that clearly does better than normal play.
    pub spoils: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pairing {
    /// The bot of each side id.
    pub bots: IndexMap<String, String>,
    #[serde(flatten)]
    pub record: Record,
    pub score: f64,
}

impl Field {
    pub fn name_of<'a>(&'a self, side: &'a str) -> &'a str {
        self.side_names.get(side).map_or(side, String::as_str)
    }
}

impl Ladder {
    /// The main one comes first.
    pub fn tables(&self) -> Vec<Table> {
        let rating = |scenario: Option<&str>, r: &Rating| {
            json!({"scenario": scenario, "bot": r.bot, "rating": r.rating, "low": r.low, "high": r.high,
                "score": r.score.map(|score| score.rate)})
        };
        let several = self.scenarios.len() > 1;
        let overall = self.ratings.iter().filter(|_| several).map(|r| rating(None, r));
        let each = self
            .scenarios
            .iter()
            .flat_map(|field| field.ratings.iter().map(|r| rating(Some(&field.scenario), r)));
        let mut tables = vec![
            Table::new("ratings", overall.chain(each)),
            self.table("balance", |field| &field.balance),
            self.table("seats", |field| &field.seats),
            self.table("pairings", |field| &field.pairings),
        ];
        let exploit = |(field, it): (&Field, &Exploit)| {
            json!([{"scenario": field.scenario, "side": it.side, "bot": it.bot, "tricks": it.tricks.join("; "),
                "score": it.score, "normal": it.normal, "games": it.games}, it.difference])
        };
        if self.exploits().next().is_some() {
            tables.insert(0, Table::new("exploits", self.exploits().map(exploit)));
        }
        tables
    }

    pub(super) fn exploits(&self) -> impl Iterator<Item = (&Field, &Exploit)> {
        self.scenarios.iter().flat_map(|field| field.exploits.iter().map(move |exploit| (field, exploit)))
    }

    fn table<T: Serialize>(&self, name: &'static str, rows: fn(&Field) -> &Vec<T>) -> Table {
        let row = |field: &Field, row| json!([{"scenario": field.scenario, "side": field.side}, row]);
        Table::new(
            name,
            self.scenarios.iter().flat_map(|field| rows(field).iter().map(move |own| row(field, own))),
        )
    }
}
