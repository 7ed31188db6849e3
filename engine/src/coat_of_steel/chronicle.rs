//! The Chronicle: the morale of a whole host.

use super::battle::Battle;
use super::event::Event;
use super::names::*;
use super::set::WardId;
use super::state::Status;
use crate::{BySide, Side};

impl Battle<'_> {
    pub fn first_verses(&mut self) {
        let state = &*self.state;
        let bands = BySide::from_fn(|side| {
            state.wards_of(side).map(|it| state.bands_in(state[it].companies)).sum::<i32>()
        });
        for side in Side::BOTH {
            if self.scenario.setup.hosts[side.enemy()].has_king {
                self.add_verse(side, Verse::KingWithEnemy);
            }
            if bands[side.enemy()] * 100 >= bands[side] * self.charts.chronicle.outnumbered_percent {
                self.add_verse(side, Verse::Outnumbered);
            }
        }
    }

    pub fn add_verse(&mut self, side: Side, verse: Verse) {
        let (rules, enemy) = (&self.charts.chronicle, side.enemy());
        self.state.verses[side] += 1;
        self.emit(Event::Verse { side, verse, verses: self.state.verses[side] });
        if rules.asterisked[verse] == 1 && self.state.verses[enemy] > 0 && self.shield() >= rules.forgets_on {
            self.state.verses[enemy] -= 1;
            self.emit(Event::Forgot { side: enemy, verses: self.state.verses[enemy] });
        }
    }

    /// Both Chronicles are read before either host suffers for it.
    pub fn assay(&mut self) {
        let rules = &self.charts.chronicle;
        for side in Side::BOTH {
            let cause = match self.state.verses[side] {
                verses if verses >= rules.cast_down => Cause::CastDown,
                verses if verses >= rules.crisis => Cause::Crisis,
                verses if verses >= rules.doubt => Cause::Doubt,
                _ => Cause::Sound,
            };
            if std::mem::replace(&mut self.state.causes[side], cause) != cause {
                self.emit(Event::Assayed { side, cause });
            }
        }
        let shaken = self.state.wards_where(|ward| self.state.causes[ward.side] > Cause::Sound);
        self.each_by_lot(shaken, Self::assay_ward);
    }

    fn assay_ward(&mut self, ward: WardId) {
        if !self.state[ward].is_in_play() && self.state[ward].status != Status::Hidden {
            return;
        }
        let timorous = self.ward_commander(ward).dangers.has(Danger::Timorous);
        let cause = self.state.causes[self.state[ward].side];
        match cause {
            Cause::Sound => {}
            Cause::Doubt => self.faltering_check(ward, Trial::Doubt),
            Cause::Crisis if timorous && self.shield() < self.charts.dangers.timorous_stays_on => {
                self.withdraw(ward)
            }
            Cause::Crisis => self.faltering_check(ward, Trial::Crisis),
            Cause::CastDown => self.withdraw(ward),
        }
    }

    pub fn withdraw(&mut self, ward: WardId) {
        (self.state[ward].status, self.state[ward].battery) = (Status::Withdrawing, None);
        self.emit(Event::Withdrawing { ward });
        for company in self.state[ward].companies {
            if self.state[company].bout.is_some() {
                self.leave_encounter(company);
                self.lose_courage(company, self.charts.courage.disengaging);
            }
        }
        self.add_verse(self.state[ward].side, Verse::WardWithdrawn);
    }
}
