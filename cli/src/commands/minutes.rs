use vaward_analysis::time::{Timed, exactly, fit, in_words};
use vaward_analysis::{Case, Plan};
use vaward_scenarios::bundled_ids;

use crate::context::Context;
use crate::flags::{OutFlags, PlayFlags};
use crate::table::table;

/// Fit the model of playing time to the times that the sources report
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vaward minutes
  vaward minutes --games 1000 --json > analysis/data/minutes.json")]
pub struct Args {
    /// Scenarios with `minutes` under [claims] [default: the bundled ones]
    #[arg(value_name = "SCENARIO")]
    scenarios: Vec<String>,

    #[command(flatten)]
    play: PlayFlags,
}

pub fn run(args: &Args, cx: &Context) -> miette::Result<()> {
    let lab = cx.lab(&OutFlags::default())?;
    let named: Vec<_> = args.scenarios.iter().map(String::as_str).collect();
    let is_timed = |id: &&str| Case::of(id).load().is_ok_and(|document| document.claims().minutes.is_some());
    let scenarios =
        if named.is_empty() { bundled_ids().into_iter().filter(is_timed).collect() } else { named };
    let scenarios =
        scenarios.into_iter().map(|id| lab.prepare(&Case::of(id))).collect::<Result<Vec<_>, _>>()?;
    let announce = |size: &str| cx.announce(&lab, size);
    let mut plan = Plan::new(&lab, args.play.seed, args.play.amount());
    plan.announce = &announce;
    let fit = fit(&plan, &scenarios)?;
    let row = |battle: &Timed| {
        let orders = format!("{:.0}", battle.orders);
        let fitted = in_words(fit.model.minutes(battle.orders));
        [battle.scenario.clone(), orders, exactly(battle.reported), fitted, in_words(battle.predicted)]
    };
    let header = ["Scenario", "Orders", "Reported", "Fitted", "From the others alone"];
    cx.print(&fit, || {
        format!(
            "{}\n\n{}\n\n{}",
            fit.sentence(),
            table(&header, fit.battles.iter().map(row)),
            fit.model.caveat()
        )
    })
}
