//! Lets a game in progress see its runner's stop flag, so that a slow one need not be played to its end.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::Error;
use crate::pool::OnDrop;

thread_local! {
    static FLAG: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

/// Runs `work` with `flag` as this thread's stop flag.
pub(crate) fn heeding<T>(flag: &Arc<AtomicBool>, work: impl FnOnce() -> T) -> T {
    let mut outer = FLAG.replace(Some(Arc::clone(flag)));
    let _restore = OnDrop(|| FLAG.set(outer.take()));
    work()
}

/// Always false for a game that no runner is playing.
pub(crate) fn requested() -> bool {
    FLAG.with_borrow(|flag| flag.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)))
}

/// After a stop, unwinds to the runner, which drops the game and its worker. No panic message is printed.
pub(crate) fn abandon_game_if_requested() {
    if cfg!(panic = "unwind") && requested() {
        resume_unwind(Box::new(Abandoned));
    }
}

struct Abandoned;

/// Runs `work` so that it heeds `flag` outside batches too: in a game that it plays itself, and wherever it
/// calls [`heed_stop`].
pub fn stoppable<T>(flag: &Arc<AtomicBool>, work: impl FnOnce() -> T) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(|| heeding(flag, work)))
        .map_err(|panic| if panic.is::<Abandoned>() { Error::Interrupted } else { resume_unwind(panic) })
}

/// [`Error::Interrupted`] if this thread's work has been stopped. Long reads and writes call it as they go.
pub fn heed_stop() -> Result<(), Error> {
    if requested() { Err(Error::Interrupted) } else { Ok(()) }
}
