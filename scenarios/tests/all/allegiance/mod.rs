//! The club campaign, on the club's bundled rules.

mod enumeration;
mod limits;
mod season;
mod side_draw;

use vaward_engine::allegiance::Campaign;
use vaward_scenarios::{Document, Faults, allegiance};

/// Players `P0`, `P1` and so on, each given by his other keys.
fn load(players: &[impl AsRef<str>], club: &str) -> Result<Campaign, Faults> {
    let entry = |(place, keys): (usize, &str)| format!("{{ name = 'P{place}', {keys} }},\n");
    let players: String = players.iter().map(AsRef::as_ref).enumerate().map(entry).collect();
    let text = format!("format = 1\nsystem = 'allegiance'\nplayers = [\n{players}]\n{club}");
    Ok(allegiance::compile(&Document::from_text("night", &text)?)?.campaign)
}

fn campaign(players: &[impl AsRef<str>]) -> Campaign {
    load(players, "").unwrap_or_else(|faults| panic!("{faults}"))
}

/// Mercenaries whose modifiers now stand at these.
fn with_modifiers(modifiers: &[i32]) -> Vec<String> {
    modifiers.iter().map(|modifier| format!("allegiance = 'mercenary', modifier = {modifier}")).collect()
}
