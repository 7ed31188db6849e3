use vaward_analysis::flight::Flight;
use vaward_analysis::stats::format::{counted, percent, whole_percent};
use vaward_requests::question;

use crate::context::{Context, Exit, Result};
use crate::flags::{BotFlags, OutFlags, PlayFlags, ScenarioFlags, SideFlag};
use crate::format::{lines, paragraphs};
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
    target: String,

    /// A share within this many percentage points of the target reaches it
    #[arg(long, value_name = "POINTS", default_value = "2")]
    tolerance: f64,

    /// The levels to look at for a side [default: 31 or more around its own]
    #[arg(long, value_name = "SIDE=LOW..HIGH")]
    levels: Vec<String>,

    /// Also measure the screen's error, with real games at nine cells spread over the grid
    #[arg(long)]
    audit: bool,

    #[command(flatten)]
    scenario: ScenarioFlags,
    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    bots: BotFlags,
    #[command(flatten)]
    side: SideFlag,
    #[command(flatten)]
    out: OutFlags,
}

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    let mut question = question::Flight::default();
    question.target = args.target;
    question.tolerance = args.tolerance;
    question.levels = args.levels;
    question.audit = args.audit;
    question.setup = args.scenario.into();
    question.play = args.play.into();
    question.bots = args.bots.bots;
    question.side = args.side.side;
    cx.answer(args.out.request(question))
}

pub fn text(found: &Flight) -> String {
    let (head, rows) = found.real_games();
    let columns = head.len() - usize::from(found.audit.is_empty());
    let head: Vec<&str> = head.iter().take(columns).map(String::as_str).collect();
    let tried = format!("Real games:\n{}", table(&head, rows.iter().map(|row| &row[..columns])));
    paragraphs([grid(found), tried, method(found)])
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
    let shares = found.shares();
    let row = |&level: &u16| {
        let cells = shares.iter().filter(|(levels, _)| levels[0] == level && columns.contains(&levels[1]));
        let shares = cells
            .map(|(_, share)| share.map_or("-".to_owned(), |share| whole_percent(share).replace('%', "")));
        [level.to_string()].into_iter().chain(shares).collect::<Vec<_>>()
    };
    let header: Vec<String> = [String::new()].into_iter().chain(columns.iter().map(u16::to_string)).collect();
    let names = &found.subject.side_names;
    format!(
        "The percentage of decided games for {}, by the levels of {} (down) and {} (across).\n\
         It is the screen's estimate, but at the pairs that had real games:\n{}",
        found.subject.name(),
        names[0],
        names[1],
        table(&header.iter().map(String::as_str).collect::<Vec<_>>(), rows.iter().map(row))
    )
}

fn method(found: &Flight) -> String {
    let cost = if found.screen.total_cost < 0.1 { percent } else { whole_percent }(found.screen.total_cost);
    let screen = format!(
        "The screen judged {} from {}; with the real games, that cost {cost} of playing each.",
        counted(found.grid.len() as u64, "pair"),
        counted(found.screen.games, "game")
    );
    let confirmed = found.recommended.iter().filter(|best| best.change > 0).flat_map(|best| {
        let (games, seed) = (counted(best.confirmed.games, "game"), &best.confirmed.seed);
        let sets =
            best.levels.iter().map(|(side, level)| format!(" --set sides.{side}.flight_level={level}"));
        let sets = format!("To play it, add:{}", sets.collect::<String>());
        let confirmed =
            format!("The answer's figure is from {games} on seed {seed}, which had no part in choosing it.");
        [confirmed, sets]
    });
    lines([screen].into_iter().chain(confirmed))
}
