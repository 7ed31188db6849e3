//! A scenario's conditions and orders, as an outside program is shown them. They have the file's keys, with each
//! list of hexes written out.

use serde_json::{Map, Value, json};
use vaward_engine::Side;
use vaward_engine::hex::Hex;
use vaward_engine::men_of_iron::conditions::{BattleOrder, Effect, Task, Troops, When};
use vaward_engine::men_of_iron::{Scenario, View};

use crate::men_of_iron::names::Names;

/// Adds to the `scenario` message. A scenario with no conditions gains no key.
pub(super) fn add_to_scenario(message: &mut Value, scenario: &Scenario) {
    let (conditions, names) = (scenario.conditions(), Names(scenario));
    if conditions.is_empty() {
        return;
    }
    let victories = conditions.victories.iter().map(|victory| {
        json!({ "id": victory.id, "side": names.side_id(victory.side), "when": condition(&victory.when, names) })
    });
    let rules = conditions.rules.iter().map(|rule| {
        let (mechanism, side) = match rule.effect {
            Effect::Enters => ("reinforcements", scenario.setup().battles[rule.battle.index()].side),
            Effect::Joins(side) => ("changes-sides", Some(side)),
        };
        json!({
            "id": rule.id, "mechanism": mechanism, "battle": names.battle_id(rule.battle),
            "side": side.map(|side| names.side_id(side)), "when": condition(&rule.when, names),
        })
    });
    let orders = conditions.orders.iter().map(|(battle, orders)| {
        (names.battle_id(*battle), orders.iter().map(|it| order(it, names)).collect::<Value>())
    });
    message["victory"] = victories.collect();
    message["conditional_rules"] = rules.collect();
    message["orders"] = orders.collect::<Map<_, _>>().into();
}

/// Adds to a question's `position`.
pub(super) fn add_to_position(position: &mut Value, view: &View) {
    let scenario = view.scenario();
    let (conditions, names) = (scenario.conditions(), Names(scenario));
    if conditions.is_empty() {
        return;
    }
    let mut holders = Map::new();
    for when in conditions.roots() {
        when.walk(&mut |part| {
            if let When::Holds { hexes, .. } = part {
                let holder = |hex| view.holder(hex).map(|side| names.side_id(side)).into();
                holders.extend(hexes.iter().map(|&hex| (names.hex(hex), holder(hex))));
            }
        });
    }
    let held = conditions.rules.iter().enumerate().filter(|&(index, _)| view.rule_has_held(index));
    position["holders"] = holders.into();
    position["rules_held"] = held.map(|(_, rule)| rule.id.as_str()).collect();
    for side in Side::BOTH {
        position["activations"][names.side_id(side)] = view.activations(Some(side)).into();
    }
    for id in scenario.battle_ids() {
        let battle = &mut position["battles"][names.battle_id(id)];
        battle["order"] = view.current_order(id).map(|_| view.order_index(id)).into();
        battle["engaged"] = view.meets(&When::Engaged(id)).into();
        battle["leader_lost"] = view.meets(&When::LeaderLost(id)).into();
    }
}

fn listed(hexes: &[Hex], names: Names) -> Value {
    hexes.iter().map(|&hex| names.hex(hex)).collect()
}

fn order(order: &BattleOrder, names: Names) -> Value {
    let mut value = match &order.task {
        Task::Hold(hexes) => json!({ "hold": listed(hexes, names) }),
        Task::GoTo(hexes) => json!({ "go_to": listed(hexes, names) }),
        Task::Attack(battle) => json!({ "attack": names.battle_id(*battle) }),
        Task::Wait => json!({ "wait": true }),
    };
    if let Some(until) = &order.until {
        value["until"] = condition(until, names);
    }
    value
}

fn condition(when: &When, names: Names) -> Value {
    let hexes = listed(when.hexes(), names);
    let parts: Value = when.parts().iter().map(|part| condition(part, names)).collect();
    match *when {
        When::Activations { count, side: None } => json!({ "activations": count }),
        When::Activations { count, side: Some(side) } => {
            json!({ "activations": count, "side": names.side_id(side) })
        }
        When::Holds { side, count, .. } => {
            json!({ "holds": hexes, "side": names.side_id(side), "count": count })
        }
        When::Reaches { troops: Troops::Battle(battle), count, .. } => {
            json!({ "reaches": hexes, "battle": names.battle_id(battle), "count": count })
        }
        When::Reaches { troops: Troops::Side(side), count, .. } => {
            json!({ "reaches": hexes, "side": names.side_id(side), "count": count })
        }
        When::LeaderReaches { battle, .. } => json!({ "reaches": hexes, "leader": names.battle_id(battle) }),
        When::LeaderLost(battle) => json!({ "leader_lost": names.battle_id(battle) }),
        When::Engaged(battle) => json!({ "engaged": names.battle_id(battle) }),
        When::FlightPoints { side, points } => {
            json!({ "flight_points": points, "side": names.side_id(side) })
        }
        When::Die(at_most) => json!({ "die": at_most }),
        When::All(_) => json!({ "all": parts }),
        When::Any(_) => json!({ "any": parts }),
        When::Not(_) => json!({ "not": parts[0] }),
    }
}
