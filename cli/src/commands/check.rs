use std::path::{Path, PathBuf};

use vaward_analysis::Error;
use vaward_analysis::gate::{Gate, Outcome, Report};

use crate::context::{Context, Exit};
use crate::flags::OutFlags;
use crate::table::table;

/// Test scenarios against limits on win rate, playing time, unfinished games or drift
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vaward check examples/balance.toml
  vaward check balance.toml --junit balance.xml --markdown balance.md
  vaward check balance.toml --update-baseline

A check file:
  [[check]]
  scenario = \"ford.toml\"
  side = \"red\"
  win_rate = [0.40, 0.60]

Exit codes: 0 all passed; 1 a check failed; 2 bad input; 3 none failed, but one is undecided.")]
pub struct Args {
    /// The check file
    file: PathBuf,

    /// Write the verdicts as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// Write a Markdown summary that names what moved
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,

    /// First store today's figures as the baseline that drift is measured from
    #[arg(long)]
    update_baseline: bool,

    /// Play every check with this seed, in place of the file's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Play every check with this bot, in place of the file's
    #[arg(long = "bot", value_name = "[SIDE=]SPEC")]
    bots: Vec<String>,

    /// Save the verdicts, with junit.xml and summary.md, in this folder; a stopped check can then be resumed
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Replace any results that the folder holds
    #[arg(long, requires = "out")]
    force: bool,
}

pub fn run(args: &Args, cx: &Context) -> miette::Result<()> {
    let mut gate = Gate::read(&args.file)?;
    gate.override_with(args.seed, &args.bots);
    let lab = cx.lab(&OutFlags { out: args.out.clone(), force: args.force, shard: None })?;
    lab.depend_on(&args.file)?;
    let stored = args.update_baseline.then(|| gate.update_baseline(&lab)).transpose()?;
    let report = gate.run(&lab)?;
    stored.inspect(|stored| cx.note(stored));
    cx.print(&report, || text(&report))?;

    let saved = lab.save(&report, &report.table())?;
    let written =
        [(&args.junit, "junit.xml", report.junit()), (&args.markdown, "summary.md", report.markdown())];
    for (asked, name, text) in written {
        asked
            .iter()
            .cloned()
            .chain(saved.iter().map(|dir| dir.join(name)))
            .try_for_each(|path| write(&path, &text))?;
    }
    cx.exit_with(exit(report.outcome));
    Ok(())
}

pub fn exit(outcome: Outcome) -> Exit {
    match outcome {
        Outcome::Pass => Exit::Done,
        Outcome::Fail => Exit::CheckFailed,
        Outcome::Undecided => Exit::Undecided,
    }
}

pub(super) fn write(path: &Path, text: &str) -> Result<(), Error> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder.and_then(|()| std::fs::write(path, text)).map_err(|error| Error::write(path, error))
}

fn text(report: &Report) -> String {
    let opening = [vec![report.sentence()], report.complaints(), report.notes()].concat().join("\n");
    format!("{opening}\n\n{}\n\n{}", table(&Report::HEADER, report.rows()), report.caveat())
}
