use vaward_requests::answer::{Listed, Listing};
use vaward_requests::question::List;
use vaward_runner::System;

use crate::context::{Context, Exit, Result};
use crate::table::table;

/// What battles, options and bots are there?
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  vaward list\n  vaward list --json")]
pub struct Args {}

pub fn run(_: Args, cx: &Context) -> Result<Exit> {
    cx.answer(List::default())
}

pub fn text(listing: &Listing) -> String {
    let rows = |entries: &[&Listed]| {
        let row = |entry: &&Listed| {
            let options = entry.options.chunks(4).map(|line| line.join(", ")).collect::<Vec<_>>();
            [entry.id.to_owned(), entry.name.clone(), options.join(",\n")]
        };
        table(&["id", "name", "options"], entries.iter().map(row))
    };
    let mut parts = Vec::new();
    for system in System::ALL {
        let entries: Vec<&Listed> =
            listing.scenarios.iter().filter(|entry| entry.system == system.id).collect();
        parts.push(format!(
            "Battles of {} (bots: {})\n{}",
            system.id,
            system.bots.join(", "),
            rows(&entries)
        ));
    }
    parts.push(format!("Campaigns\n{}", rows(&listing.campaigns.iter().collect::<Vec<_>>())));
    parts.push("`vaward show ID` describes one, and `vaward run ID --option OPTION` plays it.".to_owned());
    parts.join("\n\n")
}
