//! Random play, with the invariants checked after every event.

use std::convert::Infallible;
use std::ops::ControlFlow;

use vaward_engine::men_of_iron::{Event, Observer, Position};
use vaward_runner::{Error, Runner, Verdict};

use super::{seat, thoroughness, variants};

#[derive(Default)]
pub struct Inspector {
    events: u64,
    pub ended: bool,
}

impl Observer for Inspector {
    fn event(&mut self, event: &Event, position: &Position) {
        assert!(!self.ended, "{event:?} came after the end");
        assert_eq!(position.check(), Ok(()), "after event {}, {event:?}", self.events);
        (self.events, self.ended) = (self.events + 1, matches!(event, Event::Ended(_)));
    }
}

/// Gives how many games were decided or drawn.
fn inspect(bots: [&str; 2]) -> usize {
    let (runner, mut failures, mut finished) = (Runner::new(None).unwrap(), Vec::new(), 0);
    for (seed, (name, document)) in (0..).zip(variants()) {
        let matchup = seat(&document, bots);
        let played = runner.map(
            seed,
            0..thoroughness(),
            || matchup.table(),
            |table, game| {
                let mut inspector = Inspector::default();
                let row = table.watch(seed, game, &mut inspector)?;
                assert!(inspector.ended, "the game stopped without ending");
                Ok::<_, Error>(row)
            },
            |row| {
                finished += usize::from(row.verdict != Verdict::Unfinished);
                ControlFlow::<Infallible>::Continue(())
            },
        );
        failures.extend(played.err().map(|error| format!("{name}: {error}")));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    finished
}

#[test]
fn random_play_breaks_no_invariant() {
    assert!(inspect(["random", "random"]) > 0);
}

#[test]
fn captains_break_no_invariant() {
    assert!(inspect(["captain", "captain"]) > 0);
}

#[test]
fn generals_break_no_invariant() {
    assert!(inspect(["general", "general"]) > 0);
}

#[test]
fn captain_against_random_breaks_no_invariant() {
    assert!(inspect(["captain", "random"]) > 0 && inspect(["random", "captain"]) > 0);
}
