use vaward_analysis::assess::Assessment;
use vaward_analysis::names::words;
use vaward_analysis::stats::format::list;
use vaward_requests::question::Assess;

use crate::context::{Context, Exit, Result};
use crate::flags::{BotFlags, GoalFlags, OutFlags, PlayFlags, ScenarioFlags, SideFlag};
use crate::format::{lines, paragraphs};
use crate::table::table;

/// All that you should know about a battle, on one page: who is favoured, how surely, why, and what to change
#[derive(clap::Args)]
#[command(mut_arg("games", |games| games.help("Games in the main run; the rest grows in step [default: 3,000, at normal effort]")))]
#[command(mut_arg("bots", |bots| bots.help(super::balance::BOT_HELP)))]
#[command(after_help = "\
Examples:
  vaward assess first-st-albans --out results        # then open results/report.html
  vaward assess my-battle.toml --effort quick
  vaward assess barnet --option no-fog --target york=0.6 --slot 3h --out barnet")]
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
    let mut question = Assess::default();
    question.goal = args.goal.into();
    question.setup = args.scenario.into();
    question.play = args.play.into();
    question.bots = args.bots.bots;
    question.side = args.side.side;
    cx.answer(args.out.request(question))
}

pub fn text(found: &Assessment, has_page: bool) -> String {
    let titled = |(head, rows): (Vec<String>, Vec<Vec<String>>)| {
        let head: Vec<&str> = head.iter().map(String::as_str).collect();
        if rows.is_empty() { String::new() } else { table(&head, rows) }
    };
    let proposals = found.balance.iter().filter(|balance| !balance.proposals.is_empty()).map(|balance| {
        let flags = balance
            .proposals
            .iter()
            .zip(1..)
            .map(|(it, number)| format!("To play {number}, add: {}", it.flags()));
        lines([super::balance::proposals(balance)].into_iter().chain(flags))
    });
    let why = found.fighting.iter().flat_map(|fighting| {
        let deadliest =
            found.subject().side_names.iter().filter_map(|(id, name)| fighting.deadliest(id, name));
        deadliest.chain([fighting.when()])
    });
    let groups = list(found.assumptions.leading_groups().iter().map(|group| words(&group.name)));
    let look_up =
        (!groups.is_empty()).then(|| format!("Of the assumed values, look up these first: {groups}."));
    let page = (!has_page)
        .then(|| "Add --out FOLDER for the whole page, with its maps and games to watch.".to_owned());
    paragraphs([
        titled(found.trust_rows()),
        lines(proposals),
        titled(found.option_rows()),
        lines([found.run.time.sentence()].into_iter().chain(found.run.luck_note())),
        lines(found.exploit_sentences()),
        lines(found.how_won().into_iter().chain(why)),
        lines(look_up.into_iter().chain(page)),
    ])
}
