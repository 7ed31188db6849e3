//! All that the runner knows of a rule system.

use crate::{Error, Layout, Moves, Replay, Row, Signature};

/// A compiled scenario with a bot in each seat.
pub trait Matchup: Send + Sync {
    fn layout(&self) -> &Layout;

    /// A table to play at. Each thread makes its own, and reuses it for all its games.
    fn worker(&self) -> Result<Box<dyn Worker + '_>, Error>;

    /// Plays one game again, keeping its log. Given `moves`, outside programs are not run.
    fn replay(&self, seed: u64, game: u64, moves: Option<&Moves>) -> Result<Replay, Error>;

    /// The signature of a few fixed games, by which a [`Fingerprint`](crate::Fingerprint) notices changed
    /// rules or bots. A system with slow bots or outside programs seats stand-ins for them.
    fn probe(&self) -> Result<Signature, Error> {
        probe(self.worker()?.as_mut())
    }
}

/// One thread's game state and bots.
pub trait Worker {
    /// Plays one game. The row depends on the arguments alone, never on the games played before, and
    /// once the worker is warm nothing is allocated.
    fn play(&mut self, seed: u64, game: u64) -> Result<Row, Error>;

    /// What outside programs answered in the last game, if any played.
    fn take_moves(&mut self) -> Option<Moves> {
        None
    }
}

pub(crate) fn probe(worker: &mut dyn Worker) -> Result<Signature, Error> {
    const GAMES: u64 = 8;
    let mut signature = Signature::default();
    for game in 0..GAMES {
        signature.add(&worker.play(0, game)?);
    }
    Ok(signature)
}
