//! The map and the armies in a few tables.

use vaward_engine::Side;
use vaward_engine::men_of_iron::setup::{BattleSetup, First};
use vaward_engine::men_of_iron::{Hexside, Kind, Setup, Terrain};

use crate::{Document, Section};

pub(super) fn outline(document: &Document) -> Vec<Section> {
    let Ok(compiled) = super::compile(document) else { return Vec::new() };
    let setup = &compiled.setup;
    let armies = Side::BOTH.map(Some).into_iter().chain([None]).map(|side| Section {
        heading: heading(setup, side),
        columns: &["Battle", "leader", "hex", "activation", "range", "charisma", "units"],
        rows: setup.battles.iter().filter(|battle| battle.side == side).map(battle).collect(),
    });
    let armies = armies.filter(|army| !army.rows.is_empty());
    [map(document, setup)]
        .into_iter()
        .chain(armies)
        .chain(super::conditions::outline::sections(&compiled))
        .collect()
}

fn heading(setup: &Setup, side: Option<Side>) -> String {
    let Some(side) = side else { return "Neutral".to_owned() };
    let army = &setup.sides[side];
    let first = if setup.first == First::Side(side) { ", first to act" } else { "" };
    format!(
        "{} ({}): Flight Level {}, Seizure counters {}{first}",
        army.name, army.id, army.flight_level, army.seizure_counters
    )
}

/// `3 woods, 1 bog`, leaving out what there is none of.
fn counted<'a>(counts: impl IntoIterator<Item = (usize, &'a str)>) -> String {
    let some = counts.into_iter().filter(|entry| entry.0 > 0).map(|(count, name)| format!("{count} {name}"));
    some.collect::<Vec<_>>().join(", ")
}

fn map(document: &Document, setup: &Setup) -> Section {
    let map = &setup.map;
    let hexes =
        Terrain::ALL.map(|terrain| (map.hexes.iter().filter(|hex| hex.1 == terrain).count(), terrain.id()));
    let hexsides =
        Hexside::ALL.map(|kind| (map.hexsides.iter().filter(|side| side.2 == kind).count(), kind.id()));
    let rows = [
        ("hexes", counted(hexes.into_iter().chain([(map.out_of_play.len(), "out of play")]))),
        ("hexsides", counted(hexsides.into_iter().chain([(map.roads.len(), "road")]))),
    ];
    Section {
        heading: format!("Map {} to {} ({})", map.grid.from(), map.grid.to(), document.standing("map")),
        columns: &[],
        rows: rows
            .into_iter()
            .filter(|row| !row.1.is_empty())
            .map(|(what, counts)| vec![what.to_owned(), counts])
            .collect(),
    }
}

fn battle(battle: &BattleSetup) -> Vec<String> {
    let leader = battle.leader.as_ref().map(|leader| {
        let rank = if leader.king {
            " (King)"
        } else if leader.overall {
            " (overall)"
        } else {
            ""
        };
        [
            format!("{}{rank}", leader.name),
            leader.hex.map_or("-".to_owned(), |hex| hex.to_string()),
            leader.activation.to_string(),
            leader.range.to_string(),
            leader.charisma.to_string(),
        ]
    });
    let units = Kind::ALL
        .map(|kind| (battle.units.iter().filter(|unit| unit.kind == kind).count(), kind.abbreviation()));
    let off_map = match battle.units.iter().filter(|unit| unit.hex.is_none()).count() {
        0 => String::new(),
        count => format!(" ({count} off the map)"),
    };
    [battle.id.clone()]
        .into_iter()
        .chain(leader.unwrap_or_default())
        .chain([counted(units) + &off_map])
        .collect()
}
