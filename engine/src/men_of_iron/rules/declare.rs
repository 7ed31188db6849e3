//! 12 and 13, steps one and two: declaring attacks, moving chargers up, and counter-charges.

use std::mem::take;

use super::shock::Round;
use super::{Referee, ask};
use crate::Side;
use crate::hex::{Aspect, Direction, Directions, Facing};
use crate::men_of_iron::position::Mark;
use crate::men_of_iron::{Attack, Change, Event, Kind, Needs, Reason, Status, Test, UnitId};

impl Referee<'_, '_> {
    pub(super) fn shock_phase(&mut self, side: Side) {
        if self.is_over() {
            return;
        }
        let attacks = &mut self.game.scratch.round.attacks;
        attacks.clear();
        ask!(self, side, declare(&self.game.scratch.active, attacks));
        if attacks.is_empty() {
            return;
        }
        let mut round = take(&mut self.game.scratch.round);
        match (0..round.attacks.len()).find(|&n| !self.is_legal(&round.attacks[n], &round.attacks[..n])) {
            Some(n) => self.foul(side, format_args!("may not declare {:?}", round.attacks[n])),
            None => {
                self.drop_unsupported_levy(&mut round.attacks);
                self.add_obliged_attacks(&mut round.attacks);
                self.fight(side, &mut round);
            }
        }
        self.game.scratch.round = round;
    }

    fn is_legal(&self, attack: &Attack, earlier: &[Attack]) -> bool {
        let position = self.position();
        if !self.exists(attack.attacker)
            || !self.exists(attack.defender)
            || !position.may_attack(attack.attacker)
        {
            return false;
        }
        let (unit, target) = (position.unit(attack.attacker), position.unit(attack.defender));
        let repeats =
            |other: &Attack| other.defender == attack.defender || other.charge.or(attack.charge).is_some();
        target.on_map()
            && target.side == Some(unit.owner().enemy())
            && !earlier.iter().any(|other| other.attacker == attack.attacker && repeats(other))
            && match attack.charge {
                None => position.shock_targets(unit).any_of(|way| unit.hex.neighbour(way) == target.hex),
                Some(lane) => {
                    position.may_charge(attack.attacker)
                        && unit.hex.in_wedge(unit.facing, target.hex)
                        && position.charge_lanes(unit.hex, unit.hex, target).contains(lane)
                }
            }
    }

    /// Levy shock only together with a unit that is not levy.
    fn drop_unsupported_levy(&self, attacks: &mut Vec<Attack>) {
        let levy = |attack: &Attack| self.position().unit(attack.attacker).kind == Kind::Levy;
        let mut n = 0;
        while let Some(attack) = attacks.get(n).copied() {
            if levy(&attack) && !attacks.iter().any(|other| other.defender == attack.defender && !levy(other))
            {
                attacks.remove(n);
            } else {
                n += 1;
            }
        }
    }

    /// A unit that shocks must attack every enemy in its front hexes that no other unit attacks.
    fn add_obliged_attacks(&self, attacks: &mut Vec<Attack>) {
        for n in 0..attacks.len() {
            let Attack { attacker, charge: None, .. } = attacks[n] else { continue };
            for defender in self.enemies_in_front(attacker) {
                if !attacks.iter().any(|attack| attack.defender == defender) {
                    attacks.push(Attack { attacker, defender, charge: None });
                }
            }
        }
    }

    #[inline]
    pub(super) fn enemies_in_front(&self, id: UnitId) -> impl Iterator<Item = UnitId> {
        let (position, unit) = (self.position(), self.position().unit(id));
        position.shock_targets(unit).filter_map(|way| position.unit_at(unit.hex.neighbour(way)))
    }

    /// Step two. Attacks that can no longer be made are dropped, and spoilt Charges become Shocks.
    pub(super) fn close_in(&mut self, round: &mut Round) {
        round.counter_chargers.clear();
        for &Attack { attacker, defender, charge } in &round.attacks {
            self.emit(Event::Declared { attacker, defender, charge: charge.is_some() });
            self.acted(attacker);
            if self.may_counter_charge(defender, &round.attacks)
                && !round.counter_chargers.contains(&defender)
            {
                round.counter_chargers.push(defender);
            }
        }
        if round.attacks.iter().any(|attack| attack.charge.is_some()) {
            round.attacks.retain_mut(|attack| attack.charge.is_none_or(|lane| self.charge(attack, lane)));
        }
        round.counter_chargers.retain(|&defender| self.counter_charge(defender, &mut round.attacks));
    }

    #[inline]
    fn may_counter_charge(&self, id: UnitId, attacks: &[Attack]) -> bool {
        let (position, unit) = (self.position(), self.position().unit(id));
        let attacks_it = |way: Direction| {
            let enemy = position.unit_at(unit.hex.neighbour(way));
            attacks.iter().any(|attack| attack.defender == id && Some(attack.attacker) == enemy)
        };
        position.is_fit_to_charge(unit)
            && position.bears_charge(unit.hex)
            && position.neighbours(unit.hex, unit.owner().enemy()).all(attacks_it)
    }

    /// Moves a charger up, and says whether it is still there to attack.
    fn charge(&mut self, attack: &mut Attack, lane: Direction) -> bool {
        let (id, position) = (attack.attacker, self.position());
        let (unit, target) = (*position.unit(id), *position.unit(attack.defender));
        let (from, to) = (unit.hex, target.hex.neighbour(lane));
        if from != to {
            // An earlier charger may have taken the lane.
            if !target.on_map() || !position.charge_lanes(from, from, &target).contains(lane) {
                return false;
            }
            let turn =
                |facing: &Facing| (*facing != unit.facing, !unit.facing.within_one_corner().contains(facing));
            let facing = self.rng().least(Facing::toward(lane.opposite()), turn).unwrap_or(unit.facing);
            self.game.position.alter(id, |unit| (unit.hex, unit.facing) = (to, facing));
            self.changed(id, Change::Charged { from, to });
            self.carry_leaders(unit.owner(), from, to);
            self.overrun(id, to);
            self.seize_baggage(id);
            self.reaction_fire(id);
        }
        let (unit, target) = (*self.position().unit(id), *self.position().unit(attack.defender));
        if !unit.can_act() || unit.hex != to {
            return false;
        }
        let wall = target.kind == Kind::DismountedMenAtArms
            && target.status == Status::InOrder
            && target.aspect(lane) == Aspect::Front;
        let charisma = self.position().charisma_at(to, unit.owner()).unwrap_or(0);
        let (nerve, balk_on) = ([(Reason::Charisma, -charisma)], self.scenario.charts().shock.balk_on.into());
        if !self.position().is_fit_to_charge(&unit)
            || wall
                && self.test(
                    unit.owner(),
                    Test::Balks(id),
                    Needs::AtLeast(balk_on),
                    &nerve[..usize::from(charisma != 0)],
                )
        {
            attack.charge = None;
        }
        true
    }

    /// Rolls a defender's counter-charge, and says whether it succeeded against a Shock.
    fn counter_charge(&mut self, id: UnitId, attacks: &mut [Attack]) -> bool {
        let position = self.position();
        let unit = *position.unit(id);
        let frontal = |attack: &&Attack| {
            let way = unit.hex.direction_to(position.unit(attack.attacker).hex);
            attack.defender == id
                && way.is_some_and(|way| {
                    unit.aspect(way) == Aspect::Front
                        && position.may_charge_across(unit.hex, way)
                        && position.bears_charge(unit.hex.neighbour(way))
                })
        };
        let mut choices = attacks.iter().filter(frontal).copied();
        let Some(first) = choices.next() else { return false };
        let second = choices.next();
        let choices = &[first, second.unwrap_or(first)][..1 + usize::from(second.is_some())];
        let Some(against) = ask!(self, unit.owner(), counter_charge(id, choices)) else { return false };
        self.decided(unit.owner());
        let chosen = choices.iter().find(|attack| attack.attacker == against);
        let Some(attack) = attacks.iter_mut().find(|attack| Some(&**attack) == chosen) else {
            self.foul(unit.owner(), format_args!("may not counter-charge {against:?} with {id:?}"));
            return false;
        };
        let chart = &self.scenario.charts().shock;
        let most = if attack.charge.is_some() { chart.counter_charge_on } else { chart.counter_shock_on };
        self.test(unit.owner(), Test::CounterCharge { unit: id, against }, Needs::AtMost(most.into()), &[])
            && attack.charge.take().is_none()
    }

    /// Men-at-arms who have been shot at through their front may try to Charge the firer at once.
    pub(super) fn charge_firer(&mut self, id: UnitId, firer: UnitId) {
        let position = self.position();
        let (unit, target) = (*position.unit(id), *position.unit(firer));
        if !position.is_fit_to_charge(&unit)
            || !target.on_map()
            || position.is_marked(id, Mark::CounterCharged)
            || !unit.hex.in_wedge(unit.facing, target.hex)
        {
            return;
        }
        let (side, beside) = (unit.owner(), position.neighbours(unit.hex, target.owner()));
        let open = |way| {
            position.bears_charge(unit.hex)
                && position.bears_charge(target.hex)
                && position.may_charge_across(unit.hex, way)
        };
        let lanes = match unit.hex.direction_to(target.hex) {
            Some(way) if beside == Directions::of(way) && open(way) => Directions::of(way.opposite()),
            None if !beside.any() => position.charge_lanes(unit.hex, unit.hex, &target),
            _ => Directions::NONE,
        };
        if !lanes.any() || !ask!(self, side, charge_firer(id, firer)) {
            return;
        }
        self.decided(side);
        self.game.position.mark(id, Mark::CounterCharged);
        let needs = Needs::AtMost(self.scenario.charts().shock.counter_shock_on.into());
        if self.test(side, Test::CounterCharge { unit: id, against: firer }, needs, &[]) {
            let mut round = take(&mut self.game.scratch.round);
            round.attacks.clear();
            round.attacks.push(Attack { attacker: id, defender: firer, charge: self.rng().pick(lanes) });
            self.fight(side, &mut round);
            self.game.scratch.round = round;
            self.list_points(side.enemy());
        }
    }
}
