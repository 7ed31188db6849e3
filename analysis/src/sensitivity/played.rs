//! A count of a study's games, to which every thread adds.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use vaward_runner::{Row, Verdict};

#[derive(Debug, Default)]
pub(super) struct Played {
    games: AtomicU64,
    unfinished: AtomicU64,
}

impl Played {
    pub fn add(&self, row: &Row) {
        self.games.fetch_add(1, Relaxed);
        self.unfinished.fetch_add(u64::from(row.verdict == Verdict::Unfinished), Relaxed);
    }

    pub fn games(&self) -> u64 {
        self.games.load(Relaxed)
    }

    pub fn unfinished(&self) -> u64 {
        self.unfinished.load(Relaxed)
    }
}
