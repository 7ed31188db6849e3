//! What must be true of every position.

use super::board::Board;
use super::{Position, Status};
use crate::Side;
use crate::men_of_iron::{BattleId, Kind};

impl Position<'_> {
    /// Names the first invariant that is broken. It is slow, and meant for tests.
    pub fn check(&self) -> Result<(), String> {
        self.check_units()?;
        self.check_battles()?;
        self.check_board()
    }

    fn check_units(&self) -> Result<(), String> {
        for (id, unit) in self.unit_ids().zip(self.units()) {
            let broken = if unit.side != self.battle(unit.battle).side {
                "is not on its Battle's side"
            } else if !unit.on_map() {
                continue;
            } else if !self.scenario.in_play(unit.hex) {
                "is out of play"
            } else if self.unit_at(unit.hex) != Some(id) {
                "shares its hex"
            } else if unit.limbered && unit.kind != Kind::Artillery {
                "is limbered but is not artillery"
            } else if unit.status == Status::Retired
                && (unit.kind == Kind::Artillery || self.never_rallies(id))
            {
                "is Retired but cannot be"
            } else {
                continue;
            };
            return Err(format!("unit {} in {} {broken}", id.0, self.scenario.grid().number(unit.hex)));
        }
        Ok(())
    }

    fn check_battles(&self) -> Result<(), String> {
        for id in self.scenario.battle_ids() {
            let (battle, units) = (self.battle(id), self.scenario.units_of(id).map(|unit| self.unit(unit)));
            let count = |status| units.clone().filter(|unit| unit.status == status).count() as u16;
            let counted = [
                count(Status::InOrder) + count(Status::Disordered) + count(Status::Retired),
                count(Status::Retired),
                count(Status::Waiting),
                count(Status::Pursuing),
            ];
            if counted != [battle.on_map, battle.retired, battle.waiting + battle.hidden, battle.pursuing] {
                return Err(format!("Battle {} has lost count of its units", id.0));
            }
            if [battle.leader, battle.standard].into_iter().flatten().any(|hex| !self.scenario.in_play(hex)) {
                return Err(format!("the leader or Standard of Battle {} is out of play", id.0));
            }
        }
        for side in Side::BOTH {
            let counts = |id: &_| self.scenario.setup().battles[usize::from(*id)].counts_flight_points;
            let owed = |id| self.points_lost_by(id) - self.battle(id).points_left_behind;
            if self.battles_of(side).filter(|id| counts(&id.0)).map(owed).sum::<u16>()
                > self.flight_points(side)
            {
                return Err(format!("the {side:?} side's Flight Points are less than its losses"));
            }
        }
        Ok(())
    }

    /// What a Battle's Retired and eliminated units are worth.
    pub(crate) fn points_lost_by(&self, battle: BattleId) -> u16 {
        let points = |id| match self.unit(id).status {
            Status::Retired => self.scenario.charts().victory.retired,
            Status::Eliminated => self.values(id).flight_points,
            _ => 0,
        };
        self.scenario.units_of(battle).map(|id| u16::from(points(id))).sum()
    }

    fn check_board(&self) -> Result<(), String> {
        let mut board = Box::<Board>::default();
        for (id, unit) in self.unit_ids().zip(self.units()).filter(|(_, unit)| unit.on_map()) {
            board.put(&self.scenario.ground, id, unit);
        }
        self.caltrops().iter().for_each(|marker| board.set_caltrops(marker.hex, true));
        let sets = |it: &'_ Board| {
            (it.taken.clone(), it.units.clone(), it.missile.clone(), it.beside.clone(), it.controlled.clone())
        };
        let same_cells = self.scenario.hexes().iter().all(|&hex| board.cells[hex] == self.board.cells[hex]);
        if same_cells && sets(&board) == sets(&self.board) && board.caltrops == self.board.caltrops {
            Ok(())
        } else {
            Err("the board's index disagrees with the units".into())
        }
    }
}
