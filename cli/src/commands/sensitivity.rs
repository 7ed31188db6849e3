use vaward_analysis::Table;
use vaward_analysis::sensitivity::{Group, Sensitivity, Study, sensitivity};
use vaward_analysis::stats::words::counted;

use crate::context::Context;
use crate::experiment::{Answer, ExperimentFlags, lines};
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
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(2..=1_000_000))]
    draws: u64,

    /// Give only the range, for a fraction of the games
    #[arg(long)]
    no_ranking: bool,

    #[command(flatten)]
    flags: ExperimentFlags,
}

pub fn run(args: &Args, cx: &Context) -> miette::Result<()> {
    let mut study = Study::new(args.draws);
    study.variant.clone_from(&args.variant);
    if args.no_ranking {
        study.ranking_draws = 0;
    }
    args.flags.run(cx, None, |plan, base| sensitivity(plan, base, &study))
}

impl Answer for Sensitivity {
    fn paragraphs(&self) -> Vec<String> {
        if self.draws.is_empty() {
            return vec![self.sentence()];
        }
        let range = format!(
            "That is where nine draws in ten put it, with the luck of the dice taken out: a range under our \
             assumptions, and not a confidence interval.\nOver {} of {}, the mean is {} and the standard deviation {} points.",
            counted(self.draws.len() as u64, "draw"),
            counted(self.games_per_draw, "game"),
            self.in_words(self.mean),
            size(self.spread)
        );
        vec![lines([self.sentence(), range].into_iter().chain(self.caution())), groups(&self.groups)]
    }

    fn tables(&self) -> Vec<Table> {
        Sensitivity::tables(self)
    }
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
