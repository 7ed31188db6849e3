//! Plays a range of games on a pool of threads.

use std::convert::Infallible;
use std::ops::{ControlFlow, Range};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::pool::Pool;
use crate::{Error, Matchup, Moves, Row, Totals, batch};

/// Block `n` holds the games from `n * BLOCK_GAMES` up to the next block's.
pub const BLOCK_GAMES: u64 = 100;

/// Consecutive games, in order. It is whole unless the range, a stop or a failure cuts it, and never empty.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Block {
    pub number: u64,
    pub rows: Vec<Row>,
    /// Empty unless an outside program plays.
    pub moves: Vec<Moves>,
}

/// A pool of threads, with a stop flag and a progress callback. Make one and use it for every batch.
///
/// Callbacks run on the calling thread, which also plays. Batches that are started at once, on one runner or
/// its clones, share its threads evenly.
#[derive(Clone)]
pub struct Runner {
    pool: Arc<Pool>,
    stop: Arc<AtomicBool>,
    progress: Arc<dyn Fn(u64) + Send + Sync>,
}

impl Runner {
    /// By default there is a thread for each core.
    pub fn new(threads: Option<usize>) -> Result<Runner, Error> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = threads.filter(|&threads| threads > 0).unwrap_or_else(cores);
        let pool =
            Pool::new(threads).map_err(|error| Error::Threads { threads, problem: error.to_string() })?;
        Ok(Runner { pool: Arc::new(pool), stop: Arc::default(), progress: Arc::new(|_| ()) })
    }

    /// Once `flag` is raised, batches deliver what they have finished and give [`Error::Interrupted`].
    #[must_use]
    pub fn with_stop(self, flag: Arc<AtomicBool>) -> Runner {
        Runner { stop: flag, ..self }
    }

    /// `progress` is told how many more games are finished, every few milliseconds or after each slow game.
    #[must_use]
    pub fn with_progress(self, progress: impl Fn(u64) + Send + Sync + 'static) -> Runner {
        Runner { progress: Arc::new(progress), ..self }
    }

    pub fn threads(&self) -> usize {
        self.pool.threads
    }

    /// Plays `games` and sums them.
    pub fn totals(&self, matchup: &dyn Matchup, seed: u64, games: Range<u64>) -> Result<Totals, Error> {
        let mut totals = Totals::new(matchup.layout());
        self.rows(matchup, seed, games, |row| totals.add(row))?;
        Ok(totals)
    }

    /// Plays `games`, showing `each` their rows in order.
    pub fn rows(
        &self,
        matchup: &dyn Matchup,
        seed: u64,
        games: Range<u64>,
        mut each: impl FnMut(&Row),
    ) -> Result<(), Error> {
        self.blocks(matchup, seed, games, |block| {
            block.rows.iter().for_each(&mut each);
            ControlFlow::<Infallible>::Continue(())
        })
        .map(drop)
    }

    /// Plays `games`, showing `each` their blocks in order until it breaks.
    ///
    /// Whatever happens, what `each` has seen is the start of the range with no gap, so a run is resumed
    /// by playing the rest of the range.
    pub fn blocks<B>(
        &self,
        matchup: &dyn Matchup,
        seed: u64,
        games: Range<u64>,
        mut each: impl FnMut(&Block) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Error> {
        let mut block = Block::default();
        let flow = self.map(
            seed,
            games,
            || matchup.worker(),
            |worker, game| Ok((worker.play(seed, game)?, worker.take_moves())),
            |(row, moves)| {
                block.number = row.game / BLOCK_GAMES;
                block.rows.push(row);
                block.moves.extend(moves);
                if !(row.game + 1).is_multiple_of(BLOCK_GAMES) {
                    return ControlFlow::Continue(());
                }
                let flow = each(&block);
                block.rows.clear();
                block.moves.clear();
                flow
            },
        );
        if !block.rows.is_empty()
            && let ControlFlow::Break(value) = each(&block)
        {
            return Ok(ControlFlow::Break(value));
        }
        flow
    }

    /// The general form, for callers who want more of a game than its row: each thread makes a `worker`
    /// and `play`s games on it, and `each` gets the results in order until it breaks.
    ///
    /// `seed` only names the game in the error for a panic.
    pub fn map<W, T: Send, B>(
        &self,
        seed: u64,
        games: Range<u64>,
        worker: impl Fn() -> Result<W, Error> + Sync,
        play: impl Fn(&mut W, u64) -> Result<T, Error> + Sync,
        mut each: impl FnMut(T) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Error> {
        let attempt = |own: &mut Option<W>, game| {
            self.heed_stop()?;
            let played = catch_unwind(AssertUnwindSafe(|| match own {
                Some(own) => play(own, game),
                None => play(own.insert(worker()?), game),
            }));
            played
                .unwrap_or_else(|panic| Err(Error::Game { seed, game, problem: panic_text(panic.as_ref()) }))
        };
        let flow = batch::run(&self.pool, &self.stop, games, attempt, |results| {
            (self.progress)(results.len() as u64);
            results.drain(..).try_for_each(&mut each)
        });
        // A stop cuts games short, and their errors are not the news.
        flow.or_else(|error| self.heed_stop().and(Err(error)))
    }

    /// Does `count` jobs at once, and shows `each` their results in order. The earliest job's error ends them.
    ///
    /// A job may compile a scenario and play batches on this runner. While jobs are plentiful each has a
    /// thread to itself, and threads that run out of jobs play the games of those that are left.
    #[doc(hidden)]
    pub fn jobs<T: Send, E: From<Error> + Send>(
        &self,
        count: u64,
        job: impl Fn(u64) -> Result<T, E> + Sync,
        mut each: impl FnMut(T),
    ) -> Result<(), E> {
        let attempt = |(): &mut (), number| {
            self.heed_stop()?;
            job(number)
        };
        let read = |results: &mut Vec<T>| {
            results.drain(..).for_each(&mut each);
            ControlFlow::<Infallible>::Continue(())
        };
        batch::run(&self.pool, &self.stop, 0..count, attempt, read).map(drop)
    }

    /// [`Error::Interrupted`] if the stop flag is raised. Long work between batches calls this as it goes.
    pub fn heed_stop(&self) -> Result<(), Error> {
        if self.stop.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
    }
}

fn panic_text(panic: &(dyn std::any::Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    format!("the program panicked: {}", text.unwrap_or("no message"))
}
