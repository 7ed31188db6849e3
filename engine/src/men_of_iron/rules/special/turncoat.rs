//! A unit that has sold itself to the enemy.

use crate::men_of_iron::Change;
use crate::men_of_iron::rules::results::Cause;
use crate::men_of_iron::rules::{Referee, ask};

impl Referee<'_, '_> {
    #[inline]
    pub(crate) fn offer_turncoat(&mut self) {
        let Some(rule) = &self.scenario.specials.turncoat else { return };
        let betrayed = self.position().battle(rule.battle).side;
        let Some(side) = betrayed.filter(|_| !self.tracks().turncoat_used).map(|side| side.enemy()) else {
            return;
        };
        let Some(id) = ask!(self, side, turncoat(rule.battle)) else { return };
        if !self.exists(id) || !self.position().may_turn_coat(side, id) {
            return self.foul(side, format_args!("may not make {id:?} defect"));
        }
        self.decided(side);
        self.tracks().turncoat_used = true;
        self.fired(rule.rules);
        self.changed(id, Change::Defected);
        self.eliminate(id, Cause::Other);
    }
}
