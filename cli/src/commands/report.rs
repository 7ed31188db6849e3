use std::path::PathBuf;

use vaward_requests::question::Report;

use crate::context::{Context, Exit, Result};

/// Draw the page of a results folder again, or give it as Markdown for a pull request
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vaward report results
  vaward report results --markdown > comment.md")]
pub struct Args {
    /// A folder that assess, balance, run, compare, flight, sweep, sensitivity or ladder wrote with --out
    dir: PathBuf,

    /// Print the report as Markdown, without its pictures, and write nothing
    #[arg(long)]
    markdown: bool,
}

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    let mut question = Report::new(args.dir);
    question.markdown = args.markdown;
    cx.answer(question)
}
