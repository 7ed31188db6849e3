use vaward_analysis::stats::format::{count, counted, percent, whole_percent};
use vaward_analysis::sweep::{Axis, Cell, Sweep};
use vaward_analysis::time::in_words;
use vaward_requests::question;

use crate::context::{Context, Exit, Result};
use crate::flags::{BotFlags, OutFlags, PlayFlags, ScenarioFlags, SideFlag};
use crate::format::{interval, lines, paragraphs};
use crate::table::table;

/// Find what one or two numbers of the scenario or its charts do to the win rate
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vaward sweep first-st-albans --vary rules.timed-engagement.start=4..12
  vaward sweep barnet --vary sides.york.flight_level=20..60:5 --target york=0.5
  vaward sweep bosworth --vary sides.york.seizure_counters=0..4 --vary charts.shock.flank_drm=1,2,3")]
pub struct Args {
    /// A path (see `vaward show --keys`) and its values: LOW..HIGH, LOW..HIGH:STEP or A,B,C; once or twice
    #[arg(long, value_name = "PATH=LOW..HIGH", required = true)]
    vary: Vec<String>,

    /// Find the value that gives a side this share of the decided games
    #[arg(long, value_name = "SIDE=SHARE")]
    target: Option<String>,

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
    let mut question = question::Sweep::default();
    question.vary = args.vary;
    question.target = args.target;
    question.setup = args.scenario.into();
    question.play = args.play.into();
    question.bots = args.bots.bots;
    question.side = args.side.side;
    cx.answer(args.out.request(question))
}

pub fn text(found: &Sweep) -> String {
    let cells = match &found.axes[..] {
        [down, across] => grid(found, down, across),
        _ => list(found),
    };
    let confirmed = found.found.iter().map(|found| {
        let (games, seed) = (counted(found.confirmed.games, "game"), &found.confirmed.seed);
        format!("The answer's figure is from {games} on seed {seed}, which had no part in choosing it.")
    });
    paragraphs([cells, lines(confirmed)])
}

fn label(axis: &Axis, value: f64) -> String {
    if axis.printed == Some(value) { format!("{value} (now)") } else { value.to_string() }
}

fn list(found: &Sweep) -> String {
    let axis = &found.axes[0];
    let row = |Cell { values, record, .. }: &Cell| {
        let won = record.won;
        let share = if record.decided() > 0 { percent(record.share.rate) } else { "-".to_owned() };
        [
            label(axis, values[0]),
            count(record.games),
            percent(won.rate),
            interval(&won),
            share,
            in_words(record.minutes),
        ]
    };
    let header = [&axis.path, "Games", "Of all", "95% interval", "Of decided", "Time"];
    format!("Games won by {}:\n{}", found.subject.name(), table(&header, found.cells.iter().map(row)))
}

fn grid(found: &Sweep, down: &Axis, across: &Axis) -> String {
    let header: Vec<_> =
        [String::new()].into_iter().chain(across.values.iter().map(|&v| label(across, v))).collect();
    let row = |cells: &[Cell]| {
        let rates = cells.iter().map(|cell| whole_percent(cell.record.won.rate).replace('%', ""));
        [label(down, cells[0].values[0])].into_iter().chain(rates).collect::<Vec<_>>()
    };
    let error = found.cells.iter().map(|cell| cell.record.won.error()).fold(0.0, f64::max);
    format!(
        "The percentage of all games won by {}, give or take {:.1}, by {} (down) and {} (across):\n{}",
        found.subject.name(),
        error * 100.0,
        down.path,
        across.path,
        table(
            &header.iter().map(String::as_str).collect::<Vec<_>>(),
            found.cells.chunks(across.values.len()).map(row)
        )
    )
}
