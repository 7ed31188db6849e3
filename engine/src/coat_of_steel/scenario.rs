//! A checked set-up, with all that can be worked out before a game.

use super::charts::Charts;
use super::company::Company;
use super::faults::{SetupFault, faults};
use super::field::{Field, Point};
use super::names::*;
use super::set::{CompanyId, Member, Set, WardId};
use super::setup::{Commander, CompanySetup, Setup, Spot, WardSetup};
use super::state::{State, Ward};
use crate::{BySide, Side};

/// What never changes about a company.
#[derive(Clone, Debug)]
pub(crate) struct Roll {
    pub commander: Commander,
    /// His own, less any Mistrust.
    pub commitment: Commitment,
    pub enemies: Set<CompanyId>,
    pub bands: i32,
    pub courage: i32,
    pub pavises: bool,
}

/// A battle ready to be played any number of times.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub(crate) setup: Setup,
    pub(crate) field: Field,
    pub(crate) rolls: Vec<Roll>,
    /// Takes over a company whose commander is lost.
    pub(crate) captain: Commander,
    pub(crate) host_commanders: BySide<CompanyId>,
    /// How many inches Flight may stray sideways in a thousand forward.
    pub(crate) arc: i32,
    pub(crate) start: State,
}

impl Scenario {
    pub fn new(setup: Setup) -> Result<Scenario, Vec<SetupFault>> {
        let faults = faults(&setup);
        if !faults.is_empty() {
            return Err(faults);
        }
        let charts = &setup.charts;
        let mut scenario = Scenario {
            field: Field::new(&setup),
            rolls: Vec::new(),
            captain: Commander::captain(charts),
            host_commanders: BySide([CompanyId(0); 2]),
            arc: (f64::from(charts.archery.arc_degrees).to_radians().tan() * 1000.0).round() as i32,
            start: State::default(),
            setup: setup.clone(),
        };
        for side in Side::BOTH {
            setup.hosts[side].wards.iter().for_each(|ward| scenario.add_ward(side, ward));
            let leaders = scenario.start.wards_of(side).map(|ward| scenario.start[ward].commander);
            scenario.host_commanders[side] = scenario.senior(leaders).expect("a host has a ward");
        }
        let companies = setup.hosts.0.iter().flat_map(|host| &host.wards).flat_map(|ward| &ward.companies);
        for (index, company) in companies.enumerate() {
            scenario.take_oath(CompanyId::from_index(index), &company.muster(charts));
        }
        Ok(scenario)
    }

    fn add_ward(&mut self, side: Side, setup: &WardSetup) {
        let (id, charts) = (WardId::from_index(self.start.wards.len()), &self.setup.charts);
        let mut companies = Set::default();
        for company in &setup.companies {
            companies.insert(CompanyId::from_index(self.rolls.len()));
            self.start.companies.push(Company::new(id, company, charts));
            let commander = company.commander.clone().unwrap_or_else(|| self.captain.clone());
            self.rolls.push(Roll {
                commitment: commander.commitment,
                commander,
                enemies: Set::default(),
                bands: company.size(charts),
                courage: 0,
                pavises: company.pavises,
            });
        }
        let commander = self.senior(companies).expect("a ward has a company");
        let point = Field::point(&self.setup, side, self.setup.spot(setup));
        self.start.wards.push(Ward::new(side, point, companies, commander, !setup.guns.is_empty()));
    }

    /// Works out a commander's enmities and Mistrust, and from them his company's Courage.
    fn take_oath(&mut self, id: CompanyId, muster: &[(Contingent, Troop, i32)]) {
        let (commander, charts) = (self.commander(id), &self.setup.charts);
        let enemies = self.companies().only(|it| it != id && commander.is_at_enmity_with(self.commander(it)));
        let mistrust = enemies.into_iter().any(|it| self.start.side_of(it) == self.start.side_of(id));
        let commitment = commander.commitment.shifted(if mistrust { charts.dangers.mistrust } else { 0 });
        let courage = super::courage::starting(charts, commander, commitment, muster);
        let roll = &mut self.rolls[id.index()];
        (roll.enemies, roll.commitment, roll.courage) = (enemies, commitment, courage);
        self.start[id].courage = courage;
    }

    /// The commander with precedence: the highest in rank, and then the first listed.
    pub(crate) fn senior(&self, companies: impl Iterator<Item = CompanyId>) -> Option<CompanyId> {
        companies.min_by_key(|&company| self.commander(company).rank)
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    #[inline]
    pub(crate) fn charts(&self) -> &Charts {
        &self.setup.charts
    }

    #[inline]
    pub(crate) fn roll(&self, company: CompanyId) -> &Roll {
        &self.rolls[company.index()]
    }

    pub fn wards(&self) -> Set<WardId> {
        self.start.ward_ids()
    }

    pub(crate) fn companies(&self) -> Set<CompanyId> {
        (0..self.rolls.len()).map(CompanyId::from_index).collect()
    }

    /// The host that a ward begins in.
    pub fn side_of(&self, ward: WardId) -> Side {
        self.start[ward].side
    }

    pub fn companies_of(&self, ward: WardId) -> Set<CompanyId> {
        self.start[ward].companies
    }

    pub fn ward_setup(&self, ward: WardId) -> &WardSetup {
        let [first, second] = &self.setup.hosts.0;
        first.wards.get(ward.index()).unwrap_or_else(|| &second.wards[ward.index() - first.wards.len()])
    }

    /// A company as it was described, and the host that it begins in.
    pub fn company_setup(&self, company: CompanyId) -> (Side, &CompanySetup) {
        let ward = self.start[company].ward;
        let place = self.companies_of(ward).take_while(|&it| it != company).count();
        (self.side_of(ward), &self.ward_setup(ward).companies[place])
    }

    /// The commander that a company begins with.
    #[inline]
    pub fn commander(&self, company: CompanyId) -> &Commander {
        &self.roll(company).commander
    }

    /// The bands that a company begins with, front rank first.
    pub fn bands(&self, company: CompanyId) -> &[Troop] {
        self.start[company].bands()
    }

    /// The Courage that a company begins with.
    pub fn courage(&self, company: CompanyId) -> i32 {
        self.roll(company).courage
    }

    #[inline]
    pub(crate) fn spot(&self, side: Side, point: Point) -> Spot {
        Spot { lane: self.field.lane(point) + 1, at: self.setup.seen_by(side, point.y) }
    }
}
