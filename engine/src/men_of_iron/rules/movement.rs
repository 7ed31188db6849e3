//! 7 to 10: the move and fire phase, and what happens to a unit as it enters a hex.

use std::mem::take;

use super::{Referee, ask};
use crate::Side;
use crate::dice::Purpose;
use crate::hex::{Direction, Facing, Hex};
use crate::men_of_iron::offer::Limit;
use crate::men_of_iron::position::{Battle, Mark, Mover};
use crate::men_of_iron::{
    BattleId, Change, Grant, Hazard, Hexside, Kind, Needs, Offer, Order, Status, Terrain, Test, UnitId, View,
};

/// What binds the moves of one activation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Duty {
    None,
    /// Army Activation.
    KeepAway,
    ReachGoal,
    Close,
}

impl Referee<'_, '_> {
    pub(super) fn move_units(&mut self, side: Side, battle: Option<BattleId>, grant: Grant) {
        let duty = battle.map_or(Duty::KeepAway, |battle| self.duty(side, battle));
        let mut queue = take(&mut self.game.scratch.queue);
        queue.clone_from(&self.game.scratch.active);
        ask!(self, side, activated(battle, grant, &mut queue));
        for &id in &queue {
            if !self.exists(id) || !self.position().is_marked(id, Mark::Ready) {
                self.foul(side, format_args!("may not give {id:?} an order now"));
            } else if self.position().awaits_order(id) && !self.is_over() {
                self.game.position.unmark(id, Mark::Ready);
                self.give_order(side, id, duty, false);
                if battle.is_some()
                    && self.position().unit(id).can_fire()
                    && !self.position().is_marked(id, Mark::Spent)
                {
                    self.offer_fire(side, id);
                }
            }
        }
        if matches!(duty, Duty::ReachGoal | Duty::Close) {
            queue.clone_from(&self.game.scratch.active);
            for &id in &queue {
                if self.shirks(id, duty, grant) {
                    self.give_order(side, id, duty, true);
                }
            }
        }
        self.game.scratch.queue = queue;
    }

    /// Offers a unit its move. If it is `compelled` and its player will not move it, lots do.
    pub(super) fn give_order(&mut self, side: Side, id: UnitId, duty: Duty, compelled: bool) {
        let entering = self.position().unit(id).status == Status::Waiting;
        if self.position().unit(id).pavise && !compelled && ask!(self, side, drop_pavise(id)) {
            self.lose_pavise(id);
        }
        let Some(mover) =
            (if entering { self.find_entry(side, id, duty) } else { Some(self.position().mover(id)) })
        else {
            return;
        };
        let (position, scratch) = (&self.game.position, &mut self.game.scratch);
        let limit = match duty {
            Duty::KeepAway => Limit::Outside(&scratch.keep_out),
            Duty::ReachGoal => {
                self.scenario.specials.opening_goal.as_ref().map_or(Limit::None, Limit::Inside)
            }
            Duty::Close if entering || !position.in_contact(position.unit(id)) => Limit::Closer,
            Duty::None | Duty::Close => Limit::None,
        };
        let mut offer = Offer::new(id, mover, &mut scratch.reach, limit);
        let mut order =
            self.players[side].order(&View { position, secrets: &self.game.secrets, side }, &mut offer);
        if !offer.allows(position, order) {
            return self.foul(side, format_args!("may not give {id:?} the order {order:?}"));
        }
        if (compelled || duty == Duty::ReachGoal)
            && !matches!(order, Order::Move { .. })
            && offer.must_move(position)
        {
            let (to, facing) =
                (offer.reach(position).pick(self.game.dice.stream(Purpose::Lots)), position.unit(id).facing);
            order = to.map_or(order, |to| Order::Move { to, facing, with_leader: true });
        }
        match order {
            Order::Stand => return,
            Order::Turn(facing) if facing == position.unit(id).facing => return,
            Order::Turn(facing) => {
                self.game.position.turn(id, facing);
                self.changed(id, Change::Moved { from: mover.from, to: mover.from, facing });
                self.acted(id);
                return;
            }
            Order::Move { to, facing, with_leader } => self.make_move(id, &mover, to, facing, with_leader),
            Order::ChangeMount | Order::ChangeLimber => self.change_gear(id),
            Order::Withdraw => {
                let exit = offer.exit(position).unwrap_or(mover.from);
                self.withdraw(id, exit);
            }
        }
        self.acted(id);
        self.game.position.mark(id, Mark::Dutiful);
    }

    fn change_gear(&mut self, id: UnitId) {
        let unit = *self.position().unit(id);
        let change = if unit.kind == Kind::Artillery {
            self.game.position.alter(id, |unit| unit.limbered = !unit.limbered);
            if unit.limbered { Change::Unlimbered } else { Change::Limbered }
        } else {
            let kind =
                if unit.kind.is_mounted() { Kind::DismountedMenAtArms } else { Kind::MountedMenAtArms };
            self.game.position.change_kind(id, kind);
            Change::Became(kind)
        };
        self.game.position.mark(id, Mark::Spent);
        self.changed(id, change);
    }

    fn make_move(&mut self, id: UnitId, mover: &Mover, to: Hex, facing: Facing, with_leader: bool) {
        let (from, unit) = (mover.from, *self.position().unit(id));
        let (position, scratch) = (&self.game.position, &mut self.game.scratch);
        let on_the_way = |point: &Hex| from.distance(*point) + point.distance(to) <= mover.points.max(1);
        let traced = scratch.reach.eventful
            || position.going(unit.kind).eventful.contains(to)
            || position.has_caltrops(to)
            || scratch.points.iter().any(on_the_way);
        let mut route = take(&mut scratch.route);
        route.clear();
        if traced {
            scratch.reach.route(position, mover, to, self.game.dice.stream(Purpose::Lots), &mut route);
        }
        if unit.status == Status::Waiting {
            self.enter_map(id, from, to, facing);
        } else {
            self.game.position.alter(id, |unit| (unit.hex, unit.facing) = (to, facing));
            self.changed(id, Change::Moved { from, to, facing });
            if with_leader && self.position().battle(unit.battle).leader == Some(from) {
                self.ride(unit.battle, to);
            }
        }
        for &(hex, way) in route.iter().rev() {
            self.cross(id, hex, way);
        }
        self.game.scratch.route = route;
        self.note_entry(to);
        if let Some(fog) = self.scenario.specials.fog.as_ref().filter(|_| self.position().in_fog()) {
            self.fired(fog.rules);
        }
        self.halt(id);
        self.seize_baggage(id);
        self.reaction_fire(id);
    }

    /// Moves a unit one hex, with any leaders in its hex, as a Retreat or an advance does.
    pub(super) fn shift(&mut self, id: UnitId, way: Direction, change: fn(Hex, Hex) -> Change) {
        let (from, side) = (self.position().unit(id).hex, self.position().unit(id).owner());
        let to = from.neighbour(way);
        self.game.position.alter(id, |unit| unit.hex = to);
        self.changed(id, change(from, to));
        self.carry_leaders(side, from, to);
        self.cross(id, from, way);
        self.halt(id);
    }

    /// What befalls a unit as it steps out of `from`.
    fn cross(&mut self, id: UnitId, from: Hex, way: Direction) {
        let (ground, to) = (&self.scenario.ground, from.neighbour(way));
        let (by_road, terrain) = (ground.tiles[from].roads.contains(way), ground.tiles[to].terrain);
        self.note_entry(to);
        if ground.tiles[from].edged.contains(way) {
            let features = ground.hexside(from, way);
            self.note_crossing(features);
            if ground.lines().likes(features).contains(Hexside::Brook) && !by_road {
                self.hazard(id, Hazard::Brook);
            }
        }
        match terrain {
            Terrain::Marsh if !by_road => self.hazard(id, Hazard::Marsh),
            Terrain::Houses if !by_road => self.disorder_by(id, terrain),
            _ => {}
        }
        self.tear_netting(from, way);
        self.overrun(id, to);
    }

    /// What a unit does to whatever it finds in a hex.
    pub(super) fn overrun(&mut self, id: UnitId, hex: Hex) {
        let enemy = self.position().unit(id).owner().enemy();
        self.tread_on_caltrops(id, hex);
        self.capture_king(id, hex);
        let is_here = |battle: &Battle| battle.standard == Some(hex) || battle.leader == Some(hex);
        if self.position().state.battles.iter().any(|battle| battle.side == Some(enemy) && is_here(battle)) {
            self.overrun_leaders_and_standards(enemy, hex);
        }
    }

    #[cold]
    fn overrun_leaders_and_standards(&mut self, enemy: Side, hex: Hex) {
        for battle in self.scenario.battle_ids() {
            let found = *self.position().battle(battle);
            if found.standard == Some(hex) && found.side == Some(enemy) {
                self.lose_standard(battle, hex);
            }
            if self.position().battle(battle).leader == Some(hex) && found.side == Some(enemy) {
                self.displace_leader(battle, hex);
            }
        }
    }

    #[inline]
    fn halt(&mut self, id: UnitId) {
        if self.scenario.terrain(self.position().unit(id).hex) == Terrain::Wagons {
            self.disorder_by(id, Terrain::Wagons);
        }
    }

    fn disorder_by(&mut self, id: UnitId, terrain: Terrain) {
        let unit = &mut self.game.position.state.units[id.index()];
        if unit.status == Status::InOrder {
            unit.status = Status::Disordered;
            self.changed(id, Change::DisorderedBy(terrain));
        }
    }

    /// Horse in order roll to stay so.
    pub(super) fn hazard(&mut self, id: UnitId, hazard: Hazard) {
        let unit = *self.position().unit(id);
        let needs = Needs::AtLeast(self.scenario.charts().terrain.hazard_disorder_on.into());
        if unit.kind.is_mounted()
            && unit.status == Status::InOrder
            && self.test(unit.owner(), Test::Hazard(id, hazard), needs, &[])
        {
            self.disorder(id);
        }
    }

    /// Lists the hexes where a moving unit of `side` would disturb something.
    pub(super) fn list_points(&mut self, side: Side) {
        let (position, points) = (&self.game.position, &mut self.game.scratch.points);
        points.clear();
        for battle in position.state.battles.iter().filter(|battle| battle.side == Some(side.enemy())) {
            points.extend(battle.standard);
            points.extend(battle.leader.filter(|&hex| position.unit_at(hex).is_none()));
        }
        let prizes = self.scenario.prizes().iter().zip(&self.scenario.specials.prize_places);
        points.extend(prizes.filter(|(prize, _)| prize.side != side).map(|(_, &(hex, _))| hex));
    }
}
