//! All that the runner knows of a rule system.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use vaward_engine::BySide;

use crate::men_of_iron::StyleCounts;
use crate::{Error, Layout, Moves, Replay, Row, Signature};

/// A compiled scenario with a bot in each seat.
pub trait Matchup: Send + Sync {
    fn layout(&self) -> &Layout;

    /// Each thread makes its own worker, and reuses it for all its games.
    fn worker(&self) -> Result<Box<dyn Worker + '_>, Error>;

    /// Plays one game again, keeping its log. Given `moves`, outside programs are not run.
    fn replay(&self, seed: u64, game: u64, moves: Option<&Moves>) -> Result<Replay, Error>;

    /// The same with [`Replay::chances`], if the system can judge a position.
    fn replay_with_chances(&self, seed: u64, game: u64, moves: Option<&Moves>) -> Result<Replay, Error> {
        self.replay(seed, game, moves)
    }

    /// Plays some games again, and counts each side's lapses of style. `None` if the system has no such measures, or
    /// an outside program plays.
    #[doc(hidden)]
    fn style(&self, _seed: u64, _games: Range<u64>) -> Result<Option<BySide<StyleCounts>>, Error> {
        Ok(None)
    }

    /// The signature of a few fixed games, by which a [`Fingerprint`](crate::Fingerprint) notices changed
    /// rules or bots. A system with slow bots or outside programs seats stand-ins for them.
    fn probe(&self) -> Result<Signature, Error> {
        probe(self.worker()?.as_mut())
    }

    /// The same for the slow bots that [`Matchup::probe`] left out, from games of their own.
    fn probe_slow_bots(&self) -> Result<Signature, Error> {
        Ok(Signature::default())
    }
}

/// One thread's game state and bots.
pub trait Worker {
    /// Plays one game. The row depends on the arguments alone, never on the games played before, and
    /// once the worker is warm nothing is allocated.
    fn play(&mut self, seed: u64, game: u64) -> Result<Row, Error>;

    /// Plays the same game, and fills in [`Row::luck`] if the system measures it.
    #[doc(hidden)]
    fn play_with_luck(&mut self, seed: u64, game: u64) -> Result<Row, Error> {
        self.play(seed, game)
    }

    /// Plays one game in which Loss Checks fail only at these higher Flight Levels, though the bots play to
    /// the printed ones, and lists its checks. A system without Loss Checks lists none.
    fn play_on(
        &mut self,
        seed: u64,
        game: u64,
        _levels: [u16; 2],
        checks: &mut Vec<LossCheck>,
    ) -> Result<Row, Error> {
        checks.clear();
        self.play(seed, game)
    }

    /// What outside programs answered in the last game, if any played.
    fn take_moves(&mut self) -> Option<Moves> {
        None
    }
}

/// One Loss Check, made by both sides at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LossCheck {
    /// The lowest printed Flight Level at which each side passes it.
    pub needs: [u16; 2],
    /// The game's activations so far.
    pub activations: u32,
    /// The game's orders so far.
    pub orders: u32,
}

pub(crate) fn probe(worker: &mut dyn Worker) -> Result<Signature, Error> {
    const GAMES: u64 = 8;
    let mut signature = Signature::default();
    for game in 0..GAMES {
        signature.add(&worker.play(0, game)?);
    }
    Ok(signature)
}
