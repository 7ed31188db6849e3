use serde::{Deserialize, Serialize};
use vaward_engine::{BySide, Side};

use crate::Luck;

/// How a game came out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Verdict {
    Win(Side),
    Draw,
    /// Stopped by one of our limits, not by a rule of the game.
    #[default]
    Unfinished,
}

impl Verdict {
    pub fn new(winner: Option<Side>, unfinished: bool) -> Verdict {
        match winner {
            Some(side) => Verdict::Win(side),
            None if unfinished => Verdict::Unfinished,
            None => Verdict::Draw,
        }
    }

    pub fn winner(self) -> Option<Side> {
        match self {
            Verdict::Win(side) => Some(side),
            Verdict::Draw | Verdict::Unfinished => None,
        }
    }

    /// The stored form: 0 and 1 for the sides' wins, 2 for a draw, 3 for an unfinished game.
    pub fn code(self) -> u8 {
        match self {
            Verdict::Win(side) => side.index() as u8,
            Verdict::Draw => 2,
            Verdict::Unfinished => 3,
        }
    }

    /// The reverse of [`Verdict::code`].
    pub fn from_code(code: u8) -> Option<Verdict> {
        [Verdict::Win(Side::First), Verdict::Win(Side::Second), Verdict::Draw, Verdict::Unfinished]
            .get(usize::from(code))
            .copied()
    }
}

impl Serialize for Verdict {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.code().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Verdict {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Verdict, D::Error> {
        Verdict::from_code(u8::deserialize(deserializer)?)
            .ok_or_else(|| serde::de::Error::custom("a verdict is a number from 0 to 3"))
    }
}

/// One game's result. Its [`Layout`](crate::Layout) names the endings, rules and columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// Counted from 0.
    pub game: u64,
    pub verdict: Verdict,
    /// A place in `Layout::endings`.
    pub ending: u8,
    pub activations: u32,
    pub orders: u32,
    pub rolls: u32,
    /// Each side's losses, in whatever its system counts toward defeat.
    pub flight_points: BySide<u32>,
    /// Bit `n` is set if `Layout::rules[n]` took effect.
    pub fired: u64,
    /// The values of `Layout::columns`, then zeros.
    pub columns: [i64; Row::MAX_COLUMNS],
    /// Zeros, unless it was asked for.
    #[doc(hidden)]
    pub luck: Luck,
}

impl Row {
    /// The most columns that a system may add to the core ones.
    pub const MAX_COLUMNS: usize = 32;

    /// Fills the system's own columns, in the order of `Layout::columns`.
    pub fn set_columns(&mut self, values: impl IntoIterator<Item = i64>) {
        for (place, value) in values.into_iter().enumerate() {
            self.columns[place] = value;
        }
    }
}
