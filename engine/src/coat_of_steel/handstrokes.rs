//! One round of one encounter: stances, strengths, cards and the Hazard.

use std::cmp::Ordering;

use super::battle::Battle;
use super::company::Bout;
use super::deck::{Code, Resolution};
use super::event::Event;
use super::names::*;
use super::set::{CompanyId, Set};
use crate::{BySide, Side};

/// One side of an encounter, as the round begins.
#[derive(Clone, Copy)]
pub(crate) struct Party {
    pub companies: Set<CompanyId>,
    /// The company to the enemy's front, which takes the stance.
    pub lead: CompanyId,
    pub bout: Bout,
    pub stance: Stance,
    pub strength: i32,
    /// The unmodified strength of its strongest company.
    pub strongest: i32,
}

impl Battle<'_> {
    /// Returns the side that was Repulsed, if one was.
    pub fn fight_round(&mut self, encounter: Set<CompanyId>) -> Option<Side> {
        let companies = self.by_side(encounter);
        let mut parties = companies.map(|companies| self.party(companies));
        for side in Side::BOTH {
            parties[side].stance = self.choose_stance(side, parties[side], parties[side.enemy()]);
        }
        let stances = parties.map(|party| party.stance);
        self.emit(Event::Round { companies, stances });
        if stances.0.contains(&Stance::StandOff) {
            for party in parties.0.into_iter().filter(|party| party.stance == Stance::StandOff) {
                let ward = self.state[party.lead].ward;
                self.state[ward].retiring = self.charts.handstrokes.stand_off;
            }
            self.disengage(encounter);
            return None;
        }
        if stances == BySide([Stance::NotShrinkBack; 2]) {
            self.duel(parties.map(|party| party.lead));
        }
        let plucked = parties.map(|it| it.stance == Stance::PluckUpCourage && self.courage_check(it.lead, 0));
        // A commander's fall can break a company before a blow is struck.
        if encounter.into_iter().any(|company| self.state[company].bout.is_none()) {
            return None;
        }
        let (winner, hazard) = self.exchange_blows(&mut parties, plucked);
        self.carry_forward(companies, winner, hazard);
        if let Some(side) = winner {
            self.suffer(hazard, parties[side], parties[side.enemy()]);
        }
        self.retire_cavalry(encounter);
        winner.filter(|_| hazard == Hazard::Repulsed).map(Side::enemy)
    }

    fn party(&self, companies: Set<CompanyId>) -> Party {
        let bouts = companies.filter_map(|company| Some((company, self.state[company].bout?)));
        let (lead, bout) = bouts.min_by_key(|(_, bout)| bout.on_flank).expect("an encounter has two sides");
        Party { companies, lead, bout, stance: Stance::GatherToTheStandards, strength: 0, strongest: 0 }
    }

    fn choose_stance(&mut self, side: Side, own: Party, enemy: Party) -> Stance {
        let company = &self.state[own.lead];
        let behind = self.state[company.ward].point.advanced(side, -1);
        let is_open = |&stance: &Stance| match stance {
            Stance::NotShrinkBack => company.is_led(),
            Stance::PluckUpCourage => company.courage > 0,
            Stance::DaggersDrawn => own.bout.rounds > 0,
            Stance::StandOff => enemy.companies.len() == 1 && self.scenario.field.is_open(behind),
            Stance::GatherToTheStandards | Stance::ThrustHome => true,
        };
        let offered = Stance::ALL.iter().copied().filter(is_open).collect();
        let fault = "a player took a stance that was not offered";
        self.ask_among(side, offered, fault, |player, view| {
            player.stance(view, own.lead, enemy.lead, offered)
        })
    }

    /// The attack whose strengths a company uses this round.
    pub fn attack_of(&self, company: CompanyId) -> Attack {
        let company = &self.state[company];
        company.bout.filter(|_| company.courage > 0).map_or(Attack::Tired, |bout| bout.attack)
    }

    fn weigh(&self, side: Side, own: &mut Party, enemy: Party) {
        let (rules, stances, foe) = (&self.charts.handstrokes, &self.charts.stances, &self.state[enemy.lead]);
        let ranks = stances[own.stance].ranks.max(stances[enemy.stance].ranks);
        own.strength = stances[own.stance].strength;
        for id in own.companies {
            let (company, attack) = (&self.state[id], self.attack_of(id));
            let plain = company.strength(self.charts, attack, ranks, foe.front_rank().len());
            let percent = if id != own.lead {
                rules.flank_percent
            } else if attack == Attack::Steady
                && foe.is_cavalry()
                && company.is_fronted_by(|it| it == Troop::Pikemen)
            {
                rules.pike_percent
            } else {
                100
            };
            own.strongest = own.strongest.max(plain);
            own.strength += plain * percent / 100;
        }
        if self.view(side).defends_works(foe.ward) {
            own.strength = own.strength * rules.obstacle_percent / 100;
        }
    }

    fn may_draw(&self, side: Side, own: Party, enemy: Party) -> bool {
        let is_deep = |party: Party| !self.state[party.lead].second_rank(self.charts).is_empty();
        let ground = self.scenario.field.ground(self.state[self.state[own.lead].ward].point);
        ground.uphill != Some(side.enemy()) && (is_deep(own) || !is_deep(enemy)) && !own.bout.pushed_back
    }

    fn exchange_blows(
        &mut self,
        parties: &mut BySide<Party>,
        plucked: BySide<bool>,
    ) -> (Option<Side>, Hazard) {
        let mut cards: BySide<Option<Resolution>> = BySide::default();
        let totals = BySide::from_fn(|side| {
            let enemy = parties[side.enemy()];
            self.weigh(side, &mut parties[side], enemy);
            let own = parties[side];
            let draws = [self.may_draw(side, own, enemy), own.bout.belabouring, plucked[side]];
            draws.into_iter().filter(|&draws| draws).fold(own.strength, |total, _| {
                let (card, shift) = self.draw_for(Some(Code::Handstrokes));
                cards[side].get_or_insert(card);
                total + card.shield() + shift
            })
        });
        let BySide([first, second]) = BySide::from_fn(|side| {
            let leader = self.leader(parties[side].lead);
            (totals[side], leader.puissance, leader.forwardness)
        });
        let winner = match first.cmp(&second) {
            Ordering::Greater => Some(Side::First),
            Ordering::Less => Some(Side::Second),
            Ordering::Equal => None,
        };
        let hazard = winner.map_or(Hazard::Locked, |side| {
            let card = cards[side].unwrap_or_else(|| self.draw_for(None).0);
            self.hazard(card, parties[side.enemy()].stance)
        });
        self.emit(Event::Handstrokes {
            strengths: parties.map(|party| party.strength),
            totals,
            winner,
            hazard,
        });
        (winner, hazard)
    }

    fn hazard(&self, card: Resolution, losing_stance: Stance) -> Hazard {
        let rules = &self.charts.handstrokes;
        match card.mark() + self.charts.stances[losing_stance].hazard {
            mark if mark >= rules.belaboured_on => Hazard::Belaboured,
            mark if mark >= rules.stuck_in_on => Hazard::StuckIn,
            mark if mark >= rules.repulsed_on => Hazard::Repulsed,
            _ => Hazard::Locked,
        }
    }

    /// What this round leaves for the next. Only a Steady attack that is winning keeps its strength.
    fn carry_forward(&mut self, companies: BySide<Set<CompanyId>>, winner: Option<Side>, hazard: Hazard) {
        for side in Side::BOTH {
            let won = winner == Some(side);
            for company in companies[side] {
                let Some(bout) = &mut self.state[company].bout else { continue };
                bout.rounds += 1;
                bout.pushed_back = !won && hazard == Hazard::Repulsed;
                bout.belabouring = won && hazard == Hazard::Belaboured;
                if !(won && bout.attack == Attack::Steady) {
                    bout.attack = Attack::Tired;
                }
            }
        }
    }

    fn suffer(&mut self, hazard: Hazard, winner: Party, loser: Party) {
        let shift = match hazard {
            Hazard::Locked => return,
            Hazard::Repulsed | Hazard::StuckIn => 0,
            Hazard::Belaboured => self.charts.handstrokes.belaboured_commitment,
        };
        self.lose_to_handstrokes(hazard, winner, loser);
        for company in loser.companies {
            self.courage_check(company, shift);
        }
    }

    fn retire_cavalry(&mut self, encounter: Set<CompanyId>) {
        let rounds = self.charts.handstrokes.cavalry_rounds;
        let is_spent = |id: CompanyId| {
            self.state[id].bout.is_some_and(|it| it.rounds >= rounds) && self.state[id].is_cavalry()
        };
        for company in encounter.only(is_spent) {
            let ward = self.state[company].ward;
            self.state[company].blown = true;
            self.state[ward].retiring = self.state.rate(ward, self.charts, |rates| rates.quick);
            if self.state[company].bout.is_some() {
                self.leave_encounter(company);
                self.lose_courage(company, self.charts.courage.disengaging);
            }
        }
    }
}
