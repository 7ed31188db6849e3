//! Lists what one unit could do, and carries out the best.

use vaward_engine::hex::{Area, Direction, Directions, Facing, Hex};
use vaward_engine::men_of_iron::{self, Assailant, Offer, Order, Status, UnitId, View};

use super::attacks::Share;
use super::spots::{ANY_FACING, Kind, Mover, Spot, Strike};
use crate::men_of_iron::general::General;
use crate::men_of_iron::general::evaluation::{Head, UnitContext, level, magnitude};
use crate::men_of_iron::general::plan::Task;
use crate::men_of_iron::general::situation::odds::State;
use crate::men_of_iron::general::situation::profile::{matrix, ranges};
use crate::men_of_iron::restrictions::Restriction;

/// Beyond this many hexes from the enemy, nothing that he does next can reach a unit.
const OUT_OF_HARM: i32 = 12;

pub(super) fn facings(facings: impl IntoIterator<Item = Facing>) -> u8 {
    facings.into_iter().fold(0, |set, facing| set | 1 << facing.index())
}

impl<'s> General<'s> {
    pub(in crate::men_of_iron::general) fn choose_order(&mut self, view: &View, offer: &mut Offer) -> Order {
        let (id, unit) = (offer.unit(), *view.unit(offer.unit()));
        let (tactics, situation) = (&mut self.tactics, &self.situation);
        tactics.unmoved.retain(|&other| other != id);
        tactics.helpers.fill(0);
        if unit.on_map() {
            tactics.mark_around(situation, unit.hex, |mark, way| {
                mark.unmoved = mark.unmoved & !way;
                mark.wards = mark.wards & !way;
            });
        }
        let (order, hex) = match self.plain_order(view, offer) {
            Some(order) => (order, unit.hex),
            None => self.weigh_orders(view, offer),
        };
        self.tactics.resting = (order == Order::Stand).then_some(id);
        if order != Order::Withdraw && (unit.on_map() || order != Order::Stand) {
            self.note_move(view, id, hex);
        }
        order
    }

    /// The order of a unit that needs no thought.
    fn plain_order(&mut self, view: &View, offer: &mut Offer) -> Option<Order> {
        let (id, unit) = (offer.unit(), view.unit(offer.unit()));
        let (gap, plan) = (self.situation.note(id).gap, &self.plans[unit.battle.index()]);
        let may_withdraw =
            !view.exits(unit.battle).is_empty() && self.settings.allowed.to(Restriction::Withdraw);
        if may_withdraw
            && (plan.task == Task::Withdraw || unit.is_disordered())
            && offer.allows(view, Order::Withdraw)
        {
            return Some(Order::Withdraw);
        }
        if !unit.on_map() || offer.must_move(view) {
            return None;
        }
        if unit.kind == men_of_iron::Kind::Artillery && self.tactics.battle.is_some() {
            let range = ranges(view, unit).len() as i32;
            let left_behind = gap > range + 3 && self.situation.gap < range && !self.has_time(view);
            let change = if unit.limbered {
                gap <= 4 || gap + 3 <= range && self.sees_enemy(view, id)
            } else {
                left_behind
            };
            if change && offer.allows(view, Order::ChangeLimber) {
                return Some(Order::ChangeLimber);
            }
        }
        let hurried = plan.is_ordered || plan.urgency >= 100;
        (gap > OUT_OF_HARM && !hurried && self.would_rally(view, id)).then_some(Order::Stand)
    }

    fn would_rally(&self, view: &View, id: UnitId) -> bool {
        self.tactics.battle.is_some() && view.rallies_at_rest(id, self.tactics.grant)
    }

    fn weigh_orders(&mut self, view: &View, offer: &mut Offer) -> (Order, Hex) {
        let mut mover = self.mover(view, offer);
        let context = self.unit_context(view, mover.id, mover.walk * mover.per_move / 256);
        self.chooser.begin(Head::Order, &context, &mut self.rng);
        let (unit, fights) = (mover.unit, self.tactics.battle.is_some());
        let shoots =
            fights && unit.kind.is_missile() && !unit.limbered && self.settings.allowed.to(Restriction::Fire);
        self.tactics.targets.clear();
        if shoots {
            self.list_targets(view, &mover);
        }
        let stays = unit.on_map() && !offer.must_move(view);
        if stays {
            self.consider_staying(view, offer, &mut mover);
        }
        let (contact, open) = offer.reach(view).split(view.beside(view.side().enemy()));
        if !(stays && self.guards_prize(view, unit.hex)) {
            contact.for_each(|hex| self.consider_hex(view, &mut mover, Kind::Move, hex, ANY_FACING));
            self.consider_open(view, &mut mover, &open);
            if fights && self.settings.allowed.to(Restriction::Charge) {
                self.consider_charges(view, &mut mover, &open, stays);
            }
        }
        self.chooser.end();
        let Some((spot, _)) = mover.best else { return (Order::Stand, unit.hex) };
        if let Strike::Attack { share, .. } = spot.strike {
            self.tactics.groups.join(view, &self.situation, &share);
            self.tactics.marks[self.situation.map.cell(spot.hex)].lane = share.charge;
        }
        self.take_prize(spot.hex);
        (mover.order(&mut self.rng, view), spot.hex)
    }

    pub(in crate::men_of_iron::general) fn guards_prize(&self, view: &View, hex: Hex) -> bool {
        let mut prizes = self.scenario.prizes().iter().enumerate();
        prizes.any(|(n, prize)| {
            prize.side == view.side()
                && !view.prize_taken(n)
                && self.scenario.grid().hex(prize.hex) == Some(hex)
        })
    }

    /// One unit is enough for a prize that can be had from any of several hexes.
    fn take_prize(&mut self, hex: Hex) {
        let (map, marks) = (&self.situation.map, &mut self.tactics.marks);
        let prize = marks[map.cell(hex)].prize;
        if prize != 0 {
            for cell in hex.ring(1).chain(hex.ring(2)).map(|hex| map.cell(hex)) {
                marks[cell].prize = if marks[cell].prize == prize { 0 } else { marks[cell].prize };
            }
        }
    }

    fn consider_staying(&mut self, view: &View, offer: &mut Offer, mover: &mut Mover) {
        let (unit, hex) = (mover.unit, mover.from);
        let still =
            |kind| Spot { kind, stop: hex, hex, facings: facings([unit.facing]), strike: Strike::None };
        if self.would_rally(view, mover.id) {
            self.consider(view, mover, &still(Kind::Rest));
        }
        let turns =
            if view.in_contact(&unit) { facings(unit.facing.within_one_corner()) } else { ANY_FACING };
        self.consider_hex(view, mover, Kind::Stand, hex, turns);
        if self.situation.note(mover.id).gap <= OUT_OF_HARM && offer.allows(view, Order::ChangeMount) {
            self.consider(view, mover, &still(Kind::ChangeMount));
        }
    }

    /// Considers a hex with each attack that could be made from it, or else with its best shot, or with neither.
    #[inline]
    fn consider_hex(&mut self, view: &View, mover: &mut Mover, kind: Kind, hex: Hex, allowed: u8) {
        if kind == Kind::Move && self.tactics.marks[self.situation.map.cell(hex)].lane {
            return;
        }
        let mut spot = Spot { kind, stop: hex, hex, facings: allowed, strike: Strike::None };
        let shocks = self.tactics.battle.is_some()
            && !mover.unit.kind.is_missile()
            && self.situation.note(mover.id).profile.shocks;
        let enemies = if shocks { view.neighbours(hex, view.side().enemy()) } else { Directions::NONE };
        let mut attacked = false;
        for way in enemies {
            let toward = facings(Facing::toward(way)) & allowed;
            if let Some(share) = self.share(view, mover, hex, way, false).filter(|_| toward != 0) {
                let gain = self.tactics.groups.gain_from(view, &self.situation, &share);
                self.consider(
                    view,
                    mover,
                    &Spot { facings: toward, strike: Strike::Attack { share, gain }, ..spot },
                );
                attacked = true;
            }
        }
        if !attacked {
            if !self.tactics.targets.is_empty() {
                self.aim(view, mover, &mut spot);
            }
            self.consider(view, mover, &spot);
        }
    }

    /// A unit's attack from `hex` on its neighbour.
    #[inline]
    pub(super) fn share(
        &self,
        view: &View,
        mover: &Mover,
        hex: Hex,
        way: Direction,
        charge: bool,
    ) -> Option<Share> {
        let defender =
            view.unit_at(hex.neighbour(way)).filter(|_| view.may_shock_across(mover.unit.kind, hex, way))?;
        Some(Share {
            id: mover.id,
            member: Assailant { unit: mover.unit.at(hex), way, charisma: None },
            defender,
            charge,
        })
    }

    /// Of the hexes out of contact it considers those next to a friend, and a third of the rest, spread evenly.
    fn consider_open(&mut self, view: &View, mover: &mut Mover, open: &Area) {
        let (task, gap) = (self.plans[mover.unit.battle.index()].aim().0, self.situation.note(mover.id).gap);
        let marching = task == Task::Engage && gap > OUT_OF_HARM && mover.unit.on_map();
        let (third, mut sparse) = (self.rng.below(3) as i32, -20);
        open.for_each(|_| sparse += 1);
        let (mut furthest, mut coin) = ((i32::MAX, mover.from), self.rng.bits());
        open.for_each(|hex| {
            let cell = self.situation.map.cell(hex);
            let mark = self.tactics.marks[cell];
            let to_go = match task {
                Task::Engage => self.walk(view, mover.horse, cell),
                _ => self.walk_to_aim(mover.unit.battle, mover.horse, cell),
            };
            if marching && to_go > mover.walk {
                return;
            }
            let company = (view.neighbours(hex, view.side()) & !mark.unmoved).any()
                && hex.distance(mover.from) > 1
                || mark.moved.any();
            if sparse <= 0
                || company
                || mark.prize > 0
                || to_go == 0
                || (hex.q() - hex.r() + 129) % 3 == third
            {
                self.consider_hex(view, mover, Kind::Move, hex, ANY_FACING);
            } else {
                coin = coin.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                furthest = furthest.min((to_go << 8 | (coin >> 24) as i32, hex));
            }
        });
        if furthest.1 != mover.from {
            self.consider_hex(view, mover, Kind::Move, furthest.1, ANY_FACING);
        }
    }

    fn mover(&mut self, view: &View, offer: &Offer) -> Mover<'s> {
        let (id, from) = (offer.unit(), offer.origin());
        let mut unit = *view.unit(id);
        let (horse, cell) = (unit.kind.moves_as_mounted(), self.situation.map.cell(from));
        if !unit.on_map() {
            unit.hex = from;
        }
        let walk = self.walk(view, horse, cell);
        let has_aim = self.plans[unit.battle.index()].aim().0 != Task::Engage;
        let aim_walk = if has_aim { self.walk_to_aim(unit.battle, horse, cell) } else { 0 };
        let (centre, (walks, moved)) = (self.tactics.centres[unit.battle.index()], self.tactics.front);
        // Those still to move are expected to go as far as the others have.
        let (known, rest) = (centre.moved.max(1), (centre.units - centre.moved).max(0));
        let scale = centre.units.max(1) * known;
        let leader = self
            .scenario
            .leader(unit.battle)
            .filter(|_| centre.units > 1 && view.battle(unit.battle).leader.is_some());
        Mover {
            id,
            unit,
            from,
            horse,
            worth: self.situation.worth(id),
            state: State::of(view, id),
            defence: (*view.values(id).defence.get(unit.is_disordered())).into(),
            per_move: 25_600 / i32::from(view.values(id).movement.in_order.max(1)),
            walk,
            aim_walk,
            routes: self.scenario.routes(unit.kind, from),
            dangers: self.dangers(view, id),
            centre: (
                centre.hexes.0 * known + centre.moves.0 * rest,
                centre.hexes.1 * known + centre.moves.1 * rest,
            ),
            scale,
            per_hex: 32_768 / scale + 1,
            command_range: leader.map(|leader| leader.range.into()),
            front: (moved > 0).then(|| (2 * walks + moved) / (2 * moved)),
            impatience: self.impatience(view),
            coin: self.rng.bits(),
            best: None,
        }
    }

    fn dangers(&self, view: &View, id: UnitId) -> [(i32, u64); 3] {
        let foes = || {
            self.tactics
                .threats
                .foes
                .ids
                .iter()
                .map(|&foe| view.unit(foe))
                .zip(0..)
                .filter(|(foe, _)| !foe.kind.is_missile())
        };
        let best = foes().map(|(foe, _)| matrix(view, foe, view.unit(id))).max().unwrap_or(0);
        let mut dangers = [(best, 0), (best - 1, 0), (best - 2, 0)];
        for (foe, bit) in foes() {
            dangers[(best - matrix(view, foe, view.unit(id))).min(2) as usize].1 |= 1 << bit;
        }
        dangers
    }

    /// `walk` is in hundredths of a move.
    pub(super) fn unit_context(&self, view: &View, id: UnitId, walk: i32) -> UnitContext {
        let (unit, profile, enemy) = (view.unit(id), &self.situation.note(id).profile, view.side().enemy());
        let footing = match unit.status {
            Status::Waiting => 3,
            _ => i32::from(view.in_contact(unit)) + i32::from(view.controllers(unit.hex, enemy).any()),
        };
        UnitContext {
            role: 2 * profile.role as i32 + i32::from(unit.is_disordered()),
            defence: i32::from(view.values(id).defence.in_order) + 3,
            flight_points: profile.flight_points,
            punch: level(profile.punch, [-6, 0, 6, 12]),
            allowance: level(i32::from(view.allowance(id)) / self.situation.map.stride, [2, 3, 4, 5, 7]),
            footing: footing + if view.in_command(id) { 0 } else { 4 },
            walk: level(walk, [1, 55, 105, 130, 160, 210, 270, 360, 560]),
            to_move: magnitude(self.tactics.unmoved.len() as i32),
            engaged: magnitude(self.tactics.engaged),
            task: self.plans[unit.battle.index()].task as i32,
            posture: self.plans[unit.battle.index()].posture as i32,
            ..self.tactics.context
        }
    }

    fn note_move(&mut self, view: &View, id: UnitId, to: Hex) {
        let unit = view.unit(id);
        if !unit.kind.is_missile() && !unit.is_disordered() {
            let walk = self.walk(view, unit.kind.moves_as_mounted(), self.situation.map.cell(to));
            self.tactics.front = (self.tactics.front.0 + walk, self.tactics.front.1 + 1);
        }
        let (tactics, ward) = (&mut self.tactics, unit.kind.is_missile() || unit.is_disordered());
        tactics.mark_around(&self.situation, to, |mark, way| {
            mark.moved = mark.moved | way;
            mark.wards = if ward { mark.wards | way } else { mark.wards };
        });
        tactics.engaged += i32::from(to != unit.hex && view.neighbours(to, view.side().enemy()).any());
        let centre = &mut tactics.centres[unit.battle.index()];
        centre.moved += 1;
        if unit.on_map() {
            let (dq, dr) = (to.q() - unit.hex.q(), to.r() - unit.hex.r());
            centre.hexes = (centre.hexes.0 + dq, centre.hexes.1 + dr);
            centre.moves = (centre.moves.0 + dq, centre.moves.1 + dr);
        } else {
            centre.units += 1;
            centre.hexes = (centre.hexes.0 + to.q(), centre.hexes.1 + to.r());
        }
    }
}
