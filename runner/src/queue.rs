//! Deals games out to threads, and gives their results back in order, in bounded memory.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub(crate) struct Queue<T, E> {
    state: Mutex<State<T, E>>,
    /// No game from this one on is wanted. It falls when a game fails, or when the reader has had enough.
    end: AtomicU64,
    threads: u64,
    results_ready: Condvar,
    room_ready: Condvar,
}

struct State<T, E> {
    next_to_deal: u64,
    next_to_read: u64,
    /// Game `n` waits at `n % ring.len()`.
    ring: Vec<Option<T>>,
    helpers: u64,
    /// The error of the earliest game that failed.
    failure: Option<E>,
}

impl<T, E> State<T, E> {
    fn slot(&mut self, game: u64) -> &mut Option<T> {
        let place = game % self.ring.len() as u64;
        &mut self.ring[place as usize]
    }

    fn next_is_ready(&mut self) -> bool {
        self.slot(self.next_to_read).is_some()
    }

    fn room(&self) -> u64 {
        self.next_to_read + self.ring.len() as u64 - self.next_to_deal
    }
}

impl<T, E> Queue<T, E> {
    /// How far each thread may get ahead of a reader that is held up, by a slow disk for instance.
    const GAMES_AHEAD: u64 = 2048;

    pub(crate) fn new(games: Range<u64>, threads: u64) -> Queue<T, E> {
        let size = games.end.saturating_sub(games.start).clamp(1, threads * Self::GAMES_AHEAD);
        let state = State {
            next_to_deal: games.start,
            next_to_read: games.start,
            ring: (0..size).map(|_| None).collect(),
            helpers: 0,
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

    fn lock(&self) -> MutexGuard<'_, State<T, E>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn end(&self) -> u64 {
        self.end.load(Ordering::Relaxed)
    }

    /// Up to `most` games to play, waiting for room if need be. `None` once none are left.
    pub(crate) fn deal(&self, most: u64) -> Option<Range<u64>> {
        let full = |state: &mut State<T, E>| state.room() == 0 && state.next_to_deal < self.end();
        let state = self.room_ready.wait_while(self.lock(), full).unwrap_or_else(PoisonError::into_inner);
        self.deal_from(state, most)
    }

    /// The same for the reader, which must not wait for room that only it can make.
    pub(crate) fn try_deal(&self, most: u64) -> Option<Range<u64>> {
        self.deal_from(self.lock(), most)
    }

    fn deal_from(&self, mut state: MutexGuard<'_, State<T, E>>, most: u64) -> Option<Range<u64>> {
        let first = state.next_to_deal;
        let left = self.end().saturating_sub(first);
        // Guided self-scheduling: chunks shrink toward the end, so that the threads finish together.
        state.next_to_deal += most.min(left.div_ceil(2 * self.threads)).min(state.room());
        Some(first..state.next_to_deal).filter(|chunk| !chunk.is_empty())
    }

    pub(crate) fn undealt(&self) -> u64 {
        self.end().saturating_sub(self.lock().next_to_deal)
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
    pub(crate) fn cut(&self, game: u64, error: Option<E>) {
        let mut state = self.lock();
        if game < self.end.fetch_min(game, Ordering::Relaxed) {
            state.failure = error;
        }
        self.room_ready.notify_all();
    }

    /// A helper has started.
    pub(crate) fn join(&self) {
        self.lock().helpers += 1;
    }

    /// A helper has played its last game.
    pub(crate) fn leave(&self) {
        self.lock().helpers -= 1;
        self.results_ready.notify_one();
    }

    pub(crate) fn has_results(&self) -> bool {
        self.lock().next_is_ready()
    }

    /// Waits for the next result in order. False if no helper is left to give it.
    pub(crate) fn wait(&self) -> bool {
        let awaited = |state: &mut State<T, E>| state.helpers > 0 && !state.next_is_ready();
        let mut state =
            self.results_ready.wait_while(self.lock(), awaited).unwrap_or_else(PoisonError::into_inner);
        state.next_is_ready()
    }

    /// Appends the results that are next in order, if any are ready.
    pub(crate) fn read(&self, results: &mut Vec<T>) {
        let mut state = self.lock();
        for game in state.next_to_read.. {
            let Some(result) = state.slot(game).take() else { break };
            results.push(result);
            state.next_to_read = game + 1;
        }
        self.room_ready.notify_all();
    }

    pub(crate) fn take_failure(&self) -> Option<E> {
        self.lock().failure.take()
    }
}
