//! Captured commanders, from the pursuit to the Block.

use super::battle::Battle;
use super::event::Event;
use super::names::*;
use super::set::{CompanyId, WardId};
use super::state::Ward;
use crate::Side;

impl Battle<'_> {
    pub fn overtake(&mut self, company: CompanyId, pursuer: WardId) {
        let rules = &self.charts.pursuit;
        let fate = match self.shield() {
            shield if shield >= rules.escapes_on => Fate::Escaped,
            shield if shield >= rules.slain_on => Fate::Slain,
            _ => Fate::Captive,
        };
        if fate == Fate::Captive {
            let Ward { side, commander, .. } = self.state[pursuer];
            self.state[commander].captives.insert(company);
            self.state[company].captor = Some((side, commander));
            self.tally.incidents.insert(Incident::Capture);
        }
        self.befall(company, fate);
    }

    /// Captives go back if no enemy is near the straight path to their captor's edge.
    pub fn send_captives_to_rear(&mut self, ward: WardId) {
        let Ward { side, point, companies, .. } = self.state[ward];
        for holder in companies.only(|it| !self.state[it].captives.is_empty()) {
            let is_barred = self.state.in_play(side.enemy()).any(|enemy| {
                let at = self.state[enemy].point;
                let nearest = point.advanced(side, point.lead(side, at).min(0));
                nearest.is_within(self.charts.pursuit.escort_clearance, at)
            });
            if !is_barred {
                let captives = std::mem::take(&mut self.state[holder].captives);
                captives.for_each(|company| self.emit(Event::SentToRear { company }));
            }
        }
    }

    pub fn free_captives(&mut self, holder: CompanyId) {
        std::mem::take(&mut self.state[holder].captives)
            .for_each(|company| self.befall(company, Fate::Freed));
    }

    /// Kinsmen held by opposite sides are exchanged, and then the winner deals with the rest of his captives.
    pub fn hold_the_block(&mut self, winner: Side) {
        let scenario = self.scenario;
        let held_by = |battle: &Self, side: Side| {
            let is_held = |it: CompanyId| battle.state[it].captor.is_some_and(|(captor, _)| captor == side);
            scenario.companies().only(|it| battle.state[it].fate == Fate::Captive && is_held(it))
        };
        for captive in held_by(self, winner) {
            let family = &scenario.commander(captive).family;
            let kinsman = held_by(self, winner.enemy())
                .find(|&it| family.is_some() && scenario.commander(it).family == *family);
            if let Some(kinsman) = kinsman {
                self.befall(captive, Fate::Exchanged);
                self.befall(kinsman, Fate::Exchanged);
            } else {
                let fate = if self.is_condemned(captive, winner) { Fate::Executed } else { Fate::Spared };
                self.befall(captive, fate);
            }
        }
    }

    fn is_condemned(&self, captive: CompanyId, winner: Side) -> bool {
        let chief = self.leader(self.scenario.host_commanders[winner]).dangers;
        let mut commanders = self.state.wards_of(winner).map(|ward| self.state[ward].commander);
        let enmity =
            commanders.any(|it| self.state[it].is_led() && self.scenario.roll(captive).enemies.has(it));
        let revenge =
            self.state[captive].captor.is_some_and(|(_, it)| self.leader(it).dangers.has(Danger::Revenge));
        enmity || chief.has(Danger::Bloodthirsty) || (revenge && !chief.has(Danger::Merciful))
    }
}
