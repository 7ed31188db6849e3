//! Plays a range of games on a pool of threads.

use std::convert::Infallible;
use std::ops::{ControlFlow, Range};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::queue::Queue;
use crate::{Error, Matchup, Moves, Row, Totals};

/// Block `n` holds the games from `n * BLOCK_GAMES` up to the next block's.
pub const BLOCK_GAMES: u64 = 100;

/// Threads take games a hand at a time, sized to last about this long: hundreds of quick games, or one slow
/// one. The clock decides only who plays a game, never how it goes.
const HAND_TIME: Duration = Duration::from_millis(4);
const LARGEST_HAND: u64 = 256;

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
/// Callbacks run on the calling thread. Batches take turns: do not start one from another's callback.
#[derive(Clone)]
pub struct Runner {
    pool: Arc<rayon::ThreadPool>,
    stop: Arc<AtomicBool>,
    progress: Arc<dyn Fn(u64) + Send + Sync>,
}

impl Runner {
    /// By default there is a thread for each core.
    pub fn new(threads: Option<usize>) -> Result<Runner, Error> {
        let threads = threads.unwrap_or(0);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .map_err(|error| Error::Threads { threads, problem: error.to_string() })?;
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
        self.pool.current_num_threads()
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
        let threads = self.threads() as u64;
        let queue = Queue::new(games, threads);
        let flow = self.pool.in_place_scope(|scope| {
            for _ in 0..threads {
                scope.spawn(|_| {
                    let _leave = OnDrop(|| queue.leave());
                    self.work(&queue, seed, &worker, &play);
                });
            }
            // Threads must not wait for room for ever, should `each` break or panic.
            let _halt = OnDrop(|| queue.cut(0, None));
            let mut results = Vec::new();
            while queue.read(&mut results) {
                (self.progress)(results.len() as u64);
                if let ControlFlow::Break(value) = results.drain(..).try_for_each(&mut each) {
                    return Ok(ControlFlow::Break(value));
                }
            }
            queue.take_failure().map_or(Ok(ControlFlow::Continue(())), Err)
        });
        // Ctrl-C also kills outside bots, and their deaths are not the news.
        flow.map_err(|error| if self.stopped() { Error::Interrupted } else { error })
    }

    fn stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    fn work<W, T>(
        &self,
        queue: &Queue<T>,
        seed: u64,
        make_worker: impl Fn() -> Result<W, Error>,
        play: impl Fn(&mut W, u64) -> Result<T, Error>,
    ) {
        let mut worker = None;
        let mut attempt = |game| {
            if self.stopped() {
                return Err(Error::Interrupted);
            }
            let played = catch_unwind(AssertUnwindSafe(|| match &mut worker {
                Some(worker) => play(worker, game),
                None => play(worker.insert(make_worker()?), game),
            }));
            played
                .unwrap_or_else(|panic| Err(Error::Game { seed, game, problem: panic_text(panic.as_ref()) }))
        };
        let (mut size, mut results) = (1, Vec::new());
        while let Some(hand) = queue.deal(size) {
            let began = Instant::now();
            for game in hand.clone().take_while(|&game| game < queue.end()) {
                match attempt(game) {
                    Ok(result) => results.push(result),
                    Err(error) => queue.cut(game, Some(error)),
                }
            }
            queue.hand_in(hand.start, &mut results);
            size = if began.elapsed() < HAND_TIME { (size * 2).min(LARGEST_HAND) } else { size.div_ceil(2) };
        }
    }
}

fn panic_text(panic: &(dyn std::any::Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    format!("the program panicked: {}", text.unwrap_or("no message"))
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}
