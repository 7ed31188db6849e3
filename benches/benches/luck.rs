//! What `--adjust-luck` saves, and whether its intervals still cover.
//!
//! `cargo bench --workspace --bench luck -- captain 1` times each battle to ±1 point on one thread, with and without it.
//! `cargo bench --workspace --bench luck -- coverage` repeats small runs a thousand times.

use std::time::Instant;

use vaward_analysis::compare::{Design, compare};
use vaward_analysis::summary::Summary;
use vaward_analysis::{Amount, Case, Lab, Plan, Result, Trial};
use vaward_benches::BATTLES;
use vaward_runner::Runner;

const REPEATS: u64 = 1_000;

fn trial(lab: &Lab, scenario: &str, bot: &str) -> Result<Trial> {
    lab.prepare(&Case { bots: vec![bot.to_owned()], ..Case::of(scenario) })
}

fn precision(points: f64) -> Amount {
    Amount::Precision(points.try_into().expect("a precision in points"))
}

/// The games are counted in whole runs. Their cost is timed in short turns, so that a noisy machine slows both alike.
fn saving(lab: &Lab, bot: &str, points: f64) -> Result<()> {
    let mut logs = 0.0;
    for name in BATTLES {
        let (plain, adjusting) = (trial(lab, name, bot)?, trial(lab, name, bot)?.adjusting_luck());
        let began = Instant::now();
        let adjusted = lab.run(&adjusting, 1, precision(points))?;
        let seconds = began.elapsed().as_secs_f64();
        let turn = (adjusted.games / 30).max(20);
        let time = |trial: &Trial, seed| {
            let began = Instant::now();
            lab.rows(trial, seed, 0..turn, |_| ()).map(|()| began.elapsed().as_secs_f64())
        };
        let mut costs = (0..7)
            .map(|seed| Ok(time(&adjusting, seed)? / time(&plain, seed)?))
            .collect::<Result<Vec<_>>>()?;
        costs.sort_by(f64::total_cmp);
        let (games, cost) = (plain_games(&adjusted, points), costs[costs.len() / 2]);
        let ratio = cost * adjusted.games as f64 / games as f64;
        println!(
            "{name:18} {:5} games for {games:5}, each costing {cost:.2}: {ratio:.2} of the time, {seconds:.2} s. The dice decide {:.0}%.",
            adjusted.games,
            100.0 * adjusted.dice_share.unwrap_or(f64::NAN),
        );
        logs += ratio.ln();
    }
    println!("Geometric mean: {:.2}, against a target of 0.5", (logs / BATTLES.len() as f64).exp());
    Ok(())
}

/// Where a plain run stops, given the rates.
fn plain_games(run: &Summary, points: f64) -> u64 {
    let is_enough = |games: &u64| {
        let wins = run.sides.values().map(|side| (side.best().rate * *games as f64).round() as u64);
        wins.into_iter().all(|wins| vaward_analysis::stats::wilson(wins, *games).error() <= points / 100.0)
    };
    (1..).map(|blocks| blocks * vaward_runner::BLOCK_GAMES).find(is_enough).expect("enough games always are")
}

/// Each repeat gives its plain total, its games and its adjusted interval. The long-run figure is that of all the games.
fn cover(what: &str, repeat: impl Fn(u64) -> Result<(f64, u64, [f64; 2])>) -> Result<()> {
    let repeats = (0..REPEATS).map(repeat).collect::<Result<Vec<_>>>()?;
    let games: u64 = repeats.iter().map(|it| it.1).sum();
    let truth = repeats.iter().map(|it| it.0).sum::<f64>() / games as f64;
    let covered = repeats.iter().filter(|(.., [low, high])| (low..=high).contains(&&truth)).count();
    println!("{what}: {covered} of {REPEATS} cover {truth:.4}, with {} games each", games / REPEATS);
    Ok(())
}

fn coverage(lab: &Lab) -> Result<()> {
    let ford = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/ford.toml");
    let [ford, st_albans] =
        [ford, "first-st-albans"].map(|it| trial(lab, it, "captain").map(Trial::adjusting_luck));
    let (ford, st_albans) = (ford?, st_albans?);
    for (what, trial, amount) in
        [("The ford, to ±3", &ford, precision(3.0)), ("1st St Albans, to ±3", &st_albans, precision(3.0))]
    {
        cover(what, |seed| {
            let run = lab.run(trial, seed, amount)?;
            let side = &run.sides[1];
            Ok((side.wins as f64, run.games, [side.best().low, side.best().high]))
        })?;
    }
    let design = Design::Variants(vec!["too-few-longbows".to_owned()]);
    cover("Too Few Longbows, in pairs", |seed| {
        let found = compare(&Plan::new(lab, seed, Amount::Games(250)), &st_albans, &design, 0.02)?;
        let variant = &found.variants[0];
        Ok((
            variant.pairs.gained as f64 - variant.pairs.lost as f64,
            250,
            [variant.best().low, variant.best().high],
        ))
    })
}

fn main() -> Result<()> {
    let lab = Lab::new(Runner::new(Some(1))?);
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["coverage"] => coverage(&lab),
        [bot, points] => saving(&lab, bot, points.parse().expect("a precision in points")),
        _ => saving(&lab, "captain", 1.0),
    }
}
