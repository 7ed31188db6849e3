//! Conditions, zones and a start in mid-game.

use super::{Inspection, Subject};
use crate::hex::HexNumber;
use crate::men_of_iron::conditions::{MAX_ORDERS, MAX_VICTORIES, Task};
use crate::men_of_iron::scenario::standard_of;
use crate::men_of_iron::setup::{MAX_RULES, Mechanism, Zone};
use crate::men_of_iron::{BattleId, Kind};

impl Inspection<'_> {
    /// The reader has said all this already, at the line. It is checked again so that nothing can panic.
    pub(super) fn conditions(&mut self) {
        self.subject = Subject::Whole;
        let conditions = &self.additions.conditions;
        self.bounded(
            "the number of victory conditions",
            conditions.victories.len() as i64,
            0,
            MAX_VICTORIES as i64,
        );
        self.bounded("the number of rules with `when`", conditions.rules.len() as i64, 0, MAX_RULES as i64);
        let mut named: Vec<BattleId> = conditions.rules.iter().map(|rule| rule.battle).collect();
        for when in conditions.roots() {
            when.walk(&mut |part| named.extend(part.battle()));
        }
        for (battle, orders) in &conditions.orders {
            self.bounded("the number of orders", orders.len() as i64, 0, MAX_ORDERS as i64);
            named.push(*battle);
            named.extend(orders.iter().filter_map(|order| match order.task {
                Task::Attack(target) => Some(target),
                _ => None,
            }));
        }
        named.into_iter().for_each(|battle| _ = self.battle(battle));
        let last = self.setup.modifiers.len().min(u64::BITS as usize) as i64 - 1;
        for &(index, _) in &conditions.modifiers {
            self.bounded("the number of a modifier with `while`", index as i64, 0, last);
        }
    }

    pub(super) fn start(&mut self) {
        let mut earlier: Vec<(&Zone, Vec<HexNumber>)> = Vec::new();
        for zone in &self.additions.start.zones {
            self.subject = Subject::Unit(zone.battle, zone.units.start);
            let Some(battle) = self.battle(zone.battle) else { continue };
            let exist = zone.units.end <= battle.units.len();
            self.require(exist, "this zone is for units that do not exist", "remove it");
            let help = "give these units `hexes`";
            self.require(
                battle.side.is_some(),
                "a neutral Battle has no player to set it up in a zone",
                help,
            );
            let open = zone.open_hexes(self.setup, self.additions);
            // Whatever the players choose, every unit must find a hex.
            let shared = |hexes: &[HexNumber]| hexes.iter().filter(|hex| open.contains(hex)).count();
            let taken: usize =
                earlier.iter().map(|(other, hexes)| other.units.len().min(shared(hexes))).sum();
            let (room, count) = (open.len().saturating_sub(taken), zone.units.len());
            let others = if taken > 0 { ", once the zones that overlap it are filled" } else { "" };
            let message =
                format!("the count is {count}, but this zone is sure of room for only {room}{others}");
            self.require(room >= count, message, "widen the zone, or lower the count");
            earlier.push((zone, open));
        }
        for &(id, index) in &self.additions.start.retired {
            self.subject = Subject::Unit(id, index);
            self.retired(id, index);
        }
    }

    fn retired(&mut self, id: BattleId, index: usize) {
        let Some(battle) = self.battle(id) else { return };
        let Some(unit) = battle.units.get(index) else { return };
        let unit_type = self.setup.unit_type(self.additions, id, index);
        let never_rallies = self.mechanisms().any(|mechanism| {
            matches!(mechanism, Mechanism::NoRally(rule) if Some(rule.side) == battle.side && rule.kinds.covers(unit_type))
        });
        let reason = if unit.hex.is_none() || self.additions.start.zone_of(id, index).is_some() {
            "it has no `hexes`"
        } else if battle.side.is_none() {
            "it is neutral"
        } else if unit.kind == Kind::Artillery || never_rallies {
            "a unit of its type is eliminated instead"
        } else if standard_of(self.setup, id).is_none() {
            "its Battle has no Standard"
        } else {
            return;
        };
        self.report(None, format!("this unit cannot start Retired: {reason}"), "remove `retired`");
    }
}
