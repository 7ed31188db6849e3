//! How far a command has got, for another thread to show.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Debug, Default)]
pub struct Progress {
    pub(super) played: AtomicU64,
    pub(super) saved: AtomicU64,
    pub(super) expected: AtomicU64,
}

impl Progress {
    /// Games played or read back so far.
    pub fn done(&self) -> u64 {
        self.played.load(Relaxed) + self.saved()
    }

    /// Games read back from the folder.
    pub fn saved(&self) -> u64 {
        self.saved.load(Relaxed)
    }

    /// Games announced so far. A command that cannot tell may play more.
    pub fn expected(&self) -> u64 {
        self.expected.load(Relaxed)
    }
}
