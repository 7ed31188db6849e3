//! Courage, which belongs to companies, and Faltering, which befalls wards.

use super::battle::Battle;
use super::charts::Charts;
use super::deck::Code;
use super::event::Event;
use super::names::*;
use super::set::{CompanyId, WardId};
use super::setup::Commander;

/// The Company Quality table.
pub(crate) fn starting(
    charts: &Charts,
    commander: &Commander,
    commitment: Commitment,
    muster: &[(Contingent, Troop, i32)],
) -> i32 {
    let bands = |kind| muster.iter().filter(|it| it.0 == kind).map(|it| it.2).sum::<i32>();
    let (rules, size) = (&charts.courage, muster.iter().map(|it| it.2).sum::<i32>());
    let row = &rules.quality[commitment];
    let quality = if bands(Contingent::RidingRetinue) * 100 < size * rules.retinue_percent {
        // Of equals, the last and worst is taken.
        let most = Contingent::ALL[1..].iter().copied().max_by_key(|&kind| bands(kind));
        row.of[most.unwrap_or(Contingent::Array)]
    } else if commander.rank <= Rank::Peer {
        row.with_peer
    } else {
        row.of[Contingent::RidingRetinue]
    };
    let audacious = i32::from(commander.experience == Experience::Audacious) * rules.audacious;
    (quality + audacious + i32::from(commander.dangers.has(Danger::Timorous)) * rules.timorous).max(0)
}

impl Battle<'_> {
    fn set_courage(&mut self, company: CompanyId, now: i32) {
        if now != self.state[company].courage && self.state.is_formed(company) {
            self.state[company].courage = now;
            self.emit(Event::Courage { company, now });
        }
    }

    pub fn lose_courage(&mut self, company: CompanyId, levels: i32) {
        self.set_courage(company, (self.state[company].courage - levels).max(0));
    }

    /// No company rises above the Courage that it began with.
    pub fn restore_courage(&mut self, ward: WardId, levels: i32) {
        for company in self.state[ward].companies {
            self.set_courage(
                company,
                (self.state[company].courage + levels).min(self.scenario.roll(company).courage),
            );
        }
    }

    /// The loss that breaks a company which is already Discouraged.
    fn spend_courage(&mut self, company: CompanyId, levels: i32) {
        if self.state[company].courage == 0 {
            self.break_company(company);
        } else {
            self.lose_courage(company, levels);
        }
    }

    /// Whether the company passes, at so many levels of Commitment higher.
    pub fn courage_check(&mut self, company: CompanyId, shift: i32) -> bool {
        if !self.state.is_formed(company) {
            return false;
        }
        let (card, coded) = self.draw_for(Some(Code::Courage));
        let commitment = self.commitment(company, shift + coded);
        let passed = card.rank() > self.charts.courage.fails[commitment];
        self.emit(Event::CourageCheck { company, commitment, passed });
        if !passed {
            self.spend_courage(company, 1);
        }
        passed
    }

    pub fn check_ward_courage(&mut self, ward: WardId) {
        for company in self.state[ward].companies {
            self.courage_check(company, 0);
        }
    }

    pub fn faltering_check(&mut self, ward: WardId, trial: Trial) {
        if !self.state[ward].is_in_play() {
            return;
        }
        let (rules, commitment) = (&self.charts.faltering, self.commitment(self.state[ward].commander, 0));
        let nerve = match self.draw_for(None).0.rank() - rules.miscarries[commitment] {
            ..=0 => Nerve::Miscarry,
            rank if rank <= rules.falters[commitment] => Nerve::Falter,
            _ => Nerve::FightOn,
        };
        self.emit(Event::FalteringCheck { ward, trial, nerve });
        if nerve == Nerve::FightOn {
            return;
        }
        let (side, companies) = (self.state[ward].side, self.state[ward].companies);
        if self.ask(side, |player, view| player.drive_on(view, ward, trial, nerve)) {
            self.emit(Event::DroveOn { ward });
            return companies.for_each(|company| self.spend_courage(company, rules.substitution));
        }
        match trial {
            Trial::Crisis => return self.break_ward(ward),
            Trial::Hindrance => self.disorder(ward),
            Trial::Archery | Trial::Bushment => self.halt(ward),
            Trial::CompanyLost | Trial::CommanderLost | Trial::Doubt => {}
        }
        let cost = if nerve == Nerve::Falter { &rules.falter_cost } else { &rules.miscarry_cost };
        companies.for_each(|company| self.lose_courage(company, cost[trial]));
    }
}
