use std::path::PathBuf;

use serde_json::json;

use crate::context::Context;

/// Draw the page of a results folder again, or give it as Markdown for a pull request
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vaward report results
  vaward report results --markdown > comment.md")]
pub struct Args {
    /// A folder that run, compare, flight, sweep, sensitivity or ladder wrote with --out
    dir: PathBuf,

    /// Print the report as Markdown, without its pictures, and write nothing
    #[arg(long)]
    markdown: bool,
}

pub fn run(args: &Args, cx: &Context) -> miette::Result<()> {
    if args.markdown {
        let markdown = vaward_reports::markdown(&args.dir)?;
        return cx.print(&json!({ "markdown": markdown }), || markdown.clone());
    }
    let page = vaward_reports::write_report(&args.dir)?.display().to_string();
    cx.print(&json!({ "report": page }), || format!("Wrote {page}"))
}
