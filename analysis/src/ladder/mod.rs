//! Whether skill matters, and whether the verdict survives it.

mod entrant;
mod exploit;
mod field;
mod fit;
mod headline;
mod result;
mod thompson;

pub use exploit::Exploit;
pub use result::{Balance, Field, Ladder, Pairing, Rating, Seat};
use vaward_engine::Side;
use vaward_runner::{BotSpec, Shard, default_bot};

use self::entrant::{Entrant, Kind};
use self::exploit::Search;
use self::fit::Series;
use crate::experiment::{document, seating, varied_for};
use crate::stats::format::counted;
use crate::stats::{Confidence, Moments, Rate};
use crate::{Amount, Error, FORMAT, Plan, Record, Result, Trial, warning};

/// Every game's score is kept, a byte each, to pair it with others on its seed.
const MAX_GAMES: u64 = 100_000_000;

/// Who plays whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schedule {
    /// Every bot plays every bot, itself included, from both sides.
    RoundRobin,
    /// Every bot plays the reference bot from both sides, and each level of skill plays itself.
    Gauntlet,
}

/// Plays `bots` against each other on each scenario. With no bots, the system's quick ones play.
pub fn ladder(plan: &Plan, scenarios: &[Trial], bots: &[BotSpec], schedule: Schedule) -> Result<Ladder> {
    let entrants =
        Entrant::all(&first(scenarios)?.layout().system, default_bot(document(first(scenarios)?)?), bots)?;
    play_all(plan, scenarios, &entrants, schedule, None)
}

/// The games that [`exploit`] searches with in each seat, unless it is told otherwise.
pub const EXPLOIT_BUDGET: u64 = 12_000;

/// Searches for each seat's best reply to normal play, with about `budget` games, and confirms it with the plan's.
///
/// Normal play is the one bot named, or the scenario's default; if several are named, they play a ladder as well. If
/// the plan names a side, only that seat is searched.
pub fn exploit(
    plan: &Plan,
    scenarios: &[Trial],
    bots: &[BotSpec],
    schedule: Schedule,
    budget: u64,
) -> Result<Ladder> {
    if plan.lab.shard() != Shard::WHOLE {
        return Err(Error::input(
            "--exploit chooses its games as it goes, so it cannot be played in shards",
            "leave out --shard",
        ));
    }
    if !(1..=MAX_GAMES).contains(&budget) {
        return Err(Error::input(
            format!("the budget must be from 1 to {MAX_GAMES} games"),
            "leave it out for the usual one",
        ));
    }
    let normal = default_bot(document(first(scenarios)?)?);
    let entrants = match bots {
        [] | [_] => vec![Entrant { spec: bots.first().cloned().unwrap_or(normal), kind: Kind::Skill }],
        _ => Entrant::all(&first(scenarios)?.layout().system, normal, bots)?,
    };
    play_all(plan, scenarios, &entrants, schedule, Some(budget))
}

fn first(scenarios: &[Trial]) -> Result<&Trial> {
    scenarios.first().ok_or_else(|| Error::input("a ladder needs a scenario", "name one"))
}

/// The searches that a budget asks for in one scenario.
fn searches<'a>(
    plan: &Plan,
    scenario: &'a Trial,
    normal: &'a BotSpec,
    budget: Option<u64>,
) -> Result<Vec<Search<'a>>> {
    let only = plan.side.map(|_| scenario.side(plan.side)).transpose()?;
    let sides = Side::BOTH.into_iter().filter(|&side| only.is_none_or(|only| only == side));
    sides.filter_map(|side| budget.map(|budget| Search::new(scenario, normal, side, budget))).collect()
}

fn play_all(
    plan: &Plan,
    scenarios: &[Trial],
    entrants: &[Entrant],
    schedule: Schedule,
    budget: Option<u64>,
) -> Result<Ladder> {
    let pairings = pairings(entrants, schedule);
    let seated = |scenario: &Trial, bots: [usize; 2]| {
        varied_for(seating(scenario, bots.map(|bot| &entrants[bot].spec)), scenario, &[], &[])
    };
    // A misspelt bot or side must not turn up an hour into the job.
    let mut seats = 0;
    for scenario in scenarios {
        seats += searches(plan, scenario, &entrants[0].spec, budget)?.len() as u64;
        (0..entrants.len()).try_for_each(|bot| seated(scenario, [bot; 2]).map(drop))?;
    }
    let batches = (pairings.len() * scenarios.len()) as u64;
    let most_games = batches.saturating_mul(plan.amount.most_games());
    if most_games > MAX_GAMES {
        let problem =
            format!("that is {}, and a ladder has at most {MAX_GAMES}", counted(most_games, "game"));
        return Err(Error::input(problem, "ask for fewer games, bots or scenarios"));
    }
    let mut job = format!("{} of {}", counted(batches, "pairing"), counted(entrants.len() as u64, "bot"));
    if seats > 0 {
        job += &format!(", and a search in {}", counted(seats, "seat"));
    }
    plan.begin(&job, most_games + seats * (budget.unwrap_or(0) + plan.amount.most_games()));

    let mut setup_warnings = Vec::new();
    let (mut fields, mut all) = (Vec::new(), Vec::new());
    for (place, scenario) in scenarios.iter().enumerate() {
        let normal_play = seated(scenario, pairings[0])?;
        setup_warnings.extend(warning::of_setup(plan, &normal_play));
        plan.lab.enter(&normal_play, plan.seed)?;
        let played = plan.map(&pairings, |plan, &bots| {
            // Every seat is measured against normal play, so that never stops early.
            let amount = if bots == [0, 0] { Amount::Games(plan.amount.most_games()) } else { plan.amount };
            play(&Plan { amount, ..*plan }, &seated(scenario, bots)?, place, bots)
        })?;
        let mut field = field::field(plan, scenario, entrants, &played)?;
        for search in searches(plan, scenario, &entrants[0].spec, budget)? {
            field.exploits.push(search.run(plan, &played[0].0)?);
        }
        fields.push(field);
        all.extend(played.into_iter().map(|(series, _)| series));
    }
    let (ratings, _) = ratings(entrants, &all.iter().collect::<Vec<_>>());
    let reference = entrants[0].spec.to_string();
    Ok(Ladder {
        format: FORMAT,
        seed: plan.seed.to_string(),
        reference,
        ratings,
        scenarios: fields,
        setup_warnings: warning::distinct(setup_warnings),
    })
}

/// Normal play comes first.
fn pairings(entrants: &[Entrant], schedule: Schedule) -> Vec<[usize; 2]> {
    let all = (0..entrants.len()).flat_map(|first| (0..entrants.len()).map(move |second| [first, second]));
    let in_gauntlet = |[a, b]: [usize; 2]| a == 0 || b == 0 || a == b && entrants[a].kind == Kind::Skill;
    all.filter(|&bots| schedule == Schedule::RoundRobin || in_gauntlet(bots)).collect()
}

fn play(plan: &Plan, trial: &Trial, scenario: usize, bots: [usize; 2]) -> Result<(Series, Record)> {
    let mut halves = Vec::new();
    let note =
        |row: &vaward_runner::Row| halves.push(row.verdict.winner().map_or(1, |side| [2, 0][side.index()]));
    let record = plan.cell(trial, note, |_| false)?;
    Ok((Series { scenario, bots, halves }, record))
}

/// Strongest first, with the first side's tilt in the last scenario.
fn ratings(entrants: &[Entrant], series: &[&Series]) -> (Vec<Rating>, f64) {
    let fitted = fit::fit(series, entrants.len());
    let rating = |(bot, &(rating, error)): (usize, &(f64, f64))| Rating {
        bot: entrants[bot].spec.to_string(),
        skill: entrants[bot].kind == Kind::Skill,
        rating,
        low: rating - error,
        high: rating + error,
        score: (bot > 0).then(|| score_against_reference(bot, series)),
    };
    let mut ratings: Vec<_> = fitted.ratings.iter().enumerate().map(rating).collect();
    ratings.sort_by(|a, b| b.rating.total_cmp(&a.rating));
    (ratings, fitted.tilts.last().copied().unwrap_or(0.0))
}

/// Each seat weighs the same, so the shortest series sets the width.
fn score_against_reference(bot: usize, series: &[&Series]) -> Rate {
    let own = || series.iter().filter(|series| series.bots == [bot, 0] || series.bots == [0, bot]);
    let scores: Moments = own().map(|s| if s.bots[0] == bot { s.score() } else { 1.0 - s.score() }).collect();
    let games = own().map(|series| series.halves.len()).min().unwrap_or(0) * own().count();
    Rate::around(scores.mean(), games as u64, Confidence::USUAL)
}
