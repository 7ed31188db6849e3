use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::json;
use vaward_workbench::Workbench;

use crate::context::{Context, Exit, Result, note};

/// Let me draw a battle, ask about it and play it in my browser
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  vaward serve my-battles\n  vaward serve --port 8000 --no-open")]
pub struct Args {
    /// The folder of your scenarios; nothing outside it is read or written
    #[arg(default_value = ".")]
    dir: PathBuf,

    /// The port to listen on, on this computer alone [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: Args, cx: &Context) -> Result<Exit> {
    let workbench = Workbench::start(&args.dir, args.port.unwrap_or(0), cx.threads)?;
    let address = workbench.address().to_owned();
    let line = if cx.json {
        json!({ "address": address }).to_string()
    } else {
        format!("The workbench is at {address}")
    };
    // Not `print`, whose JSON would take several lines.
    _ = writeln!(std::io::stdout(), "{line}");
    note("Ctrl-C stops it. Unsaved work is kept for next time.");
    if !args.no_open {
        std::thread::spawn(move || open_browser(&address));
    }
    workbench.wait();
    Ok(Exit::Done)
}

fn open_browser(address: &str) {
    let (program, first) = match std::env::consts::OS {
        "windows" => ("rundll32", Some("url.dll,FileProtocolHandler")),
        "macos" => ("open", None),
        _ => ("xdg-open", None),
    };
    let mut command = Command::new(program);
    command.args(first).arg(address).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    if !command.status().is_ok_and(|status| status.success()) {
        note("No browser could be started. Paste the address into one.");
    }
}
