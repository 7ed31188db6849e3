//! Which Flight Levels give the odds that the designer wants.

mod grid;
mod headline;
mod real;
mod result;
mod screen;
mod search;

use std::ops::{ControlFlow, RangeInclusive};

use indexmap::IndexMap;
pub use result::{Flight, GridCell, Levels, Played, Recommendation, Screen};
use vaward_engine::{BySide, Side};
use vaward_runner::{Shard, Worker};

use self::grid::{Grid, Pair};
use self::real::RealGames;
use self::screen::{Screening, Story};
use self::search::{Finding, Search};
use crate::experiment::document;
use crate::stats::ratio;
use crate::time::Model;
use crate::{Error, Plan, Record, Result, Target, Trial, warning};

/// Batches of real games that a search seldom exceeds.
const USUAL_BATCHES: u64 = 12;
const MAX_LEVELS: usize = 201;

/// What `flight` is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Goal {
    /// The share of decided games wanted for the plan's side.
    pub target: f64,
    /// A share this near the target reaches it.
    pub tolerance: f64,
    /// The levels to look at, by side id, in place of those around the printed ones.
    pub levels: IndexMap<String, RangeInclusive<u16>>,
    /// Whether to measure the screen's error against real games at nine cells.
    pub audit: bool,
}

impl Goal {
    pub fn new(target: f64) -> Goal {
        Goal { target, tolerance: Target::TOLERANCE, levels: IndexMap::new(), audit: false }
    }
}

/// Screens every pair of levels, tries the likeliest with real games, and confirms the best on a new seed.
pub fn flight(plan: &Plan, base: &Trial, goal: &Goal) -> Result<Flight> {
    let (subject, side) = plan.subject(base)?;
    if plan.lab.shard() != Shard::WHOLE {
        return Err(Error::input("`flight` chooses its games by the results so far", "leave out --shard"));
    }
    let grid = grid(base, goal)?;
    let audited = if goal.audit { grid.spread() } else { Vec::new() };
    let [rows, columns] = grid.levels.0.each_ref().map(ExactSizeIterator::len);
    let what =
        format!("a screen of {rows} × {columns} pairs of levels, then real games at about {USUAL_BATCHES}");
    plan.begin(&what, (1 + USUAL_BATCHES + audited.len() as u64) * plan.amount.most_games());

    let screening = screen(plan, base, &grid)?;
    let screened = screening.records(side, &Model::of(base));
    let mut real = RealGames::new(plan, base, goal);
    let (target, tolerance) = (goal.target, goal.tolerance);
    let mut search =
        Search { grid: &grid, screen: &screened, side, target, tolerance, played: IndexMap::new() };
    let finding = search.run(&mut real)?;
    let tried: Vec<(Pair, Record)> =
        search.played.iter().map(|(&pair, games)| (pair, games.pooled)).collect();
    let printed = tried[0].1;
    let cost = |orders| ratio(orders, screening.orders_of_playing_each());
    let screen = Screen {
        games: screened[0].games,
        cost: cost(screening.orders),
        total_cost: cost(screening.orders + real.orders),
    };

    let levels = |pair: Pair| -> Levels { base.layout().sides.iter().cloned().zip(pair.0).collect() };
    let played = |(pair, record): (Pair, Record)| Played {
        levels: levels(pair),
        record,
        screened: screened[grid.cell(pair)].decided_share(),
    };
    let (mut recommended, mut reason, mut nearest) = (None, None, None);
    match finding {
        Finding::Confirmed(pair) => {
            let (confirmed, record) = real.confirmed.remove(&pair).expect("it was confirmed");
            let reported = if pair == grid.printed { printed } else { record };
            recommended = Some(Recommendation {
                levels: levels(pair),
                change: grid.change(pair),
                confirmed,
                share: record.share,
                within_tolerance: reported.miss(target) <= tolerance,
                extra_minutes: reported.minutes - printed.minutes,
                unhurt_losers: real.unhurt_losers(pair),
            });
        }
        Finding::OutOfReach(pair) => {
            reason = Some(real.why_not(pair, &subject));
            nearest = tried
                .iter()
                .copied()
                .min_by(|a, b| a.1.miss(target).total_cmp(&b.1.miss(target)))
                .map(played);
        }
    }
    let cell = |(pair, record): (Pair, &Record)| GridCell {
        levels: levels(pair),
        rate: record.won.rate,
        share: record.decided_share(),
        minutes: record.minutes,
    };
    let audit =
        audited.into_iter().map(|pair| Ok(played((pair, real.in_full(pair)?)))).collect::<Result<_>>()?;
    Ok(Flight {
        subject,
        target,
        tolerance,
        printed: played((grid.printed, printed)),
        screen,
        grid: grid.pairs().zip(&screened).map(cell).collect(),
        refined: tried.into_iter().skip(1).map(played).collect(),
        recommended,
        reason,
        nearest,
        audit,
        setup_warnings: warning::of_setup(plan, base),
    })
}

fn level_path(side: &str) -> String {
    format!("sides.{side}.flight_level")
}

fn grid(base: &Trial, goal: &Goal) -> Result<Grid> {
    let (layout, document) = (base.layout(), document(base)?);
    let settable = layout.sides.iter().all(|side| document.parameter(&level_path(side)).is_some());
    let Some(printed) = layout.flight_levels.filter(|_| settable) else {
        let problem = format!("{} has no Flight Levels, being a {} scenario", document.name(), layout.system);
        return Err(Error::input(problem, "`vaward sweep --target` finds the value of any other number"));
    };
    let printed = BySide(printed.map(|level| u16::try_from(level).unwrap_or(u16::MAX)));
    let mut levels = printed.map(Grid::usual_levels);
    for (id, asked) in &goal.levels {
        let side = base.side(Some(id))?;
        if !asked.contains(&printed[side]) || asked.len() > MAX_LEVELS {
            let problem = format!("the levels of {id} must include its present one, {}", printed[side]);
            return Err(Error::input(
                format!("{problem}, and number at most {MAX_LEVELS}"),
                "change --levels",
            ));
        }
        levels[side] = asked.clone();
    }
    let grid = Grid { printed, levels };
    for corner in Side::BOTH.map(|side| grid.best_for(side)) {
        document.vary(&[], &real::settings(layout, corner))?;
    }
    Ok(grid)
}

fn screen<'a>(plan: &Plan, base: &Trial, grid: &'a Grid) -> Result<Screening<'a>> {
    let (seed, highest, matchup) = (plan.seed, grid.highest().0, base.matchup());
    let mut screening = Screening::new(grid);
    plan.lab.map(
        base,
        &format!("played on to {highest:?}"),
        seed,
        0..plan.amount.most_games(),
        || Ok((matchup.worker()?, Vec::new())),
        |(worker, checks): &mut (Box<dyn Worker + '_>, _), game| {
            let row = worker.play_on(seed, game, highest, checks)?;
            Ok(Story::new(checks, &row))
        },
        |stories| {
            stories.iter().for_each(|story| screening.add(story));
            ControlFlow::Continue(())
        },
    )?;
    Ok(screening)
}
