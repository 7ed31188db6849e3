//! A Battle that may march off the map once it has done enough.

use crate::hex::Hex;
use crate::men_of_iron::position::Absence;
use crate::men_of_iron::rules::Referee;
use crate::men_of_iron::{Change, Ending, Event, Status, UnitId};

impl Referee<'_, '_> {
    #[inline]
    pub(crate) fn check_withdrawal(&mut self) {
        let Some(rule) = &self.scenario.specials.withdrawal else { return };
        let (battle, cover) =
            (*self.position().battle(rule.battle), *self.position().battle(rule.covered_by));
        let Some(enemy) = battle.side.map(|side| side.enemy()) else { return };
        let tracks = self.tracks();
        tracks.withdrawal_threshold_met |= tracks.flight_points[enemy] >= rule.enemy_flight_points;
        if tracks.withdrawal_threshold_met
            && cover.entered
            && !std::mem::replace(&mut tracks.withdrawal_open, true)
        {
            self.emit(Event::WithdrawalOpen { battle: rule.battle });
        }
        if cover.fled && battle.on_map == 0 {
            self.fired(rule.rules);
            self.end(Some(enemy), Ending::CoverFled);
        }
    }

    pub(crate) fn withdraw(&mut self, id: UnitId, exit: Hex) {
        let Some(rule) = &self.scenario.specials.withdrawal else { return };
        let (unit, worth) = (*self.position().unit(id), u16::from(self.position().values(id).flight_points));
        let enemy = unit.owner().enemy();
        self.take_off(id, Status::Gone);
        self.fired(rule.rules);
        self.changed(id, Change::Withdrew { from: exit });
        if self.position().battle(unit.battle).on_map == 0 {
            self.remove_leader(unit.battle, Absence::ForGood);
        }
        if rule.raises_flight_level {
            let level = self.position().flight_level(enemy).saturating_add(worth);
            self.tracks().flight_levels[enemy] = level;
            self.emit(Event::FlightLevel { side: enemy, level });
        } else {
            self.add_flight_points(enemy, worth);
        }
    }
}
