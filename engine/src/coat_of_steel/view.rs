//! What one player may know: not the enemy's Courage, counters, bushments or delays, and no card to come.

use super::names::*;
use super::player::Action;
use super::scenario::Scenario;
use super::set::{CompanyId, Member, Set, WardId};
use super::setup::Commander;
use super::state::{State, Ward};
use crate::Side;

pub struct View<'a> {
    pub(crate) scenario: &'a Scenario,
    pub(crate) state: &'a State,
    pub(crate) side: Side,
}

impl View<'_> {
    #[inline]
    fn own(&self, ward: WardId) -> Option<&Ward> {
        Some(&self.state[ward]).filter(|ward| ward.side == self.side)
    }

    pub fn turn(&self) -> i32 {
        self.state.turn
    }

    /// The player's own wards on the table and able to fight.
    pub fn friends(&self) -> Set<WardId> {
        self.state.in_play(self.side)
    }

    /// The enemy wards in sight and able to fight.
    pub fn enemies(&self) -> Set<WardId> {
        self.state.in_play(self.side.enemy())
    }

    /// A ward's unbroken companies.
    #[inline]
    pub fn companies(&self, ward: WardId) -> Set<CompanyId> {
        self.state[ward].companies
    }

    /// A company's bands, front rank first.
    #[inline]
    pub fn bands(&self, company: CompanyId) -> &[Troop] {
        self.state[company].bands()
    }

    /// The card of the commander that a company began with.
    pub fn commander(&self, company: CompanyId) -> &Commander {
        self.scenario.commander(company)
    }

    pub fn ward_commander(&self, ward: WardId) -> &Commander {
        self.commander(self.state[ward].commander)
    }

    /// The Courage of one of the player's own companies, and what it began with.
    pub fn courage(&self, company: CompanyId) -> Option<(i32, i32)> {
        self.own(self.state[company].ward)?;
        Some((self.state[company].courage, self.scenario.roll(company).courage))
    }

    /// How many of a counter one of the player's own wards holds.
    pub fn counters(&self, ward: WardId, counter: Counter) -> Option<u8> {
        self.own(ward).map(|ward| ward.counters[counter.index()])
    }

    /// What a ward did at its last activation.
    pub fn tactic(&self, ward: WardId) -> Action {
        self.state[ward].tactic
    }

    pub fn is_engaged(&self, ward: WardId) -> bool {
        self.state.is_engaged(ward)
    }

    /// The nearest enemy in the lane ahead of one of the player's own wards, and the inches to it.
    #[inline]
    pub fn enemy_ahead(&self, ward: WardId) -> Option<(WardId, i32)> {
        self.own(ward).and_then(|_| self.state.enemy_ahead(ward))
    }

    /// Inches for one of the player's own wards to march to a ward in sight.
    pub fn distance(&self, ward: WardId, to: WardId) -> Option<i32> {
        let from = self.own(ward)?.point;
        self.state[to].is_in_play().then(|| from.distance(self.state[to].point))
    }

    /// Whether one of the player's own wards stands behind works or at the top of a slope.
    pub fn holds_strong_ground(&self, ward: WardId) -> bool {
        let is_uphill = |it: &Ward| self.scenario.field.ground(it.point).uphill == Some(self.side);
        self.own(ward).is_some_and(|it| is_uphill(it) || self.defends_works(ward))
    }

    /// A company's unmodified Handstroke Strength in two ranks, as it stands, against its own width.
    pub fn strength(&self, company: CompanyId, attack: Attack) -> i32 {
        let company = &self.state[company];
        company.strength(self.scenario.charts(), attack, 2, company.front_rank().len())
    }

    /// The widest front on which a company of this size keeps a second rank that counts.
    pub fn widest_in_two_ranks(&self, company: CompanyId) -> u8 {
        let divisor = self.scenario.charts().companies.second_rank_divisor;
        ((self.state[company].size() * divisor - 1) / (divisor + 1)).max(1) as u8
    }

    pub fn has_guns(&self, ward: WardId) -> bool {
        self.state[ward].battery.is_some()
    }
}
