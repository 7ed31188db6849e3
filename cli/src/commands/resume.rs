use std::path::PathBuf;

use miette::IntoDiagnostic;
use vaward_analysis::gate::Report;
use vaward_analysis::{Folder, Store};

use crate::context::Context;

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

pub fn run(args: &Args, cx: &Context) -> miette::Result<()> {
    let folder = Folder::open(&args.dir)?;
    if !folder.inputs().finished {
        let store = Store::resume(&std::path::absolute(&args.dir).into_diagnostic()?)?;
        return cx.take_up(store, &args.dir);
    }
    let finished =
        format!("{} is finished already: {}", args.dir.display(), folder.inputs().job.command_line());
    cx.print(&folder.summary::<serde_json::Value>()?, || finished)?;
    if folder.inputs().job.command == "check" {
        cx.exit_with(super::check::exit(folder.summary::<Report>()?.outcome));
    } else if !folder.has_report() {
        cx.report(Some(args.dir.clone()));
    }
    Ok(())
}
