//! What `vaward campaign` reports.

use indexmap::IndexMap;
use serde::Serialize;
use vaward_scenarios::Scalar;

use crate::stats::Rate;
use crate::stats::format::{counted, percent};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Forecast {
    pub format: u32,
    pub scenario: String,
    pub title: String,
    pub seed: String,
    /// Draws of the next game, each followed by the rest of a season.
    pub games: u64,
    pub players: IndexMap<String, PlayerForecast>,
    /// In the next game.
    pub points: Imbalance,
    pub lock_in_games: u32,
    pub season: Vec<SeasonGame>,
    /// The values that the club's rules do not fix, by path.
    pub assumed: IndexMap<String, Scalar>,
    /// What in the file may not have been read as it was meant.
    pub warnings: Vec<String>,
}

impl Forecast {
    /// The headline.
    pub fn sentence(&self) -> String {
        format!(
            "{}: the sides' points in the next game are even in {} of {}, and 3 to 2 or worse in {}.",
            self.title,
            percent(self.points.even.rate),
            counted(self.games, "draw"),
            percent(self.points.lopsided.rate)
        )
    }
}

/// One player. The rates are for the next game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayerForecast {
    /// What he adds to his dice, with borrowed figures and any claimant.
    pub modifier: i32,
    pub york: Rate,
    pub lancaster: Rate,
    /// He sets up as a neutral, before a die gives him one of the two sides.
    pub neutral: Rate,
    pub claimant: Option<Claimant>,
    pub season: Drift,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Claimant {
    /// `lancaster` or `york`.
    pub house: &'static str,
    pub wrong_side: Rate,
}

/// How uneven the two sides' points are.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Imbalance {
    pub mean_lancaster: f64,
    pub mean_york: f64,
    /// The larger side's points less the smaller's.
    pub mean_gap: f64,
    pub even: Rate,
    /// One side has at least half as many points again as the other.
    pub lopsided: Rate,
}

/// One player over a season.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Drift {
    /// His mean Allegiance Modifier before each game and after the last, or none if he has no allegiance.
    pub modifiers: Vec<f64>,
    /// The 10th and 90th percentiles of the last of those.
    pub final_range: Option<[i32; 2]>,
    pub york_in_last_game: Rate,
    /// He keeps to one side for the first `lock_in_games`, and for the last.
    pub locked_at_start: Rate,
    pub locked_at_end: Rate,
}

/// One game of the season, over all players.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SeasonGame {
    /// From 1.
    pub game: usize,
    /// The share of players on another side than in the game before; none for the first.
    pub changed_sides: Option<f64>,
    pub mean_gap: f64,
    pub york_wins: Rate,
}
