//! Testing the scenario's conditions: rules first, then modifiers and orders, then victories.

use super::Referee;
use crate::Side;
use crate::men_of_iron::conditions::{BattleOrder, Effect, ScenarioEvent, Task, Tested, Troops, When};
use crate::men_of_iron::{BattleId, Ending};

impl Referee<'_, '_> {
    /// Called as each activation or Pass ends, after any Loss Check.
    #[inline]
    pub(super) fn test_conditions(&mut self) {
        if self.scenario.has_conditions {
            self.test_each_condition();
        }
    }

    #[inline(never)]
    fn test_each_condition(&mut self) {
        if self.is_over() {
            return;
        }
        self.test_rules();
        self.test_modifiers();
        self.test_orders();
        self.test_victories();
        // The last of a side's Battles may have gone over.
        self.check_survivors();
    }

    /// Called once the armies are set up.
    pub(super) fn open_conditions(&mut self) {
        if self.scenario.has_conditions {
            self.game.position.take_hexes();
            self.test_modifiers();
            self.test_orders();
        }
    }

    fn test_rules(&mut self) {
        for (index, rule) in self.scenario.conditions().rules.iter().enumerate() {
            let battle = *self.position().battle(rule.battle);
            let (roller, open) = match rule.effect {
                Effect::Enters => (battle.side.unwrap_or(Side::First), true),
                Effect::Joins(side) => (side, self.may_join(rule.battle, side)),
            };
            if !open
                || self.position().rule_has_held(index)
                || !self.roll_condition(&rule.when, Tested::Rule(index), roller)
            {
                continue;
            }
            self.tracks().rules_held |= 1 << index;
            // Something new has happened, so the armies get time to answer it.
            self.tracks().quiet = 0;
            match rule.effect {
                Effect::Enters => self.release(rule.battle),
                Effect::Joins(side) => {
                    self.fired(rule.rules);
                    self.change_sides(rule.battle, side);
                }
            }
        }
    }

    fn test_modifiers(&mut self) {
        for &(index, ref when) in &self.scenario.conditions().modifiers {
            let in_force = self.position().meets(when);
            if in_force != self.position().modifier_in_force(index) {
                self.tracks().modifiers_lapsed ^= 1 << index;
                self.tell(ScenarioEvent::Modifier { index, in_force });
            }
        }
    }

    fn test_orders(&mut self) {
        for &(battle, ref orders) in &self.scenario.conditions().orders {
            while let [order, later @ ..] = &orders[self.position().order_index(battle)..]
                && self.is_carried_out(battle, order, later.is_empty())
            {
                self.game.position.battle_mut(battle).order += 1;
                self.tracks().quiet = 0;
                self.tell(ScenarioEvent::NextOrder(battle));
            }
        }
    }

    fn is_carried_out(&self, battle: BattleId, order: &BattleOrder, last: bool) -> bool {
        let position = self.position();
        match (&order.until, &order.task) {
            (Some(until), _) => position.meets(until),
            (None, Task::Attack(target)) => position.units_left(*target) == 0,
            (None, Task::GoTo(hexes)) if !last => {
                let fit = position.units_left(battle) - position.battle(battle).retired;
                let arrived = position.count_within(hexes, Troops::Battle(battle));
                let side = position.battle(battle).side;
                let friends = side.map_or(0, |side| position.count_within(hexes, Troops::Side(side)));
                arrived > 0 && (arrived == fit.into() || friends == hexes.len())
            }
            (None, _) => false,
        }
    }

    fn test_victories(&mut self) {
        for (index, victory) in self.scenario.conditions().victories.iter().enumerate() {
            if !self.is_over() && self.roll_condition(&victory.when, Tested::Victory(index), victory.side) {
                self.tracks().victory = Some(index as u8);
                self.end(Some(victory.side), Ending::Clock);
            }
        }
    }

    /// Tests a condition part by part, so that a die is rolled only if the test gets as far as it.
    fn roll_condition(&mut self, when: &When, of: Tested, roller: Side) -> bool {
        match when {
            When::All(parts) => parts.iter().all(|part| self.roll_condition(part, of, roller)),
            When::Any(parts) => parts.iter().any(|part| self.roll_condition(part, of, roller)),
            When::Not(part) => !self.roll_condition(part, of, roller),
            &When::Die(at_most) => {
                self.tracks().tally.rolls[roller] += 1;
                let die = self.game.dice.condition_d10();
                self.tell(ScenarioEvent::Die { of, die, at_most });
                die <= at_most
            }
            _ => self.position().meets(when),
        }
    }

    pub(super) fn tell(&mut self, event: ScenarioEvent) {
        if self.watched
            && let Some(observer) = &mut self.observer
        {
            observer.scenario_event(&event, &self.game.position);
        }
    }
}
