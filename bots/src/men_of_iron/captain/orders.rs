//! What each unit of an activation does, and in what order they go.

use vaward_engine::dice::Stream;
use vaward_engine::hex::{Facing, Hex};
use vaward_engine::men_of_iron::setup::{Mechanism, PrizeKind};
use vaward_engine::men_of_iron::{BattleId, Grant, Kind, Offer, Order, Status, UnitId, View};

use super::Captain;
use super::melee::AttackSpot;
use crate::men_of_iron::restrictions::Restriction;

impl Captain<'_> {
    /// Gets ready to give orders. The situation read to choose the activation still serves, if there was one.
    pub(super) fn prepare(&mut self, view: &View, battle: Option<BattleId>, grant: Grant) {
        self.plan.clear();
        if self.situation.disturbed {
            self.situation.list_enemies(view);
        }
        let (plan, posture) = (&mut self.plan, std::mem::take(&mut self.posture));
        (plan.grant, plan.army, plan.ambushing, plan.posture) = (grant, battle.is_none(), false, posture);
        plan.eagerness = self.situation.eagerness + posture.nerve;
        if let Some(seed) = posture.seed {
            self.rng = Stream::new(seed.into(), 0, 0);
        }
        for enemy in view.battles_of(view.side().enemy()) {
            let standard = view.battle(enemy).standard.filter(|&hex| view.unit_at(hex).is_none());
            plan.objectives.extend(
                standard.map(|hex| (hex, self.weights.standard + 60 * i32::from(view.battle(enemy).retired))),
            );
        }
        for (n, (&hex, prize)) in self.map_analysis.prizes.iter().zip(view.scenario().prizes()).enumerate() {
            let (open, gain) =
                (prize.side != view.side() && !view.prize_taken(n), 100 * i32::from(prize.flight_points));
            match prize.kind {
                PrizeKind::King if open => plan.objectives.push((hex, gain)),
                PrizeKind::Baggage if open && !view.neighbours(hex, prize.side).any() => {
                    plan.objectives.extend(hex.neighbours().map(|hex| (hex, gain)))
                }
                _ => {}
            }
        }
    }

    /// Bows go first, so that the rest can see what they have done; then the front rank, to make room.
    pub(super) fn marshal_units(&mut self, view: &View, battle: Option<BattleId>, units: &mut Vec<UnitId>) {
        let (grant, leaving) = (self.plan.grant, battle.is_some_and(|battle| self.withdraws(view, battle)));
        self.plan.leader_rides = units.iter().all(|&id| view.in_command(id));
        units.retain(|&id| leaving || battle.is_none() || !view.rallies_at_rest(id, grant));
        self.queue.clear();
        self.queue.extend(units.iter().map(|&id| {
            let (unit, note) = (view.unit(id), &self.situation.notes[id.index()]);
            let turn = match unit.status {
                // The slow must come on first, or never: each unit through a hex pays more than the last.
                Status::Waiting => 512 + u32::from(view.allowance(id)),
                _ => {
                    note.nearest.map_or(255, |(_, distance)| distance.into())
                        + if unit.kind.is_missile() { 0 } else { 256 }
                }
            };
            turn << 20 | u32::from(note.rank) << 10 | u32::from(id.0)
        }));
        self.queue.sort_unstable();
        units.clear();
        units.extend(self.queue.iter().map(|key| UnitId((key & 1023) as u16)));
    }

    pub(super) fn choose_order(&mut self, view: &View, offer: &mut Offer) -> Order {
        let (id, unit) = (offer.unit(), view.unit(offer.unit()));
        self.plan.aim = None;
        if !view.exits(unit.battle).is_empty()
            && let Some(order) = self.order_withdrawal(view, offer)
        {
            return order;
        }
        let Some((enemy, distance)) = self.nearest_now(view, offer) else { return Order::Stand };
        match unit.kind {
            Kind::Artillery => self.order_guns(view, offer, enemy, distance),
            _ if self.guards_prize(view, unit.hex) && unit.on_map() => self.stand_facing(view, id, enemy),
            kind if kind.is_missile() && !(distance == 1 && unit.is_disordered()) => {
                self.order_bows(view, offer, enemy, distance)
            }
            _ if unit.on_map() && view.in_contact(unit) => self.order_engaged(view, offer, enemy),
            _ => self.order_free(view, offer, enemy, distance),
        }
    }

    /// The nearest enemy, looked for again if the one that was found before has been driven off.
    #[inline]
    fn nearest_now(&mut self, view: &View, offer: &Offer) -> Option<(UnitId, u8)> {
        let from = offer.origin();
        match self.situation.notes[offer.unit().index()].nearest {
            Some((enemy, distance))
                if view.unit(enemy).can_act()
                    && view.unit(enemy).hex.distance(from) == distance
                    && view.unit(offer.unit()).on_map() =>
            {
                Some((enemy, distance))
            }
            _ => {
                let stale = |&(enemy, _): &(UnitId, u8)| !view.unit(enemy).can_act();
                self.situation.nearest(view, from).filter(|found| !stale(found)).or_else(|| {
                    self.situation.list_enemies(view);
                    self.situation.nearest(view, from)
                })
            }
        }
    }

    #[inline]
    pub(super) fn guards_prize(&self, view: &View, hex: Hex) -> bool {
        let mut prizes = self.map_analysis.prizes.iter().zip(view.scenario().prizes()).enumerate();
        prizes.any(|(n, (&place, prize))| place == hex && prize.side == view.side() && !view.prize_taken(n))
    }

    fn order_engaged(&mut self, view: &View, offer: &mut Offer, enemy: UnitId) -> Order {
        let (id, unit) = (offer.unit(), view.unit(offer.unit()));
        if let Some(order) = self.take_objective(view, offer, enemy, 300) {
            return order;
        }
        let spot =
            if view.may_attack(id) && !unit.kind.is_missile() { self.spot_in_place(view, id) } else { None };
        let holds = self.situation.waiting && self.map_analysis.sites[unit.hex].shelter > 1;
        if unit.is_disordered()
            && !holds
            && !view.never_rallies(id)
            && spot.is_none_or(|spot| spot.gain < self.weights.fall_back)
        {
            let foe = view.unit(enemy).hex;
            if let Some(hex) = self.refuge(view, offer, foe) {
                let facing = self.face_toward(hex, foe);
                return self.move_to(view, id, hex, facing);
            }
        }
        match spot {
            Some(spot) => self.take_spot(view, id, spot),
            None if unit.kind.is_missile() => self.order_bows(view, offer, enemy, 1),
            // Out of any zone of control, it can step round to face an enemy behind it or across a ditch.
            None if !view.controllers(unit.hex, view.side().enemy()).any() && !holds => {
                self.order_free(view, offer, enemy, 1)
            }
            None => self.stand_facing(view, id, enemy),
        }
    }

    fn order_free(&mut self, view: &View, offer: &mut Offer, enemy: UnitId, distance: u8) -> Order {
        let (id, unit) = (offer.unit(), view.unit(offer.unit()));
        let (stride, marches) =
            (self.situation.hexes(view.allowance(id)), self.marches(unit, distance) || !unit.on_map());
        let charges = (view.is_fit_to_charge(unit)
            || !unit.on_map() && unit.kind == Kind::MountedMenAtArms && !view.in_fog())
            && view.in_command(id)
            && self.allowed.to(Restriction::Charge);
        let in_reach = !self.plan.army && distance <= stride + if charges { 3 } else { 1 };
        let objective = self.take_objective(view, offer, enemy, 300);
        if let Some(order) = objective {
            return order;
        } else if !in_reach && !marches {
            return self.stand_facing(view, id, enemy);
        }
        let (contact, open) = offer.reach(view).split(view.beside(view.side().enemy()));
        if in_reach || self.situation.passes_by && !self.plan.army {
            let charge = if charges { self.charge_within(view, id, &open) } else { None };
            let charge = charge.filter(|spot| spot.hex != unit.hex || !offer.must_move(view));
            let spot = charge.filter(|spot| spot.score > 0).or_else(|| {
                let shock = self.spot_within(view, id, &contact);
                [charge, shock].into_iter().flatten().max_by_key(|spot| spot.score)
            });
            let leaving = if unit.on_map() { self.comfort(unit.kind, unit.hex).max(0) } else { 0 };
            let bar = leaving - if marches { self.plan.eagerness } else { self.plan.posture.nerve };
            if let Some(spot) =
                spot.filter(|spot| spot.score > bar || open.is_empty() && offer.must_move(view))
            {
                return self.take_spot(view, id, spot);
            }
        }
        if let Some(order) = self.take_objective(view, offer, enemy, 1) {
            return order;
        }
        if !marches {
            return self.stand_facing(view, id, enemy);
        }
        let foe = view.unit(enemy).hex;
        let walk = |kind: Kind| view.scenario().routes(kind, foe).from(unit.hex);
        if unit.kind == Kind::MountedMenAtArms
            && in_reach
            && walk(unit.kind) / 3 > walk(Kind::DismountedMenAtArms)
            && offer.allows(view, Order::ChangeMount)
        {
            return Order::ChangeMount;
        }
        let waits = unit.kind.is_mounted() && view.quiet() < 12 && !self.plan.posture.sally && !in_reach;
        self.march_within(
            view,
            offer,
            &open,
            enemy,
            if waits { (self.weights.halt as u8).min(stride) } else { 0 }.max(self.plan.posture.halt),
        )
    }

    /// Moves to the best prize or Standard within reach that is worth at least this much.
    #[inline]
    fn take_objective(&mut self, view: &View, offer: &mut Offer, enemy: UnitId, least: i32) -> Option<Order> {
        let (from, stride) =
            (offer.origin(), self.situation.stride_of(offer.unit(), view.unit(offer.unit()).kind));
        let near =
            self.plan.objectives.iter().any(|&(hex, gain)| gain >= least && from.distance(hex) <= stride);
        if near { self.reach_objective(view, offer, enemy, least) } else { None }
    }

    #[cold]
    fn reach_objective(
        &mut self,
        view: &View,
        offer: &mut Offer,
        enemy: UnitId,
        least: i32,
    ) -> Option<Order> {
        let id = offer.unit();
        let near = |&&(hex, gain): &&(Hex, i32)| gain >= least && offer.reach(view).contains(hex);
        let &(hex, gain) = self.rng.least(self.plan.objectives.iter().filter(near), |&&(_, gain)| -gain)?;
        self.plan.objectives.retain(|&(other, worth)| worth != gain || other.distance(hex) > 2);
        let facing = self.face_toward(hex, view.unit(enemy).hex);
        Some(self.move_to(view, id, hex, facing))
    }

    fn take_spot(&mut self, view: &View, id: UnitId, spot: AttackSpot) -> Order {
        let unit = view.unit(id);
        self.join(id, spot.member, spot.defender, spot.charge, spot.gain);
        if spot.charge {
            self.plan.lanes.push(spot.member.unit.hex);
        }
        if spot.hex == unit.hex && unit.on_map() {
            return Order::Turn(spot.facing);
        }
        let with_leader = self.plan.leader_rides && self.leads_from_front(view, unit.battle);
        Order::Move { to: spot.hex, facing: spot.facing, with_leader }
    }

    #[inline]
    pub(super) fn move_to(&self, view: &View, id: UnitId, to: Hex, facing: Facing) -> Order {
        let unit = view.unit(id);
        let with_leader = self.plan.leader_rides && !unit.kind.is_missile() && view.errand().is_none();
        Order::Move { to, facing, with_leader }
    }

    /// Whether a Battle is marching off the map, as it does when that brings the enemy nearer to flight.
    #[inline]
    pub(super) fn withdraws(&self, view: &View, battle: BattleId) -> bool {
        let pays = |mechanism: &Mechanism| matches!(mechanism, Mechanism::Withdrawal(rule) if !rule.raises_flight_level);
        !view.exits(battle).is_empty()
            && self.allowed.to(Restriction::Withdraw)
            && view.scenario().mechanisms().any(pays)
    }

    fn order_withdrawal(&mut self, view: &View, offer: &mut Offer) -> Option<Order> {
        let (id, unit) = (offer.unit(), view.unit(offer.unit()));
        let all = self.withdraws(view, unit.battle);
        if (all || unit.is_disordered() && self.allowed.to(Restriction::Withdraw))
            && offer.allows(view, Order::Withdraw)
        {
            return Some(Order::Withdraw);
        }
        let exits = view.exits(unit.battle).iter().copied().filter(|_| all && !view.in_contact(unit));
        let exit = self.rng.least(exits, |&exit| view.scenario().routes(unit.kind, exit).from(unit.hex))?;
        let open = offer.reach(view).split(view.beside(view.side().enemy())).1;
        let hex = self.best_step(view, offer, &open, exit, 0)?;
        Some(self.move_to(view, id, hex, unit.facing))
    }
}
