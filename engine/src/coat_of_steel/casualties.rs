//! How many bands fall, which ones, and what their loss does to a company.

use super::battle::Battle;
use super::event::Event;
use super::handstrokes::Party;
use super::names::*;
use super::set::CompanyId;

impl Battle<'_> {
    pub fn remove_band(&mut self, company: CompanyId, place: usize) -> Troop {
        let troop = self.state[company].bands()[place];
        self.state[company].remove(place);
        self.tally.bands_lost[self.state.side_of(company)] += 1;
        troop
    }

    /// Removes the band with the lowest key, from the front rank or from any.
    fn fell<K: Ord>(&mut self, company: CompanyId, front_only: bool, key: impl Fn(&Self, usize, Troop) -> K) {
        let bands = if front_only { self.state[company].front_rank() } else { self.state[company].bands() };
        if let Some(place) = (0..bands.len()).min_by_key(|&place| key(self, place, bands[place])) {
            let troop = self.remove_band(company, place);
            self.emit(Event::BandLost { company, troop });
        }
    }

    pub fn lose_to_shot(&mut self, company: CompanyId, losses: i32, volley: Volley) {
        for _ in 0..losses {
            self.fell(company, volley == Volley::Sheaf, |battle, _, troop| {
                battle.charts.troops[troop].armour
            });
        }
        if losses > 0 {
            self.risk_commander(company, &self.charts.commanders.shot[volley]);
            self.count_the_cost(company, losses);
        }
    }

    /// A casualty draw against `victim`, with both stances' modifiers.
    fn casualty_draw(&mut self, victim: Party, striker: Party) -> i32 {
        self.shield()
            + self.charts.stances[victim.stance].exposure
            + self.charts.stances[striker.stance].ferocity
    }

    fn casualties(&mut self, least: i32, bonus: i32, victim: Party, striker: Party) -> i32 {
        let rules = &self.charts.casualties;
        let bands = least + bonus + i32::from(self.casualty_draw(victim, striker) >= rules.extra_on);
        if striker.strongest >= rules.doubling_strength { 2 * bands } else { bands }
    }

    pub fn lose_to_handstrokes(&mut self, hazard: Hazard, winner: Party, loser: Party) {
        if hazard < Hazard::StuckIn {
            return;
        }
        let (rules, heavy) = (&self.charts.casualties, hazard == Hazard::Belaboured);
        let bonus = i32::from(winner.strength - loser.strength >= rules.big_margin);
        let losers = self.casualties(if heavy { rules.heavy } else { rules.light }, bonus, loser, winner);
        let winner_bleeds = heavy || self.casualty_draw(winner, loser) >= rules.winner_on;
        let winners = if winner_bleeds { self.casualties(rules.light, 0, winner, loser) } else { 0 };
        let shares =
            [self.share_out(losers, loser, winner.lead), self.share_out(winners, winner, loser.lead)];
        for (party, shares) in [loser, winner].into_iter().zip(shares) {
            for (company, losses) in party.companies.zip(shares).filter(|&(_, losses)| losses > 0) {
                let leading = company == party.lead && party.stance == Stance::NotShrinkBack;
                let risks = &self.charts.commanders;
                self.risk_commander(company, if leading { &risks.leading } else { &risks.handstrokes });
                self.count_the_cost(company, losses);
            }
        }
    }

    /// Removes bands from a party's companies in proportion to their sizes, and gives each one's share.
    fn share_out(&mut self, losses: i32, party: Party, enemy: CompanyId) -> [i32; 32] {
        let mut shares = [0; 32];
        for _ in 0..losses {
            // The highest averages method, as for seats in an election.
            let claim = |&(place, company): &(usize, CompanyId)| {
                -1000 * (self.state[company].size() + shares[place]) / (2 * shares[place] + 1)
            };
            let Some((place, company)) = party.companies.enumerate().min_by_key(claim) else { break };
            shares[place] += 1;
            self.fell(company, true, |battle, file, troop| {
                let rating = |troop: Troop| battle.charts.troops[troop].melee[Attack::Steady];
                let facing = battle.state[enemy].front_rank();
                let opponent = facing.get(file).or(facing.last()).map_or(0, |&troop| rating(troop));
                (rating(troop) - opponent, rating(troop))
            });
        }
        shares
    }

    fn count_the_cost(&mut self, company: CompanyId, losses: i32) {
        let (rules, left) = (&self.charts.casualties, self.state[company].size());
        let began = self.scenario.roll(company).bands;
        if losses >= rules.rout_losses || left <= rules.rout_remnant {
            self.break_company(company);
        } else if (began - left) * 100 >= began * rules.discouraging_percent {
            self.lose_courage(company, self.state[company].courage);
        }
    }
}
