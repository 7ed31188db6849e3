//! Tunes `captain`'s weights for strength alone, by SPSA self-play over all eight battles from both sides.
//!
//! `cargo run --release -p vaward-benches --example tune -- ROUNDS [SEED]` prints a new `[weights]` table for
//! `bots/data/captain.toml`, and how it scores against the present one on other dice.

use std::thread;

use vaward_benches::{BATTLES, play, scenario};
use vaward_bots::men_of_iron::{Weight, weights};
use vaward_engine::Side;
use vaward_engine::dice::Stream;
use vaward_engine::men_of_iron::Scenario;

/// Each battle gets about the same time, so the small ones play more games.
const UNIT_GAMES: u64 = 1200;
/// How far a round's result moves the weights, in nudges for a whole point of score.
const GAIN: f64 = 1.2;

/// Held so that captain keeps a line, brings up reserves, calls allies and ends stand-offs, even at a small cost.
const HELD: [&str; 6] = ["line", "neglect", "muster", "allies", "allies_reach", "impatience"];

fn main() {
    let mut numbers =
        std::env::args().skip(1).map(|word| word.parse::<u64>().expect("usage: tune ROUNDS [SEED]"));
    let (rounds, seed) = (numbers.next().unwrap_or(300), numbers.next().unwrap_or(1));
    let (battles, weights) = (BATTLES.map(scenario), weights());
    let mut values: Vec<f64> = weights.iter().map(|weight| weight.value.into()).collect();
    let mut rng = Stream::new(seed, 0, 0);
    for round in 0..rounds {
        let size = |(value, weight): (&f64, &Weight)| {
            if HELD.contains(&weight.name) { 0.0 } else { (value / 3.0).max(1.0) }
        };
        let nudges: Vec<f64> = values
            .iter()
            .zip(&weights)
            .map(size)
            .map(|size| if rng.below(2) == 0 { size } else { -size })
            .collect();
        let nudged =
            |sign: f64| spec(&weights, values.iter().zip(&nudges).map(|(value, nudge)| value + sign * nudge));
        let [up, down] = duel(&battles, [&nudged(1.0), &nudged(-1.0)], seed << 32 | round, 1);
        let step = GAIN * (up - down) / (1.0 + 2.0 * round as f64 / rounds as f64);
        for ((value, nudge), weight) in values.iter_mut().zip(&nudges).zip(&weights) {
            *value = (*value + step * nudge).clamp(0.0, weight.most.into());
        }
    }
    println!("[weights]");
    weights.iter().zip(&values).for_each(|(weight, value)| println!("{} = {value:.0}", weight.name));
    let [new, old] =
        duel(&battles, [&spec(&weights, values.iter().copied()), "captain"], seed << 32 | rounds, 20);
    eprintln!("The new weights score {:.1}%, and the present ones {:.1}%.", 100.0 * new, 100.0 * old);
}

fn spec(weights: &[Weight], values: impl Iterator<Item = f64>) -> String {
    let setting = |(weight, value): (&Weight, f64)| {
        format!("{}={}", weight.name, (value.round() as i32).clamp(0, weight.most))
    };
    format!("captain:{}", weights.iter().zip(values).map(setting).collect::<Vec<_>>().join(","))
}

/// Each bot's mean score over every battle and seat, on shared dice.
fn duel(battles: &[Scenario], [one, other]: [&str; 2], seed: u64, scale: u64) -> [f64; 2] {
    let seating = |specs: [&str; 2]| {
        battles.iter().fold([0.0; 2], |[first, second], battle| {
            let results = play(battle, specs, seed, 0..scale * UNIT_GAMES / battle.unit_ids().len() as u64);
            [first + results.score(Side::First), second + results.score(Side::Second)]
        })
    };
    let (there, back) = thread::scope(|scope| {
        let back = scope.spawn(|| seating([other, one]));
        (seating([one, other]), back.join().expect("the bots keep to the rules"))
    });
    [there[0] + back[1], there[1] + back[0]].map(|sum| sum / (2 * battles.len()) as f64)
}
