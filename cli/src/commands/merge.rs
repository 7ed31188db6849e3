use std::path::PathBuf;

use vaward_requests::question::Merge;

use crate::context::{Context, Exit, Result};
use crate::flags::OutFlags;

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

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    cx.answer(
        OutFlags { out: Some(args.out), force: args.force, shard: None }.request(Merge::new(args.shards)),
    )
}
