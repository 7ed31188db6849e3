//! Rout and pursuit.

use super::battle::Battle;
use super::company::Flight;
use super::event::Event;
use super::field::Point;
use super::names::*;
use super::player::Action;
use super::set::{CompanyId, Member, Set, WardId};
use super::state::{Status, Ward};
use crate::Side;

impl Battle<'_> {
    /// The company leaves the fight at once, and runs from the next turn on.
    pub fn break_company(&mut self, company: CompanyId) {
        if self.state.is_formed(company) {
            self.put_to_flight(company);
            self.faltering_check(self.state[company].ward, Trial::CompanyLost);
        }
    }

    pub fn break_ward(&mut self, ward: WardId) {
        self.state[ward].companies.for_each(|company| self.put_to_flight(company));
    }

    fn put_to_flight(&mut self, company: CompanyId) {
        let ward = self.state[company].ward;
        let Ward { side, point, .. } = self.state[ward];
        self.state[ward].companies.remove(company);
        self.state[ward].declared = true;
        self.state[company].flight = Some(Flight { points: [point; 4], begun: false, away: false });
        self.tally.companies_broken[side] += 1;
        self.emit(Event::Broken { company });
        self.leave_encounter(company);
        self.free_captives(company);
        self.pass_command(ward);
        if self.state[company].size() == 0 && self.state[company].is_led() {
            self.befall(company, Fate::Slain);
        }
        if !self.state[ward].companies.is_empty() {
            return;
        }
        (self.state[ward].status, self.state[ward].battery) = (Status::Routed, None);
        self.add_verse(side, Verse::WardBroken);
        for victor in self.state.wards_at(side.enemy(), point).only(|it| !self.state.is_engaged(it)) {
            self.state[victor].status = Status::Pursuing;
            self.tally.incidents.insert(Incident::Pursuit);
            self.emit(Event::Pursuit { ward: victor });
        }
    }

    /// Broken companies with bands still on the table.
    fn routers(&self) -> Set<CompanyId> {
        Set::from_flags(self.state.companies.iter().map(|it| it.flight.is_some() && it.size() > 0))
    }

    pub fn move_routers_and_pursuers(&mut self) {
        let routers = self.routers();
        self.each_by_lot(routers.map(|it| self.state[it].ward).collect(), |battle, ward| {
            routers.only(|it| battle.state[it].ward == ward).for_each(|company| battle.run(company));
        });
        self.each_by_lot(self.state.wards_where(|ward| ward.status == Status::Pursuing), Self::pursue);
    }

    fn run(&mut self, company: CompanyId) {
        let Some(mut flight) = self.state[company].flight else { return };
        let rules = &self.charts.pursuit;
        let shield = if flight.begun { None } else { Some(self.shield()) };
        let bonus =
            shield.map_or(0, |it| i32::from(it >= rules.one_inch_on) + i32::from(it >= rules.two_inches_on));
        let mut overrun = Set::default();
        for pace in self.state[company].troops.map(Troop::pace).collect::<Set<_>>() {
            let point = &mut flight.points[pace.index()];
            *point = self.run_from(*point, company, pace, self.charts.paces[pace].rout + bonus, &mut overrun);
            if !self.scenario.field.holds(*point) {
                while let Some(place) = self.state[company].bands().iter().position(|it| it.pace() == pace) {
                    self.state[company].remove(place);
                    flight.away = true;
                }
            }
        }
        self.state[company].flight = Some(Flight { begun: true, ..flight });
        if self.state[company].size() == 0 && !flight.away && self.state[company].is_led() {
            self.befall(company, Fate::Slain);
        }
        overrun.for_each(|ward| self.check_ward_courage(ward));
    }

    /// Where the bands of one pace get to. The friends that they run through are added to `overrun`.
    fn run_from(
        &mut self,
        mut point: Point,
        company: CompanyId,
        pace: Pace,
        mut left: i32,
        overrun: &mut Set<WardId>,
    ) -> Point {
        let side = self.state.side_of(company);
        while left > 0 && self.scenario.field.holds(point) {
            point = point.advanced(side, -1);
            left -= 1;
            for friend in self.state.wards_at(side, point).filter(|&it| it != self.state[company].ward) {
                left -= self.charts.pursuit.through_friends;
                overrun.insert(friend);
            }
            let ground = self.scenario.field.ground(point);
            if ground.terrain.has(Terrain::River) {
                self.swim(company, pace);
            }
            if ground.is_linear_hindrance() || ground.terrain.has(Terrain::River) {
                break;
            }
        }
        point
    }

    /// Every man-at-arms drowns, and a share of the rest, rounded down.
    fn swim(&mut self, company: CompanyId, pace: Pace) {
        let (before, mut owed) = (self.state[company].size(), 0);
        for place in (0..before as usize).rev() {
            let troop = self.state[company].bands()[place];
            if troop.pace() == pace {
                let armoured = matches!(troop, Troop::MenAtArms | Troop::MountedMenAtArms);
                owed += if armoured { 100 } else { self.charts.pursuit.drowned_percent };
                if owed >= 100 {
                    owed -= 100;
                    self.remove_band(company, place);
                }
            }
        }
        let bands = before - self.state[company].size();
        if bands > 0 {
            self.emit(Event::RoutersLost { company, bands, by: None });
        }
    }

    fn pursue(&mut self, ward: WardId) {
        let Ward { side, point: start, status: Status::Pursuing, companies, .. } = self.state[ward] else {
            return;
        };
        let captives = companies.map(|it| self.state[it].captives.len() as i32).sum::<i32>();
        let rate = self.state.rate(ward, self.charts, |rates| rates.rout)
            - captives * self.charts.pursuit.captive_drag;
        let mut at_river = false;
        for _ in 0..rate {
            let next = self.state[ward].point.advanced(side, 1);
            at_river = self.scenario.field.ground(next).terrain.has(Terrain::River);
            if at_river || self.state.is_engaged(ward) {
                break;
            }
            self.state[ward].point = next;
        }
        if self.leaves_table(ward) {
            return;
        }
        self.report_move(ward, start);
        self.state[ward].tactic = Action::Attack(Attack::Tired);
        if self.state.is_engaged(ward) {
            self.state[ward].status = Status::Formed;
            return self.make_contact(ward, false);
        }
        self.cut_down(ward);
        let outdistanced = self.nearest_router(ward).is_none();
        if outdistanced && (at_river || self.courage_check(self.state[ward].commander, 0)) {
            (self.state[ward].status, self.state[ward].tactic) = (Status::Formed, Action::Hold);
            self.emit(Event::BrokeOff { ward });
            self.send_captives_to_rear(ward);
        }
    }

    /// The closest routing band within reach, as its company and its place there.
    fn nearest_router(&self, ward: WardId) -> Option<(CompanyId, usize)> {
        let Ward { side, point, .. } = self.state[ward];
        let bands = self.routers().filter(|&it| self.state.side_of(it) != side).flat_map(|id| {
            let company = &self.state[id];
            let spot = move |troop: &Troop| company.flight.map(|flight| flight.points[troop.pace().index()]);
            company.bands().iter().filter_map(spot).enumerate().map(move |(place, at)| (id, place, at))
        });
        let in_reach =
            bands.filter(|&(.., at)| at.x == point.x && at.is_within(self.charts.pursuit.reach, point));
        in_reach.min_by_key(|&(.., at)| at.distance(point)).map(|(company, place, _)| (company, place))
    }

    /// A commander is overtaken with the last of his bands, unless some have got away.
    fn cut_down(&mut self, ward: WardId) {
        let has_prickers = self.state[ward].stratagems.has(Stratagem::Forethought);
        for _ in 0..self.state.bands_in(self.state[ward].companies) / self.charts.pursuit.bands_per_card {
            if self.nearest_router(ward).is_none() {
                return;
            }
            for _ in 0..self.shield() + i32::from(has_prickers) * self.charts.stratagems.prickers {
                let Some((company, place)) = self.nearest_router(ward) else { return };
                self.remove_band(company, place);
                self.emit(Event::RoutersLost { company, bands: 1, by: Some(ward) });
                let victim = &self.state[company];
                if victim.size() == 0 && victim.is_led() && victim.flight.is_some_and(|it| !it.away) {
                    self.overtake(company, ward);
                }
            }
        }
    }

    /// Play goes on after the decision while a beaten commander is still running.
    pub fn chase_from_the_field(&mut self, loser: Side) {
        let is_at_large =
            |battle: &Self, it: CompanyId| battle.state.side_of(it) == loser && battle.state[it].is_led();
        let last_turn = self.state.turn + self.charts.limits.turns;
        while self.routers().any(|it| is_at_large(self, it)) && self.state.turn < last_turn {
            self.begin_turn();
            self.deck.reshuffle();
            self.move_routers_and_pursuers();
        }
    }
}
