use serde::Serialize;
use vaward_runner::System;
use vaward_scenarios::{Document, bundled_ids};

use crate::context::Context;
use crate::table::table;

/// What battles, options and bots are there?
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  vaward list\n  vaward list --json")]
pub struct Args {}

#[derive(Serialize)]
struct Listing {
    scenarios: Vec<Entry>,
    /// Files for `vaward campaign`, which have no battle to play.
    campaigns: Vec<Entry>,
    bots: Vec<&'static str>,
}

#[derive(Serialize)]
struct Entry {
    id: &'static str,
    system: &'static str,
    name: String,
    options: Vec<String>,
}

pub fn run(_: &Args, cx: &Context) -> miette::Result<()> {
    let mut listing = Listing { scenarios: Vec::new(), campaigns: Vec::new(), bots: Vec::new() };
    for id in bundled_ids() {
        let document = Document::load(id, &[], &[])?;
        let options = document.options().iter().map(|option| option.id.clone()).collect();
        let entries =
            if document.sides().is_empty() { &mut listing.campaigns } else { &mut listing.scenarios };
        entries.push(Entry { id, system: document.system(), name: document.name().to_owned(), options });
    }
    listing.scenarios.sort_by_key(|entry| System::ALL.iter().position(|system| system.id == entry.system));
    for bot in System::ALL.iter().flat_map(|system| system.bots) {
        if !listing.bots.contains(bot) {
            listing.bots.push(bot);
        }
    }
    cx.print(&listing, || text(&listing))
}

fn text(listing: &Listing) -> String {
    let rows = |entries: &[&Entry]| {
        let row = |entry: &&Entry| {
            let options = entry.options.chunks(4).map(|line| line.join(", ")).collect::<Vec<_>>();
            [entry.id.to_owned(), entry.name.clone(), options.join(",\n")]
        };
        table(&["id", "name", "options"], entries.iter().map(row))
    };
    let mut parts = Vec::new();
    for system in System::ALL {
        let entries: Vec<&Entry> =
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
