//! What the experiments' commands share: their flags, and the way from flags to a saved result.

use serde::Serialize;
use vaward_analysis::stats::words::{percent, points};
use vaward_analysis::stats::{Difference, Rate};
use vaward_analysis::{Error, Lab, Plan, Table, Target, Trial};
use vaward_runner::Shard;

use crate::context::Context;
use crate::flags::{BotFlags, OutFlags, PlayFlags, ScenarioFlags, SideFlag};

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct ExperimentFlags {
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

/// A result that a command prints and saves.
pub trait Answer: Serialize {
    /// The first leads with the answer. Empty ones are left out.
    fn paragraphs(&self) -> Vec<String>;

    fn tables(&self) -> Vec<Table>;
}

impl ExperimentFlags {
    /// A `target` may name the side in place of `--side`.
    pub fn run<A: Answer>(
        &self,
        cx: &Context,
        target: Option<&Target>,
        experiment: impl FnOnce(&Plan, &Trial) -> vaward_analysis::Result<A>,
    ) -> miette::Result<()> {
        let side = match (self.side.side.as_deref(), target.and_then(|target| target.side.as_deref())) {
            (Some(side), Some(other)) if side != other => {
                let problem = format!("--side names `{side}`, and --target `{other}`");
                return Err(Error::input(problem, "leave out --side").into());
            }
            (side, other) => side.or(other),
        };
        let lab = cx.lab(&self.out)?;
        let base = lab.prepare(&self.scenario.case(&self.bots))?;
        conduct(cx, &lab, &self.play, side, std::slice::from_ref(&base), |plan| experiment(plan, &base))
    }
}

/// Plays an experiment on `bases`, then saves and prints its answer with what it rests on.
pub fn conduct<A: Answer>(
    cx: &Context,
    lab: &Lab,
    play: &PlayFlags,
    side: Option<&str>,
    bases: &[Trial],
    experiment: impl FnOnce(&Plan) -> vaward_analysis::Result<A>,
) -> miette::Result<()> {
    let announce = |size: &str| cx.announce(lab, size);
    let mut plan = Plan::new(lab, play.seed, play.amount());
    (plan.side, plan.announce) = (side, &announce);
    let answer = experiment(&plan)?;
    let saved = lab.save_tables(&answer, &answer.tables());
    cx.print(&answer, || paragraphs(answer.paragraphs().into_iter().chain([footing(&plan, bases)])))?;
    cx.report(saved?);
    Ok(())
}

fn footing(plan: &Plan, bases: &[Trial]) -> String {
    let shard = plan.lab.shard();
    let part = (shard != Shard::WHOLE)
        .then(|| format!("These games are shard {shard}; `vaward merge` joins the shards."));
    let assumed = bases.iter().any(Trial::rests_on_assumptions).then(|| {
        "Not every value is from the published game: `vaward show --keys` gives each one's standing."
            .to_owned()
    });
    let bots = format!("Played by bots on seed {}; people may play it differently.", plan.seed);
    lines(part.into_iter().chain([bots]).chain(assumed))
}

/// Empty ones are left out.
pub fn paragraphs(paragraphs: impl IntoIterator<Item = String>) -> String {
    paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n\n")
}

pub fn lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().collect::<Vec<_>>().join("\n")
}

/// `42.2% to 44.2%`.
pub fn interval(rate: &Rate) -> String {
    format!("{} to {}", percent(rate.low), percent(rate.high))
}

/// `+3.3 to +5.3`.
pub fn span(difference: &Difference) -> String {
    format!("{} to {}", points(difference.low), points(difference.high))
}

/// Reads percentage points as a share.
pub fn share_from_points(text: &str) -> Result<f64, String> {
    let points = text.trim().parse::<f64>().ok().filter(|&points| 0.0 < points && points < 100.0);
    points
        .map(|points| points / 100.0)
        .ok_or_else(|| "write percentage points, above 0 and below 100".to_owned())
}
