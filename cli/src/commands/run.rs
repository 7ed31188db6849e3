use std::path::PathBuf;

use vaward_analysis::stats::words::{count, list, percent};
use vaward_analysis::stats::{ratio, wilson};
use vaward_analysis::summary::{Summary, Tally};
use vaward_analysis::time::{PlaytestLog, parse_slot};
use vaward_runner::Shard;

use crate::context::Context;
use crate::experiment::{interval, lines, paragraphs};
use crate::flags::{BotFlags, OutFlags, PlayFlags, ScenarioFlags};
use crate::table::table;

/// Find who wins a scenario, how often, how, and how long it takes
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vaward run first-st-albans
  vaward run barnet --option fog-lifting --games 100000 --out results
  vaward run my-battle.toml --set sides.york.flight_level=12 --bot york=marshal
  vaward run towton --slot 3h --json")]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioFlags,
    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    bots: BotFlags,
    #[command(flatten)]
    out: OutFlags,

    /// Give the chance that a game overruns this time at the table, as in 2h30m
    #[arg(long, value_name = "TIME", value_parser = parse_slot)]
    slot: Option<f64>,

    /// A CSV log of your own games: its times set the pace, and its results are shown beside the bots'
    #[arg(long, value_name = "FILE")]
    playtests: Option<PathBuf>,
}

pub fn run(args: &Args, cx: &Context) -> miette::Result<()> {
    let (lab, seed) = (cx.lab(&args.out)?, args.play.seed);
    let trial = lab.prepare(&args.scenario.case(&args.bots))?;
    let id = trial.subject(seed, None)?.scenario;
    let log =
        args.playtests.as_deref().map(|path| PlaytestLog::read(path, &id, trial.layout())).transpose()?;

    args.playtests.iter().try_for_each(|log| lab.depend_on(log))?;

    let mut tally = Tally::new(&trial);
    let interruption = match lab.tally(&trial, seed, args.play.amount(), &mut tally) {
        Err(error) if !error.is_interruption() => return Err(error.into()),
        played => played.err(),
    };
    let mut summary = tally.summary_with(&trial, seed, tally.playing_time(args.slot, log.as_ref()));
    summary.shard = Some(lab.shard()).filter(|&shard| shard != Shard::WHOLE);
    summary.interrupted = interruption.is_some();

    // The answer is printed even if the disk is full.
    let saved = lab.save_run(&summary, args.play.amount());
    cx.print(&summary, || text(&summary))?;
    let saved = saved?;
    if let Some(interruption) = interruption {
        return Err(interruption.into());
    }
    cx.report(saved);
    Ok(())
}

fn text(summary: &Summary) -> String {
    if summary.games == 0 {
        return summary.sentence();
    }
    let opening = [summary.sentence()].into_iter().chain(changes(summary)).chain(summary.warnings());
    paragraphs([
        lines(opening),
        results(summary),
        endings(summary),
        rules(summary),
        length(summary),
        footing(summary),
    ])
}

fn changes(summary: &Summary) -> Option<String> {
    let changes = list(summary.options.iter().chain(&summary.sets));
    (!changes.is_empty()).then(|| format!("Played with {changes}."))
}

fn results(summary: &Summary) -> String {
    let row = |name: &str, games| {
        let share = wilson(games, summary.games);
        vec![name.to_owned(), count(games), percent(share.rate), interval(&share)]
    };
    let sides = summary.sides.values().map(|side| row(&format!("Won by {}", side.name), side.wins));
    let rows = sides.chain([row("Drawn", summary.draws), row("Unfinished", summary.unfinished)]);
    table(&["Result", "Games", "Share", "95% interval"], rows)
}

fn endings(summary: &Summary) -> String {
    let mut endings: Vec<_> = summary.endings.iter().filter(|&(_, &games)| games > 0).collect();
    endings.sort_by_key(|&(_, games)| std::cmp::Reverse(games));
    let row =
        |(id, &games): (&String, &u64)| [id.clone(), count(games), percent(ratio(games, summary.games))];
    table(&["Ending", "Games", "Share"], endings.into_iter().map(row))
}

fn rules(summary: &Summary) -> String {
    if summary.fired.is_empty() {
        return String::new();
    }
    let share =
        |share: f64| if share > 0.0 { format!("{} of games", percent(share)) } else { "no game".to_owned() };
    table(&["Rule", "Took effect in"], summary.fired.iter().map(|(id, &fired)| [id.clone(), share(fired)]))
}

fn length(summary: &Summary) -> String {
    let (time, means) = (&summary.time, summary.means);
    let counts = format!(
        "On average it has {:.0} activations, {:.0} orders and {:.0} die rolls.",
        means.activations, means.orders, means.rolls
    );
    let played = time.playtests.iter().filter(|log| !log.sides.is_empty()).map(|log| {
        let rates = log.sides.iter().map(|(side, rate)| format!("{side} won {rate}"));
        format!("In your {} logged games, {}.", count(log.games), list(rates))
    });
    lines([time.sentence(), counts].into_iter().chain(summary.quality.sentence()).chain(played))
}

fn footing(summary: &Summary) -> String {
    let remedy = " `vaward show --keys` lists them, and `vaward sensitivity` weighs them.";
    let run = format!(
        "Seed {}, signature {}, {:.1} seconds.",
        summary.seed, summary.signature, summary.timing.seconds
    );
    let standings = summary.standings_caveat().map(|caveat| caveat + remedy);
    lines([summary.bots_caveat()].into_iter().chain(standings).chain([summary.time.model.caveat(), run]))
}
