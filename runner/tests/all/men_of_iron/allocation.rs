//! A game allocates nothing after warm-up.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use vaward_runner::Worker;

use super::{seat, thoroughness, variants};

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

#[test]
fn new_games_allocate_nothing_after_warm_up() {
    let (games, mut allocating) = (10 * thoroughness(), Vec::new());
    for (name, document) in variants() {
        let matchup = seat(&document, ["captain", "captain"]);
        let mut table = matchup.table().unwrap();
        let mut play = |games: std::ops::Range<u64>| games.for_each(|game| _ = table.play(1, game).unwrap());
        play(0..5);
        let count = allocations(|| play(5..5 + games));
        allocating.extend((count > 0).then_some((name, count)));
    }
    assert_eq!(allocating, []);
}
