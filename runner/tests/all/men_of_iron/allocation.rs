//! A game allocates nothing after warm-up.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use vaward_runner::Worker;
use vaward_scenarios::Document;

use super::{examples, seat, thoroughness, variants};

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations(work: impl FnOnce()) -> u64 {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(allocations(|| drop(std::hint::black_box(vec![1]))), 1);
}

/// The battles in which some games between two of this bot allocate, and how often.
fn allocating(
    bot: &str,
    battles: impl IntoIterator<Item = (String, Document)>,
    games: u64,
) -> Vec<(String, u64)> {
    let counts = battles.into_iter().map(|(name, document)| {
        let matchup = seat(&document, [bot; 2]);
        let mut table = matchup.table().unwrap();
        let mut play = |games: std::ops::Range<u64>| games.for_each(|game| _ = table.play(1, game).unwrap());
        play(0..games.div_ceil(2));
        (name, allocations(|| play(games..games + games * thoroughness())))
    });
    counts.filter(|&(_, count)| count > 0).collect()
}

#[test]
fn new_games_allocate_nothing_after_warm_up() {
    assert_eq!(allocating("captain", variants(), 10), []);
}

#[test]
fn nor_do_those_between_generals() {
    let examples = || examples().map(|document| (document.id().to_owned(), document));
    assert_eq!(allocating("general", variants().into_iter().chain(examples()), 6), []);
    assert_eq!(allocating("general:effort=2", examples(), 2), []);
}
