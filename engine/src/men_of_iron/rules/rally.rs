//! 15: rallying, and Standards.

use super::results::Cause;
use super::{Referee, ask};
use crate::dice::Purpose;
use crate::hex::Hex;
use crate::men_of_iron::{BattleId, Change, Event, Grant, Status, UnitId};

impl Referee<'_, '_> {
    #[inline]
    pub(super) fn rally_at_rest(&mut self, grant: Grant) {
        for n in 0..self.game.scratch.active.len() {
            let id = self.game.scratch.active[n];
            if self.position().unit(id).status != Status::Disordered || self.position().has_acted(id) {
                continue;
            }
            if self.position().rallies_at_rest(id, grant) {
                self.game.position.state.units[id.index()].status = Status::InOrder;
                self.changed(id, Change::Rallied);
            } else if let Some(rule) =
                self.scenario.specials.no_rally.as_ref().filter(|_| self.position().never_rallies(id))
            {
                self.fired(rule.rules);
            }
        }
    }

    pub(super) fn rally_standard(&mut self, standard: BattleId) {
        for id in self.served_by(standard) {
            if self.position().rallies_at_standard(id) {
                self.rally_retired(id);
            }
        }
    }

    pub(super) fn rally_retired(&mut self, id: UnitId) {
        self.game.position.alter(id, |unit| unit.status = Status::Disordered);
        let unit = *self.position().unit(id);
        let battle = self.game.position.battle_mut(unit.battle);
        (battle.retired, battle.losses) = (battle.retired - 1, battle.losses - 1);
        self.score(&unit, -i16::from(self.scenario.charts().victory.retired), Change::Rallied, id);
    }

    pub(super) fn place_standard(&mut self, battle: BattleId) {
        let state = self.game.position.battle_mut(battle);
        let (Some(side), true) = (state.side, std::mem::take(&mut state.standard_due)) else { return };
        let chosen = ask!(self, side, place_standard(battle));
        let (position, sites) = (&self.game.position, self.scenario.standard_sites(side));
        let clear = |hex: &Hex| !position.held_by(side.enemy()).contains(*hex);
        match chosen {
            Some(hex) if sites.binary_search(&hex).is_ok() && clear(&hex) => self.put_standard(battle, hex),
            Some(hex) => self.foul(side, format_args!("may not place the Standard of {battle:?} in {hex:?}")),
            None => {
                if let Some(hex) =
                    self.game.dice.stream(Purpose::SetUp).pick(sites.iter().copied().filter(clear))
                {
                    self.put_standard(battle, hex);
                }
            }
        }
    }

    pub(super) fn put_standard(&mut self, battle: BattleId, hex: Hex) {
        self.game.position.battle_mut(battle).standard = Some(hex);
        self.emit(Event::StandardPlaced { battle, hex });
    }

    pub(super) fn lose_standard(&mut self, battle: BattleId, hex: Hex) {
        self.game.position.battle_mut(battle).standard = None;
        self.emit(Event::StandardLost { battle, hex });
        for id in self.served_by(battle) {
            if self.position().unit(id).status == Status::Retired {
                self.eliminate(id, Cause::Other);
            }
        }
    }
}

impl<'s> Referee<'_, 's> {
    fn served_by(&self, standard: BattleId) -> impl Iterator<Item = UnitId> + use<'s> {
        let scenario = self.scenario;
        let served = scenario.battle_ids().filter(|&id| self.position().standard_of(id) == Some(standard));
        let served = served.fold(0u32, |all, id| all | 1 << id.0);
        let battles = scenario.battle_ids().filter(move |id| served >> id.0 & 1 == 1);
        battles.flat_map(|id| scenario.units_of(id))
    }
}
