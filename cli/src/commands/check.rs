use std::path::PathBuf;

use vaward_analysis::Error;
use vaward_analysis::gate::Report;
use vaward_requests::Answer;
use vaward_requests::question::Check;

use crate::context::{Context, Exit, Result};
use crate::flags::OutFlags;
use crate::format::{lines, paragraphs};
use crate::table::table;

/// Test scenarios against limits on win rate, playing time, endings, rules in play or drift
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vaward check examples/balance.toml
  vaward check balance.toml --junit balance.xml --markdown balance.md
  vaward check checks/
  vaward check balance.toml --update-baseline

A check file:
  [[check]]
  scenario = \"ford.toml\"
  side = \"red\"
  win_rate = [0.40, 0.60]

Exit codes: 0 all passed; 1 a check failed; 2 bad input; 3 none failed, but one is undecided.")]
pub struct Args {
    /// A check file, or a folder that stands for all those in it and below it
    file: PathBuf,

    /// Further files or folders
    others: Vec<PathBuf>,

    /// Write the verdicts as JUnit XML; - prints it
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// Write a Markdown summary that names what moved; - prints it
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

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    let mut question = Check::new(args.file);
    question.others = args.others;
    question.junit = args.junit;
    question.markdown = args.markdown;
    question.update_baseline = args.update_baseline;
    question.seed = args.seed;
    question.bots = args.bots;
    let prints_junit = cx.take_dash("junit", &mut question.junit)?;
    let prints_markdown = cx.take_dash("markdown", &mut question.markdown)?;
    if prints_junit && prints_markdown {
        return Err(
            Error::input("both `--junit -` and `--markdown -` would be printed", "give one a file").into()
        );
    }
    let request = OutFlags { out: args.out, force: args.force, shard: None }.request(question);
    cx.answer_as(request, |response| match &response.answer {
        Answer::Check(report) if prints_junit => {
            super::note_warnings(response);
            Ok(report.junit())
        }
        _ if prints_markdown => response.markdown(),
        _ => super::text(response),
    })
}

pub fn text(report: &Report) -> String {
    paragraphs([lines(report.complaints()), table(&Report::HEADER, report.rows()), report.caveat()])
}
