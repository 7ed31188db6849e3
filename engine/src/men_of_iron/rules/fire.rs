//! 11: active, return and reaction fire.

use std::mem::take;

use super::results::Cause;
use super::{Referee, ask};
use crate::Side;
use crate::dice::Purpose;
use crate::hex::{Aspect, Direction, Directions, Hex};
use crate::men_of_iron::charts::FireResult;
use crate::men_of_iron::position::Mark;
use crate::men_of_iron::{Event, FireKind, Kind, Needs, Roll, Shot, Status, Test, UnitId};

impl Referee<'_, '_> {
    pub(super) fn offer_fire(&mut self, side: Side, firer: UnitId) {
        let Some(target) = ask!(self, side, target(firer)) else { return };
        let aim = |from: UnitId, at: UnitId| {
            self.position().aimed_shot(self.position().unit(from), self.position().unit(at))
        };
        let Some(shot) = self.exists(target).then(|| aim(firer, target)).flatten() else {
            return self.foul(side, format_args!("may not fire with {firer:?} at {target:?}"));
        };
        let answer =
            (!self.position().is_marked(target, Mark::ReturnedFire)).then(|| aim(target, firer)).flatten();
        self.acted(firer);
        self.game.position.mark(firer, Mark::Dutiful);
        let Some(result) = self.shoot(FireKind::Active, firer, target, shot) else { return };
        // Return fire is simultaneous, so both are rolled before either result.
        let returned = answer.and_then(|shot| {
            self.game.position.mark(target, Mark::ReturnedFire);
            self.shoot(FireKind::Return, target, firer, shot)
        });
        self.suffer_fire(target, firer, result);
        if let Some(result) = returned {
            self.suffer_fire(firer, target, result);
        }
        if self.position().unit(target).kind == Kind::MountedMenAtArms {
            self.charge_firer(target, firer);
        }
    }

    /// Missile units shoot at an enemy that has just come into one of their front hexes.
    #[inline(always)]
    pub(super) fn reaction_fire(&mut self, target: UnitId) {
        if self.position().in_contact(self.position().unit(target)) {
            self.let_neighbours_react(target);
        }
    }

    fn let_neighbours_react(&mut self, target: UnitId) {
        let (hex, enemy) = (self.position().unit(target).hex, self.position().unit(target).owner().enemy());
        let missile = &self.position().board.missile[enemy];
        let mut ways =
            self.position().neighbours(hex, enemy).keep(|way| missile.contains(hex.neighbour(way)));
        // Who shoots first must not depend on the compass.
        while let Some(way) = self.rng().pick(ways) {
            self.react(target, hex, way);
            ways = ways & !Directions::of(way);
        }
    }

    fn react(&mut self, target: UnitId, hex: Hex, way: Direction) {
        let position = self.position();
        let Some(id) = position.unit_at(hex.neighbour(way)) else { return };
        let firer = position.unit(id);
        if position.unit_at(hex) == Some(target)
            && (firer.kind.shoots_overhead() || !position.is_marked(id, Mark::Reacted))
            && let Some(shot) = position.aimed_shot(firer, position.unit(target))
            && firer.facing.aspect(way.opposite()) == Aspect::Front
        {
            self.game.position.mark(id, Mark::Reacted);
            if let Some(result) = self.shoot(FireKind::Reaction, id, target, shot) {
                self.suffer_fire(target, id, result);
            }
        }
    }

    /// `None` is a misfire, or a gun that bursts.
    fn shoot(&mut self, kind: FireKind, firer: UnitId, target: UnitId, shot: Shot) -> Option<FireResult> {
        let (unit, victim) = (*self.position().unit(firer), *self.position().unit(target));
        let specials = &self.scenario.specials;
        if let Some(rule) = specials
            .misfire
            .as_ref()
            .filter(|it| unit.side == Some(it.side) && it.kinds.covers(unit.unit_type()))
            && self.test(rule.side, Test::Misfire(firer), Needs::AtLeast(rule.fails_on.into()), &[])
        {
            self.fired(rule.rules);
            return None;
        }
        if let Some(wind) = &specials.wind
            && usize::from(shot.range) > self.scenario.fire_ranges(&unit).len()
        {
            self.fired(wind.rules);
        }
        let die = self.die(unit.owner(), Purpose::Fire);
        if unit.kind == Kind::Artillery && !self.discharge(firer, target, die) {
            return None;
        }
        let mut drms = take(&mut self.game.scratch.drms);
        drms.clear();
        self.position().fire_drms(&unit, &victim, shot, &mut drms);
        let total = i16::from(die) + self.apply(&drms);
        let result = self.scenario.charts().fire_result(victim.kind, victim.is_disordered(), total);
        self.note_cover(&drms, &[unit.hex], victim.hex);
        self.fought(firer, target);
        self.emit(Event::Fire {
            kind,
            firer,
            target,
            range: shot.range,
            roll: Roll { die, drms: &drms },
            result,
        });
        self.game.scratch.drms = drms;
        Some(result)
    }

    fn suffer_fire(&mut self, id: UnitId, firer: UnitId, result: FireResult) {
        let unit = self.position().unit(id);
        match result {
            FireResult::NoEffect => {}
            _ if !unit.on_map() => {}
            _ if unit.status == Status::Retired => self.eliminate(id, Cause::Fire),
            FireResult::Disordered => self.disorder(id),
            FireResult::Unhorsed => self.unhorse(id),
            FireResult::Retreat => match self.way_of_retreat(id, &[self.position().unit(firer).hex]) {
                Some(way) => self.retreat(id, way, Cause::Fire),
                None => self.retire(id, Cause::Fire),
            },
            FireResult::Retired => self.retire(id, Cause::Fire),
            FireResult::Eliminated => self.eliminate(id, Cause::Fire),
        }
    }
}
