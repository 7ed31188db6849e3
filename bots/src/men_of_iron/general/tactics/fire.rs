//! 11: the shots that a missile unit would have from each hex, and the one that it takes.

use vaward_engine::hex::{Facing, Hex};
use vaward_engine::men_of_iron::{Shot, Unit, UnitId, View};

use super::orders::facings;
use super::spots::{Mover, Spot, Strike};
use crate::men_of_iron::general::General;
use crate::men_of_iron::general::evaluation::{Head, StrikeFeatures, StrikeTerms, level};
use crate::men_of_iron::general::situation::profile::ranges;
use crate::men_of_iron::restrictions::Restriction;

/// How many of the most promising targets are weighed from each hex.
const SHORTLIST: usize = 7;

/// A possible target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    id: UnitId,
    hex: Hex,
    /// What a shot would gain at each range, roughly; nothing past the last.
    gains: [i16; 12],
    promise: i32,
}

impl General<'_> {
    pub(super) fn list_targets(&mut self, view: &View, mover: &Mover) {
        let (firer, ranges) = (&mover.unit, ranges(view, &mover.unit));
        let hexes = i32::from(view.allowance(mover.id)) / self.situation.map.stride;
        for &id in &self.tactics.threats.foes.ids {
            let target = view.unit(id);
            let distance = i32::from(target.hex.distance(firer.hex));
            let (range, closest) = (
                view.fire_range_of(firer.unit_type(), firer.hex, target.hex).0,
                (distance - hexes).max(distance.min(2)),
            );
            if !target.on_map() || distance > 10 || closest > i32::from(range) {
                continue;
            }
            let mut drm = 0;
            view.fire_drms(firer, target, Shot { range: 1, overhead: false }, &mut drm);
            let mut gains = [0; 12];
            for (n, gain) in gains[1..=usize::from(range.min(10))].iter_mut().enumerate() {
                let further = i16::from(ranges[n.min(ranges.len() - 1)]) - i16::from(ranges[0]);
                *gain = 1 + self.situation.fire_loss(view, id, (drm + further).into()).min(9999) as i16;
            }
            // One who can only be reached by a long walk is likely to be hidden, or dangerous to approach.
            let promise = i32::from(gains[closest as usize]) * (14 - distance) * 64
                + i32::from(self.situation.note(id).rank % 64);
            self.tactics.targets.push(Target { id, hex: target.hex, gains, promise });
        }
        self.tactics.targets.sort_unstable_by_key(|mark| -mark.promise);
        self.tactics.targets.truncate(SHORTLIST);
    }

    /// Gives a spot the best shot that it has, and the facings that allow it.
    pub(super) fn aim(&self, view: &View, mover: &Mover, spot: &mut Spot) {
        let (marks, firer) = (&self.tactics.targets, mover.unit.at(spot.hex));
        let mut gains = [0; SHORTLIST];
        for (gain, mark) in gains.iter_mut().zip(marks) {
            *gain = mark.gains[usize::from(mark.hex.distance(spot.hex)).min(11)];
        }
        for _ in 0..3 {
            let best = (0..SHORTLIST).rev().max_by_key(|&n| gains[n]).filter(|&n| gains[n] > 0);
            let Some(best) = best else { return };
            let (rough, mark) = (i32::from(std::mem::take(&mut gains[best])), &marks[best]);
            let target = view.unit(mark.id);
            let Some(shot) = view.shot(&firer, mover.from, target) else { continue };
            let toward = spot.facings
                & facings(Facing::ALL.into_iter().filter(|&facing| spot.hex.in_wedge(facing, mark.hex)));
            if toward != 0 {
                let gain = if shot.overhead { rough * 4 / 5 } else { rough };
                spot.strike = Strike::Fire {
                    target: mark.id,
                    gain,
                    answer: self.return_fire(view, mover.id, &firer, mark.id, shot),
                };
                spot.facings = toward;
                return;
            }
        }
    }

    /// What the target's answer to a shot is expected to cost.
    #[inline]
    fn return_fire(&self, view: &View, id: UnitId, firer: &Unit, target: UnitId, shot: Shot) -> i32 {
        let enemy = view.unit(target);
        let answers = enemy.can_fire()
            && !view.has_returned_fire(target)
            && enemy.hex.in_wedge(enemy.facing, firer.hex)
            && shot.range <= view.fire_range_of(enemy.unit_type(), enemy.hex, firer.hex).0
            && (!shot.overhead || enemy.kind.shoots_overhead());
        if !answers {
            return 0;
        }
        let mut drm = 0;
        view.fire_drms(enemy, firer, shot, &mut drm);
        self.situation.fire_loss(view, id, drm.into())
    }

    /// Whether a gun would have a shot from where it stands.
    pub(super) fn sees_enemy(&self, view: &View, id: UnitId) -> bool {
        let gun = view.unit(id);
        let mut foes = self.tactics.threats.foes.ids.iter().map(|&foe| view.unit(foe));
        foes.any(|foe| {
            foe.on_map() && foe.hex.distance(gun.hex) <= 10 && view.shot(gun, gun.hex, foe).is_some()
        })
    }

    pub(in crate::men_of_iron::general) fn choose_target(
        &mut self,
        view: &View,
        id: UnitId,
    ) -> Option<UnitId> {
        let firer = view.unit(id);
        let resting = !view.has_acted(id)
            && view.rallies_at_rest(id, self.tactics.grant)
            && self.tactics.resting == Some(id);
        if resting || !self.settings.allowed.to(Restriction::Fire) {
            return None;
        }
        let (mut best, mut begun) = (None, false);
        for n in 0..self.tactics.threats.foes.ids.len() {
            let target = self.tactics.threats.foes.ids[n];
            let enemy = view.unit(target);
            let Some(shot) =
                (enemy.hex.distance(firer.hex) <= 10).then(|| view.aimed_shot(firer, enemy)).flatten()
            else {
                continue;
            };
            if !std::mem::replace(&mut begun, true) {
                self.chooser.begin(Head::Strike, &self.unit_context(view, id, 0), &mut self.rng);
                self.chooser.offer(&StrikeFeatures::default(), &StrikeTerms::default(), 0);
            }
            let mut drm = 0;
            view.fire_drms(firer, enemy, shot, &mut drm);
            let gain = self.situation.fire_loss(view, target, drm.into());
            let cost = self.return_fire(view, id, firer, target, shot);
            let features = StrikeFeatures {
                kind: 1,
                cost: level(cost, [1, 15, 30, 50, 80, 130]),
                ..self.strike_features(view, id, target, gain)
            };
            let (fire, finishing_fire) = if enemy.is_disordered() { (0, gain) } else { (gain, 0) };
            let terms = StrikeTerms { fire, finishing_fire, cost, attack: 100, ..StrikeTerms::default() };
            // A shot that cannot hit is never worth taking.
            if gain > 0 && self.chooser.offer(&features, &terms, self.impatience(view)) {
                best = Some(target);
            }
        }
        if begun {
            self.chooser.end();
        }
        best
    }
}
