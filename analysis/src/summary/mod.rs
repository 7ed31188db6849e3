//! What `run` finds, which is also a part of other commands' results.

mod headline;
mod tally;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
pub use tally::Tally;
use vaward_runner::Shard;

use crate::Record;
use crate::names::Names;
use crate::quality::Quality;
use crate::stats::{Rate, ratio, wilson};
use crate::time::PlayingTime;

/// Everything but `timing` is the same for the same inputs. Maps are by id, in the order of the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
#[non_exhaustive]
pub struct Summary {
    pub format: u32,
    pub scenario: String,
    /// The scenario's printed name.
    pub title: String,
    pub system: String,
    /// The options in force, with those that they include.
    pub options: Vec<String>,
    /// Each `PATH=VALUE`.
    pub sets: Vec<String>,
    pub seed: String,
    pub games: u64,
    /// Set if these games are one part of a run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Set if the run was stopped short of its games.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
    pub bots: IndexMap<String, String>,
    /// An entry for each side whose bot ignores the scenario's victory conditions or its orders.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ignored: Vec<vaward_runner::Ignored>,
    pub sides: IndexMap<String, SideResult>,
    pub draws: u64,
    /// Games stopped by one of our limits, not by a rule of the game.
    pub unfinished: u64,
    /// The part of the variance of who wins that the measured luck accounts for. The dice decide at least this much.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dice_share: Option<f64>,
    /// Games by how they ended.
    pub endings: IndexMap<String, u64>,
    /// The share of games in which each option or special rule took effect.
    pub fired: IndexMap<String, f64>,
    pub means: Means,
    pub time: PlayingTime,
    pub quality: Quality,
    /// The values that are not from the published game: by standing, the groups that they fall in.
    pub standings: IndexMap<String, Vec<String>>,
    /// The printed names of the options in force and of the Battles.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Names::is_empty")]
    pub names: Names,
    /// What in the scenario may not have been read as it was meant.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setup_warnings: Vec<String>,
    pub signature: String,
    pub timing: Timing,
}

/// The headline and the warnings are worded afresh each time, so they cannot fall behind the figures.
impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Worded<'a> {
            headline: String,
            warnings: Vec<String>,
            #[serde(flatten, serialize_with = "Summary::serialize")]
            figures: &'a Summary,
        }
        Worded { headline: self.sentence(), warnings: self.warnings(), figures: self }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Summary {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Summary, D::Error> {
        Summary::deserialize(deserializer)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SideResult {
    /// The printed name.
    pub name: String,
    pub wins: u64,
    /// Wins over all games.
    #[serde(flatten)]
    pub won: Rate,
    /// The same with the luck taken out, if that was asked for. Where the games do not allow it, it is `won`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjusted: Option<Rate>,
    /// Likewise, its share of the decided games.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjusted_share: Option<Rate>,
    /// Its mean losses at the end of a game.
    pub flight_points: f64,
    /// The losses that it can bear, if the system has such a level.
    pub flight_level: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Means {
    pub activations: f64,
    pub orders: f64,
    pub rolls: f64,
    pub minutes: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timing {
    pub seconds: f64,
}

impl SideResult {
    /// Its wins over all games: adjusted for luck if that was asked for.
    pub fn best(&self) -> Rate {
        self.adjusted.unwrap_or(self.won)
    }
}

impl Summary {
    /// A side's share of the decided games: adjusted for luck if that was asked for.
    pub fn share(&self, side: &str) -> Rate {
        Record::of_run(self, side).best_share()
    }

    /// Whether any of its rates has had the luck taken out.
    #[doc(hidden)]
    pub fn is_adjusted(&self) -> bool {
        self.sides.values().any(|side| side.best() != side.won)
    }

    /// The rows of `summary.csv`.
    pub fn table(&self) -> Vec<Vec<String>> {
        let header = [
            "scenario",
            "options",
            "seed",
            "games",
            "result",
            "bot",
            "count",
            "rate",
            "low",
            "high",
            "mean_minutes",
        ];
        let row = |result: &str, bot: &str, count: u64| {
            let interval = wilson(count, self.games);
            let about =
                [&self.scenario, &self.options.join("+"), &self.seed, &self.games.to_string(), result, bot];
            let shares =
                [ratio(count, self.games), interval.low, interval.high].map(|share| format!("{share:.6}"));
            let cells = about.map(str::to_owned).into_iter().chain([count.to_string()]).chain(shares);
            cells.chain([format!("{:.1}", self.means.minutes)]).collect()
        };
        let sides =
            self.sides.iter().zip(self.bots.values()).map(|((id, side), bot)| row(id, bot, side.wins));
        let undecided = [row("draw", "", self.draws), row("unfinished", "", self.unfinished)];
        let mut table: Vec<Vec<String>> =
            [header.map(str::to_owned).to_vec()].into_iter().chain(sides).chain(undecided).collect();
        if self.sides.values().any(|side| side.adjusted.is_some()) {
            table[0].extend(["adjusted_rate", "adjusted_low", "adjusted_high"].map(str::to_owned));
            for (cells, best) in table[1..].iter_mut().zip(self.sides.values().map(SideResult::best)) {
                cells.extend([best.rate, best.low, best.high].map(|share| format!("{share:.6}")));
            }
            let width = table[0].len();
            table.iter_mut().for_each(|cells| cells.resize(width, String::new()));
        }
        table
    }
}
