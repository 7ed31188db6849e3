//! The `vaward` command: arguments, progress and exit codes.

mod commands;
mod context;
mod flags;
mod format;
mod progress;
mod signals;
mod table;

use std::process::ExitCode;

use clap::Parser;

use crate::context::Context;

/// Tells a wargame designer whether a scenario is balanced, by having bots play it.
#[derive(Parser)]
#[command(name = "vaward", version, max_term_width = 110, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,

    /// Print one JSON value and nothing else
    #[arg(long, global = true, display_order = 900)]
    json: bool,

    /// Threads to play on; they never change a result [default: one for each core]
    #[arg(long, global = true, value_name = "N", display_order = 901, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

const AFTER_HELP: &str = "\
Examples:
  vaward serve my-battles
  vaward list
  vaward assess first-st-albans --out results
  vaward balance my-battle.toml --slot 2h
  vaward compare first-st-albans --variant tonman-embankment
  vaward new barnet my-barnet

Exit codes: 0 done; 1 a check failed; 2 bad input; 3 a check is undecided; 130 interrupted.";

fn main() -> ExitCode {
    let cli = Cli::parse();
    let cx = Context::new(cli.json, cli.threads.map(usize::from));
    ExitCode::from(cli.command.run(&cx).unwrap_or_else(|error| context::explain(&error)) as u8)
}
