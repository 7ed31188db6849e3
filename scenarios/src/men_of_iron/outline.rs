//! The map and the armies in a few tables.

use vaward_engine::Side;
use vaward_engine::men_of_iron::charts::Faces;
use vaward_engine::men_of_iron::own::{Feature, OwnTerrain, OwnType};
use vaward_engine::men_of_iron::setup::First;
use vaward_engine::men_of_iron::{BattleId, Setup};

use super::Compiled;
use crate::{Document, Section};

pub(super) fn outline(document: &Document) -> Vec<Section> {
    let Ok(compiled) = super::compile(document) else { return Vec::new() };
    let setup = &compiled.setup;
    let armies = Side::BOTH.map(Some).into_iter().chain([None]).map(|side| Section {
        heading: heading(setup, side),
        columns: &["Battle", "leader", "hex", "activation", "range", "charisma", "units"],
        rows: compiled
            .battle_ids()
            .filter(|id| setup.battles[id.index()].side == side)
            .map(|id| battle(&compiled, id))
            .collect(),
    });
    let tables =
        armies.chain([own_types(&compiled), own_terrain(&compiled)]).filter(|it| !it.rows.is_empty());
    [map(document, &compiled)]
        .into_iter()
        .chain(tables)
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

fn map(document: &Document, compiled: &Compiled) -> Section {
    let (map, charts) = (&compiled.setup.map, &compiled.additions.charts);
    let (terrains, features) = (charts.terrains(), charts.hexside_features());
    let hexes = terrains.iter().map(|&(id, (like, own))| (compiled.extent(Feature::Hex(like), own), id));
    let hexsides =
        features.iter().map(|&(id, (like, own))| (compiled.extent(Feature::Hexside(like), own), id));
    let rows = [
        ("hexes", counted(hexes.chain([(map.out_of_play.len(), "out of play")]))),
        ("hexsides", counted(hexsides.chain([(map.roads.len(), "road")]))),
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

fn battle(compiled: &Compiled, id: BattleId) -> Vec<String> {
    let battle = &compiled.setup.battles[id.index()];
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
    let off_map = match battle.units.iter().filter(|unit| unit.hex.is_none()).count() {
        0 => String::new(),
        count => format!(" ({count} off the map)"),
    };
    [battle.id.clone()]
        .into_iter()
        .chain(leader.unwrap_or_default())
        .chain([compiled.strength(id).join(", ") + &off_map])
        .collect()
}

fn own_types(compiled: &Compiled) -> Section {
    fn both(faces: Faces<impl std::fmt::Display>) -> String {
        format!("{}/{}", faces.in_order, faces.disordered)
    }
    let row = |own: &OwnType| {
        vec![
            own.id.clone(),
            own.letters.clone(),
            own.like.id().to_owned(),
            both(own.values.movement),
            both(own.values.defence),
            own.values.flight_points.to_string(),
            if own.all_round { "yes" } else { "no" }.to_owned(),
        ]
    };
    Section {
        heading: "Its own unit types (in order/Disordered)".to_owned(),
        columns: &["type", "letters", "like", "movement", "defence", "Flight Points", "all round"],
        rows: compiled.additions.charts.unit_types.iter().map(row).collect(),
    }
}

fn own_terrain(compiled: &Compiled) -> Section {
    let cost = |cost: Option<u8>| cost.map_or("closed".to_owned(), |cost| cost.to_string());
    let row = |OwnTerrain { id, like, effects, .. }: &OwnTerrain| {
        let others = [
            (effects.blocks_sight, "blocks sight"),
            (effects.no_charge, "no Charge"),
            (effects.no_attack, "no attack"),
        ];
        let others: Vec<&str> = others.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        vec![
            id.clone(),
            like.id().to_owned(),
            cost(effects.foot),
            cost(effects.mounted),
            effects.shock.to_string(),
            effects.fire.to_string(),
            others.join(", "),
        ]
    };
    Section {
        heading: "Its own terrain".to_owned(),
        columns: &["terrain", "like", "foot", "mounted", "shock", "fire", "other"],
        rows: compiled.additions.charts.terrain.iter().map(row).collect(),
    }
}
