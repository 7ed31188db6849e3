use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde_json::json;
use vaward_analysis::stats::words::{count, list};
use vaward_analysis::{Amount, Case, Error, FORMAT, Filter, Folder, Trial, quoted};
use vaward_runner::{BotSpec, Replay, Row};

use crate::context::Context;
use crate::flags::{BotFlags, games};

/// Show one game as a log kept at the table: hexes, each roll, each modifier, running Flight Points
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vaward replay first-st-albans --game 7
  vaward replay results --game 41203 --html game.html
  vaward replay results --where winner=lancaster --where 'activations<10'")]
pub struct Args {
    /// A folder written by `vaward run`, a bundled id, or the path of a scenario file
    #[arg(value_name = "DIR|SCENARIO")]
    source: String,

    /// The game's number, counted from 0; with --where, the first to look at [default: the first]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = clap::value_parser!(u64).range(..Amount::MOST_GAMES))]
    game: Option<u64>,

    /// Find the first game with this in a column of games.parquet; also != < <= > >=; may be repeated
    #[arg(long = "where", value_name = "COLUMN=VALUE")]
    conditions: Vec<String>,

    /// Write a page that steps through the game on its map, instead of printing the log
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

pub fn run(args: &Args, cx: &Context) -> miette::Result<()> {
    let dir = Path::new(&args.source);
    // `vaward new barnet barnet` makes a folder that must not hide the bundled battle.
    let bundled = vaward_scenarios::is_bundled(&args.source);
    let (trial, seed, replay) = match dir.is_dir().then(|| Folder::open(dir)) {
        Some(folder) if folder.is_ok() || !bundled => from_folder(args, &folder?)?,
        _ => from_scenario(args, cx)?,
    };
    let (layout, row, subject) = (trial.layout(), &replay.row, trial.subject(seed, None)?);
    let bots: serde_json::Map<_, _> =
        layout.sides.iter().zip(&layout.bots).map(|(side, bot)| (side.clone(), json!(bot))).collect();
    let value = json!({
        "format": FORMAT,
        "scenario": subject.scenario,
        "options": subject.options,
        "seed": subject.seed,
        "bots": bots,
        "game": row.game,
        "winner": layout.winner(row),
        "ending": layout.ending(row),
        "activations": row.activations,
        "orders": row.orders,
        "rolls": row.rolls,
        "events": replay.events,
    });
    if let Some((path, document)) = args.html.as_ref().zip(trial.document()) {
        super::check::write(path, &vaward_reports::replay_html(document, layout, &replay, seed)?)?;
        return cx.print(&value, || format!("Wrote game {} to {}", row.game, path.display()));
    }
    cx.print(&value, || {
        let changes = list(subject.options.iter().chain(&trial.case().sets));
        let with = if changes.is_empty() { changes } else { format!(", with {changes}") };
        let seats = layout.side_names.iter().zip(&layout.bots).map(|(side, bot)| format!("{side} by {bot}"));
        format!(
            "{}{with}: game {} of seed {seed}.\nPlayed for {}.\n\n{replay}",
            subject.title,
            row.game,
            list(seats)
        )
    })
}

fn from_folder(args: &Args, folder: &Folder) -> miette::Result<(Trial, u64, Replay)> {
    let (inputs, dir) = (folder.inputs(), quoted(&args.source));
    let ScenarioOnly { options, sets, bots, seed, games } = &args.play;
    if [options, sets, &bots.bots].iter().any(|flag| !flag.is_empty()) || seed.or(*games).is_some() {
        let help = "leave out --option, --set, --bot, --seed and --games, or name a scenario instead";
        return Err(Error::input(format!("{dir} fixes its own scenario, bots and seed"), help).into());
    }
    let trial = folder.trial()?;
    let stored = stored_row(args, folder)?;
    let moves = folder.moves(stored.game)?;
    // A folder may have come from anyone, so replaying it never runs a program that it names.
    let outside = |bot: &String| bot.parse::<BotSpec>().is_ok_and(|spec| spec.command().is_some());
    if moves.is_none() && inputs.layout.bots.iter().any(outside) {
        let problem = format!("an outside program played game {}, but {dir} has lost its moves", stored.game);
        return Err(Error::input(problem, "restore moves.jsonl, or replay the scenario with --bot").into());
    }
    let replay = trial.matchup().replay(inputs.seed, stored.game, moves.as_ref())?;
    if replay.row != stored {
        let problem = format!("game {} does not end as its row in {dir} says", stored.game);
        let help =
            format!("unless the folder was edited, its rules or bots differ: use {}", inputs.fingerprint);
        return Err(Error::input(problem, help).into());
    }
    Ok((trial, inputs.seed, replay))
}

fn stored_row(args: &Args, folder: &Folder) -> vaward_analysis::Result<Row> {
    let exact = args.game.filter(|_| args.conditions.is_empty());
    if let Some(row) = exact.map(|game| folder.row(game)).transpose()?.flatten() {
        return Ok(row);
    }
    let filter = Filter::new(&args.conditions, &folder.inputs().layout)?;
    let (mut found, mut held) = (None, None);
    folder.rows(|row| {
        held = Some((held.map_or(row.game, |(first, _)| first), row.game));
        found =
            Some(*row).filter(|row| exact.is_none() && Some(row.game) >= args.game && filter.matches(row));
        if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    found.ok_or_else(|| {
        let wanted =
            exact.map_or_else(|| format!("with {}", list(&args.conditions)), |game| game.to_string());
        let help = held.map_or("it holds no games".to_owned(), |(first, last)| {
            format!("it holds games {first} to {last}")
        });
        Error::input(format!("{} has no game {wanted}", quoted(&args.source)), help)
    })
}

fn from_scenario(args: &Args, cx: &Context) -> miette::Result<(Trial, u64, Replay)> {
    let ScenarioOnly { options, sets, bots, seed, games } = &args.play;
    let (scenario, bots) = (args.source.clone(), bots.bots.clone());
    let case = Case { scenario, options: options.clone(), sets: sets.clone(), bots };
    let (trial, seed, mut game) =
        (Trial::new(&case, case.load()?)?, seed.unwrap_or(1), args.game.unwrap_or(0));
    let mut moves = None;
    if !args.conditions.is_empty() {
        let (filter, games) = (Filter::new(&args.conditions, trial.layout())?, games.unwrap_or(100_000));
        let search = cx.runner()?.map(
            seed,
            game..game + games,
            || trial.matchup().worker(),
            |worker, game| Ok((worker.play(seed, game)?, worker.take_moves())),
            |(row, moves)| {
                if filter.matches(&row) {
                    ControlFlow::Break((row.game, moves))
                } else {
                    ControlFlow::Continue(())
                }
            },
        )?;
        (game, moves) = search.break_value().ok_or_else(|| {
            let problem = format!("none of {} games has {}", count(games), list(&args.conditions));
            Error::input(problem, "search further with --games, or ask for less")
        })?;
    }
    let replay = trial.matchup().replay(seed, game, moves.as_ref())?;
    Ok((trial, seed, replay))
}
