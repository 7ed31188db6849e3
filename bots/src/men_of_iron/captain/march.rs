//! Moving toward the enemy, round obstacles and in line; and falling back from him.

use vaward_engine::hex::{Area, Direction, Directions, Facing, Hex};
use vaward_engine::men_of_iron::{Kind, Offer, Order, Routes, UnitId, View};

use super::{Captain, TieBreaker};

/// The way to a goal, by a chosen gate or bridge if there is one between.
struct Course<'a> {
    routes: Routes<'a>,
    /// The region of the goal. Outside it, the routes to the defile, and the distance on from there.
    region: u16,
    detour: Option<(Routes<'a>, i32)>,
}

impl<'s> Captain<'s> {
    /// Moves toward an enemy, or a prize that is worth the walk, halting `halt` hexes short.
    pub(super) fn march(&mut self, view: &View, offer: &mut Offer, enemy: UnitId, halt: u8) -> Order {
        let open = offer.reach(view).split(view.beside(view.side().enemy())).1;
        self.march_within(view, offer, &open, enemy, halt)
    }

    pub(super) fn march_within(
        &mut self,
        view: &View,
        offer: &mut Offer,
        open: &Area,
        enemy: UnitId,
        halt: u8,
    ) -> Order {
        let (id, foe) = (offer.unit(), view.unit(enemy).hex);
        let (goal, halt) =
            self.prize_to_seek(view, id, offer.origin(), foe).map_or((foe, halt), |prize| (prize, 0));
        match self.best_step(view, offer, open, goal, halt) {
            Some(hex) => {
                let facing = self.face_toward(hex, foe);
                self.move_to(view, id, hex, facing)
            }
            None => self.stand_facing(view, id, enemy),
        }
    }

    /// The best hex on the way to a goal, or `None` if the unit does as well to stay.
    pub(super) fn best_step(
        &mut self,
        view: &View,
        offer: &mut Offer,
        open: &Area,
        goal: Hex,
        halt: u8,
    ) -> Option<Hex> {
        if open.is_empty() {
            return None;
        }
        let unit = view.unit(offer.unit());
        let Course { routes, region, detour } = self.course(view, unit.kind, offer.origin(), goal);
        let (rng, sites) = (self.tie_breaker(), &self.map_analysis.sites);
        let best = match detour {
            None => self.best_by(view, offer, open, halt, rng, |hex| routes.from(hex).into()),
            Some((to_defile, beyond)) => self.best_by(view, offer, open, halt, rng, |hex| {
                if sites[hex].region == region {
                    routes.from(hex).into()
                } else {
                    i32::from(to_defile.from(hex)) + beyond
                }
            }),
        };
        // A reinforcement that stops in its entry hex holds up the column, so it does so only if it must.
        let moves = best != offer.origin() || !unit.on_map() && open.contains(best);
        (moves && !self.plan.lanes.contains(&best)).then_some(best)
    }

    /// The best hex of `open`, or else the unit's own. `to_go` is how far a hex is from the goal.
    #[inline(never)]
    fn best_by(
        &self,
        view: &View,
        offer: &mut Offer,
        open: &Area,
        halt: u8,
        mut rng: TieBreaker,
        to_go: impl Fn(Hex) -> i32,
    ) -> Hex {
        let (unit, side, weights) = (view.unit(offer.unit()), view.side(), &self.weights);
        let (halt, pace, line) = (i32::from(halt * self.situation.route_stride), weights.pace, weights.line);
        let lonely = if view.battle(unit.battle).leader.is_some() { -weights.command / 4 } else { 0 };
        let company = [lonely, line, 2 * line, 2 * line, 2 * line, line, 0, 0];
        let (sites, waiting, horse) = (
            &self.map_analysis.sites,
            usize::from(self.situation.waiting),
            usize::from(unit.kind.is_mounted()),
        );
        let score = |hex: Hex, to_go: i32| {
            company[usize::from(view.neighbours(hex, side).count() % 8)] - pace * (to_go - halt).abs()
                + i32::from(sites[hex].comfort[waiting][horse])
        };
        let (from, obliged) = (offer.origin(), !unit.on_map() || offer.must_move(view));
        let (here, mut onward) = (to_go(from), 0);
        for way in Direction::ALL {
            onward |= u8::from(to_go(from.neighbour(way)) < here) << way.index();
        }
        let stay = if obliged { i32::MIN } else { (score(from, here) + weights.inertia + line) * 256 };
        let (mut best, mut best_score) = (from, stay);
        // The best hex nearly always lies the way that the route sets off, and that is a third of the work.
        for ways in [Directions(onward), !Directions(onward)] {
            open.toward(ways).for_each(|hex| {
                let score = rng.settle(score(hex, to_go(hex)));
                (best, best_score) = if score > best_score { (hex, score) } else { (best, best_score) };
            });
            if best != from && here - to_go(best) >= (here - halt - 1).min(2) {
                break;
            }
        }
        best
    }

    fn course(&mut self, view: &View, kind: Kind, from: Hex, goal: Hex) -> Course<'s> {
        let (scenario, sites) = (self.scenario, &self.map_analysis.sites);
        let (routes, region) = (scenario.routes(kind, goal), sites[goal].region);
        if self.map_analysis.defiles.is_empty() || sites[from].region == region {
            return Course { routes, region, detour: None };
        }
        let ways = self.map_analysis.defiles.iter().zip(&mut self.plan.sent);
        let ways = ways
            .filter(|(it, _)| sites[it.near].region == sites[from].region && sites[it.far].region == region);
        let cost = |(it, sent): &(&super::map_analysis::Defile, &mut u8)| {
            let held = view.held_by(view.side().enemy()).contains(it.far);
            let queue = i32::from(**sent) + i32::from(it.near != from && view.unit_at(it.near).is_some());
            i32::from(scenario.routes(kind, it.near).from(from))
                + i32::from(routes.from(it.far))
                + if held { self.weights.plugged * (1 + queue) } else { 0 }
        };
        let detour = self.rng.least(ways, cost).map(|(it, sent)| {
            *sent = sent.saturating_add(1);
            (scenario.routes(kind, it.near), i32::from(routes.from(it.far)) + 1)
        });
        Course { routes, region, detour }
    }

    #[inline]
    fn prize_to_seek(&self, view: &View, id: UnitId, from: Hex, foe: Hex) -> Option<Hex> {
        let (scenario, kind) = (view.scenario(), view.unit(id).kind);
        let mut prizes = self.map_analysis.prizes.iter().zip(scenario.prizes()).enumerate();
        let worth_it = |&(n, (&hex, prize)): &(usize, (&Hex, &vaward_engine::men_of_iron::setup::Prize))| {
            let further = i32::from(scenario.routes(kind, hex).from(from))
                - i32::from(scenario.routes(kind, foe).from(from));
            prize.side != view.side()
                && !view.prize_taken(n)
                && 10 * further <= self.weights.prize_pull * i32::from(prize.flight_points)
        };
        prizes.find(worth_it).filter(|_| !kind.is_missile()).map(|(_, (&hex, _))| hex)
    }

    /// The safest hex out of contact, where a Disordered unit can rally.
    pub(super) fn refuge(&mut self, view: &View, offer: &mut Offer, foe: Hex) -> Option<Hex> {
        let (unit, weights) = (view.unit(offer.unit()), self.weights);
        let (mut best, mut best_score, mut rng) = (None, i32::MIN, self.tie_breaker());
        offer.reach(view).split(view.beside(view.side().enemy())).1.for_each(|hex| {
            let friends = i32::from(view.neighbours(hex, view.side()).count().min(3));
            let score = rng.settle(
                weights.pace * i32::from(hex.distance(foe))
                    + weights.line * friends
                    + self.comfort(unit.kind, hex),
            );
            (best, best_score) = if score > best_score { (Some(hex), score) } else { (best, best_score) };
        });
        best.filter(|hex| !self.plan.lanes.contains(hex))
    }

    /// Stays put, but turns if an enemy within striking distance is not in front.
    pub(super) fn stand_facing(&mut self, view: &View, id: UnitId, enemy: UnitId) -> Order {
        let (unit, foe) = (view.unit(id), view.unit(enemy).hex);
        if !unit.on_map() || unit.hex.in_wedge(unit.facing, foe) || unit.hex.distance(foe) > 6 {
            return Order::Stand;
        }
        if !view.in_contact(unit) {
            return Order::Turn(self.face_toward(unit.hex, foe));
        }
        self.rng
            .least(unit.facing.within_one_corner(), |&facing| -unit.hex.ahead(facing, foe))
            .map_or(Order::Stand, Order::Turn)
    }

    /// The corner that points most nearly at a hex.
    #[inline]
    pub(super) fn face_toward(&mut self, from: Hex, at: Hex) -> Facing {
        // The corners split the plane by the signs of the three axes, and a coin settles a hex on the line between two.
        let (dq, dr, coin) = (at.q() - from.q(), at.r() - from.r(), (self.rng.bits() & 2) as i32 - 1);
        let [q, r, s] = [(dq, dq + 2 * dr), (dr, -2 * dq - dr), (-dq - dr, dq - dr)]
            .map(|(axis, nudge)| usize::from(axis > 0 || axis == 0 && nudge * coin > 0));
        Facing::ALL[[0, 1, 3, 2, 5, 0, 4, 0][q | r << 1 | s << 2]]
    }
}
