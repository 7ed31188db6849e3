//! What a scenario's zones and conditions bring about.

use vaward_engine::men_of_iron::Position;
use vaward_engine::men_of_iron::conditions::{ScenarioEvent, Tested};

use super::Log;
use crate::Entry;

impl Log<'_> {
    pub(super) fn scenario_entry(&self, event: &ScenarioEvent, position: &Position) -> Entry {
        let (names, conditions) = (self.names, &self.names.0.additions().conditions);
        match *event {
            ScenarioEvent::Placed(unit) => {
                let hex = names.hex(position.unit(unit).hex);
                Entry::new("placed", 1, format!("{} is set up in {hex}.", names.unit(unit, position)))
                    .with("unit", unit.0)
                    .with("hex", hex)
            }
            ScenarioEvent::Die { of, die, at_most } => {
                let (key, id) = match of {
                    Tested::Rule(index) => ("rule", conditions.rules[index].id.as_str()),
                    Tested::Victory(index) => ("victory", conditions.victories[index].id.as_str()),
                };
                let verdict = if die <= at_most { "yes" } else { "no" };
                Entry::new(
                    "condition-die",
                    1,
                    format!("Roll for {id}: die {die}, against {at_most} or less: {verdict}."),
                )
                .with(key, id)
                .with("die", die)
                .with("at_most", at_most)
                .with("met", die <= at_most)
            }
            ScenarioEvent::ChangedSides { battle, side } => Entry::new(
                "changed-sides",
                1,
                format!("{} goes over to {}.", names.battle(battle), names.side(side)),
            )
            .with("battle", names.battle_id(battle))
            .with("side", names.side_id(side)),
            ScenarioEvent::NextOrder(battle) => {
                let index = position.order_index(battle);
                let order = conditions.orders_of(battle).get(index);
                let text = match order {
                    Some(order) => format!(
                        "{} is now ordered to {}.",
                        names.battle(battle),
                        names.wording().order(order)
                    ),
                    None => format!("{} has no more orders.", names.battle(battle)),
                };
                Entry::new("orders", 1, text)
                    .with("battle", names.battle_id(battle))
                    .with("order", order.map(|_| index))
            }
            ScenarioEvent::Modifier { index, in_force } => {
                let name = names.0.setup().modifiers[index].name.as_str();
                let state = if in_force { "now applies" } else { "does not now apply" };
                Entry::new("modifier", 1, format!("The modifier {name} {state}."))
                    .with("modifier", name)
                    .with("in_force", in_force)
            }
        }
    }
}
