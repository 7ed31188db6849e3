//! A scenario's own unit types and terrain, as an outside program is shown them. The released keys keep naming the
//! built-in ones, so a program that knows only those plays on.

use serde_json::{Map, Value, json};
use vaward_engine::men_of_iron::own::{OwnId, OwnTerrain, OwnType, UnitType};
use vaward_engine::men_of_iron::{Scenario, UnitId, View};

use crate::men_of_iron::names::Names;

/// Adds to the `scenario` message. A scenario with nothing of its own gains no key.
pub(super) fn add_to_scenario(message: &mut Value, scenario: &Scenario) {
    let (added, names) = (scenario.additions(), Names(scenario));
    let charts = &added.charts;
    if !charts.unit_types.is_empty() {
        let entry = |(index, own): (usize, &OwnType)| {
            let unit_type = UnitType { kind: own.like, own: Some(OwnId::new(index)) };
            let described = json!({
                "like": own.like.id(), "name": own.name, "letters": own.letters,
                "movement": own.values.movement.in_order, "disordered_movement": own.values.movement.disordered,
                "defence": own.values.defence.in_order, "disordered_defence": own.values.defence.disordered,
                "flight_points": own.values.flight_points, "all_round": own.all_round,
                "ranges": charts.ranges(scenario.charts(), unit_type),
            });
            (own.id.clone(), described)
        };
        message["own_types"] = charts.unit_types.iter().enumerate().map(entry).collect::<Map<_, _>>().into();
    }
    if charts.terrain.is_empty() {
        return;
    }
    message["own_terrain"] = charts.terrain.iter().map(terrain).collect::<Map<_, _>>().into();
    for &hex in scenario.hexes() {
        if let Some(own) = scenario.own_terrain(hex) {
            message["hexes"][names.hex(hex)]["own_terrain"] = own.id.as_str().into();
        }
    }
    for (entry, own) in added.ground.hexsides.iter().enumerate() {
        if let Some(own) = own {
            message["hexsides"][entry]["own_terrain"] = charts.terrain[own.index()].id.as_str().into();
        }
    }
}

fn terrain(OwnTerrain { id, name, like, effects }: &OwnTerrain) -> (String, Value) {
    let described = json!({
        "like": like.id(), "name": name, "foot": effects.foot, "mounted": effects.mounted, "shock": effects.shock,
        "fire": effects.fire, "blocks_sight": effects.blocks_sight, "no_charge": effects.no_charge,
        "no_attack": effects.no_attack,
    });
    (id.clone(), described)
}

/// Adds to one of a position's `units`.
pub(super) fn add_to_unit(entry: &mut Value, id: UnitId, view: &View) {
    let (unit, scenario) = (view.unit(id), view.scenario());
    if let Some(own) = scenario.additions().charts.own_type(unit.unit_type()) {
        entry["own_type"] = own.id.as_str().into();
    }
    if let Some(name) = Names(scenario).given_name(id) {
        entry["name"] = name.into();
    }
    if unit.is_all_round() {
        entry["all_round"] = true.into();
    }
}
