//! What `flight` finds.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::Table;
use crate::stats::Rate;
use crate::stats::format::{count, list, points};
use crate::summary::Summary;
use crate::time::in_words;
use crate::{Record, Subject};

/// A Flight Level for each side id, in the order of the file.
pub type Levels = IndexMap<String, u16>;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flight {
    #[serde(flatten)]
    pub subject: Subject,
    /// The share of decided games wanted for the side.
    pub target: f64,
    /// A share this near the target reaches it.
    pub tolerance: f64,
    /// All the real games at the printed levels.
    pub printed: Played,
    pub screen: Screen,
    /// The screen's estimate for every pair of levels, the second side's changing fastest.
    pub grid: Vec<GridCell>,
    /// Every other pair tried with real games, in order, with all its batches pooled.
    pub refined: Vec<Played>,
    pub recommended: Option<Recommendation>,
    /// With no recommendation: why no pair gets there.
    pub reason: Option<String>,
    /// With no recommendation: the pair that came nearest in real games.
    pub nearest: Option<Played>,
    /// With `--audit`: real games at nine cells spread over the grid.
    pub audit: Vec<Played>,
    /// What was known to be amiss before play.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setup_warnings: Vec<String>,
}

/// What the screen cost.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Screen {
    pub games: u64,
    /// Its orders over those of playing as many games at every cell.
    pub cost: f64,
    /// The same with the refining and confirming games counted in.
    pub total_cost: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GridCell {
    pub levels: Levels,
    /// Wins over all games.
    pub rate: f64,
    /// Wins over the decided games; `None` if none was decided.
    pub share: Option<f64>,
    pub minutes: f64,
}

/// Real games at one pair of levels.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Played {
    pub levels: Levels,
    #[serde(flatten)]
    pub record: Record,
    /// The share that the screen gave this pair.
    pub screened: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recommendation {
    pub levels: Levels,
    /// Points changed from the printed pair, both sides together.
    pub change: u16,
    /// Games on a seed that played no part in the choice.
    pub confirmed: Summary,
    /// The side's share of the decided games among them.
    pub share: Rate,
    /// Whether the headline's share is. If not, the games are too few or the levels too coarse.
    pub within_tolerance: bool,
    /// Mean playing time, less that at the printed levels.
    pub extra_minutes: f64,
    /// The share of decided games that a side fled with no Flight Point against it, as happens at very low levels.
    pub unhurt_losers: f64,
}

impl Played {
    /// The screen's share less the real one.
    pub fn screen_error(&self) -> Option<f64> {
        self.screened.filter(|_| self.record.decided() > 0).map(|screened| screened - self.record.share.rate)
    }
}

impl Flight {
    /// The main one comes first.
    pub fn tables(&self) -> Vec<Table> {
        let parts = [
            ("printed", std::slice::from_ref(&self.printed)),
            ("refining", &self.refined),
            ("audit", &self.audit),
        ];
        let played = parts
            .into_iter()
            .flat_map(|(purpose, all)| all.iter().map(move |one| json!([{"purpose": purpose}, one])));
        vec![Table::new("grid", &self.grid), Table::new("played", played)]
    }

    /// `York 12 and Lancaster 9`.
    pub fn levels_in_words(&self, levels: &Levels) -> String {
        list(levels.iter().map(|(side, level)| format!("{} {level}", self.subject.name_of(side))))
    }

    /// Every pair that had real games, the printed one first, each with the one record that is shown for it.
    /// For a recommended change that is its confirmation, since the games that chose it flatter it.
    #[doc(hidden)]
    pub fn reported(&self) -> Vec<(&Levels, Record)> {
        let mut pairs: Vec<(&Levels, Record)> = Vec::new();
        for played in [&self.printed].into_iter().chain(&self.refined).chain(&self.audit) {
            let advised =
                self.recommended.as_ref().filter(|best| best.change > 0 && best.levels == played.levels);
            let record =
                advised.map_or(played.record, |best| Record::of_run(&best.confirmed, &self.subject.side));
            if pairs.iter().all(|(levels, _)| **levels != played.levels) {
                pairs.push((&played.levels, record));
            }
        }
        pairs
    }

    /// The share to show for each cell of the grid: that of real games if it had any, and otherwise the screen's.
    #[doc(hidden)]
    pub fn shares(&self) -> Vec<(&Levels, Option<f64>)> {
        let reported = self.reported();
        let share = |cell: &GridCell| match reported.iter().find(|(levels, _)| **levels == cell.levels) {
            Some((_, record)) => record.decided_share(),
            None => cell.share,
        };
        self.grid.iter().map(|cell| (&cell.levels, share(cell))).collect()
    }

    /// The heading and the rows of the table of [`Flight::reported`]. Only the audit fills the last column.
    #[doc(hidden)]
    pub fn real_games(&self) -> ([String; 5], Vec<[String; 5]>) {
        let share = format!("Decided games won by {}", self.subject.name());
        let head = ["Flight Levels", "Games", &share, "Mean time", "Screen's error, in points"];
        let row = |(levels, record): (&Levels, Record)| {
            let audited = self.audit.iter().find(|played| played.levels == *levels);
            [
                self.levels_in_words(levels) + if *levels == self.printed.levels { " (now)" } else { "" },
                count(record.games),
                record.share_in_words(),
                in_words(record.minutes),
                audited.and_then(Played::screen_error).map(points).unwrap_or_default(),
            ]
        };
        (head.map(str::to_owned), self.reported().into_iter().map(row).collect())
    }
}
