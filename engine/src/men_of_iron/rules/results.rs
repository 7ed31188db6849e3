//! 14: what results do to a unit.

use super::Referee;
use crate::dice::Purpose;
use crate::hex::{Direction, Directions, Hex};
use crate::men_of_iron::{Change, Kind, Status, UnitId};

/// What a result came from, which sets the risk to a leader in the hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Fire,
    Shock,
    Other,
}

impl Referee<'_, '_> {
    #[inline]
    pub(super) fn disorder(&mut self, id: UnitId) {
        let unit = &mut self.game.position.state.units[id.index()];
        if unit.status == Status::InOrder {
            unit.status = Status::Disordered;
            self.changed(id, Change::Disordered);
        }
    }

    pub(super) fn unhorse(&mut self, id: UnitId) {
        self.game.position.state.units[id.index()].status = Status::Disordered;
        self.game.position.change_kind(id, Kind::UnhorsedMenAtArms);
        self.changed(id, Change::Unhorsed);
    }

    pub(super) fn lose_pavise(&mut self, id: UnitId) {
        if std::mem::take(&mut self.game.position.state.units[id.index()].pavise) {
            self.changed(id, Change::LostPavise);
        }
    }

    /// A step further from one of `enemies` and no nearer the rest, by lot if there are several.
    pub(super) fn way_of_retreat(&mut self, id: UnitId, enemies: &[Hex]) -> Option<Direction> {
        let position = &self.game.position;
        let unit = position.unit(id);
        let open = Directions::ALL.filter(|&way| {
            let to = unit.hex.neighbour(way);
            let cell = &position.board.cells[to];
            cell.is_free()
                && !cell.controlled[unit.owner().enemy()].any()
                && enemies.iter().any(|enemy| enemy.distance(to) > enemy.distance(unit.hex))
                && enemies.iter().all(|enemy| enemy.distance(to) >= enemy.distance(unit.hex))
                && position.terrain_cost(unit.kind, unit.hex, way).is_some()
        });
        self.game.dice.stream(Purpose::Lots).pick(open)
    }

    pub(super) fn retreat(&mut self, id: UnitId, way: Direction, cause: Cause) {
        if self.position().unit(id).kind == Kind::Artillery {
            return self.eliminate(id, cause);
        }
        self.lose_pavise(id);
        self.shift(id, way, |from, to| Change::Retreated { from, to });
    }

    /// 14.5.
    pub(super) fn retire(&mut self, id: UnitId, cause: Cause) {
        let unit = *self.position().unit(id);
        let doomed = self.position().never_rallies(id);
        if let Some(rule) = self.scenario.specials.no_rally.as_ref().filter(|_| doomed) {
            self.fired(rule.rules);
        }
        let standard = self.position().standard_for(unit.battle);
        let Some(standard) =
            standard.filter(|_| !doomed && unit.kind != Kind::Artillery && self.has_way_out(id))
        else {
            return self.eliminate(id, cause);
        };
        let refuge = if self.is_crushed(id, standard) { None } else { self.refuge(id, standard) };
        let Some(to) = refuge else { return self.eliminate(id, cause) };
        self.lose_pavise(id);
        self.game.position.alter(id, |unit| (unit.hex, unit.status) = (to, Status::Retired));
        let battle = self.game.position.battle_mut(unit.battle);
        (battle.retired, battle.losses) = (battle.retired + 1, battle.losses + 1);
        self.score(
            &unit,
            self.scenario.charts().victory.retired.into(),
            Change::Retired { from: unit.hex, to },
            id,
        );
        self.endanger_leaders(&unit, cause, Status::Retired);
        self.overrun(id, to);
    }

    fn has_way_out(&self, id: UnitId) -> bool {
        let (position, unit) = (self.position(), self.position().unit(id));
        Directions::ALL.any_of(|way| {
            let cell = &position.board.cells[unit.hex.neighbour(way)];
            position.terrain_cost(unit.kind, unit.hex, way).is_some()
                && match cell.unit() {
                    Some(other) => position.unit(other).side == unit.side,
                    None => !cell.barred && !cell.controlled[unit.owner().enemy()].any(),
                }
        })
    }

    /// The free hex nearest the Standard that is not next to an enemy.
    fn refuge(&mut self, id: UnitId, standard: Hex) -> Option<Hex> {
        let position = &self.game.position;
        let unit = position.unit(id);
        let safe = |&hex: &Hex| {
            let cell = &position.board.cells[hex];
            (cell.is_free() || hex == unit.hex)
                && !cell.beside[unit.owner().enemy()].any()
                && self.scenario.can_stand(unit.kind, hex)
        };
        let rng = self.game.dice.stream(Purpose::Lots);
        Some(standard)
            .filter(safe)
            .or_else(|| (1..=10).find_map(|radius| rng.pick(standard.ring(radius).filter(safe))))
    }

    pub(super) fn eliminate(&mut self, id: UnitId, cause: Cause) {
        let unit = *self.position().unit(id);
        let refund = self.take_off(id, Status::Eliminated);
        self.game.position.battle_mut(unit.battle).losses += u16::from(unit.kind != Kind::Artillery);
        self.tracks().lost[unit.owner()] += 1;
        let points = i16::from(self.position().values(id).flight_points) - refund;
        self.score(&unit, points, Change::Eliminated { at: unit.hex }, id);
        self.endanger_leaders(&unit, cause, Status::Eliminated);
    }

    /// Takes a unit off the map, and gives the Flight Points that its being Retired had cost.
    pub(super) fn take_off(&mut self, id: UnitId, status: Status) -> i16 {
        let retired = self.position().unit(id).status == Status::Retired;
        self.game.position.alter(id, |unit| unit.status = status);
        let battle = self.game.position.battle_mut(self.scenario.battle_of(id));
        battle.on_map -= 1;
        battle.pursuing += u16::from(status == Status::Pursuing);
        battle.retired -= u16::from(retired);
        battle.losses -= u16::from(retired);
        if retired { self.scenario.charts().victory.retired.into() } else { 0 }
    }
}
