use std::path::PathBuf;

use vaward_analysis::Error;
use vaward_reports::{Atlas, Size};

use crate::context::Context;
use crate::flags::{OutFlags, games};

/// Measure every bundled battle and option, and write them up as one site
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vaward atlas --out atlas
  vaward atlas --games 200
  vaward atlas my-battle.toml my-other-battle.toml --out my-atlas --html")]
pub struct Args {
    /// Bundled ids or scenario files [default: every bundled battle]
    #[arg(value_name = "SCENARIO")]
    scenarios: Vec<String>,

    /// Games in each battle's main run; its other studies shrink or grow in step
    #[arg(long, value_name = "N", value_parser = games, default_value_t = Size::default().games, allow_negative_numbers = true)]
    games: u64,

    /// Games between marshals in each battle; 400 give ±5 points [default: a hundredth of --games]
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

pub fn run(args: &Args, cx: &Context) -> miette::Result<()> {
    // The games take minutes, so the folder is checked first.
    if let Some(dir) = args.out.as_ref().filter(|dir| dir.exists()) {
        let mut files = dir.read_dir().map_err(|error| Error::write(dir, error))?;
        if !args.force && files.next().is_some() {
            let problem = format!("{} is not empty", dir.display());
            return Err(Error::input(problem, "name another folder, or add --force to write over it").into());
        }
    }
    let lab = cx.lab(&OutFlags::default())?;
    let begin = |battle: &str| cx.note(format!("Measuring {battle}."));
    let mut size = Size::new(args.games);
    size.skilled_games = args.marshal_games.unwrap_or(size.skilled_games);
    let atlas = Atlas::measure(&lab, &args.scenarios, args.seed, size, begin)?;
    let text = match &args.out {
        Some(dir) => {
            let front = atlas.write(dir, args.html)?;
            format!("{}\n\nOpen {}", atlas.sentence(), front.display())
        }
        None => atlas.markdown()?,
    };
    cx.print(&atlas, || text)
}
