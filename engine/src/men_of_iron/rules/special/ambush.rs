//! 16.1.

use crate::Side;
use crate::men_of_iron::position::Mark;
use crate::men_of_iron::rules::movement::Duty;
use crate::men_of_iron::rules::results::Cause;
use crate::men_of_iron::rules::{Referee, ask};
use crate::men_of_iron::{BattleId, Needs, Status, Test, UnitId};

impl Referee<'_, '_> {
    /// Says whether the ambush was sprung.
    #[inline]
    pub(crate) fn offer_ambush(&mut self, side: Side, battle: BattleId) -> bool {
        let Some(rule) = &self.scenario.rules_of(battle).ambush else { return false };
        let sprung = self.position().has_ambush(battle)
            && ask!(self, side, spring_ambush(battle))
            && self.test(side, Test::Ambush(battle), Needs::AtMost(rule.enters_on.into()), &[]);
        if sprung {
            for id in self.scenario.units_of(battle) {
                if self.position().unit(id).hidden && self.burst_out(side, id) {
                    self.fired(rule.rules);
                }
            }
        }
        sprung
    }

    /// Ambushers have had their move, and join the rest of their Battle for its Shock phase.
    pub(crate) fn enlist_ambushers(&mut self, battle: BattleId) {
        let (position, active) = (&self.game.position, &mut self.game.scratch.active);
        for id in self.scenario.units_of(battle) {
            if position.may_attack(id) && !active.contains(&id) {
                active.push(id);
            }
        }
    }

    /// Two moves, and then the surprise. Says whether the unit came on.
    fn burst_out(&mut self, side: Side, id: UnitId) -> bool {
        self.game.position.mark(id, Mark::Active);
        self.game.position.mark(id, Mark::InCommand);
        self.give_order(side, id, Duty::None, false);
        let unit = *self.position().unit(id);
        if unit.can_act() && !self.position().controllers(unit.hex, side.enemy()).any() {
            self.give_order(side, id, Duty::None, false);
        }
        let unit = *self.position().unit(id);
        if unit.can_act() {
            for way in self.position().neighbours(unit.hex, side.enemy()) {
                if let Some(enemy) = self.position().unit_at(unit.hex.neighbour(way)) {
                    self.surprise(enemy);
                }
            }
        }
        !unit.hidden
    }

    fn surprise(&mut self, id: UnitId) {
        match self.position().unit(id).status {
            Status::InOrder => self.disorder(id),
            Status::Disordered if self.scenario.additions().charts.ambush_retires => {
                self.retire(id, Cause::Other)
            }
            _ => self.eliminate(id, Cause::Other),
        }
    }
}
