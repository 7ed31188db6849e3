use vaward_analysis::ladder::{Balance, Field, Ladder, Rating, Seat};
use vaward_analysis::stats::words::{percent, points};
use vaward_requests::question;

use crate::context::{Context, Exit, Result};
use crate::flags::{OutFlags, PlayFlags, ScenarioFlags, SideFlag};
use crate::format::{interval, paragraphs, span};
use crate::table::table;

/// Find whether skill matters, and whether the verdict survives it
#[derive(clap::Args)]
#[command(mut_arg("games", |games| games.help("Games in each pairing [default: enough for ±1 point]")))]
#[command(after_help = "\
Examples:
  vaward ladder bosworth
  vaward ladder examples/ford.toml --bots random captain marshal --games 200
  vaward ladder barnet towton --bots captain captain:forbid=fire turtle --gauntlet")]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioFlags,

    /// Further scenarios, for ratings over them all
    #[arg(value_name = "SCENARIO")]
    others: Vec<String>,

    /// The bots; normal play is captain, or else the first [default: random, captain, its styles and the spoilers]
    #[arg(long, visible_alias = "bot", value_name = "SPEC", num_args = 1..)]
    bots: Vec<String>,

    /// Save games: each bot meets only normal play, and each level of skill itself
    #[arg(long)]
    gauntlet: bool,

    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    side: SideFlag,
    #[command(flatten)]
    out: OutFlags,
}

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    let mut question = question::Ladder::default();
    question.setup = args.scenario.into();
    question.others = args.others;
    question.bots = args.bots;
    question.gauntlet = args.gauntlet;
    question.play = args.play.into();
    question.side = args.side.side;
    cx.answer(args.out.request(question))
}

pub fn text(found: &Ladder) -> String {
    let fields = found.scenarios.iter().flat_map(|field| [balance(field), seats(field, &found.reference)]);
    let method = "A win scores 1, and a draw or an unfinished game a half. Ratings have each scenario's tilt taken out.";
    paragraphs([found.sentence(), ratings(found)].into_iter().chain(fields).chain([method.to_owned()]))
}

fn elo(rating: f64) -> String {
    if rating.abs() < 0.5 { "0".to_owned() } else { format!("{rating:+.0}") }
}

fn ratings(found: &Ladder) -> String {
    let row = |rating: &Rating| {
        let measured = rating.score.map(|score| {
            [format!("{} to {}", elo(rating.low), elo(rating.high)), percent(score.rate), interval(&score)]
        });
        [rating.bot.clone(), elo(rating.rating)].into_iter().chain(measured.into_iter().flatten())
    };
    let against = format!("Score against {}", found.reference);
    table(&["Bot", "Elo", "95% interval", &against, "95% interval"], found.ratings.iter().map(row))
}

fn balance(field: &Field) -> String {
    let row = |Balance { bot, record, favourite, .. }: &Balance| {
        let favourite = favourite.as_deref().map_or("neither clearly", |side| field.name_of(side));
        let unfinished = vaward_analysis::stats::ratio(record.unfinished, record.games);
        [
            bot.clone(),
            percent(record.won.rate),
            interval(&record.won),
            percent(unfinished),
            favourite.to_owned(),
        ]
    };
    let side = field.name_of(&field.side);
    format!(
        "{}: playing {side} is worth {} Elo points.{}\n{}",
        field.title,
        elo(field.tilt),
        if field.favourite_changes { " The favourite changes with skill." } else { "" },
        table(
            &["Against itself", side, "95% interval", "Unfinished", "Favourite"],
            field.balance.iter().map(row)
        )
    )
}

fn seats(field: &Field, reference: &str) -> String {
    let row = |seat: &Seat| {
        let (side, flag) = (field.name_of(&seat.side), if seat.spoils { "beats normal play" } else { "" });
        let gain = [percent(seat.score), points(seat.difference.delta), span(&seat.difference)];
        [seat.bot.clone(), side.to_owned()].into_iter().chain(gain).chain([flag.to_owned()])
    };
    let (against, gain) = (format!("Against {reference}"), format!("Points over {reference}"));
    table(&[&against, "As", "Score", &gain, "Interval", ""], field.seats.iter().map(row))
}
