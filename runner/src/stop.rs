//! Lets a game in progress see its runner's stop flag, so that a slow one need not be played to its end.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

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
        std::panic::resume_unwind(Box::new("interrupted"));
    }
}
