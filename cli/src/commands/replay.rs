use std::path::{Path, PathBuf};

use vaward_analysis::names::Names;
use vaward_analysis::stats::format::list;
use vaward_requests::answer::Game;
use vaward_requests::question::Replay;

use crate::context::{Context, Exit, Result};
use crate::flags::{BotFlags, games};

/// Show one game as a log kept at the table: hexes, each roll, each modifier, running Flight Points
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vaward replay first-st-albans --game 7
  vaward replay results --game 41203 --html game.html
  vaward replay results --game 0..99 --json
  vaward replay results --where winner=lancaster --where 'activations<10'")]
pub struct Args {
    /// A folder written by `vaward run`, a bundled id, or the path of a scenario file
    #[arg(value_name = "DIR|SCENARIO")]
    source: String,

    /// The game's number, counted from 0; with --where, the first to look at. FIRST..LAST shows a range [default: the first]
    #[arg(long, value_name = "N", value_parser = one_or_range, allow_negative_numbers = true)]
    game: Option<(u64, Option<u64>)>,

    /// Find the first game with this in a column of games.parquet; also != < <= > >=; may be repeated
    #[arg(long = "where", value_name = "COLUMN=VALUE")]
    conditions: Vec<String>,

    /// Write a page that steps through the game on its map, instead of printing the log; - prints the page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    play: ScenarioOnly,
}

#[derive(clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "For a scenario (a folder has its own)")]
struct ScenarioOnly {
    /// Switch an option on; may be repeated
    #[arg(long = "option", value_name = "ID")]
    options: Vec<String>,

    /// Change any value of the scenario or its charts; may be repeated
    #[arg(long = "set", value_name = "PATH=VALUE")]
    sets: Vec<String>,

    #[command(flatten)]
    bots: BotFlags,

    /// The seed of the run that the game belongs to [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// How many games --where may play in its search [default: 100,000]
    #[arg(long, value_name = "N", value_parser = games, requires = "conditions")]
    games: Option<u64>,
}

fn one_or_range(text: &str) -> std::result::Result<(u64, Option<u64>), &'static str> {
    let number =
        |text: &str| text.trim().parse().map_err(|_| "write a number from 0, or a range such as 0..9");
    match text.split_once("..") {
        Some((first, last)) => Ok((number(first)?, Some(number(last)?))),
        None => Ok((number(text)?, None)),
    }
}

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    let mut question = Replay::new(&args.source);
    question.game = args.game.map(|(first, _)| first);
    question.last_game = args.game.and_then(|(_, last)| last);
    question.conditions = args.conditions;
    question.html = args.html;
    question.options = args.play.options;
    question.sets = args.play.sets;
    question.bots = args.play.bots.bots;
    question.seed = args.play.seed;
    question.games = args.play.games;
    if cx.take_dash("html", &mut question.html)? {
        return cx.answer_as(question, |response| response.html());
    }
    cx.answer(question)
}

pub fn text(game: &Game, page: Option<&Path>) -> String {
    let Game { document, layout, seed, replay, .. } = game;
    if let Some(page) = page {
        return format!("Wrote game {} to {}", replay.row.game, page.display());
    }
    let names = Names::of_options(document);
    let changes =
        list(document.chosen().iter().map(|id| names.get(id)).chain(document.sets().iter().cloned()));
    let with = if changes.is_empty() { changes } else { format!(", with {changes}") };
    let seats = layout.side_names.iter().zip(&layout.bots).map(|(side, bot)| format!("{side} by {bot}"));
    format!(
        "{}{with}: game {} of seed {seed}.\nPlayed for {}.\n\n{replay}",
        document.name(),
        replay.row.game,
        list(seats)
    )
}
