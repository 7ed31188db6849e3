//! 3: Flight Points and Loss Checks, and 16.2: the clock.

use super::Referee;
use crate::dice::Purpose;
use crate::men_of_iron::{Change, Ending, Event, Unit, UnitId};
use crate::{BySide, Side};

impl Referee<'_, '_> {
    /// Reports what became of a unit, with the Flight Points that it costs or gives back.
    pub(super) fn score(&mut self, unit: &Unit, points: i16, change: Change, id: UnitId) {
        let side = unit.owner();
        let counted = self.scenario.setup().battles[unit.battle.index()].counts_flight_points;
        let points = if counted { points } else { 0 };
        let total = self.position().flight_points(side).saturating_add_signed(points);
        self.tracks().flight_points[side] = total;
        if matches!(change, Change::Retired { .. } | Change::Eliminated { .. })
            && self.position().timed_side() != Some(side)
        {
            self.tracks().timed_side_scored = true;
        }
        self.changed(id, change);
        if points != 0 {
            self.emit(Event::FlightPoints { side, points: total });
        }
    }

    pub(super) fn add_flight_points(&mut self, side: Side, points: u16) {
        if points != 0 {
            let total = self.position().flight_points(side).saturating_add(points);
            self.tracks().flight_points[side] = total;
            self.emit(Event::FlightPoints { side, points: total });
        }
    }

    pub(super) fn loss_check(&mut self) {
        if self.is_over() {
            return;
        }
        let failed = BySide::from_fn(|side| self.fails_loss_check(side));
        let tracks = self.tracks();
        let [first, second] = Side::BOTH.map(|side| {
            u32::from(tracks.flight_points[side]) * 100 / u32::from(tracks.flight_levels[side].max(1))
        });
        for (side, deficit) in
            Side::BOTH.into_iter().zip([first.saturating_sub(second), second.saturating_sub(first)])
        {
            let worst = &mut tracks.tally.worst_deficit[side];
            *worst = (*worst).max(u16::try_from(deficit).unwrap_or(u16::MAX));
        }
        match failed.0 {
            [false, false] => {}
            [true, true] => self.end(None, Ending::BothFled),
            [first, _] => {
                let loser = if first { Side::First } else { Side::Second };
                let ending =
                    if self.tracks().king_lost[loser] { Ending::KingLost } else { Ending::LossCheck };
                self.end(Some(loser.enemy()), ending);
            }
        }
    }

    fn fails_loss_check(&mut self, side: Side) -> bool {
        let (points, level) = (self.position().flight_points(side), self.position().flight_level(side));
        let die =
            self.scenario.setup().sides[side].loss_check_die.then(|| self.die(side, Purpose::LossCheck));
        let total = u32::from(points)
            + u32::from(die.unwrap_or(0))
            + u32::from(self.scenario.charts().switches.loss_on_tie);
        let failed = total > u32::from(level) + u32::from(self.game.grace[side]);
        if let Some(observer) = &mut self.observer {
            observer.event(&Event::LossCheck { side, die, points, level, failed }, &self.game.position);
        }
        failed
    }

    pub(super) fn tick_clock(&mut self, passer: Side) {
        let Some(clock) = self.scenario.specials.clock.as_ref().filter(|clock| clock.timed != passer) else {
            return;
        };
        if self.scenario.charts().switches.losses_hold_clock && self.tracks().timed_side_scored {
            return;
        }
        let left = self.position().clock().unwrap_or(0).saturating_sub(1);
        self.fired(clock.rules);
        if left == 0 {
            self.loss_check();
        }
        if !self.is_over() {
            (self.tracks().clock, self.tracks().quiet) = (Some(left), 0);
            self.emit(Event::Clock { left });
            if left == 0 {
                self.end(Some(passer), Ending::Clock);
            }
        }
    }

    /// A side loses with no unit on the map and none free to enter.
    #[inline]
    pub(super) fn check_survivors(&mut self) {
        let position = self.position();
        let stands =
            |id| position.battle(id).on_map + position.battle(id).pursuing > 0 || position.may_enter(id);
        match Side::BOTH.map(|side| position.battles_of(side).any(stands)) {
            [true, true] => {}
            [false, false] => self.end(None, Ending::NoUnits),
            [first, _] => self.end(Some(if first { Side::First } else { Side::Second }), Ending::NoUnits),
        }
    }
}
