//! Counts the threads at work, so that batches share a runner's threads between them.
//!
//! The thread that starts a batch plays it, and hires helpers while the pool has room. So many small batches
//! are played one to a thread, and the last or only one is played by all. Nobody waits for a place, so batches
//! may start others, and several threads may start them at once.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

pub(crate) struct Pool {
    pub threads: usize,
    /// Where helpers run.
    pub helpers: ThreadPool,
    working: AtomicUsize,
    teams: AtomicUsize,
}

impl Pool {
    pub fn new(threads: usize) -> Result<Pool, ThreadPoolBuildError> {
        // A helper that is waiting for a batch of its own lends its place to another.
        let helpers = ThreadPoolBuilder::new().num_threads(threads.saturating_mul(2) - 1).build()?;
        Ok(Pool { threads, helpers, working: AtomicUsize::new(0), teams: AtomicUsize::new(0) })
    }
}

/// The threads at work on one call from outside the pool, and on all the batches that it has started.
pub(crate) struct Team {
    pool: Arc<Pool>,
    working: AtomicUsize,
}

thread_local! {
    static TEAM: RefCell<Option<Arc<Team>>> = const { RefCell::new(None) };
}

/// Runs `work` with this thread's team: the one that it is in, or else a new one.
pub(crate) fn with_team<T>(pool: &Arc<Pool>, work: impl FnOnce(&Arc<Team>) -> T) -> T {
    if let Some(team) = TEAM.with_borrow(Clone::clone).filter(|team| Arc::ptr_eq(&team.pool, pool)) {
        return work(&team);
    }
    pool.teams.fetch_add(1, Relaxed);
    let team = Arc::new(Team { pool: Arc::clone(pool), working: AtomicUsize::new(0) });
    team.add_one();
    Place(Arc::clone(&team)).fill(|| work(&team))
}

/// Whether this thread is in the middle of a batch.
pub(crate) fn is_at_work() -> bool {
    TEAM.with_borrow(Option::is_some)
}

impl Team {
    /// A place for one more thread, if the pool has room or this team has less than its share.
    pub fn hire(self: &Arc<Team>) -> Option<Place> {
        let short = self.working.load(Relaxed) < self.share();
        let room = |working| (working < self.pool.threads || short).then_some(working + 1);
        self.pool.working.try_update(Relaxed, Relaxed, room).ok()?;
        self.working.fetch_add(1, Relaxed);
        Some(Place(Arc::clone(self)))
    }

    /// Whether a helper should leave, to make room for another team.
    pub fn is_too_large(&self) -> bool {
        self.pool.working.load(Relaxed) > self.pool.threads && self.working.load(Relaxed) > self.share()
    }

    /// Lends this thread's place to other batches while it waits.
    pub fn idle<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.take_one();
        let outcome = wait();
        self.add_one();
        outcome
    }

    fn share(&self) -> usize {
        self.pool.threads / self.pool.teams.load(Relaxed)
    }

    fn add_one(&self) {
        self.pool.working.fetch_add(1, Relaxed);
        self.working.fetch_add(1, Relaxed);
    }

    fn take_one(&self) {
        self.pool.working.fetch_sub(1, Relaxed);
        self.working.fetch_sub(1, Relaxed);
    }
}

impl Drop for Team {
    fn drop(&mut self) {
        self.pool.teams.fetch_sub(1, Relaxed);
    }
}

/// One thread's place in a team. Dropping it makes room.
pub(crate) struct Place(Arc<Team>);

impl Place {
    /// Runs `work` on this thread as a member of the team.
    pub fn fill<T>(self, work: impl FnOnce() -> T) -> T {
        let mut outer = TEAM.replace(Some(Arc::clone(&self.0)));
        let _restore = OnDrop(|| TEAM.set(outer.take()));
        work()
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.0.take_one();
    }
}

pub(crate) struct OnDrop<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}
