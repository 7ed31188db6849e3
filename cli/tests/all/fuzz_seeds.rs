//! Keeps the fuzz targets compiling, and their seeds good enough to reach past the first check.

#[allow(dead_code)]
#[path = "../../../.ci/fuzz/src/lib.rs"]
mod targets;

use targets::{argument, check, scenario, sheet};

fn assert_accepted(seeds: Vec<Vec<u8>>, feed: fn(&[u8]) -> bool) {
    assert!(!seeds.is_empty());
    for seed in seeds {
        assert!(feed(&seed), "{}", String::from_utf8_lossy(&seed));
    }
}

#[test]
fn the_readers_accept_their_seeds() {
    assert_accepted(argument::seeds(), argument::feed);
    assert_accepted(check::seeds(), check::feed);
    assert_accepted(scenario::seeds(), scenario::feed);
    assert_accepted(sheet::seeds(), sheet::feed);
}

#[cfg(target_os = "linux")]
#[test]
fn the_outside_bot_s_seeds_are_all_taken_as_answers() {
    assert_accepted(targets::exec::seeds(), targets::exec::feed);
    assert!(!targets::exec::feed(b"{\"choice\": -1}"));
}
