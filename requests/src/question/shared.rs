//! The fields that several questions have.

use std::fmt::Display;
use std::path::Path;

use serde::{Deserialize, Serialize};
use vaward_analysis::stats::Precision;
use vaward_analysis::{Amount, Case, Target};
use vaward_scenarios::Document;

use crate::{Error, Result};

/// A scenario, as it is to be played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// A bundled id, or the path of a scenario file.
    pub scenario: String,
    /// The ids of the options to switch on.
    #[serde(default)]
    pub options: Vec<String>,
    /// Values to change, each `PATH=VALUE`.
    #[serde(default)]
    pub sets: Vec<String>,
}

impl Setup {
    /// The scenario as it stands.
    pub fn new(scenario: &str) -> Setup {
        Setup { scenario: scenario.to_owned(), ..Setup::default() }
    }

    pub(super) fn case(&self, bots: &[String]) -> Case {
        let Setup { scenario, options, sets } = self.clone();
        Case { scenario, options, sets, bots: bots.to_vec() }
    }

    pub(super) fn load(&self, directory: &Path) -> Result<Document> {
        Ok(Document::load_in(directory, &self.scenario, &self.options, &self.sets)?)
    }
}

/// How many games to play, and which. With neither `games` nor `precision`, enough for ±1 point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Play {
    /// For each variant, cell, draw or pairing.
    pub games: Option<u64>,
    /// Play until the 95% interval reaches no further than this many percentage points either way.
    pub precision: Option<f64>,
    /// The same seed gives the same games on any machine. By default 1.
    #[serde(with = "seed")]
    pub seed: u64,
}

impl Default for Play {
    fn default() -> Play {
        Play { games: None, precision: None, seed: 1 }
    }
}

impl Play {
    pub(crate) fn amount(&self) -> Result<Amount> {
        match (self.games, self.precision) {
            (Some(_), Some(_)) => {
                Err(Error::input("both --games and --precision are given", "leave one out"))
            }
            (Some(number), None) => games("games", number).map(Amount::Games),
            (None, Some(points)) => parsed("precision", points, Precision::try_from).map(Amount::Precision),
            (None, None) => Ok(Amount::default()),
        }
    }
}

/// Reads the value of a flag. `parse` gives the remedy if it cannot.
pub(super) fn parsed<V: Display + Copy, T, E: Display>(
    flag: &str,
    value: V,
    parse: impl FnOnce(V) -> std::result::Result<T, E>,
) -> Result<T> {
    parse(value).map_err(|help| Error::input(format!("`{value}` is not a valid --{flag}"), help.to_string()))
}

pub(super) fn games(flag: &str, games: u64) -> Result<u64> {
    parsed(flag, games, |games| {
        let allowed = (1..=Amount::MAX_GAMES).contains(&games);
        allowed.then_some(games).ok_or("write a whole number from 1 to a million million")
    })
}

/// Percentage points as a share.
pub(super) fn share(flag: &str, points: f64) -> Result<f64> {
    parsed(flag, points, |points| {
        let allowed = 0.0 < points && points < 100.0;
        allowed.then_some(points / 100.0).ok_or("write percentage points, above 0 and below 100")
    })
}

/// The side to measure. A target may name it in place of `side`.
pub(super) fn measured_side<'a>(
    side: Option<&'a str>,
    target: Option<&'a Target>,
) -> Result<Option<&'a str>> {
    match (side, target.and_then(|target| target.side.as_deref())) {
        (Some(side), Some(other)) if side != other => {
            Err(Error::input(format!("--side names `{side}`, and --target `{other}`"), "leave out --side"))
        }
        (side, other) => Ok(side.or(other)),
    }
}

/// A seed is written as text, since JavaScript would round a large number. Either is read.
pub(super) mod seed {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(seed)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        let seed = value.as_u64().or_else(|| value.as_str()?.parse().ok());
        seed.ok_or_else(|| {
            D::Error::custom(format!("{value} is not a seed: write a whole number, 0 or more"))
        })
    }

    pub mod optional {
        use serde::{Deserialize, Deserializer, Serialize, Serializer};

        #[derive(Serialize, Deserialize)]
        struct Seed(#[serde(with = "super")] u64);

        pub fn serialize<S: Serializer>(seed: &Option<u64>, serializer: S) -> Result<S::Ok, S::Error> {
            seed.map(Seed).serialize(serializer)
        }

        pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
            Ok(Option::deserialize(deserializer)?.map(|Seed(seed)| seed))
        }
    }
}
