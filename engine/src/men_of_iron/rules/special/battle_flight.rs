//! Battle Flight, Pursuit, and the confusion of a Battle that comes back in fog.

use crate::Side;
use crate::dice::Purpose;
use crate::hex::Directions;
use crate::men_of_iron::position::{Absence, Arrival, Flag};
use crate::men_of_iron::rules::Referee;
use crate::men_of_iron::{BattleId, Change, Grant, Needs, Reason, Status, Test};

impl Referee<'_, '_> {
    #[inline]
    pub(crate) fn check_battle_flight(&mut self) {
        if self.scenario.specials.battle_flight.is_none() {
            return;
        }
        for (id, setup) in self.scenario.battle_ids().zip(&self.scenario.setup().battles) {
            let battle = self.game.position.battle_mut(id);
            if !battle.flight_rolled && battle.losses >= setup.battle_flight.max(1) {
                battle.flight_rolled = true;
                self.roll_for_flight(id, &[]);
            }
        }
    }

    fn roll_for_flight(&mut self, id: BattleId, drms: &[(Reason, i8)]) {
        let battle = *self.position().battle(id);
        let (Some(rule), Some(side)) = (&self.scenario.specials.battle_flight, battle.side) else { return };
        if battle.on_map == 0 {
            return;
        }
        self.fired(rule.rules);
        let steady_to = i16::from(self.position().rating(id).unwrap_or(0)) + i16::from(rule.bonus);
        if self.test(side, Test::Flees(id), Needs::AtLeast(steady_to + 1), drms) {
            let pursuer = self.likeliest_pursuer(id, side.enemy());
            self.flee(id);
            if let Some(pursuer) = pursuer {
                self.roll_for_pursuit(side.enemy(), pursuer);
            }
        }
    }

    fn flee(&mut self, battle: BattleId) {
        for id in self.scenario.units_of(battle) {
            let unit = *self.position().unit(id);
            if unit.on_map() {
                let points = i16::from(self.scenario.charts().victory.fled) - self.take_off(id, Status::Gone);
                self.score(&unit, points, Change::Fled { from: unit.hex }, id);
            }
        }
        for id in self.scenario.units_of(battle) {
            let status = &mut self.game.position.state.units[id.index()].status;
            if matches!(status, Status::Waiting | Status::Pursuing) {
                *status = Status::Gone;
            }
        }
        let state = self.game.position.battle_mut(battle);
        (state.fled, state.waiting, state.hidden, state.pursuing) = (true, 0, 0, 0);
        self.remove_leader(battle, Absence::ForGood);
    }

    /// The Battle of `side` with most units next to the one that flees.
    fn likeliest_pursuer(&mut self, fleeing: BattleId, side: Side) -> Option<BattleId> {
        self.scenario.specials.pursuit.as_ref().filter(|rule| rule.sides[side])?;
        let position = &self.game.position;
        let in_touch = |battle: BattleId| {
            let units =
                self.scenario.units_of(battle).map(|id| position.unit(id)).filter(|unit| unit.on_map());
            let quarry = |hex| position.unit_at(hex).is_some_and(|id| position.unit(id).battle == fleeing);
            units.filter(|unit| Directions::ALL.any_of(|way| quarry(unit.hex.neighbour(way)))).count()
        };
        let rivals = position.battles_of(side).filter(|&battle| in_touch(battle) > 0);
        self.game.dice.stream(Purpose::Lots).least(rivals, |&battle| std::cmp::Reverse(in_touch(battle)))
    }

    fn roll_for_pursuit(&mut self, side: Side, battle: BattleId) {
        let Some(rule) = &self.scenario.specials.pursuit else { return };
        let steady = |referee: &Self, id| {
            let unit = referee.position().unit(id);
            unit.status == Status::InOrder && !unit.has(Flag::Emplaced)
        };
        let holds_to = i16::from(self.position().rating(battle).unwrap_or(0)) + i16::from(rule.bonus);
        if !self.scenario.units_of(battle).any(|id| steady(self, id))
            || !self.test(side, Test::Pursues(battle), Needs::AtLeast(holds_to + 1), &[])
        {
            return;
        }
        self.fired(rule.rules);
        for id in self.scenario.units_of(battle) {
            if steady(self, id) {
                self.take_off(id, Status::Pursuing);
                self.changed(id, Change::Pursued { from: self.position().unit(id).hex });
            }
        }
        if self.position().battle(battle).leader.is_some() {
            self.remove_leader(battle, Absence::Entering);
        }
    }

    pub(crate) fn recall(&mut self, side: Side, battle: BattleId) {
        self.tracks().run.last = Some(battle);
        let needs = Needs::AtMost(self.position().own_rating(battle).into());
        if !self.test(side, Test::ReturnsFromPursuit(battle), needs, &[]) {
            return;
        }
        for id in self.scenario.units_of(battle) {
            let unit = &mut self.game.position.state.units[id.index()];
            if unit.status == Status::Pursuing {
                (unit.status, unit.limbered) =
                    (Status::Waiting, unit.kind == crate::men_of_iron::Kind::Artillery);
            }
        }
        let state = self.game.position.battle_mut(battle);
        state.waiting += std::mem::take(&mut state.pursuing);
        (state.returning, state.arrival) = (true, Arrival::Free);
        self.activate_battle(side, battle, Grant::Free);
        self.cry_treason(side, battle);
    }

    fn cry_treason(&mut self, side: Side, returned: BattleId) {
        let Some(rule) = self.scenario.specials.treachery.as_ref().filter(|_| self.position().in_fog())
        else {
            return;
        };
        let position = &self.game.position;
        let hexes = |battle| {
            self.scenario
                .units_of(battle)
                .map(|id| position.unit(id))
                .filter(|it| it.on_map())
                .map(|it| it.hex)
        };
        let gap = |battle| {
            hexes(battle).flat_map(|hex| hexes(returned).map(move |other| hex.distance(other))).min()
        };
        let friends = position.battles_of(side).filter(|&battle| battle != returned && gap(battle).is_some());
        let nearest = self.game.dice.stream(Purpose::Lots).least(friends, |&battle| gap(battle));
        self.fired(rule.rules);
        for battle in [returned].into_iter().chain(nearest) {
            self.roll_for_flight(battle, &[(Reason::Treachery, rule.drm)]);
        }
    }
}
