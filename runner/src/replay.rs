//! One game's log, in a form that serves every rule system.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use vaward_engine::Side;

use crate::{BoardHistory, Error, Row};

/// A game played again. It displays as its text log.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Replay {
    pub row: Row,
    pub events: Vec<Entry>,
    /// `None` for a system with no map.
    pub film: Option<BoardHistory>,
    /// Places in `events`, each with the first side's chance of winning there. Only
    /// [`Matchup::replay_with_chances`](crate::Matchup::replay_with_chances) fills it.
    pub chances: Vec<(usize, f32)>,
    /// The table of a system with no map.
    #[doc(hidden)]
    pub field: Option<crate::Field>,
}

impl Replay {
    pub fn new(row: Row, events: Vec<Entry>) -> Replay {
        Replay { row, events, film: None, chances: Vec::new(), field: None }
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, entry) in self.events.iter().enumerate() {
            if entry.depth == 0 && place > 0 {
                writeln!(f)?;
            }
            writeln!(f, "{:indent$}{}", "", entry.text, indent = 2 * usize::from(entry.depth))?;
        }
        Ok(())
    }
}

/// One line of the log. As JSON it is `{ "type", "text", …facts }`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Entry {
    #[serde(rename = "type")]
    pub kind: &'static str,
    /// 0 for a heading such as an activation, 1 for what happens in it, 2 for a consequence.
    #[serde(skip)]
    pub depth: u8,
    pub text: String,
    #[serde(flatten)]
    pub facts: Map<String, Value>,
}

impl Entry {
    pub fn new(kind: &'static str, depth: u8, text: impl Into<String>) -> Entry {
        Entry { kind, depth, text: text.into(), facts: Map::new() }
    }

    /// Adds a fact for programs that read the log.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Entry {
        self.facts.insert(key.to_owned(), value.into());
        self
    }
}

/// What outside programs answered in one game, so that it can be replayed without them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Moves {
    pub format: u32,
    pub game: u64,
    /// Each side's answers in order; none for a built-in bot.
    pub answers: [Vec<Value>; 2],
}

impl Moves {
    const FORMAT: u32 = 1;

    pub(crate) fn new(game: u64, answers: [Vec<Value>; 2]) -> Moves {
        Moves { format: Moves::FORMAT, game, answers }
    }

    pub(crate) fn of(&self, side: Side) -> Result<&[Value], Error> {
        let known = self.format == Moves::FORMAT;
        known.then(|| &self.answers[side.index()][..]).ok_or(Error::NewerMoves { format: self.format })
    }
}
