//! Choosing where to close with the enemy, whom to attack there, and which way to face.

use vaward_engine::hex::{Area, Aspect, Direction, Directions, Facing, Hex};
use vaward_engine::men_of_iron::{Assailant, Kind, Unit, UnitId, View};

use super::Captain;
use super::odds::{Footing, WHOLE};
use super::situation::{footing, neighbour};

/// A hex to fight from.
#[derive(Clone, Copy, Debug)]
pub(super) struct AttackSpot {
    pub score: i32,
    /// Where the unit ends its move, and how it faces.
    pub hex: Hex,
    pub facing: Facing,
    pub member: Assailant,
    pub defender: UnitId,
    pub charge: bool,
    pub gain: i32,
}

impl Captain<'_> {
    /// The best attack that a unit in contact can make without moving.
    pub(super) fn spot_in_place(&mut self, view: &View, id: UnitId) -> Option<AttackSpot> {
        let unit = view.unit(id);
        let [ahead, right, left] = unit.facing.within_one_corner().map(|facing| facing.hexes(Aspect::Front));
        let mut spot = self.spot_at(view, id, unit.hex, ahead | right | left)?;
        spot.facing = self.face_foe(view, unit, unit.hex, spot.member.way, true);
        Some(spot)
    }

    /// The best of the hexes next to the enemy that a unit can move to.
    pub(super) fn spot_within(&mut self, view: &View, id: UnitId, contact: &Area) -> Option<AttackSpot> {
        let (mut best, mut best_score, mut rng) = (None, i32::MIN, self.tie_breaker());
        contact.for_each(|hex| {
            if let Some(spot) =
                self.spot_at(view, id, hex, Directions::ALL).filter(|_| !self.plan.lanes.contains(&hex))
            {
                let score = rng.settle(spot.score);
                if score > best_score {
                    (best, best_score) = (Some(spot), score);
                }
            }
        });
        let mut spot = best?;
        spot.facing = self.face_foe(view, view.unit(id), spot.hex, spot.member.way, false);
        Some(spot)
    }

    #[inline]
    pub(super) fn spot_at(&self, view: &View, id: UnitId, hex: Hex, ways: Directions) -> Option<AttackSpot> {
        let unit = view.unit(id).at(hex);
        let (enemies, mut best) = (view.neighbours(hex, view.side().enemy()), None::<AttackSpot>);
        for way in enemies & ways {
            let Some((defender, _)) =
                neighbour(view, hex, way).filter(|_| view.may_shock_across(unit.kind, hex, way))
            else {
                continue;
            };
            let member = Assailant { unit, way, charisma: None };
            let gain = self.joining_gain(view, id, member, defender, false);
            let rank = |gain: i32, defender: UnitId| (gain, self.situation.notes[defender.index()].rank);
            if best.is_none_or(|best| rank(gain, defender) > rank(best.gain, best.defender)) {
                best = Some(AttackSpot {
                    score: 0,
                    hex,
                    facing: unit.facing,
                    member,
                    defender,
                    charge: false,
                    gain,
                });
            }
        }
        let mut spot = best?;
        spot.score = spot.gain.max(-self.weights.aggression) - self.exposure(view, id, hex, spot.member.way);
        Some(spot)
    }

    /// What it costs a unit to stand in `hex`, facing a foe this way, beyond the attack that it makes.
    #[inline]
    fn exposure(&self, view: &View, id: UnitId, hex: Hex, toward: Direction) -> i32 {
        let (unit, weights, side) = (view.unit(id), &self.weights, view.side());
        let enemies = view.neighbours(hex, side.enemy());
        let [left, right] =
            Facing::toward(toward).map(|facing| (enemies & !facing.hexes(Aspect::Front)).count());
        let friends =
            view.neighbours(hex, side).count() - u8::from(unit.on_map() && unit.hex.distance(hex) == 1);
        let mut cost = weights.outnumbered * (i32::from(enemies.count()) - 1)
            + weights.flanked * i32::from(left.min(right))
            - weights.support * i32::from(friends.min(2))
            - self.comfort(unit.kind, hex);
        if hex == unit.hex && unit.on_map() {
            return cost;
        }
        if unit.kind.is_mounted() && view.has_caltrops(hex) {
            cost += weights.rough;
        }
        for way in if self.plan.ambushing { enemies } else { view.controllers(hex, side.enemy()) } {
            let Some((enemy, foe)) = neighbour(view, hex, way) else { continue };
            if self.plan.ambushing {
                let share = if foe.is_disordered() { 100 - weights.disorder } else { weights.disorder };
                cost -= self.situation.worth(enemy, side.enemy()) * share / 100 + weights.flanked;
            } else if foe.can_fire() {
                cost += self.expected_hit(view, foe, id, &unit.at(hex), 1);
            }
        }
        cost
    }

    /// What a shot at one of its own units is expected to cost.
    #[inline]
    pub(super) fn expected_hit(&self, view: &View, firer: &Unit, id: UnitId, unit: &Unit, range: u8) -> i32 {
        let mut drm = 0;
        view.fire_drms(firer, unit, vaward_engine::men_of_iron::Shot { range, overhead: false }, &mut drm);
        let footing = if unit.is_disordered() { footing(view, id) } else { Footing::InOrder };
        self.odds.fire(unit.kind, footing, drm) * self.situation.worth(id, view.side()) / WHOLE
    }

    /// Of the two facings with a foe in front, the one that leaves fewer enemies and more friends on the flanks.
    fn face_foe(&mut self, view: &View, unit: &Unit, hex: Hex, way: Direction, in_place: bool) -> Facing {
        let (enemies, friends) =
            (view.neighbours(hex, view.side().enemy()), view.neighbours(hex, view.side()));
        let allowed = Facing::toward(way)
            .into_iter()
            .filter(|facing| !in_place || unit.facing.within_one_corner().contains(facing));
        let cost = |facing: &Facing| {
            let exposed = !facing.hexes(Aspect::Front);
            (
                8 * (enemies & exposed).count() + (!friends & exposed).count(),
                in_place && *facing != unit.facing,
            )
        };
        self.rng.least(allowed, cost).unwrap_or(unit.facing)
    }

    /// The best Charge that a unit can ride to, or make from where it stands.
    pub(super) fn charge_within(&mut self, view: &View, id: UnitId, open: &Area) -> Option<AttackSpot> {
        let unit = *view.unit(id);
        let (mut best, mut best_score, mut rng) = (None, i32::MIN, self.tie_breaker());
        let may_start =
            |hex: Hex| open.contains(hex) || hex == unit.hex && unit.on_map() && !view.in_contact(&unit);
        self.situation.each_within(unit.hex, self.situation.hexes(view.allowance(id)) + 2, |defender| {
            let target = view.unit(defender);
            let taken =
                view.neighbours(target.hex, view.side()) | view.neighbours(target.hex, view.side().enemy());
            for lane in if target.on_map() { !taken } else { Directions::NONE } {
                let hex = target.hex.neighbour(lane);
                let starts = [lane, lane.turned(1), lane.turned(5)].map(|way| hex.neighbour(way));
                let starts = if rng.settle(0) & 64 == 0 { starts } else { [starts[0], starts[2], starts[1]] };
                if !starts.into_iter().any(may_start) || self.plan.lanes.contains(&hex) {
                    continue;
                }
                let member = Assailant { unit: unit.at(hex), way: lane.opposite(), charisma: None };
                let gain = self.joining_gain(view, id, member, defender, true);
                let score = gain - self.exposure(view, id, hex, member.way);
                let settled = rng.settle(score);
                let clear = |&start: &Hex| {
                    may_start(start) && view.charge_lanes(start, unit.hex, target).contains(lane)
                };
                if settled > best_score
                    && let Some(start) = starts.into_iter().find(clear)
                {
                    best_score = settled;
                    best = Some(AttackSpot {
                        score,
                        hex: start,
                        facing: unit.facing,
                        member,
                        defender,
                        charge: true,
                        gain,
                    });
                }
            }
        });
        let mut spot = best?;
        spot.facing = self.face_toward(spot.hex, view.unit(spot.defender).hex);
        Some(spot)
    }

    /// What a hex's terrain is worth to a unit that stops in it.
    #[inline]
    pub(super) fn comfort(&self, kind: Kind, hex: Hex) -> i32 {
        self.map_analysis.sites[hex].comfort[usize::from(self.situation.waiting)]
            [usize::from(kind.is_mounted())]
        .into()
    }
}
