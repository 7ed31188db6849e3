use vaward_analysis::balance::{Balance, Lever};
use vaward_analysis::players::marked;
use vaward_analysis::stats::format::list;
use vaward_requests::question;

use crate::context::{Context, Exit, Result};
use crate::flags::{BotFlags, GoalFlags, OutFlags, PlayFlags, ScenarioFlags, SideFlag};
use crate::format::{lines, paragraphs};
use crate::table::table;

pub const BOT_HELP: &str = "The bot for both sides, or SIDE=SPEC for one [default: general]";

/// Find the gentlest change, of any number or option, that gives the odds you want
#[derive(clap::Args)]
#[command(mut_arg("games", |games| games.help("Games that confirm each proposal [default: 1,500, at normal effort]")))]
#[command(mut_arg("bots", |bots| bots.help(BOT_HELP)))]
#[command(after_help = "\
Examples:
  vaward balance first-st-albans
  vaward balance my-battle.toml --target york=0.6 --slot 2h --out results
  vaward balance barnet --lever 'sides.*.flight_level' --lever sides.york.seizure_counters=2..5
  vaward balance bosworth --cost options=5")]
pub struct Args {
    #[command(flatten)]
    goal: GoalFlags,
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
    let mut question = question::Balance::default();
    question.goal = args.goal.into();
    question.setup = args.scenario.into();
    question.play = args.play.into();
    question.bots = args.bots.bots;
    question.side = args.side.side;
    cx.answer(args.out.request(question))
}

pub fn text(found: &Balance) -> String {
    let mut parts = vec![proposals(found)];
    for (proposal, number) in found.proposals.iter().zip(1..) {
        let others =
            list(proposal.players.iter().map(|it| format!("{} between {}", marked(it.share), it.name())));
        parts.push(lines(
            [format!("To play proposal {number}, add: {}", proposal.flags())]
                .into_iter()
                .chain(
                    (!others.is_empty()).then(|| format!("With it, {} won {others}.", found.subject.name())),
                )
                .chain([format!("As an option for your file:\n{}", proposal.toml)]),
        ));
    }
    if found.proposals.is_empty() && !found.tried.is_empty() {
        parts.push(table(&Lever::HEADER, found.levers.iter().map(Lever::row)));
    }
    let cost = (!found.tried.is_empty()).then(|| Balance::COST_NOTE.to_owned());
    parts.push(lines([found.method()].into_iter().chain(cost)));
    paragraphs(parts)
}

pub fn proposals(found: &Balance) -> String {
    let (head, mut rows) = found.proposal_rows();
    // The change is the longest cell, so on a terminal it goes last.
    let mut head = head.each_ref().map(String::as_str);
    head.rotate_left(1);
    rows.iter_mut().for_each(|row| row.rotate_left(1));
    table(&head, rows)
}
