use std::path::PathBuf;

use vaward_analysis::names;
use vaward_analysis::stats::format::{count, list, percent};
use vaward_analysis::stats::{ratio, wilson};
use vaward_analysis::summary::Summary;
use vaward_requests::question::Run;

use crate::context::{Context, Exit, Result};
use crate::flags::{BotFlags, LuckFlag, OutFlags, PlayFlags, ScenarioFlags};
use crate::format::{interval, lines, paragraphs};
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
    luck: LuckFlag,
    #[command(flatten)]
    bots: BotFlags,
    #[command(flatten)]
    out: OutFlags,

    /// Give the chance that a game overruns this time at the table, as in 2h30m
    #[arg(long, value_name = "TIME")]
    slot: Option<String>,

    /// A CSV log of your own games: its times set the pace, and its results are shown beside the bots'
    #[arg(long, value_name = "FILE")]
    playtests: Option<PathBuf>,
}

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    let mut question = Run::default();
    question.setup = args.scenario.into();
    question.play = args.play.into();
    question.adjust_luck = args.luck.adjust_luck;
    question.bots = args.bots.bots;
    question.slot = args.slot;
    question.playtests = args.playtests;
    cx.answer(args.out.request(question))
}

pub fn text(summary: &Summary) -> String {
    if summary.games == 0 {
        return String::new();
    }
    paragraphs([
        lines(changes(summary)),
        results(summary),
        endings(summary),
        rules(summary),
        length(summary),
        style(summary),
        footing(summary),
    ])
}

fn changes(summary: &Summary) -> Option<String> {
    let changes =
        list(summary.options.iter().map(|id| summary.names.get(id)).chain(summary.sets.iter().cloned()));
    (!changes.is_empty()).then(|| format!("Played with {changes}."))
}

fn results(summary: &Summary) -> String {
    let row = |name: &str, games| {
        let share = wilson(games, summary.games);
        vec![name.to_owned(), count(games), percent(share.rate), interval(&share)]
    };
    let sides = summary.sides.values().map(|side| row(&format!("Won by {}", side.name), side.wins));
    let rows = sides.chain([row("Drawn", summary.draws), row("Unfinished", summary.unfinished)]);
    let mut rows: Vec<_> = rows.collect();
    let mut head = vec!["Result", "Games", "Of all games", "95% interval"];
    if summary.is_adjusted() {
        head.extend(["Without luck", "95% interval"]);
        for (row, side) in rows.iter_mut().zip(summary.sides.values()) {
            row.extend([percent(side.best().rate), interval(&side.best())]);
        }
    }
    lines([table(&head, rows)].into_iter().chain(summary.luck_note()))
}

fn endings(summary: &Summary) -> String {
    let mut endings: Vec<_> = summary.endings.iter().filter(|&(_, &games)| games > 0).collect();
    endings.sort_by_key(|&(_, games)| std::cmp::Reverse(games));
    let row = |(id, &games): (&String, &u64)| {
        [names::capitalised(&names::ending(id)), count(games), percent(ratio(games, summary.games))]
    };
    table(&["Ended by", "Games", "Of all games"], endings.into_iter().map(row))
}

fn rules(summary: &Summary) -> String {
    if summary.fired.is_empty() {
        return String::new();
    }
    let share = |share: f64| {
        if share > 0.0 { format!("{} of all games", percent(share)) } else { "no game".to_owned() }
    };
    let rows = summary.fired.iter().map(|(id, &fired)| [summary.names.get(id), share(fired)]);
    format!("{}\n{}", table(&["Rule", "Came into play in"], rows), Summary::FIRED_NOTE)
}

fn length(summary: &Summary) -> String {
    let (time, means) = (&summary.time, summary.means);
    let counts = format!(
        "On average it has {:.0} activations, {:.0} orders and {:.0} die rolls.",
        means.activations, means.orders, means.rolls
    );
    let played = time.playtests.iter().filter(|log| !log.sides.is_empty()).map(|log| {
        let rates = log.sides.iter().map(|(side, rate)| {
            let name = summary.sides.get(side).map_or(side, |side| &side.name);
            format!("{name} won {rate}")
        });
        format!("In your {} logged games, {} of all that have a result.", count(log.games), list(rates))
    });
    lines(
        [time.sentence(), counts]
            .into_iter()
            .chain(summary.quality.sentence_with(&summary.names))
            .chain(played),
    )
}

fn style(summary: &Summary) -> String {
    summary
        .style_table()
        .map_or_else(String::new, |(head, rows)| table(&head.each_ref().map(String::as_str), rows))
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
