//! The Stratagems that take an activation, bushments, and the Impetuous commander's rush.
//!
//! The other Stratagems act unbidden, in the chapters that they alter.

use super::battle::Battle;
use super::event::Event;
use super::names::*;
use super::player::Action;
use super::set::WardId;
use super::state::{Status, Ward};
use super::view::View;

impl View<'_> {
    pub(crate) fn list_stratagems(&self, id: WardId, mut offer: impl FnMut(Action)) {
        let ward = &self.state[id];
        for stratagem in ward.stratagems {
            let gain = |counter| Action::Gain(stratagem, counter);
            match stratagem {
                Stratagem::CaptainsAdvice => Counter::ALL.iter().copied().map(gain).for_each(&mut offer),
                Stratagem::Energetic => {
                    ward.spent.filter(|&it| it > Counter::Sheaf).map(gain).for_each(&mut offer)
                }
                Stratagem::WaryEye | Stratagem::Inspiring => offer(Action::Play(stratagem)),
                Stratagem::Feint if self.feint_target(id).is_some() => offer(Action::Play(stratagem)),
                _ => {}
            }
        }
    }

    fn feint_target(&self, ward: WardId) -> Option<WardId> {
        let (enemy, inches) = self.state.enemy_ahead(ward)?;
        (inches <= self.scenario.charts().stratagems.feint_range).then_some(enemy)
    }
}

impl Battle<'_> {
    pub fn play(&mut self, ward: WardId, stratagem: Stratagem) {
        let (side, rules) = (self.state[ward].side, &self.charts.stratagems);
        self.state[ward].stratagems.remove(stratagem);
        match stratagem {
            Stratagem::Inspiring => self.restore_courage(ward, rules.inspiring),
            Stratagem::Feint => self.view(side).feint_target(ward).into_iter().for_each(|it| self.goad(it)),
            Stratagem::WaryEye if self.two_shields() >= rules.wary_eye_on => {
                let hidden = self.state.wards_where(|it| it.side != side && it.status == Status::Hidden);
                hidden.for_each(|it| self.reveal(it));
            }
            _ => {}
        }
    }

    fn reveal(&mut self, ward: WardId) {
        self.state[ward].status = Status::Formed;
        self.emit(Event::Revealed { ward });
    }

    pub fn spring(&mut self, ward: WardId) {
        self.emit(Event::Acted { ward, action: Action::Spring });
        self.tally.incidents.insert(Incident::Bushment);
        self.reveal(ward);
        let (Ward { side, point, .. }, range) = (self.state[ward], self.charts.opening.bushment_range);
        for enemy in self.state.in_play(side.enemy()).only(|it| self.state[it].point.is_within(range, point))
        {
            self.faltering_check(enemy, Trial::Bushment);
        }
    }

    /// An Impetuous commander rushes on a card at or under his Forwardness.
    pub fn goad(&mut self, ward: WardId) {
        let commander = self.ward_commander(ward);
        let is_free = self.state[ward].status == Status::Formed && !self.state[ward].rushing;
        if commander.dangers.has(Danger::Impetuous)
            && is_free
            && !self.state.is_engaged(ward)
            && self.shield() <= commander.forwardness
        {
            let rusher = &mut self.state[ward];
            (rusher.rushing, rusher.halted, rusher.tactic) =
                (true, false, Action::Approach(Approach::Piecemeal));
            self.emit(Event::Rush { ward });
        }
    }
}
