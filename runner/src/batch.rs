//! Works through a range of numbered tasks on the calling thread and its helpers.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::{Duration, Instant};

use rayon::Scope;

use crate::pool::{OnDrop, Pool, Team, is_at_work, with_team};
use crate::queue::Queue;
use crate::stop;

/// Threads take tasks a chunk at a time, sized to last about this long: hundreds of quick games, or one slow
/// one. The clock decides only who plays a game, never how it goes.
const CHUNK_TIME: Duration = Duration::from_millis(4);
const LARGEST_CHUNK: u64 = 256;

/// Each thread keeps a `W` between its tasks. `read` is given the results in order, and must take them all.
/// An error ends the batch once every earlier result has been read.
pub(crate) fn run<W: Default, T: Send, E: Send, B>(
    pool: &Arc<Pool>,
    stop: &Arc<AtomicBool>,
    tasks: Range<u64>,
    perform: impl Fn(&mut W, u64) -> Result<T, E> + Sync,
    mut read: impl FnMut(&mut Vec<T>) -> ControlFlow<B>,
) -> Result<ControlFlow<B>, E> {
    with_team(pool, |team| {
        let batch = Batch { team, stop, queue: Queue::new(tasks, pool.threads as u64), perform };
        let queue = &batch.queue;
        pool.helpers.in_place_scope(|scope| {
            // Helpers must not wait for room for ever, should `read` break or panic.
            let _halt = OnDrop(|| queue.cut(0, None));
            let (mut own, mut results) = (ThreadState::new(), Vec::new());
            loop {
                if let Some(chunk) = queue.try_deal(own.chunk_size) {
                    batch.hire_helpers(scope);
                    batch.work(&mut own, chunk);
                } else if !queue.has_results() && !team.idle(|| queue.wait()) {
                    return queue.take_failure().map_or(Ok(ControlFlow::Continue(())), Err);
                }
                queue.read(&mut results);
                if !results.is_empty()
                    && let ControlFlow::Break(value) = read(&mut results)
                {
                    return Ok(ControlFlow::Break(value));
                }
            }
        })
    })
}

struct Batch<'a, T, E, P> {
    team: &'a Arc<Team>,
    stop: &'a Arc<AtomicBool>,
    queue: Queue<T, E>,
    perform: P,
}

struct ThreadState<W, T> {
    worker: W,
    chunk_size: u64,
    results: Vec<T>,
}

impl<W: Default, T> ThreadState<W, T> {
    fn new() -> Self {
        ThreadState { worker: W::default(), chunk_size: 1, results: Vec::new() }
    }
}

impl<T: Send, E: Send, P: Sync> Batch<'_, T, E, P> {
    fn hire_helpers<'scope, W: Default>(&'scope self, scope: &Scope<'scope>)
    where
        P: Fn(&mut W, u64) -> Result<T, E>,
    {
        for place in (0..self.queue.undealt()).map_while(|_| self.team.hire()) {
            scope.spawn(move |_| {
                // Rayon offers work to a thread that is waiting for its own helpers, whose result would then wait too.
                if is_at_work() {
                    return;
                }
                self.queue.join();
                let _leave = OnDrop(|| {
                    if thread::panicking() {
                        self.queue.cut(0, None);
                    }
                    self.queue.leave();
                });
                place.fill(|| self.help());
            });
        }
    }

    fn help<W: Default>(&self)
    where
        P: Fn(&mut W, u64) -> Result<T, E>,
    {
        let mut own = ThreadState::new();
        while let Some(chunk) = self.queue.deal(own.chunk_size) {
            self.work(&mut own, chunk);
            if self.team.is_too_large() {
                return;
            }
        }
    }

    fn work<W>(&self, own: &mut ThreadState<W, T>, chunk: Range<u64>)
    where
        P: Fn(&mut W, u64) -> Result<T, E>,
    {
        let began = Instant::now();
        stop::heeding(self.stop, || {
            for task in chunk.clone().take_while(|&task| task < self.queue.end()) {
                match (self.perform)(&mut own.worker, task) {
                    Ok(result) => own.results.push(result),
                    Err(error) => self.queue.cut(task, Some(error)),
                }
            }
        });
        self.queue.hand_in(chunk.start, &mut own.results);
        own.chunk_size = if began.elapsed() < CHUNK_TIME {
            (own.chunk_size * 2).min(LARGEST_CHUNK)
        } else {
            own.chunk_size.div_ceil(2)
        };
    }
}
