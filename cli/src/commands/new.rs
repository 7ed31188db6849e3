use std::path::PathBuf;

use vaward_analysis::quoted;
use vaward_requests::Request;
use vaward_requests::answer::Copied;
use vaward_requests::question::NewCopy;

use crate::context::{Context, Exit, Result};

/// Give me a copy to edit, with its map and charts
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  vaward new barnet my-barnet\n  vaward run my-barnet/barnet.toml")]
pub struct Args {
    /// A bundled id (see `vaward list`), or the path of a scenario file
    scenario: String,

    /// The folder to write the copy in
    dir: PathBuf,

    /// Replace files of the same names, losing any changes to them
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    let mut request = Request::from(NewCopy::new(&args.scenario, args.dir));
    request.force = args.force;
    cx.answer(request)
}

pub fn text(copy: &Copied) -> String {
    format!("  {}\n\nEdit them, then: vaward validate {}", copy.files.join("\n  "), quoted(&copy.scenario))
}
