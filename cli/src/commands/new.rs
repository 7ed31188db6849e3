use std::fs;
use std::path::PathBuf;

use vaward_analysis::{Error, quoted};
use vaward_scenarios::Document;

use crate::context::Context;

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

pub fn run(args: &Args, cx: &Context) -> miette::Result<()> {
    let copy = Document::load(&args.scenario, &[], &[])?.copy()?;
    let paths: Vec<PathBuf> = copy.iter().map(|(name, _)| args.dir.join(name)).collect();
    if let Some(path) = paths.iter().find(|path| !args.force && path.symlink_metadata().is_ok()) {
        let problem = format!("{} exists already", path.display());
        return Err(Error::input(problem, "choose another folder, or add --force to replace it").into());
    }
    fs::create_dir_all(&args.dir).map_err(|error| Error::write(&args.dir, error))?;
    for (path, (_, text)) in paths.iter().zip(&copy) {
        fs::write(path, text).map_err(|error| Error::write(path, error))?;
    }
    let names: Vec<String> = paths.iter().map(|path| path.display().to_string()).collect();
    cx.print(&serde_json::json!({ "format": 1, "scenario": names[0], "files": names }), || {
        format!("Wrote\n  {}\n\nEdit them, then: vaward validate {}", names.join("\n  "), quoted(&names[0]))
    })
}
