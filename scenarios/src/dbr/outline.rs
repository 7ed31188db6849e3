//! The armies in two tables.

use indexmap::IndexMap;
use vaward_engine::Side;
use vaward_engine::dbr::CommandSetup;

use crate::{Document, Section};

pub(super) fn outline(document: &Document) -> Vec<Section> {
    let Ok(super::Battle { scenario, .. }) = super::compile(document) else { return Vec::new() };
    let army = |side: Side| {
        let name = &document.sides()[side.index()];
        Section {
            heading: format!(
                "{} ({}): breaks at {} elements",
                name.name,
                name.id,
                scenario.break_point(side)
            ),
            columns: &["command", "ally", "elements", "troops"],
            rows: scenario.setup().commands.iter().filter(|command| command.side == side).map(row).collect(),
        }
    };
    Side::BOTH.map(army).into()
}

fn row(command: &CommandSetup) -> Vec<String> {
    let mut counts: IndexMap<String, usize> = IndexMap::new();
    for element in &command.elements {
        *counts.entry(element.troops.to_string()).or_default() += 1;
    }
    let troops: Vec<String> = counts.iter().map(|(troops, count)| format!("{count} {troops}")).collect();
    let ally = command.ally.map_or("", |ally| if ally.foreign { "foreign" } else { "native" });
    vec![command.id.clone(), ally.to_owned(), command.elements.len().to_string(), troops.join(", ")]
}
