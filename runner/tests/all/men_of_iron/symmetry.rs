//! How a battle is written down does not move its win rate.
//!
//! Four standard errors are allowed, which is 4 points in a small battle and 6 in a large one; with `general`, 9.
//! `VAWARD_THOROUGH=10 cargo test --release --workspace symmetry -- --nocapture` prints finer rates.

use vaward_engine::men_of_iron::Setup;
use vaward_runner::{Matchup, Runner, Totals};

use super::turned::{mirrored, reordered, rotated};
use super::{battles, ford, seated, setup, thoroughness};

/// The most units in a battle that the quick test has time for.
const SMALL: usize = 56;
const ALLOWED_ERRORS: f64 = 4.0;

/// The wins of the side with this id, and all the totals.
fn play(bot: &str, setup: &Setup, side: &str, seed: u64, games: u64) -> (f64, Totals) {
    let matchup = seated(setup, [bot; 2]);
    let totals = Runner::new(None).unwrap().totals(&matchup, seed, 0..games).unwrap();
    (totals.wins[matchup.layout().side(side).unwrap().index()] as f64 / games as f64, totals)
}

#[test]
fn mirroring_rotating_and_reordering_move_no_small_battle() {
    check("captain", 5000, |units| units <= SMALL);
}

#[test]
#[ignore = "slow; CI runs it"]
fn mirroring_rotating_and_reordering_move_no_large_battle() {
    check("captain", 2200, |units| units > SMALL);
}

#[test]
#[ignore = "slow; CI runs it"]
fn nor_do_they_move_a_battle_between_generals() {
    check("general", 1000, |_| true);
}

#[test]
fn a_bias_of_one_flight_level_in_eight_would_be_seen() {
    let (even, mut biased) = (setup(&ford()), setup(&ford()));
    biased.sides.0[0].flight_level += 2;
    let [(base, _), (rate, _)] =
        [(&even, 1), (&biased, 2)].map(|(setup, seed)| play("captain", setup, "red", seed, 5000));
    assert!(errors(base, rate, 5000) >= ALLOWED_ERRORS, "{rate} against {base}");
}

/// How many standard errors `rate` is above `base`.
fn errors(base: f64, rate: f64, games: u64) -> f64 {
    let pooled = f64::midpoint(base, rate);
    (rate - base) / (2.0 * pooled * (1.0 - pooled) / games as f64).sqrt().max(f64::EPSILON)
}

fn check(bot: &str, games: u64, wanted: fn(usize) -> bool) {
    let (games, mut moved) = (games * thoroughness(), Vec::new());
    let units = |battle: &_| setup(battle).battles.iter().map(|it| it.units.len()).sum();
    for battle in battles().into_iter().filter(|battle| wanted(units(battle))) {
        let (setup, id) = (setup(&battle), battle.id());
        let side = &setup.sides.0[0].id;
        let (base, _) = play(bot, &setup, side, 1, games);
        let ways =
            [("mirrored", mirrored(&setup)), ("rotated", rotated(&setup)), ("reordered", reordered(&setup))];
        for (seed, (way, other)) in (2..).zip(ways) {
            let (rate, _) = play(bot, &other, side, seed, games);
            let errors = errors(base, rate, games);
            println!(
                "{id} {way}: {side} wins {rate:.4} against {base:.4} in {games} games, {errors:+.1} errors"
            );
            moved.extend((errors.abs() >= ALLOWED_ERRORS).then(|| format!("{id} {way}")));
        }
    }
    assert!(moved.is_empty(), "{moved:?}");
}

#[test]
fn the_ford_is_even() {
    let (_, Totals { wins: [red, white], games, .. }) =
        play("captain", &setup(&ford()), "red", 1, 10_000 * thoroughness());
    println!("red wins {red} and white {white} of {games} games");
    assert!((red.abs_diff(white) as f64) < 4.0 * ((red + white) as f64).sqrt(), "{red} to {white}");
    assert!(red + white > games * 9 / 10);
}
