use vaward_analysis::names::{heading, words};
use vaward_analysis::sensitivity::{Group, Sensitivity};
use vaward_analysis::stats::format::counted;
use vaward_requests::question;

use crate::context::{Context, Exit, Result};
use crate::flags::{BotFlags, OutFlags, PlayFlags, ScenarioFlags, SideFlag};
use crate::format::paragraphs;
use crate::table::table;

/// Find how much of the answer rests on assumed values, and which to look up first
#[derive(clap::Args)]
#[command(mut_arg("games", |games| games.help("Games in each draw [default: 100]")))]
#[command(after_help = "\
Examples:
  vaward sensitivity bosworth
  vaward sensitivity first-st-albans --variant tonman-embankment --out results
  vaward sensitivity towton --draws 100 --no-ranking")]
pub struct Args {
    /// Study this variant's effect in place of the win rate; written as for `compare`
    #[arg(long, value_name = "A[+B]")]
    variant: Option<String>,

    /// How often to redraw the assumed values; the groups are ranked in a fifth of the draws
    #[arg(long, value_name = "N", default_value_t = 200)]
    draws: u64,

    /// Give only the range, for a fraction of the games
    #[arg(long)]
    no_ranking: bool,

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
    let mut question = question::Sensitivity::default();
    question.variant = args.variant;
    question.draws = args.draws;
    question.no_ranking = args.no_ranking;
    question.setup = args.scenario.into();
    question.play = args.play.into();
    question.bots = args.bots.bots;
    question.side = args.side.side;
    cx.answer(args.out.request(question))
}

pub fn text(found: &Sensitivity) -> String {
    paragraphs([
        range(found),
        found.unplayable_note().unwrap_or_default(),
        alternatives(found),
        groups(&found.groups),
        to_look_up(found),
    ])
}

fn range(found: &Sensitivity) -> String {
    if found.draws.is_empty() {
        return String::new();
    }
    let (draws, games) = (counted(found.draws.len() as u64, "draw"), counted(found.games_per_draw, "game"));
    let mean = format!("Over {draws} of {games}, the mean is {}", found.in_words(found.mean));
    if !found.has_range() {
        return mean + ".";
    }
    format!(
        "The range is where nine draws in ten put it, with the luck of the dice taken out. It is not a confidence \
         interval.\n{mean} and the standard deviation {} points.",
        size(found.spread)
    )
}

fn alternatives(found: &Sensitivity) -> String {
    if found.alternatives.is_empty() {
        return String::new();
    }
    let quantity = if found.variant.is_some() { "Effect" } else { "Of all games" };
    let rows = table(&["Group", "Alternative", quantity, "95% interval"], found.alternative_rows());
    format!("With each listed alternative, and all else as it stands:\n{rows}")
}

fn size(share: f64) -> String {
    format!("{:.1}", share * 100.0)
}

fn groups(groups: &[Group]) -> String {
    if groups.is_empty() {
        return String::new();
    }
    let row = |group: &Group| {
        let interval = format!("{} to {}", size(group.low), size(group.high));
        [heading(&group.name), size(group.effect), interval, group.paths.len().to_string()]
    };
    format!(
        "{}\nA group's points are the standard deviation that it causes.",
        table(&["Group", "Points", "95% interval", "Values"], groups.iter().map(row))
    )
}

/// The values of the leading groups, or else of the first group that has any.
fn to_look_up(found: &Sensitivity) -> String {
    let mut groups = found.leading_groups();
    groups.retain(|group| !group.paths.is_empty());
    if groups.is_empty() {
        groups.extend(found.groups.iter().find(|group| !group.paths.is_empty()));
    }
    let rest =
        groups.first().map(|_| format!("{}\nThe page and --json list every group's values.", found.remedy()));
    let values = |group: &&Group| {
        format!("To look up for {}:\n{}", words(&group.name), table(&Group::HEADER, group.rows()))
    };
    paragraphs(groups.iter().map(values).chain(rest))
}
