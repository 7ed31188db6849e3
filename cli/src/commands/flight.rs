use std::ops::RangeInclusive;

use vaward_analysis::flight::{Flight, Goal, Levels, Played, flight};
use vaward_analysis::stats::words::{count, counted, percent, points, whole_percent};
use vaward_analysis::time::in_words;
use vaward_analysis::{Table, Target};

use crate::context::Context;
use crate::experiment::{Answer, ExperimentFlags, interval, lines, share_from_points};
use crate::table::table;

/// The most levels of one side that the terminal's copy of the grid shows.
const SHOWN: usize = 16;

/// Find the smallest change to the Flight Levels that gives the odds you want
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vaward flight bosworth
  vaward flight barnet --option no-fog --target york=0.6 --out results
  vaward flight towton --levels york=40..120 --precision 2")]
pub struct Args {
    /// The share of decided games wanted for a side
    #[arg(long, value_name = "SIDE=SHARE", default_value = "0.5")]
    target: Target,

    /// A share within this many percentage points of the target reaches it
    #[arg(long, value_name = "POINTS", default_value = "2", value_parser = share_from_points)]
    tolerance: f64,

    /// The levels to look at for a side [default: 31 or more around its own]
    #[arg(long, value_name = "SIDE=LOW..HIGH", value_parser = levels)]
    levels: Vec<(String, RangeInclusive<u16>)>,

    /// Also measure the screen's error, with real games at nine cells spread over the grid
    #[arg(long)]
    audit: bool,

    #[command(flatten)]
    flags: ExperimentFlags,
}

fn levels(text: &str) -> Result<(String, RangeInclusive<u16>), &'static str> {
    let read = || {
        let (side, range) = text.split_once('=')?;
        let (low, high) = range.split_once("..")?;
        Some((side.trim().to_owned(), low.trim().parse().ok()?..=high.trim().parse().ok()?))
    };
    read().filter(|(_, range)| !range.is_empty()).ok_or("write SIDE=LOW..HIGH, as in york=10..40")
}

pub fn run(args: &Args, cx: &Context) -> miette::Result<()> {
    let mut goal = Goal::new(args.target.share);
    (goal.tolerance, goal.audit) = (args.tolerance, args.audit);
    goal.levels.extend(args.levels.iter().cloned());
    args.flags.run(cx, Some(&args.target), |plan, base| flight(plan, base, &goal))
}

impl Answer for Flight {
    fn paragraphs(&self) -> Vec<String> {
        let tried = played(self, "Real games at", [&self.printed].into_iter().chain(&self.refined));
        let audit =
            if self.audit.is_empty() { String::new() } else { played(self, "Audit at", self.audit.iter()) };
        vec![
            lines([self.sentence()].into_iter().chain(self.advice())),
            grid(self),
            tried,
            audit,
            method(self),
        ]
    }

    fn tables(&self) -> Vec<Table> {
        Flight::tables(self)
    }
}

fn grid(found: &Flight) -> String {
    let shown = |side: usize| {
        let mut levels: Vec<u16> = found.grid.iter().map(|cell| cell.levels[side]).collect();
        levels.sort_unstable();
        levels.dedup();
        let (step, printed) = (levels.len().div_ceil(SHOWN) as u16, found.printed.levels[side]);
        levels.retain(|level| level.abs_diff(printed) % step == 0);
        levels
    };
    let (rows, columns) = (shown(0), shown(1));
    let row = |&level: &u16| {
        let cells =
            found.grid.iter().filter(|cell| cell.levels[0] == level && columns.contains(&cell.levels[1]));
        let shares =
            cells.map(|cell| cell.share.map_or("-".to_owned(), |share| format!("{:.0}", share * 100.0)));
        [level.to_string()].into_iter().chain(shares).collect::<Vec<_>>()
    };
    let header: Vec<String> = [String::new()].into_iter().chain(columns.iter().map(u16::to_string)).collect();
    let names = &found.subject.side_names;
    format!(
        "The screen's percentage of decided games for {}, by the levels of {} (down) and {} (across):\n{}",
        found.subject.name(),
        names[0],
        names[1],
        table(&header.iter().map(String::as_str).collect::<Vec<_>>(), rows.iter().map(row))
    )
}

fn played<'a>(found: &Flight, heading: &str, played: impl Iterator<Item = &'a Played>) -> String {
    let name = |levels: &Levels| {
        found.levels_in_words(levels) + if *levels == found.printed.levels { " (now)" } else { "" }
    };
    let row = |played: &Played| {
        let (record, error) = (played.record, played.screen_error().map(points).unwrap_or_default());
        let share = record.share;
        [
            name(&played.levels),
            count(record.games),
            percent(share.rate),
            interval(&share),
            error,
            in_words(record.minutes),
        ]
    };
    table(
        &[heading, "Games", found.subject.name(), "95% interval", "Screen's error", "Time"],
        played.map(row),
    )
}

fn method(found: &Flight) -> String {
    let cost = if found.screen.total_cost < 0.1 { percent } else { whole_percent }(found.screen.total_cost);
    let screen = format!(
        "The screen judged {} from {}; with the real games, that cost {cost} of playing each.",
        counted(found.grid.len() as u64, "pair"),
        counted(found.screen.games, "game")
    );
    let confirmed = found.recommended.iter().flat_map(|best| {
        let (games, seed) = (counted(best.confirmed.games, "game"), &best.confirmed.seed);
        let sets =
            best.levels.iter().map(|(side, level)| format!(" --set sides.{side}.flight_level={level}"));
        let sets = (best.change > 0).then(|| format!("To play it, add:{}", sets.collect::<String>()));
        let confirmed =
            format!("The answer was confirmed by {games} on seed {seed}, which had no part in choosing it.");
        [confirmed].into_iter().chain(best.confirmed.warnings()).chain(sets)
    });
    lines([screen].into_iter().chain(confirmed))
}
