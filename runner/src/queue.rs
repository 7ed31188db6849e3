//! Deals games out to threads, and gives their results back in order, in bounded memory.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::Error;

pub(crate) struct Queue<T> {
    state: Mutex<State<T>>,
    /// No game from this one on is wanted. It falls when a game fails, or when the reader has had enough.
    end: AtomicU64,
    threads: u64,
    results_ready: Condvar,
    room_ready: Condvar,
}

struct State<T> {
    next_to_deal: u64,
    next_to_read: u64,
    /// Game `n` waits at `n % ring.len()`.
    ring: Vec<Option<T>>,
    threads_at_work: u64,
    /// The error of the earliest game that failed.
    failure: Option<Error>,
}

impl<T> State<T> {
    fn slot(&mut self, game: u64) -> &mut Option<T> {
        let place = game % self.ring.len() as u64;
        &mut self.ring[place as usize]
    }

    fn room(&self) -> u64 {
        self.next_to_read + self.ring.len() as u64 - self.next_to_deal
    }
}

impl<T> Queue<T> {
    /// How far each thread may get ahead of a reader that is held up, by a slow disk for instance.
    const GAMES_AHEAD: u64 = 2048;

    pub(crate) fn new(games: Range<u64>, threads: u64) -> Queue<T> {
        let size = games.end.saturating_sub(games.start).clamp(1, threads * Self::GAMES_AHEAD);
        let state = State {
            next_to_deal: games.start,
            next_to_read: games.start,
            ring: (0..size).map(|_| None).collect(),
            threads_at_work: threads,
            failure: None,
        };
        Queue {
            state: Mutex::new(state),
            end: AtomicU64::new(games.end),
            threads,
            results_ready: Condvar::new(),
            room_ready: Condvar::new(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn end(&self) -> u64 {
        self.end.load(Ordering::Relaxed)
    }

    /// Up to `most` games to play, waiting for room if need be. `None` once none are left.
    pub(crate) fn deal(&self, most: u64) -> Option<Range<u64>> {
        let full = |state: &mut State<T>| state.room() == 0 && state.next_to_deal < self.end();
        let mut state = self.room_ready.wait_while(self.lock(), full).unwrap_or_else(PoisonError::into_inner);
        let first = state.next_to_deal;
        let left = self.end().checked_sub(first).filter(|&left| left > 0)?;
        // Hands shrink toward the end, so that the threads finish together.
        state.next_to_deal += most.min(left.div_ceil(2 * self.threads)).min(state.room());
        Some(first..state.next_to_deal)
    }

    /// Takes the results of consecutive games, starting with `first`.
    pub(crate) fn hand_in(&self, first: u64, results: &mut Vec<T>) {
        let mut state = self.lock();
        for (game, result) in (first..).zip(results.drain(..)) {
            *state.slot(game) = Some(result);
        }
        let awaited = first == state.next_to_read;
        drop(state);
        if awaited {
            self.results_ready.notify_one();
        }
    }

    /// Gives up this game and all later ones. Earlier games are still played.
    pub(crate) fn cut(&self, game: u64, error: Option<Error>) {
        let mut state = self.lock();
        if game < self.end.fetch_min(game, Ordering::Relaxed) {
            state.failure = error;
        }
        self.room_ready.notify_all();
    }

    /// A thread has played its last game.
    pub(crate) fn leave(&self) {
        self.lock().threads_at_work -= 1;
        self.results_ready.notify_one();
    }

    /// Waits for the next results in order and appends them. False once there will be no more.
    pub(crate) fn read(&self, results: &mut Vec<T>) -> bool {
        let idle =
            |state: &mut State<T>| state.threads_at_work > 0 && state.slot(state.next_to_read).is_none();
        let mut state =
            self.results_ready.wait_while(self.lock(), idle).unwrap_or_else(PoisonError::into_inner);
        let first = state.next_to_read;
        for game in first.. {
            let Some(result) = state.slot(game).take() else { break };
            results.push(result);
            state.next_to_read = game + 1;
        }
        self.room_ready.notify_all();
        state.next_to_read > first
    }

    pub(crate) fn take_failure(&self) -> Option<Error> {
        self.lock().failure.take()
    }
}
