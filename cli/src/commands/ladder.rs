use vaward_analysis::ladder::{Balance, Field, Ladder, Rating, Schedule, Seat, ladder};
use vaward_analysis::stats::words::{percent, points};
use vaward_analysis::{Case, Table};
use vaward_runner::BotSpec;

use crate::context::Context;
use crate::experiment::{Answer, conduct, interval, span};
use crate::flags::{BotFlags, OutFlags, PlayFlags, ScenarioFlags, SideFlag};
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
    bots: Vec<BotSpec>,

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

pub fn run(args: &Args, cx: &Context) -> miette::Result<()> {
    let (lab, first) = (cx.lab(&args.out)?, args.scenario.case(&BotFlags::default()));
    let prepare = |scenario: &String| lab.prepare(&Case { scenario: scenario.clone(), ..first.clone() });
    let scenarios =
        [&first.scenario].into_iter().chain(&args.others).map(prepare).collect::<Result<Vec<_>, _>>()?;
    let schedule = if args.gauntlet { Schedule::Gauntlet } else { Schedule::RoundRobin };
    let side = args.side.side.as_deref();
    conduct(cx, &lab, &args.play, side, &scenarios, |plan| ladder(plan, &scenarios, &args.bots, schedule))
}

impl Answer for Ladder {
    fn paragraphs(&self) -> Vec<String> {
        let fields = self.scenarios.iter().flat_map(|field| [balance(field), seats(field, &self.reference)]);
        let method = "A win scores 1, and a draw or an unfinished game a half. Ratings have each scenario's tilt taken out.";
        [self.sentence(), ratings(self)].into_iter().chain(fields).chain([method.to_owned()]).collect()
    }

    fn tables(&self) -> Vec<Table> {
        Ladder::tables(self)
    }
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
