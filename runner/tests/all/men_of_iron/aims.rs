//! `general` plays for the examples' victory conditions, and against the enemy's.

use vaward_runner::{Matchup, Worker};
use vaward_scenarios::Document;

use super::{examples, seat};

const GAMES: u64 = 200;

/// How many games come to this ending.
fn count(document: &Document, bots: [&str; 2], ending: &str) -> usize {
    let matchup = seat(document, bots);
    let mut worker = matchup.table().unwrap();
    (0..GAMES).filter(|&game| matchup.layout().ending(&worker.play(1, game).unwrap()) == ending).count()
}

/// The first side's `general` must bring an ending about far more often than `captain` does, and the second
/// side's must make that rarer.
fn check(document: &Document, ending: &str) {
    let [unaided, sought, opposed] = [["captain", "captain"], ["general", "captain"], ["general", "general"]]
        .map(|bots| count(document, bots, ending));
    assert!(sought >= unaided + 40 && 10 * opposed <= 9 * sought, "{ending}: {unaided}, {sought}, {opposed}");
}

#[test]
fn it_escapes_and_stops_an_escape() {
    check(&examples()[0], "escape");
}

#[test]
fn it_storms_a_camp_and_keeps_one() {
    check(&examples()[1], "king-taken");
}

#[test]
fn it_takes_a_hill_and_holds_one() {
    check(&examples()[2], "hill-taken");
}
