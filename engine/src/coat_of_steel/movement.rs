//! Approaches, attacks, marches and wheels, and what hinders them.

use super::battle::Battle;
use super::event::Event;
use super::field::{Field, Point};
use super::names::*;
use super::player::Action;
use super::set::{Set, WardId};
use super::setup::Spot;
use super::state::{Status, Ward};
use super::view::View;

impl View<'_> {
    /// Inches that the ward covers in a turn of this action, over clear ground.
    #[inline]
    pub fn speed(&self, ward: WardId, action: Action) -> i32 {
        let quick = matches!(
            action,
            Action::Approach(Approach::Rapid) | Action::Attack(Attack::Quick) | Action::March
        );
        self.state.rate(ward, self.scenario.charts(), |rates| if quick { rates.quick } else { rates.steady })
    }

    /// Whether the ward stands behind works in its own half of the table.
    pub(crate) fn defends_works(&self, id: WardId) -> bool {
        let Ward { side, point, .. } = self.state[id];
        self.scenario.field.ground(point).terrain.has(Terrain::Works)
            && self.scenario.spot(side, point).at * 2 < self.scenario.setup.depth
    }

    /// Whether works, or the Artifices that it made where it deployed, tire any attack on the ward.
    pub fn is_fenced(&self, id: WardId) -> bool {
        let ward = &self.state[id];
        let at_home = ward.point == self.scenario.start[id].point;
        self.defends_works(id) || (at_home && ward.stratagems.has(Stratagem::Artifices))
    }
}

impl Battle<'_> {
    pub fn approach(&mut self, ward: WardId, approach: Approach) {
        let overstretched =
            approach == Approach::Rapid && self.state[ward].tactic_turns > self.charts.movement.rapid_turns;
        if overstretched && self.shield() > self.ward_commander(ward).forwardness {
            self.disorder(ward);
        }
        let side = self.state[ward].side;
        self.travel(ward, |battle, from| {
            let next = from.advanced(side, 1);
            battle.state.wards_at(side.enemy(), next).is_empty().then_some(next)
        });
    }

    pub fn attack(&mut self, ward: WardId, attack: Attack) {
        if attack != Attack::Tired && self.state[ward].tactic_turns > self.charts.movement.attack_turns {
            self.disorder(ward);
        }
        let side = self.state[ward].side;
        self.travel(ward, |_, from| Some(from.advanced(side, 1)));
    }

    /// Goes along its lane until it is level with the target or meets another ward, and then across.
    pub fn wheel(&mut self, ward: WardId, target: WardId) {
        let goal = self.state[target].point;
        self.travel(ward, |battle, from| {
            let along = Point { y: from.y + (goal.y - from.y).signum(), ..from };
            let across = Point { x: from.x + (goal.x - from.x).signum(), ..from };
            let is_clear = |point| {
                battle.scenario.field.is_open(point)
                    && battle.state.wards_where(|other| other.point == point && other.is_in_play()).is_empty()
            };
            Some(if across == from || (along != from && is_clear(along)) { along } else { across })
        });
    }

    pub fn enter(&mut self, id: WardId) {
        let (side, lane) = (self.state[id].side, self.scenario.ward_setup(id).lane);
        let spot = |at| Field::point(&self.scenario.setup, side, Spot { lane, at });
        // It comes on at its edge, or at the near bank of a river behind its place in the line.
        let line = self.scenario.setup.spot(self.scenario.ward_setup(id)).at;
        let bank = (0..line).rfind(|&at| !self.scenario.field.is_open(spot(at))).map_or(0, |at| at + 1);
        let ward = &mut self.state[id];
        (ward.status, ward.point, ward.tactic, ward.marched) =
            (Status::Formed, spot(bank), Action::March, true);
        self.tally.incidents.insert(Incident::LateEntry);
        self.emit(Event::Entered { ward: id });
        self.add_verse(side.enemy(), Verse::EnemyReinforced);
        self.march(id);
    }

    /// A march ends for good at the limit of its distance from the enemy.
    pub fn march(&mut self, ward: WardId) {
        let (Ward { side, point: start, .. }, clearance) =
            (self.state[ward], self.charts.movement.march_clearance);
        self.travel(ward, |battle, from| {
            let next = from.advanced(side, 1);
            let mut enemies = battle.state.in_play(side.enemy());
            (!enemies.any(|it| next.is_within(clearance - 1, battle.state[it].point))).then_some(next)
        });
        if self.state[ward].point == start {
            self.stop(ward);
        }
    }

    /// Moves inch by inch, while `route` gives a next point and the ward can pay for it.
    fn travel(&mut self, ward: WardId, route: impl Fn(&Self, Point) -> Option<Point>) {
        let Ward { side, point: start, tactic, .. } = self.state[ward];
        let allowance = self.view(side).speed(ward, tactic);
        let (mut left, mut hindered) = (allowance, false);
        let mut passed = Set::default();
        while left > 0 && !self.state.is_engaged(ward) {
            let from = self.state[ward].point;
            let Some(next) = route(self, from).filter(|&next| self.scenario.field.is_open(next)) else {
                break;
            };
            let ground = self.scenario.field.ground(next);
            let linear = next.y != from.y && ground.is_linear_hindrance();
            let Some(friend) = self.friend_in_the_way(ward, next) else { break };
            let rules = &self.charts.movement;
            let going = match ground.terrain.has(Terrain::Buildings) {
                true => Some(rules.buildings_cost),
                false => ground.is_area_hindrance().then_some(rules.area_cost),
            };
            let cost = going.unwrap_or(1)
                + i32::from(linear) * rules.linear_cost
                + friend.map_or(0, |_| rules.passage_cost);
            // A whole move always makes an inch, so that no ground is a trap.
            if cost > left && left < allowance {
                break;
            }
            left -= cost;
            self.state[ward].point = next;
            self.state[ward].tired |= going.is_some();
            hindered |= linear || friend.is_some();
            friend.into_iter().for_each(|friend| passed.insert(friend));
        }
        self.report_move(ward, start);
        if self.state[ward].point != start {
            self.make_contact(ward, matches!(tactic, Action::Wheel(_)));
        }
        if matches!(tactic, Action::Attack(_)) && (hindered || self.state[ward].tired) {
            self.disorder(ward);
        } else if matches!(tactic, Action::Approach(_)) && hindered {
            self.faltering_check(ward, Trial::Hindrance);
        }
        passed.for_each(|friend| self.faltering_check(friend, Trial::Hindrance));
    }

    /// The friend that a step would pass through, if any, or `None` if a friend bars the step.
    fn friend_in_the_way(&self, id: WardId, next: Point) -> Option<Option<WardId>> {
        let ward = &self.state[id];
        let Some(friend) = self.state.wards_at(ward.side, next).first() else { return Some(None) };
        match ward.tactic {
            Action::Wheel(_) => Some(None),
            Action::Attack(_) if self.state.is_engaged(friend) => Some(None),
            Action::Approach(Approach::Regular | Approach::Piecemeal)
                if !self.state[friend].tactic.is_move() =>
            {
                Some(Some(friend))
            }
            _ => None,
        }
    }

    pub fn report_move(&mut self, id: WardId, from: Point) {
        let Ward { side, point, .. } = self.state[id];
        if point != from && self.observer.is_some() {
            self.emit(Event::Moved {
                ward: id,
                inches: from.distance(point),
                to: self.scenario.spot(side, point),
            });
        }
        self.scare_gun_crews(id);
    }

    /// An enemy that is not already fighting turns to meet a ward that wheels on it.
    pub fn make_contact(&mut self, id: WardId, wheeling: bool) {
        let Ward { side, point, .. } = self.state[id];
        let enemies = self.state.wards_at(side.enemy(), point);
        let Some(enemy) = enemies.first() else { return };
        let on_flank = wheeling && self.state.wards_at(side, point).len() > 1;
        self.state[id].flanking = on_flank;
        self.emit(Event::Contact { ward: id, enemy, on_flank });
        if self.view(side).is_fenced(enemy) {
            self.disorder(id);
        }
    }

    /// Turns an approach Piecemeal, or an attack Tired.
    pub fn disorder(&mut self, ward: WardId) {
        self.state[ward].tactic = match self.state[ward].tactic {
            Action::Approach(Approach::Regular | Approach::Rapid) => Action::Approach(Approach::Piecemeal),
            Action::Attack(Attack::Quick | Attack::Steady) => Action::Attack(Attack::Tired),
            _ => return,
        };
        self.emit(Event::Disordered { ward });
    }

    /// Falls back toward its own edge, as far as open ground and the enemy allow.
    pub fn retire(&mut self, id: WardId, inches: i32) {
        let Ward { side, point: start, .. } = self.state[id];
        let path = (1..=inches).map(|inch| start.advanced(side, -inch));
        let is_free = |&point: &Point| {
            self.scenario.field.is_open(point) && self.state.wards_at(side.enemy(), point).is_empty()
        };
        self.state[id].point = path.take_while(is_free).last().unwrap_or(start);
        self.report_move(id, start);
    }

    /// A withdrawing ward makes for its edge at Quick Gait, and finds a way round whatever is behind it.
    pub fn fall_back_to_edge(&mut self, id: WardId) {
        let Ward { side, point, .. } = self.state[id];
        self.state[id].point = point.advanced(side, -self.state.rate(id, self.charts, |rates| rates.quick));
        if !self.leaves_table(id) {
            self.report_move(id, point);
        }
    }

    pub fn leaves_table(&mut self, ward: WardId) -> bool {
        let leaves = !self.scenario.field.holds(self.state[ward].point);
        if leaves {
            self.state[ward].status = Status::Gone;
            self.emit(Event::LeftTable { ward });
        }
        leaves
    }
}
