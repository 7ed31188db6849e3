use vaward_analysis::time::{Fit, Timed, exactly, in_words};
use vaward_requests::question::Minutes;

use crate::context::{Context, Exit, Result};
use crate::flags::{BotFlags, PlayFlags};
use crate::table::table;

/// Fit the model of playing time to the times that the sources report
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vaward minutes
  vaward minutes --bot general --games 300")]
pub struct Args {
    /// Scenarios with `minutes` under [claims] [default: the bundled ones]
    #[arg(value_name = "SCENARIO")]
    scenarios: Vec<String>,

    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    bots: BotFlags,
}

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    let mut question = Minutes::default();
    question.scenarios = args.scenarios;
    question.play = args.play.into();
    question.bots = args.bots.bots;
    cx.answer(question)
}

pub fn text(fit: &Fit) -> String {
    let row = |battle: &Timed| {
        let orders = format!("{:.0}", battle.orders);
        let fitted = in_words(fit.model.minutes(battle.orders));
        [battle.scenario.clone(), orders, exactly(battle.reported), fitted, in_words(battle.predicted)]
    };
    let header = ["Scenario", "Orders", "Reported", "Fitted", "From the others alone"];
    format!("{}\n\n{}", table(&header, fit.battles.iter().map(row)), fit.model.caveat())
}
