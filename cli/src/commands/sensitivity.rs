use vaward_analysis::sensitivity::{Group, Sensitivity};
use vaward_analysis::stats::words::counted;
use vaward_requests::question;

use crate::context::{Context, Exit, Result};
use crate::flags::{BotFlags, OutFlags, PlayFlags, ScenarioFlags, SideFlag};
use crate::format::{lines, paragraphs};
use crate::table::table;

/// Find how much of the answer rests on assumed values, and which to look up first
#[derive(clap::Args)]
#[command(mut_arg("games", |games| games.help("Games in each draw [default: 100]")))]
#[command(after_help = "\
Examples:
  vaward sensitivity bosworth
  vaward sensitivity first-st-albans --variant tonman-embankment --out results
  vaward sensitivity towton --draws 100 --games 20 --no-ranking")]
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
    if found.draws.is_empty() {
        return found.sentence();
    }
    let range = format!(
        "That is where nine draws in ten put it, with the luck of the dice taken out: a range under our \
             assumptions, and not a confidence interval.\nOver {} of {}, the mean is {} and the standard deviation {} points.",
        counted(found.draws.len() as u64, "draw"),
        counted(found.games_per_draw, "game"),
        found.in_words(found.mean),
        size(found.spread)
    );
    let opening = [found.sentence(), range].into_iter().chain(found.unplayable_note()).chain(found.caution());
    paragraphs([lines(opening), alternatives(found), groups(&found.groups)])
}

fn alternatives(found: &Sensitivity) -> String {
    if found.alternatives.is_empty() {
        return String::new();
    }
    let quantity = if found.variant.is_some() { "Effect" } else { "Win rate" };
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
        let example = group.paths.first().cloned().unwrap_or_default();
        [group.name.clone(), size(group.effect), interval, group.paths.len().to_string(), example]
    };
    format!(
        "{}\n\nA group's points are the standard deviation that it causes.\n\
         If you own the game, type in its printed values from the top down: `vaward new` makes a copy to edit.",
        table(&["Group", "Points", "95% interval", "Values", "Such as"], groups.iter().map(row))
    )
}
