//! Who fights whom when wards meet, and how they part.

use super::battle::Battle;
use super::company::Bout;
use super::event::Event;
use super::field::Point;
use super::names::*;
use super::player::Action;
use super::set::{CompanyId, Set, WardId};
use super::state::Status;
use crate::dice::Purpose;
use crate::{BySide, Side};

impl Battle<'_> {
    pub fn resolve_handstrokes(&mut self) {
        let mut waiting = self.state.ward_ids().only(|ward| self.state.is_engaged(ward));
        while let Some(ward) = self.next_by_lot(&mut waiting) {
            if self.state.is_engaged(ward) {
                let point = self.state[ward].point;
                let wards = self.state.wards_where(|it| it.point == point && it.is_in_play());
                waiting = waiting.only(|it| !wards.has(it));
                self.resolve_melee(wards, point);
            }
        }
    }

    /// One round of every encounter between the wards that meet at a point.
    fn resolve_melee(&mut self, wards: Set<WardId>, point: Point) {
        let companies: Set<CompanyId> = wards.flat_map(|ward| self.state[ward].companies).collect();
        self.pair_off(companies);
        for id in wards {
            let ward = &mut self.state[id];
            (ward.status, ward.tactic) = (Status::Formed, Action::Attack(Attack::Tired));
            (ward.flanking, ward.rushing, ward.declared) = (false, false, true);
            self.tally.fought.insert(id);
        }
        // The encounters go in the order of one host's companies, and it must not always be the same host.
        let caller = self.side_by_lot(Purpose::Lots);
        let (mut waiting, mut ground_lost) = (self.by_side(companies)[caller], 0);
        while let Some(company) = waiting.next() {
            let Some(bout) = self.state[company].bout else { continue };
            waiting = waiting.only(|it| !bout.companies.has(it));
            if let Some(repulsed) = self.fight_round(bout.companies) {
                ground_lost += if repulsed == Side::First { 1 } else { -1 };
            }
        }
        // A ward moves as one body, so the line goes the way that most of its encounters went.
        let pushed =
            point.advanced(Side::Second, i32::signum(ground_lost) * self.charts.handstrokes.base_depth);
        if self.scenario.field.is_open(pushed) {
            for ward in wards.only(|ward| self.state[ward].is_in_play()) {
                self.state[ward].point = pushed;
                self.report_move(ward, point);
            }
        }
        for ward in wards {
            let inches = std::mem::take(&mut self.state[ward].retiring);
            let is_free = self.state[ward].companies.into_iter().all(|it| self.state[it].bout.is_none());
            if inches > 0 && is_free && self.state[ward].status == Status::Formed {
                self.retire(ward, inches);
            }
        }
    }

    pub fn by_side(&self, companies: Set<CompanyId>) -> BySide<Set<CompanyId>> {
        BySide::from_fn(|side| companies.only(|company| self.state.side_of(company) == side))
    }

    /// Free companies pair off in order. Those left over lap round, and reach a flank in the next round.
    fn pair_off(&mut self, companies: Set<CompanyId>) {
        let is_free = |battle: &Self, company: CompanyId| battle.state[company].bout.is_none();
        let BySide([first, second]) = self.by_side(companies.only(|it| is_free(self, it)));
        for pair in first.zip(second) {
            let pair: Set<_> = [pair.0, pair.1].into_iter().collect();
            pair.for_each(|company| self.join(company, pair, false));
        }
        for company in companies.only(|it| is_free(self, it)) {
            let was_lapping = std::mem::replace(&mut self.state[company].lapping, true);
            if was_lapping || self.state[self.state[company].ward].flanking {
                self.lap(company, companies);
            }
        }
    }

    fn lap(&mut self, company: CompanyId, melee: Set<CompanyId>) {
        let side = self.state.side_of(company);
        let enemies = self.by_side(melee)[side.enemy()];
        let encounters = enemies.filter_map(|it| self.state[it].bout).map(|bout| bout.companies);
        let friends = |encounter: &Set<CompanyId>| self.by_side(*encounter)[side].len() as i32;
        let with_room = encounters.filter(|it| friends(it) <= self.charts.handstrokes.most_on_flanks);
        let Some(mut encounter) = with_room.min_by_key(friends) else { return };
        encounter.insert(company);
        self.join(company, encounter, true);
        self.regroup(encounter);
        self.tally.incidents.insert(Incident::FlankAttack);
        self.emit(Event::Lapped { company });
    }

    fn join(&mut self, id: CompanyId, companies: Set<CompanyId>, on_flank: bool) {
        let attack = match self.state[self.state[id].ward].tactic {
            _ if on_flank || self.state[id].blown => Attack::Tired,
            Action::Attack(attack) => attack,
            Action::Brace => Attack::Steady,
            _ => Attack::Tired,
        };
        let bout = Bout { companies, attack, rounds: 0, on_flank, pushed_back: false, belabouring: false };
        (self.state[id].bout, self.state[id].lapping) = (Some(bout), false);
    }

    fn regroup(&mut self, companies: Set<CompanyId>) {
        for company in companies {
            if let Some(bout) = &mut self.state[company].bout {
                bout.companies = companies;
            }
        }
    }

    /// Takes a company out of its encounter, which ends if it was the last of its side.
    pub fn leave_encounter(&mut self, company: CompanyId) {
        let Some(Bout { mut companies, on_flank, .. }) = self.state[company].bout.take() else { return };
        companies.remove(company);
        self.regroup(companies);
        match self.by_side(companies)[self.state.side_of(company)].first() {
            None => self.disengage(companies),
            // With nobody left to its front, the enemy turns on the company at its flank.
            Some(next) if !on_flank => {
                self.state[next].bout.iter_mut().for_each(|bout| bout.on_flank = false)
            }
            Some(_) => {}
        }
    }

    pub fn disengage(&mut self, companies: Set<CompanyId>) {
        self.emit(Event::Disengaged { companies });
        for company in companies {
            self.state[company].bout = None;
            self.lose_courage(company, self.charts.courage.disengaging);
        }
    }
}
