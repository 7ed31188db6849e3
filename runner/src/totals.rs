//! Sums over games. They are integers, so the order of adding never shows.

use std::fmt;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Layout, Row, Verdict};

/// A hash of every game's core columns.
///
/// Each game is hashed with its number and the hashes are summed, so the parts of a run can be joined
/// in any order, while games that swap places change it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Signature(u64);

impl Signature {
    pub fn add(&mut self, row: &Row) {
        let [first, second] = row.flight_points.0;
        let counts = [
            row.verdict.code().into(),
            row.ending.into(),
            row.activations,
            row.orders,
            row.rolls,
            first,
            second,
        ];
        let words = [row.game, row.fired].into_iter().chain(counts.map(u64::from));
        let mut bytes = [0; 9 * 8];
        for (place, word) in bytes.chunks_exact_mut(8).zip(words) {
            place.copy_from_slice(&word.to_le_bytes());
        }
        self.merge(Signature(xxh3_64(&bytes)));
    }

    pub fn merge(&mut self, other: Signature) {
        self.0 = self.0.wrapping_add(other.0);
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<Signature> for String {
    fn from(signature: Signature) -> String {
        signature.to_string()
    }
}

impl TryFrom<String> for Signature {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Signature, Self::Error> {
        u64::from_str_radix(&text, 16).map(Signature)
    }
}

/// The sums over some games of one matchup. Lists follow its [`Layout`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Totals {
    pub games: u64,
    pub wins: [u64; 2],
    pub draws: u64,
    pub unfinished: u64,
    /// Games by ending.
    pub endings: Vec<u64>,
    /// Games in which each rule took effect.
    pub fired: Vec<u64>,
    pub activations: u64,
    pub orders: u64,
    pub rolls: u64,
    pub flight_points: [u64; 2],
    pub columns: Vec<i64>,
    pub signature: Signature,
}

impl Totals {
    pub fn new(layout: &Layout) -> Totals {
        Totals {
            endings: vec![0; layout.endings.len()],
            fired: vec![0; layout.rules.len()],
            columns: vec![0; layout.columns.len()],
            ..Totals::default()
        }
    }

    pub fn add(&mut self, row: &Row) {
        self.games += 1;
        match row.verdict {
            Verdict::Win(side) => self.wins[side.index()] += 1,
            Verdict::Draw => self.draws += 1,
            Verdict::Unfinished => self.unfinished += 1,
        }
        self.endings[usize::from(row.ending)] += 1;
        for (rule, games) in self.fired.iter_mut().enumerate() {
            *games += row.fired >> rule & 1;
        }
        self.activations += u64::from(row.activations);
        self.orders += u64::from(row.orders);
        self.rolls += u64::from(row.rolls);
        add_each(&mut self.flight_points, &row.flight_points.0.map(u64::from));
        add_each(&mut self.columns, &row.columns);
        self.signature.add(row);
    }

    /// Adds the totals of other games of the same matchup.
    pub fn merge(&mut self, other: &Totals) {
        self.games += other.games;
        add_each(&mut self.wins, &other.wins);
        self.draws += other.draws;
        self.unfinished += other.unfinished;
        add_each(&mut self.endings, &other.endings);
        add_each(&mut self.fired, &other.fired);
        self.activations += other.activations;
        self.orders += other.orders;
        self.rolls += other.rolls;
        add_each(&mut self.flight_points, &other.flight_points);
        add_each(&mut self.columns, &other.columns);
        self.signature.merge(other.signature);
    }
}

fn add_each<T: Copy + std::ops::AddAssign>(sums: &mut [T], values: &[T]) {
    for (sum, &value) in sums.iter_mut().zip(values) {
        *sum += value;
    }
}
