use vaward_analysis::stats::words::{count, counted, percent};
use vaward_analysis::sweep::{Axis, Cell, Sweep, Vary, sweep};
use vaward_analysis::time::in_words;
use vaward_analysis::{Table, Target};

use crate::context::Context;
use crate::experiment::{Answer, ExperimentFlags, interval, lines};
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
    vary: Vec<Vary>,

    /// Find the value that gives a side this share of the decided games
    #[arg(long, value_name = "SIDE=SHARE")]
    target: Option<Target>,

    #[command(flatten)]
    flags: ExperimentFlags,
}

pub fn run(args: &Args, cx: &Context) -> miette::Result<()> {
    let target = args.target.as_ref();
    args.flags.run(cx, target, |plan, base| sweep(plan, base, &args.vary, target.map(|target| target.share)))
}

impl Answer for Sweep {
    fn paragraphs(&self) -> Vec<String> {
        let cells = match &self.axes[..] {
            [down, across] => grid(self, down, across),
            _ => list(self),
        };
        let confirmed = self.found.iter().map(|found| {
            let (games, seed) = (counted(found.confirmed.games, "game"), &found.confirmed.seed);
            format!("The answer's figure is from {games} on seed {seed}, which had no part in choosing it.")
        });
        vec![self.sentence(), cells, lines(confirmed)]
    }

    fn tables(&self) -> Vec<Table> {
        Sweep::tables(self)
    }
}

fn label(axis: &Axis, value: f64) -> String {
    if axis.printed == Some(value) { format!("{value} (now)") } else { value.to_string() }
}

fn list(found: &Sweep) -> String {
    let axis = &found.axes[0];
    let row = |Cell { values, record, .. }: &Cell| {
        let (won, share) = (record.won, percent(record.share.rate));
        [
            label(axis, values[0]),
            count(record.games),
            percent(won.rate),
            interval(&won),
            share,
            in_words(record.minutes),
        ]
    };
    let header = [&axis.path, "Games", found.subject.name(), "95% interval", "Of decided", "Time"];
    table(&header, found.cells.iter().map(row))
}

fn grid(found: &Sweep, down: &Axis, across: &Axis) -> String {
    let header: Vec<_> =
        [String::new()].into_iter().chain(across.values.iter().map(|&v| label(across, v))).collect();
    let row = |cells: &[Cell]| {
        let rates = cells.iter().map(|cell| format!("{:.0}", cell.record.won.rate * 100.0));
        [label(down, cells[0].values[0])].into_iter().chain(rates).collect::<Vec<_>>()
    };
    let error = found.cells.iter().map(|cell| cell.record.won.error()).fold(0.0, f64::max);
    format!(
        "The percentage of games won by {}, give or take {:.1}, by {} (down) and {} (across):\n{}",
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
