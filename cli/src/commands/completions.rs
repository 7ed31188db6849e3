use clap::CommandFactory;

use crate::Cli;
use crate::context::{Context, Exit, Result};

/// Print a script that makes a shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  vaward completions bash > ~/.local/share/bash-completion/completions/vaward
  vaward completions zsh > ~/.zfunc/_vaward
  vaward completions fish > ~/.config/fish/completions/vaward.fish")]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "vaward", &mut script);
    let script = String::from_utf8_lossy(&script);
    cx.print(&script, || Ok(script.to_string()))?;
    Ok(Exit::Done)
}
