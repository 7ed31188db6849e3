//! Choosing where missile units stand, and what they shoot at.

use vaward_engine::hex::Hex;
use vaward_engine::men_of_iron::{Kind, Offer, Order, Shot, Unit, UnitId, View};

use super::Captain;
use super::forbidden::Deed;
use super::odds::WHOLE;
use super::survey::footing;

impl Captain<'_> {
    /// What a shot is expected to gain, less what its answer would cost.
    #[inline]
    fn shot_gain(&self, view: &View, id: UnitId, firer: &Unit, enemy: UnitId, shot: Shot) -> i32 {
        let (target, mut drm) = (view.unit(enemy), 0);
        view.fire_drms(firer, target, shot, &mut drm);
        let gain = self.odds.fire(target.kind, footing(view, enemy), drm)
            * self.survey.worth(enemy, view.side().enemy())
            / WHOLE;
        let answers = target.can_fire()
            && target.hex.in_wedge(target.facing, firer.hex)
            && shot.range <= view.fire_range(target.kind, target.hex, firer.hex).0
            && !view.has_returned_fire(enemy);
        // Bows that hold their fire get shot at all the same, so the answer counts for half.
        gain - if answers { self.expected_hit(view, target, id, firer, shot.range) / 2 } else { 0 }
    }

    /// The best shot that a unit has from where `firer` stands, among the enemies that pass a test.
    pub(super) fn best_shot(
        &self,
        view: &View,
        id: UnitId,
        firer: &Unit,
        faces: impl Fn(Hex) -> bool,
    ) -> Option<(UnitId, i32)> {
        let (mut best, vacated) = (None::<(UnitId, i32)>, view.unit(id).hex);
        let range = view.scenario().charts().fire.ranges[firer.kind].len() as u8 + 1;
        self.survey.each_within(firer.hex, range, |enemy| {
            let target = view.unit(enemy);
            if target.on_map()
                && faces(target.hex)
                && let Some(shot) = view.shot(firer, vacated, target)
            {
                let gain = self.shot_gain(view, id, firer, enemy, shot);
                if best.is_none_or(|(_, most)| gain > most) {
                    best = Some((enemy, gain));
                }
            }
        });
        best
    }

    pub(super) fn choose_target(&mut self, view: &View, id: UnitId) -> Option<UnitId> {
        let unit = view.unit(id);
        let (_, enemy) = self.plan.aim.take().filter(|&(firer, _)| firer == id)?;
        if view.aimed_shot(unit, view.unit(enemy)).is_some() {
            return Some(enemy);
        }
        self.best_shot(view, id, unit, |hex| unit.hex.in_wedge(unit.facing, hex)).map(|(enemy, _)| enemy)
    }

    /// Aims from where it stands if it can, turning if it must.
    fn shoot_in_place(&mut self, view: &View, id: UnitId) -> Option<(Order, i32)> {
        let unit = view.unit(id);
        let pinned = view.in_contact(unit);
        let turns = unit.facing.within_one_corner();
        let (enemy, gain) = self.best_shot(view, id, unit, |hex| {
            !pinned || turns.iter().any(|&facing| unit.hex.in_wedge(facing, hex))
        })?;
        let at = view.unit(enemy).hex;
        self.plan.aim = Some((id, enemy)).filter(|_| gain > -self.plan.eagerness / 4);
        let order = match turns.into_iter().find(|&facing| unit.hex.in_wedge(facing, at)) {
            Some(facing) if facing == unit.facing => Order::Stand,
            Some(facing) if pinned => Order::Turn(facing),
            _ => Order::Turn(self.face_toward(unit.hex, at)),
        };
        Some((order, gain))
    }

    pub(super) fn order_guns(
        &mut self,
        view: &View,
        offer: &mut Offer,
        enemy: UnitId,
        distance: u8,
    ) -> Order {
        let (id, unit) = (offer.unit(), view.unit(offer.unit()));
        let range = view.scenario().charts().fire.ranges[Kind::Artillery].len() as u8;
        let sees = || unit.on_map() && view.shot(unit, unit.hex, view.unit(enemy)).is_some();
        if !unit.limbered {
            let shot = if self.plan.army || !self.allowed.to(Deed::Fire) {
                None
            } else {
                self.shoot_in_place(view, id)
            };
            let left_behind = distance > range + 2 && !self.survey.waiting && view.quiet() > 4;
            shot.map_or(if left_behind { Order::ChangeLimber } else { Order::Stand }, |(order, _)| order)
        } else if distance + 2 <= range && sees() || distance <= 3 && unit.on_map() {
            Order::ChangeLimber
        } else {
            self.march(view, offer, enemy, 3)
        }
    }

    pub(super) fn order_bows(
        &mut self,
        view: &View,
        offer: &mut Offer,
        nearest: UnitId,
        distance: u8,
    ) -> Order {
        let (id, weights) = (offer.unit(), self.weights);
        let unit = *view.unit(id);
        let ranges = &view.scenario().charts().fire.ranges[unit.kind];
        let (range, stride) = (ranges.len() as u8, self.survey.hexes(view.allowance(id)));
        let marches = self.marches(&unit, distance) || !unit.on_map();
        if self.plan.army || !self.allowed.to(Deed::Fire) || distance > range + 1 + stride {
            return if marches {
                self.march(view, offer, nearest, range.min(5))
            } else {
                self.stand_facing(view, id, nearest)
            };
        }
        let standing =
            if unit.on_map() && distance <= range + 1 { self.shoot_in_place(view, id) } else { None };
        let (threat, mut lots) = (view.unit(nearest), self.tie_breaker());
        let lunge = if threat.kind.is_missile() || !threat.can_act() {
            0
        } else {
            i32::from(self.survey.hexes(view.allowance(nearest))) + 2
        };
        let place = |hex: Hex| {
            let friends = i32::from(view.neighbours(hex, view.side()).count().min(2));
            self.comfort(view, unit.kind, hex) + weights.line * friends
                - weights.bow_danger * (lunge - i32::from(hex.distance(threat.hex))).max(0)
        };
        let pinned = distance == 1 && unit.on_map();
        let placed_well = standing.is_some()
            && !pinned
            && (i32::from(distance) <= weights.bow_range.max(3)
                || self.lore.sites[unit.hex].shelter > 1 && self.survey.waiting);
        if placed_well && !offer.must_move(view) {
            return standing.map_or(Order::Stand, |(order, _)| order);
        }

        // Each hex is priced for a shot at one target, and sight is traced only for a hex that would be the best so far.
        let enemy = self.plan.aim.map_or(nearest, |(_, enemy)| enemy);
        let target = view.unit(enemy);
        let (footing, worth) = (footing(view, enemy), self.survey.worth(enemy, view.side().enemy()));
        let mut others = 0;
        view.fire_drms(&unit, target, Shot { range: 1, overhead: false }, &mut others);
        others -= i16::from(ranges.first().copied().unwrap_or(0));
        let mut by_range = [0; 12];
        for (gain, &drm) in by_range[1..].iter_mut().zip(ranges) {
            *gain =
                self.odds.fire(target.kind, footing, others + i16::from(drm)) * worth / WHOLE + weights.pace;
        }
        let stay = match standing {
            Some((_, gain)) => {
                gain.max(by_range[usize::from(unit.hex.distance(target.hex).min(11))])
                    + place(unit.hex)
                    + weights.inertia
            }
            None if marches => i32::MIN / 512,
            None => place(unit.hex) + weights.inertia,
        };
        let stay = stay - if pinned { weights.flanked + weights.outnumbered } else { 0 };
        let (mut best, mut best_score) = (None, stay.saturating_mul(256));
        let open = offer.reach(view).split(view.beside(view.side().enemy())).1;
        open.for_each(|hex| {
            let gain = by_range[usize::from(hex.distance(target.hex).min(11))];
            if gain > 0 {
                let score = lots.settle(gain + place(hex));
                if score > best_score
                    && let Some(shot) = view.shot(&unit.at(hex), unit.hex, target)
                {
                    let score = score - if shot.overhead { gain * 64 } else { 0 };
                    if score > best_score {
                        (best, best_score) = (Some(hex), score);
                    }
                }
            }
        });
        match (best, standing) {
            (Some(hex), _) => {
                self.plan.aim = Some((id, enemy));
                let facing = self.face_toward(hex, target.hex);
                self.move_to(view, id, hex, facing)
            }
            (None, Some((order, _))) => order,
            (None, None) if marches && distance > 2 => self.march(view, offer, nearest, 3),
            (None, None) => self.stand_facing(view, id, nearest),
        }
    }
}
