use std::path::PathBuf;

use vaward_requests::question::{Atlas, Effort};

use crate::context::{Context, Exit, Result};
use crate::flags::{OutFlags, games};

/// Assess every bundled battle and option, and write them up as one site
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vaward atlas --out atlas
  vaward atlas --effort quick
  vaward atlas my-battle.toml my-other-battle.toml --out my-atlas --html")]
pub struct Args {
    /// Bundled ids or scenario files [default: every bundled battle]
    #[arg(value_name = "SCENARIO")]
    scenarios: Vec<String>,

    /// How many games to spend on each battle, as for `assess`
    #[arg(long, value_name = "quick|normal|thorough", default_value = "normal")]
    effort: Effort,

    /// Games in each battle's main run, in place of the effort's; its other studies shrink or grow in step
    #[arg(long, value_name = "N", value_parser = games, allow_negative_numbers = true)]
    games: Option<u64>,

    /// Also play this many games between marshals in each battle; 400 give ±5 points
    #[arg(long, value_name = "N", value_parser = games, allow_negative_numbers = true)]
    marshal_games: Option<u64>,

    /// The same seed gives the same games on any machine
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    seed: u64,

    /// Write the site in this folder, as Markdown and SVG [default: print its front page]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Write it as web pages too
    #[arg(long, requires = "out")]
    html: bool,

    /// Write in a folder that is not empty
    #[arg(long, requires = "out")]
    force: bool,
}

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    let mut question = Atlas::default();
    question.scenarios = args.scenarios;
    question.effort = args.effort;
    question.games = args.games;
    question.marshal_games = args.marshal_games;
    question.seed = args.seed;
    question.html = args.html;
    cx.answer(OutFlags { out: args.out, force: args.force, shard: None }.request(question))
}
