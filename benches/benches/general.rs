//! What a game between generals costs, as a multiple of one between captains. The two take turns, so that
//! a noisy machine slows both alike.

use std::hint::black_box;
use std::time::Instant;

use vaward_benches::{BATTLES, play, scenario};

const ROUNDS: u64 = 5;
const TARGET: f64 = 15.0;

fn main() {
    let mut logs = 0.0;
    for name in BATTLES {
        let scenario = scenario(name);
        let games = 4_000 / scenario.unit_ids().len() as u64;
        let milliseconds = |bot: &str, games: u64, round: u64| {
            let began = Instant::now();
            black_box(play(&scenario, [bot; 2], round, 0..games));
            began.elapsed().as_secs_f64() * 1e3 / games as f64
        };
        let mut rounds: Vec<_> = (0..ROUNDS)
            .map(|round| (milliseconds("general", games, round), milliseconds("captain", 10 * games, round)))
            .collect();
        rounds.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
        let (general, captain) = rounds[rounds.len() / 2];
        println!(
            "{name:18} general {general:6.2} ms, captain {captain:5.2} ms: {:4.1} times",
            general / captain
        );
        logs += (general / captain).ln();
    }
    println!(
        "Geometric mean: {:.1} times, against a target of {TARGET}",
        (logs / BATTLES.len() as f64).exp()
    );
}
