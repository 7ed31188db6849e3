use std::path::PathBuf;

use miette::IntoDiagnostic;
use vaward_analysis::Store;

use crate::context::Context;

/// Join shards into the result that one machine would have given
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vaward run barnet --games 1000000 --shard 1/2 --out part-1
  vaward run barnet --games 1000000 --shard 2/2 --out part-2
  vaward merge part-1 part-2 --out results")]
pub struct Args {
    /// The folders of all the shards, in any order
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,

    /// Where to save the whole result
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Replace any results that the folder holds
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args, cx: &Context) -> miette::Result<()> {
    let out = std::path::absolute(&args.out).into_diagnostic()?;
    cx.take_up(Store::merge(&args.shards, &out, args.force)?, &args.out)
}
