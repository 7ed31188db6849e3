//! Seeded checks, on a game whose answer is known, that 95% intervals are what they say.

use std::ops::ControlFlow;

use vaward_engine::Side;
use vaward_runner::toy::Toy;
use vaward_runner::{Row, Runner};

use super::{Confidence, Pairs, Precision, next_round, wilson};

const REPEATS: u64 = 2_000;

fn red_won(row: &Row) -> bool {
    row.verdict.winner() == Some(Side::First)
}

#[track_caller]
fn assert_covers(what: &str, covers: impl Fn(u64) -> bool) {
    let covered = (0..REPEATS).filter(|&seed| covers(seed)).count();
    println!("{what}: {covered} of {REPEATS}");
    assert!((1_860..=1_940).contains(&covered), "{what}: {covered} of {REPEATS}");
}

fn points(points: f64) -> Precision {
    points.try_into().unwrap()
}

#[test]
fn a_fixed_number_of_games() {
    for rate in [0.5, 0.2, 0.97] {
        let toy = Toy::new(rate).undecided(0.01, 0.01);
        assert_covers(&format!("rate {rate}"), |seed| {
            wilson((0..400).filter(|&game| red_won(&toy.row(seed, game))).count() as u64, 400).covers(rate)
        });
    }
}

#[test]
fn stopping_at_a_precision() {
    for rate in [0.5, 0.2, 0.93] {
        let toy = Toy::new(rate);
        assert_covers(&format!("rate {rate} to ±3"), |seed| {
            let (mut wins, mut games) = (0, 0);
            while let Some(next) = next_round(points(3.0), games, wilson(wins, games).error()) {
                wins += (games..next).filter(|&game| red_won(&toy.row(seed, game))).count() as u64;
                games = next;
            }
            wilson(wins, games).covers(rate)
        });
    }
}

/// Counting games as they finish would favour the quick ones.
#[test]
fn stopping_on_threads_when_one_sides_wins_are_the_slow_games() {
    let (toy, runner) = (Toy::new(0.3).slow_red_wins(400), Runner::new(Some(2)).unwrap());
    assert_covers("slow wins to ±6", |seed| {
        let (mut wins, mut games) = (0, 0);
        let flow = runner.blocks(&toy, seed, 0..400, |block| {
            wins += block.rows.iter().filter(|row| red_won(row)).count() as u64;
            games += block.rows.len() as u64;
            if points(6.0).reached(wins, games) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        flow.unwrap().is_break() && wilson(wins, games).covers(0.3)
    });
}

#[test]
fn paired_differences() {
    for (delta, reshuffled) in [(0.05, 0.5), (0.0, 0.1), (-0.02, 0.0)] {
        let (before, after) = (Toy::new(0.4), Toy::new(0.4 + delta).reshuffled(reshuffled));
        let play = |pairs: &mut Pairs, seed, to| {
            for game in pairs.games..to {
                pairs.add(red_won(&before.row(seed, game)), red_won(&after.row(seed, game)));
            }
        };
        assert_covers(&format!("difference {delta}"), |seed| {
            let mut pairs = Pairs::default();
            play(&mut pairs, seed, 400);
            pairs.difference(Confidence::USUAL).covers(delta)
        });
        assert_covers(&format!("difference {delta} to a precision"), |seed| {
            let (mut pairs, precision) = (Pairs::default(), points(1.5 + 7.0 * reshuffled));
            while let Some(next) =
                next_round(precision, pairs.games, pairs.difference(Confidence::USUAL).error())
            {
                play(&mut pairs, seed, next);
            }
            pairs.difference(Confidence::USUAL).covers(delta)
        });
    }
}
