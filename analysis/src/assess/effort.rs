//! How many games each part of an assessment gets.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::sensitivity::Study;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Effort {
    Quick,
    #[default]
    Normal,
    Thorough,
}

impl Effort {
    /// The games of an assessment's main run.
    pub const fn games(self) -> u64 {
        match self {
            Effort::Quick => 500,
            Effort::Normal => 3_000,
            Effort::Thorough => 10_000,
        }
    }

    /// The games that confirm each proposal of `balance`.
    pub const fn confirming_games(self) -> u64 {
        self.games() / 2
    }
}

impl FromStr for Effort {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Effort, &'static str> {
        match text.trim().to_lowercase().as_str() {
            "quick" => Ok(Effort::Quick),
            "normal" => Ok(Effort::Normal),
            "thorough" => Ok(Effort::Thorough),
            _ => Err("write quick, normal or thorough"),
        }
    }
}

/// Each part's games, from those of the main run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sizes(pub u64);

impl Sizes {
    fn part(self, parts: u64) -> u64 {
        (self.0 / parts).max(2)
    }

    pub fn each_bot(self) -> u64 {
        self.part(4)
    }

    /// A general who searches is some twenty times dearer, so only a thorough assessment has one.
    pub fn searching_bot(self) -> Option<u64> {
        (self.0 >= Effort::Thorough.games()).then(|| self.part(25))
    }

    pub fn each_option(self) -> u64 {
        self.part(3)
    }

    pub fn confirmation(self) -> u64 {
        self.part(2)
    }

    pub fn proposals(self) -> usize {
        if self.0 < 1_000 { 2 } else { 3 }
    }

    /// The games that search each seat for an exploit, and those that confirm it. The least search takes hundreds.
    pub fn exploits(self) -> Option<(u64, u64)> {
        (self.0 >= 400).then(|| (self.0 / 5 * 4, self.part(3)))
    }

    /// The study of the assumed values, and the games in each of its draws.
    pub fn assumptions(self) -> (Study, u64) {
        let root = (self.0 as f64).sqrt();
        let mut study = Study::new(((4.0 * root) as u64).max(2));
        study.ranking_draws = if self.0 < 100 { 0 } else { study.draws / 14 };
        (study, ((0.3 * root) as u64).max(2))
    }
}
