//! Choosing where missile units stand, and what they shoot at.

use vaward_engine::hex::Hex;
use vaward_engine::men_of_iron::{Offer, Order, Shot, Unit, UnitId, View};

use super::Captain;
use super::odds::WHOLE;
use super::situation::footing;
use crate::men_of_iron::restrictions::Restriction;

/// How many lines of sight are traced for one choice.
const TRIES: usize = 5;

#[inline]
fn pop_best<T>(queue: &mut Vec<(i32, T)>) -> Option<(i32, T)> {
    let (mut best, mut most) = (0, queue.first()?.0);
    for (place, &(score, _)) in queue.iter().enumerate() {
        if score >= most {
            (best, most) = (place, score);
        }
    }
    Some(queue.swap_remove(best))
}

impl Captain<'_> {
    /// What a shot is expected to gain, less what its answer would cost.
    #[inline]
    fn shot_gain(&self, view: &View, id: UnitId, firer: &Unit, enemy: UnitId, shot: Shot) -> i32 {
        let (target, mut drm) = (view.unit(enemy), 0);
        view.fire_drms(firer, target, shot, &mut drm);
        let gain = self.odds.fire(target.kind, footing(view, enemy), drm)
            * self.situation.worth(enemy, view.side().enemy())
            / WHOLE;
        let answers = target.can_fire()
            && target.hex.in_wedge(target.facing, firer.hex)
            && shot.range <= view.fire_range_of(target.unit_type(), target.hex, firer.hex).0
            && !view.has_returned_fire(enemy);
        // Bows that hold their fire get shot at all the same, so the answer counts for half.
        gain - if answers { self.expected_hit(view, target, id, firer, shot.range) / 2 } else { 0 }
    }

    /// The best shot that a unit has as it stands, among the enemies that it `faces` within `range`.
    pub(super) fn best_shot(
        &mut self,
        view: &View,
        id: UnitId,
        range: u8,
        faces: impl Fn(Hex) -> bool,
    ) -> Option<(UnitId, i32)> {
        let (firer, mut queue) = (view.unit(id), std::mem::take(&mut self.shortlist));
        let ranges = view.scenario().fire_ranges(firer);
        queue.clear();
        self.situation.each_within(firer.hex, range.min(ranges.len() as u8 + 1), |enemy| {
            let target = view.unit(enemy);
            if target.on_map() && faces(target.hex) {
                let by_range = ranges.get(usize::from(firer.hex.distance(target.hex)) - 1).or(ranges.last());
                let guess = self.rough_shot(view, enemy, by_range.copied().unwrap_or(0));
                queue.push((guess << 10 | i32::from(self.situation.notes[enemy.index()].rank), enemy.0));
            }
        });
        // Sight is dear to trace, so the likeliest targets are tried in turn until none left can be better.
        let mut best = None::<(UnitId, i32)>;
        for _ in 0..TRIES {
            let Some((_, enemy)) = pop_best(&mut queue)
                .filter(|&(guess, _)| best.is_none_or(|(_, most)| guess >> 10 > most + most / 4))
            else {
                break;
            };
            if let Some(shot) = view.shot(firer, firer.hex, view.unit(UnitId(enemy))) {
                let gain = self.shot_gain(view, id, firer, UnitId(enemy), shot);
                best = Some(best.filter(|&(_, most)| most >= gain).unwrap_or((UnitId(enemy), gain)));
            }
        }
        self.shortlist = queue;
        best
    }

    pub(super) fn choose_target(&mut self, view: &View, id: UnitId) -> Option<UnitId> {
        let unit = view.unit(id);
        let (_, enemy, from) = self.plan.aim.take().filter(|&(firer, ..)| firer == id)?;
        self.situation.disturbed = true;
        // A unit that has stood its ground has the shot that it chose; one that moved may have been shot at.
        if Some(unit.hex) == from && unit.hex.in_wedge(unit.facing, view.unit(enemy).hex)
            || view.aimed_shot(unit, view.unit(enemy)).is_some()
        {
            return Some(enemy);
        }
        self.best_shot(view, id, u8::MAX, |hex| unit.hex.in_wedge(unit.facing, hex)).map(|(enemy, _)| enemy)
    }

    /// Aims from where it stands if it can, turning if it must.
    fn shoot_in_place(&mut self, view: &View, id: UnitId, distance: u8) -> Option<(Order, i32)> {
        let unit = view.unit(id);
        let pinned = view.in_contact(unit);
        let turns = unit.facing.within_one_corner();
        let (enemy, gain) = self.best_shot(view, id, distance.max(2) + 2, |hex| {
            !pinned || turns.iter().any(|&facing| unit.hex.in_wedge(facing, hex))
        })?;
        let at = view.unit(enemy).hex;
        self.plan.aim = Some((id, enemy, Some(unit.hex))).filter(|_| gain > -self.plan.eagerness / 4);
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
        let range = view.scenario().fire_ranges(unit).len() as u8;
        let sees = || unit.on_map() && view.shot(unit, unit.hex, view.unit(enemy)).is_some();
        if !unit.limbered {
            let shot = if self.plan.army || !self.allowed.to(Restriction::Fire) || distance > range {
                None
            } else {
                self.shoot_in_place(view, id, distance)
            };
            let left_behind = distance > range + 2
                && unit.may_change_limber()
                && !self.situation.waiting
                && view.quiet() > 4;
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
        let ranges = view.scenario().fire_ranges(&unit);
        let (range, stride) = (ranges.len() as u8, self.situation.hexes(view.allowance(id)));
        let marches = self.marches(&unit, distance) || !unit.on_map();
        if self.plan.army || !self.allowed.to(Restriction::Fire) || distance > range + 1 + stride {
            return if marches {
                self.march(view, offer, nearest, range.min(5))
            } else {
                self.stand_facing(view, id, nearest)
            };
        }
        let standing = if unit.on_map() && distance <= range + 1 {
            self.shoot_in_place(view, id, distance)
        } else {
            None
        };
        let pinned = distance == 1 && unit.on_map();
        let placed_well = standing.is_some()
            && !pinned
            && self.plan.posture.range == 0
            && (i32::from(distance) <= weights.bow_range.max(3)
                || self.map_analysis.sites[unit.hex].shelter > 1 && self.situation.waiting);
        if placed_well && !offer.must_move(view) {
            return standing.map_or(Order::Stand, |(order, _)| order);
        }

        let enemy = self.plan.aim.map_or(nearest, |(_, enemy, _)| enemy);
        let best = self.better_stand(view, offer, [nearest, enemy], standing.map(|(_, gain)| gain), marches);
        match (best, standing) {
            (Some(hex), _) => {
                self.plan.aim = Some((id, enemy, None));
                let facing = self.face_toward(hex, view.unit(enemy).hex);
                self.move_to(view, id, hex, facing)
            }
            (None, Some((order, _))) => order,
            (None, None) if marches && distance > 2 => self.march(view, offer, nearest, 3),
            (None, None) => self.stand_facing(view, id, nearest),
        }
    }

    /// A hex with a better shot at `enemy` than the unit has `standing`. Sight is traced only from the best few.
    fn better_stand(
        &mut self,
        view: &View,
        offer: &mut Offer,
        [nearest, enemy]: [UnitId; 2],
        standing: Option<i32>,
        marches: bool,
    ) -> Option<Hex> {
        let (mut rng, mut queue) = (self.tie_breaker(), std::mem::take(&mut self.stands));
        let (unit, threat, weights) = (*view.unit(offer.unit()), view.unit(nearest), &self.weights);
        let ranges = view.scenario().fire_ranges(&unit);
        let (stride, pinned) =
            (self.situation.hexes(view.allowance(offer.unit())), unit.on_map() && view.in_contact(&unit));
        let lunge = if threat.kind.is_missile() || !threat.can_act() {
            0
        } else {
            i32::from(self.situation.stride_of(nearest, threat.kind)) + 2
        };
        let place = |hex: Hex| {
            let friends = i32::from(view.neighbours(hex, view.side()).count().min(2));
            self.comfort(unit.kind, hex) + weights.line * friends
                - (weights.bow_danger << self.plan.posture.range)
                    * (lunge - i32::from(hex.distance(threat.hex))).max(0)
        };
        let target = view.unit(enemy);
        let (footing, worth) = (footing(view, enemy), self.situation.worth(enemy, view.side().enemy()));
        let mut others = 0;
        view.fire_drms(&unit, target, Shot { range: 1, overhead: false }, &mut others);
        others -= i16::from(ranges.first().copied().unwrap_or(0));
        let mut by_range = [0; 12];
        for (gain, &drm) in by_range[1..].iter_mut().zip(ranges) {
            *gain =
                self.odds.fire(target.kind, footing, others + i16::from(drm)) * worth / WHOLE + weights.pace;
        }
        let stay = match standing {
            Some(gain) => {
                gain.max(by_range[usize::from(unit.hex.distance(target.hex).min(11))])
                    + place(unit.hex)
                    + weights.inertia
            }
            None if marches => i32::MIN / 512,
            None => place(unit.hex) + weights.inertia,
        };
        let stay = stay - if pinned { weights.flanked + weights.outnumbered } else { 0 };
        queue.clear();
        let closest = offer
            .origin()
            .distance(target.hex)
            .saturating_sub(stride)
            .max(weights.bow_range as u8 + self.plan.posture.range);
        let near =
            offer.reach(view).around(target.hex, closest + 1).split(view.beside(view.side().enemy())).1;
        near.for_each(|hex| {
            let gain = by_range[usize::from(hex.distance(target.hex).min(11))];
            let score = gain + place(hex);
            if gain > 0 && score > stay {
                queue.push((rng.settle(score), hex));
            }
        });
        let mut tries = std::iter::from_fn(|| pop_best(&mut queue)).take(TRIES);
        let best =
            tries.find(|&(_, hex)| view.shot(&unit.at(hex), unit.hex, target).is_some()).map(|(_, hex)| hex);
        self.stands = queue;
        best
    }
}
