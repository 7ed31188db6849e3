//! Armies that are not their player's to command: a forced opening, Indiscipline, and the crush of a rout.

use crate::Side;
use crate::dice::Purpose;
use crate::hex::Hex;
use crate::men_of_iron::position::Mark;
use crate::men_of_iron::rules::Referee;
use crate::men_of_iron::rules::movement::Duty;
use crate::men_of_iron::{BattleId, Grant, Needs, Test, UnitId};

impl Referee<'_, '_> {
    #[inline]
    pub(in crate::men_of_iron::rules) fn duty(&mut self, side: Side, battle: BattleId) -> Duty {
        let specials = &self.scenario.specials;
        let first = self.position().tally().activations[side] == 1;
        if let Some(rule) = specials.opening.as_ref().filter(|rule| first && rule.battle == battle) {
            self.fired(rule.rules);
            if specials.opening_goal.is_some() {
                return Duty::ReachGoal;
            }
        }
        let Some(rule) = specials.indiscipline.as_ref().filter(|rule| rule.side == side) else {
            return Duty::None;
        };
        self.fired(rule.rules);
        Duty::Close
    }

    /// Whether a unit has yet to do what the activation obliges it to.
    pub(in crate::men_of_iron::rules) fn shirks(&self, id: UnitId, duty: Duty, grant: Grant) -> bool {
        let (position, unit) = (self.position(), self.position().unit(id));
        let excused =
            position.in_contact(unit) || position.rallies_at_rest(id, grant) && !position.has_acted(id);
        unit.can_act()
            && !position.is_marked(id, Mark::Dutiful)
            && (duty != Duty::Close || !excused)
            && !self.is_over()
    }

    /// Disorders the friends between a Retiring unit and its Standard, and says whether it keeps running.
    #[inline]
    pub(crate) fn is_crushed(&mut self, id: UnitId, standard: Hex) -> bool {
        let (unit, rule) = (*self.position().unit(id), self.scenario.specials.crush.as_ref());
        let Some(rule) =
            rule.filter(|rule| unit.side == Some(rule.side) && rule.kinds.covers(unit.unit_type()))
        else {
            return false;
        };
        self.fired(rule.rules);
        let mut hex = unit.hex;
        while hex.distance(standard) > 1 {
            // Its owner traces the line, so of two equally direct hexes it takes the harmless one.
            let position = &self.game.position;
            let friend =
                |hex: Hex| position.unit_at(hex).filter(|&other| position.unit(other).side == unit.side);
            let nearer =
                hex.neighbours().into_iter().filter(|next| next.distance(standard) < hex.distance(standard));
            let harm = |next: &Hex| friend(*next).is_some_and(|other| !position.unit(other).is_disordered());
            hex = self.game.dice.stream(Purpose::Lots).least(nearer, harm).unwrap_or(standard);
            if let Some(other) = friend(hex) {
                self.disorder(other);
            }
        }
        self.test(rule.side, Test::Deserts(id), Needs::AtLeast(rule.lost_on.into()), &[])
    }
}
