//! What an outside program is shown. Positions come from a [`View`], so they hold no secret of the enemy's.

use serde_json::{Map, Value, json};
use vaward_engine::Side;
use vaward_engine::men_of_iron::{BattleId, Scenario, Unit, View};

use super::{conditions, own};
use crate::men_of_iron::SYSTEM;
use crate::men_of_iron::board_history::status_id;
use crate::men_of_iron::names::{self, Names};

/// The version of the messages.
const FORMAT: u32 = 1;

pub(super) fn scenario(scenario: &Scenario) -> Value {
    let (setup, names) = (scenario.setup(), Names(scenario));
    let hex =
        |&hex| (names.hex(hex), json!({ "q": hex.q(), "r": hex.r(), "terrain": scenario.terrain(hex).id() }));
    let hexside = |&(a, b, feature): &(_, _, vaward_engine::men_of_iron::Hexside)| json!({ "hexes": [format!("{a}"), format!("{b}")], "feature": feature.id() });
    let leader = |id| {
        let leader = scenario.leader(id)?;
        Some(json!({
            "name": leader.name, "activation": leader.activation, "range": leader.range, "charisma": leader.charisma,
            "overall": leader.overall, "king": leader.king,
        }))
    };
    let prizes = scenario.prizes().iter().map(|prize| {
        json!({
            "name": prize.name, "side": names.side_id(prize.side), "hex": prize.hex.to_string(),
            "flight_points": prize.flight_points,
        })
    });
    let mut message = json!({
        "type": "scenario",
        "format": FORMAT,
        "system": SYSTEM.id,
        "name": setup.name,
        "sides": Side::BOTH.map(|side| names.side_id(side)),
        "rules": setup.rules,
        "hexes": scenario.hexes().iter().map(hex).collect::<Map<_, _>>(),
        "hexsides": setup.map.hexsides.iter().map(hexside).collect::<Value>(),
        "roads": setup.map.roads.iter().map(|(a, b)| json!([a.to_string(), b.to_string()])).collect::<Value>(),
        "leaders": scenario.battle_ids().map(|id| (names.battle_id(id), leader(id).into())).collect::<Map<_, _>>(),
        "prizes": prizes.collect::<Value>(),
    });
    conditions::add_to_scenario(&mut message, scenario);
    own::add_to_scenario(&mut message, scenario);
    message
}

/// Lists only the units that differ from `told`, which it brings up to date.
pub(super) fn position(view: &View, told: &mut Vec<Unit>) -> Value {
    let (scenario, names) = (view.scenario(), Names(view.scenario()));
    let side = |side: Option<Side>| side.map(|side| names.side_id(side));
    let by_side = |value: &dyn Fn(Side) -> u16| -> Map<_, _> {
        Side::BOTH.into_iter().map(|side| (names.side_id(side).to_owned(), value(side).into())).collect()
    };
    let seen =
        |unit: &Unit| (unit.hex, unit.facing, unit.kind, unit.side, unit.status, unit.limbered, unit.pavise);
    let changed = view.unit_ids().filter(|&id| told.get(id.index()).map(seen) != Some(seen(view.unit(id))));
    let units: Value = changed
        .map(|id| {
            let unit = view.unit(id);
            let mut entry = json!({
                "unit": id.0, "side": side(unit.side), "battle": names.battle_id(unit.battle), "type": unit.kind.id(),
                "hex": unit.on_map().then(|| names.hex(unit.hex)), "facing": unit.facing.oclock(),
                "status": status_id(unit.status), "limbered": unit.limbered, "pavise": unit.pavise,
            });
            own::add_to_unit(&mut entry, id, view);
            entry
        })
        .collect();
    *told = view.units().to_vec();
    let battle = |id: BattleId| {
        let battle = view.battle(id);
        let [leader, standard] = [battle.leader, battle.standard].map(|hex| hex.map(|hex| names.hex(hex)));
        (names.battle_id(id), json!({ "side": side(battle.side), "leader": leader, "standard": standard }))
    };
    let caltrop = |marker| json!({ "real": view.caltrop_is_real(marker), "hex": names.hex(marker.hex) });
    let net = |&(outer, way): &(vaward_engine::hex::Hex, _)| {
        json!([names.hex(outer), names.hex(outer.neighbour(way))])
    };
    let mut position = json!({
        "units": units,
        "battles": scenario.battle_ids().map(battle).collect::<Map<_, _>>(),
        "flight_points": by_side(&|side| view.flight_points(side)),
        "flight_levels": by_side(&|side| view.flight_level(side)),
        "clock": view.clock(),
        "timed": side(view.timed_side()),
        "fog": view.in_fog(),
        "counters": view.counters().map(names::counter).collect::<Value>(),
        "ally_counter": view.ally_counter(),
        "caltrops": view.caltrops().iter().map(caltrop).collect::<Value>(),
        "netting": view.netting().iter().map(net).collect::<Value>(),
    });
    conditions::add_to_position(&mut position, view);
    position
}
