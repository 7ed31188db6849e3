use vaward_analysis::ladder::{Balance, Field, Ladder, Rating, Seat};
use vaward_analysis::stats::format::{percent, points};
use vaward_requests::question;

use crate::context::{Context, Exit, Result};
use crate::flags::{OutFlags, PlayFlags, ScenarioFlags, SideFlag};
use crate::format::{lines, paragraphs, span};
use crate::table::table;

/// Find whether skill matters, and whether the verdict survives it
#[derive(clap::Args)]
#[command(mut_arg("games", |games| games.help("Games in each pairing [default: enough for ±1 point]")))]
#[command(after_help = "\
Examples:
  vaward ladder bosworth
  vaward ladder examples/ford.toml --bots random captain marshal --games 200
  vaward ladder barnet towton --bots captain captain:forbid=fire turtle --gauntlet
  vaward ladder bosworth --exploit --side lancaster")]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioFlags,

    /// Further scenarios, for ratings over them all
    #[arg(value_name = "SCENARIO")]
    others: Vec<String>,

    /// The bots; normal play is the scenario's default bot, or else the first [default: that bot, its styles, the weaker bots and the spoilers]
    #[arg(long, visible_alias = "bot", value_name = "SPEC", num_args = 1..)]
    bots: Vec<String>,

    /// Save games: each bot meets only normal play, and each level of skill itself
    #[arg(long)]
    gauntlet: bool,

    /// Search each seat, or only --side's, for a trick that beats normal play: the one bot named, or the default
    #[arg(long)]
    exploit: bool,

    /// The games that --exploit may search with in each seat [default: 12000]
    #[arg(long, value_name = "GAMES", requires = "exploit")]
    budget: Option<u64>,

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
    question.exploit = args.exploit;
    question.budget = args.budget;
    question.play = args.play.into();
    question.side = args.side.side;
    cx.answer(args.out.request(question))
}

pub fn text(found: &Ladder) -> String {
    let exploits = found.scenarios.iter().map(|field| exploits(field, &found.reference));
    paragraphs(exploits.chain((found.ratings.len() > 1).then(|| ladder(found))))
}

fn exploits(field: &Field, reference: &str) -> String {
    let seats = field.exploits.iter().flat_map(|exploit| {
        let repeat = format!("  To play it: --bot {reference} --bot {}={}", exploit.side, exploit.bot);
        let sentence = exploit.sentence(field.name_of(&exploit.side), reference);
        [sentence].into_iter().chain(exploit.is_confirmed().then_some(repeat))
    });
    let heading = field.exploits.first().map(|first| format!("{}. {}", field.title, first.method()));
    lines(heading.into_iter().chain(seats))
}

fn ladder(found: &Ladder) -> String {
    let fields = found
        .scenarios
        .iter()
        .flat_map(|field| [balance(field, found.scenarios.len() > 1), seats(field, &found.reference)]);
    let method = "Scores are over all games: a win scores 1, and a draw or an unfinished game a half. Ratings have each scenario's tilt taken out.";
    paragraphs(fields.chain([ratings(found), method.to_owned()]))
}

fn elo(rating: f64) -> String {
    if rating.abs() < 0.5 { "0".to_owned() } else { format!("{rating:+.0}") }
}

fn ratings(found: &Ladder) -> String {
    let row = |rating: &Rating| {
        let [score, ratings] = match rating.score {
            Some(score) => [score.to_string(), format!("{} to {}", elo(rating.low), elo(rating.high))],
            None => Default::default(),
        };
        [rating.bot.clone(), score, elo(rating.rating), ratings]
    };
    let against = format!("Score against {}", found.reference);
    table(&["Bot", &against, "Elo", "95% interval"], found.ratings.iter().map(row))
}

fn balance(field: &Field, several: bool) -> String {
    let row = |Balance { bot, record, favourite, .. }: &Balance| {
        let favourite = favourite.as_deref().map_or("neither clearly", |side| field.name_of(side));
        let unfinished = vaward_analysis::stats::ratio(record.unfinished, record.games);
        [bot.clone(), record.share_in_words(), percent(unfinished), favourite.to_owned()]
    };
    let side = field.name_of(&field.side);
    let verdict = if several { format!("{}. {}\n", field.title, field.verdict()) } else { String::new() };
    format!(
        "{verdict}{}\nOver all the pairings, playing {side} is worth {} Elo points.",
        table(
            &["Against itself", &format!("Decided games won by {side}"), "Unfinished", "Favourite"],
            field.balance.iter().map(row)
        ),
        elo(field.tilt)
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
