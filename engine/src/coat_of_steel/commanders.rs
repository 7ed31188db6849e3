//! Commanders: who leads, wounds, deaths and duels.

use super::battle::Battle;
use super::charts::Risk;
use super::event::Event;
use super::names::*;
use super::set::{CompanyId, WardId};
use super::setup::Commander;
use crate::{BySide, Side};

impl<'a> Battle<'a> {
    /// A company's commander, or the captain who has taken his place.
    #[inline]
    pub fn leader(&self, company: CompanyId) -> &'a Commander {
        if self.state[company].is_led() { self.scenario.commander(company) } else { &self.scenario.captain }
    }

    #[inline]
    pub fn ward_commander(&self, ward: WardId) -> &'a Commander {
        self.leader(self.state[ward].commander)
    }

    /// The level at which a company's leader checks, after Mistrust, Doubt and `shift`.
    #[inline]
    pub fn commitment(&self, company: CompanyId, shift: i32) -> Commitment {
        let led = self.state[company].is_led();
        let own = if led { self.scenario.roll(company).commitment } else { self.scenario.captain.commitment };
        let in_doubt = self.state.causes[self.state.side_of(company)] >= Cause::Doubt;
        own.shifted(shift + i32::from(in_doubt) * self.charts.chronicle.doubt_commitment)
    }

    pub fn risk_commander(&mut self, company: CompanyId, risk: &Risk) {
        if self.state[company].is_led() {
            let total = self.two_shields();
            if total >= risk.wounded.min(risk.killed) {
                self.strike(company, total >= risk.killed);
            }
        }
    }

    pub fn duel(&mut self, commanders: BySide<CompanyId>) {
        let totals = commanders.map(|company| self.leader(company).puissance + self.shield());
        self.tally.incidents.insert(Incident::Duel);
        self.emit(Event::Duel { commanders, totals });
        for side in Side::BOTH {
            let (margin, loser) = (totals[side] - totals[side.enemy()], commanders[side.enemy()]);
            if margin > 0 {
                let enmity = self.scenario.roll(loser).enemies.has(commanders[side]);
                self.strike(loser, enmity || margin >= self.charts.commanders.duel_kills_by);
            }
        }
    }

    fn strike(&mut self, company: CompanyId, mortally: bool) {
        let ward = self.state[company].ward;
        let led_ward = self.state[ward].commander == company;
        if led_ward && self.state[ward].stratagems.remove(Stratagem::StoutEnsign) {
            return self.emit(Event::EnsignFell { company });
        }
        if !mortally && self.state[company].fate == Fate::Unhurt {
            return self.befall(company, Fate::Wounded);
        }
        self.befall(company, Fate::Slain);
        self.lose_courage(company, self.charts.courage.commander_lost);
        if led_ward {
            self.pass_command(ward);
            self.faltering_check(ward, Trial::CommanderLost);
        }
    }

    /// Records a commander's fate, and the verse for a Prop who is killed or taken.
    pub fn befall(&mut self, company: CompanyId, fate: Fate) {
        let side = self.state.side_of(company);
        self.state[company].fate = fate;
        self.emit(Event::Commander { company, fate });
        match fate {
            Fate::Slain => self.tally.commanders_slain[side] += 1,
            Fate::Captive => self.tally.commanders_captured[side] += 1,
            Fate::Executed => self.tally.commanders_executed[side] += 1,
            _ => {}
        }
        // A traitor is no Prop of the cause that he has joined.
        let is_prop = self.scenario.commander(company).prop && side == self.scenario.start.side_of(company);
        if is_prop && matches!(fate, Fate::Slain | Fate::Captive) {
            self.add_verse(side, Verse::PropLost);
        }
    }

    /// The ward goes to the senior commander still with it.
    pub fn pass_command(&mut self, ward: WardId) {
        let companies = self.state[ward].companies;
        let senior = self.scenario.senior(companies.filter(|&it| self.state[it].is_led()));
        if let Some(commander) = senior.or(companies.first()) {
            self.state[ward].commander = commander;
        }
    }
}
