use std::path::PathBuf;

use vaward_requests::question::Resume;

use crate::context::{Context, Exit, Result};

/// Finish a command that was stopped, keeping the games that it saved
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vaward run barnet --games 1000000 --out results    # stopped by Ctrl-C, a kill or a full disk
  vaward resume results")]
pub struct Args {
    /// The folder that the command was given as --out
    dir: PathBuf,
}

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    cx.answer(Resume::new(args.dir))
}
