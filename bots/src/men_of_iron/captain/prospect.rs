//! A quick guess at what each Battle would gain by being activated.

use vaward_engine::BySide;
use vaward_engine::men_of_iron::{BattleId, Grant, Kind, Status, Unit, UnitId, View};

use super::Captain;
use super::odds::WHOLE;
use super::situation::{footing, neighbour};
use super::weights::Weights;
use crate::men_of_iron::restrictions::Restriction;

/// Beyond this many hexes the nearest enemy is looked for afresh only now and then.
const DISTANT: u8 = 9;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Prospect {
    fighting: i32,
    pub marching: i32,
    resting: i32,
    /// Its last activation did nothing; forgotten once anything has happened.
    futile: bool,
    /// How many activations its side has had since its own.
    pub neglect: i32,
}

impl Prospect {
    #[inline]
    pub fn total(&self) -> i32 {
        if self.futile { 0 } else { self.fighting + self.marching + self.resting }
    }

    /// A march pays only later, so a Battle that is always outbid for a Continuation has a growing claim.
    #[inline]
    pub fn claim(&self, weights: &Weights) -> i32 {
        self.total()
            + if self.futile { 0 } else { self.marching * self.neglect.min(12) * weights.neglect / 100 }
    }
}

#[inline]
fn turns(view: &View) -> BySide<u32> {
    BySide::from_fn(|side| view.tally().activations[side] + view.tally().passes[side])
}

impl Captain<'_> {
    /// Reads the situation, unless nothing has happened since the last time.
    pub(super) fn look(&mut self, view: &View) {
        let (now, enemy) = (turns(view), view.side().enemy());
        if self.situation.made_at.replace(now) == Some(now) {
            return;
        }
        self.situation.make(view, &self.weights, &self.map_analysis);
        self.note_last_activation(view);
        // Fighting or any enemy order may have opened a way for a Battle that had none.
        let enemy_activity = view.tally().orders[enemy] + u32::from(view.flight_points(enemy));
        let enemy_acted = std::mem::replace(&mut self.enemy_activity, enemy_activity) != enemy_activity
            || view.quiet() % 8 == 7;
        (self.closest, self.looks) = (u8::MAX, self.looks.wrapping_add(1));
        for id in view.battles_of(view.side()) {
            self.prospects[id.index()].futile &= !enemy_acted;
            self.appraise(view, id);
        }
    }

    /// Within its own run of activations, only a Battle that has acted needs another look.
    #[inline]
    pub(super) fn glance(&mut self, view: &View, battle: BattleId) {
        let enemy = view.side().enemy();
        if self.situation.made_at.is_none_or(|made_at| made_at[enemy] != turns(view)[enemy])
            || self.situation.side_changes != view.side_changes()
        {
            return self.look(view);
        }
        self.note_last_activation(view);
        if self.unappraised >> battle.0 & 1 == 1 {
            if self.situation.disturbed {
                self.situation.list_enemies(view);
            }
            self.appraise(view, battle);
        }
    }

    #[inline]
    fn note_last_activation(&mut self, view: &View) {
        if let Some((battle, orders)) = self.last_activated.take() {
            let prospect = &mut self.prospects[battle.index()];
            prospect.futile = orders == view.tally().orders[view.side()]
                && prospect.resting == 0
                && view.errand().is_none();
        }
    }

    fn appraise(&mut self, view: &View, battle: BattleId) {
        let (state, weights) = (view.battle(battle), &self.weights);
        let (mut fighting, mut marching, mut resting) = (0, 0, 0);
        self.unappraised &= !(1 << battle.0);
        for id in view.scenario().units_of(battle) {
            let (unit, note) = (view.unit(id), &self.situation.notes[id.index()]);
            if !unit.can_act() {
                continue;
            }
            let settled = |&(_, distance): &(UnitId, u8)| {
                distance > DISTANT && !(note.rank ^ self.looks).is_multiple_of(4)
            };
            let nearest = note.nearest.filter(settled).or_else(|| self.situation.nearest(view, unit.hex));
            self.situation.notes[id.index()].nearest = nearest;
            let Some((enemy, distance)) = nearest else { continue };
            self.closest = self.closest.min(distance);
            if unit.status == Status::Disordered && view.rallies_at_rest(id, Grant::Continuation) {
                resting += self.situation.worth(id, view.side());
            } else if let Some(gain) = self.fighting_chance(view, id, enemy, distance) {
                fighting += gain;
            } else if self.marches(unit, distance) {
                marching += weights.advance;
            }
        }
        if state.waiting > 0 && (view.may_enter(battle) || view.is_marching(battle)) {
            // Only so many can come on at once, but a Battle on the road is called for all together.
            let room = if view.is_marching(battle) {
                usize::MAX
            } else {
                4 * self.map_analysis.entries[battle.index()]
            };
            marching += weights.muster * usize::from(state.waiting).min(room) as i32;
        }
        if view.errand().is_some_and(|(messenger, _)| messenger == battle) && state.leader.is_some() {
            fighting += 10 * weights.muster;
        }
        if self.withdraws(view, battle) {
            fighting += 50 * i32::from(state.on_map);
        }
        let resting = resting * weights.disorder / 100 * weights.rest / 100;
        let prospect = &mut self.prospects[battle.index()];
        *prospect = Prospect { fighting, marching, resting, ..*prospect };
    }

    /// Whether a unit with nothing in reach goes looking for the enemy.
    #[inline]
    pub(super) fn marches(&self, unit: &Unit, distance: u8) -> bool {
        let stays = self.situation.waiting
            && (i32::from(distance) > self.weights.sally || self.map_analysis.sites[unit.hex].shelter > 1);
        (!stays || self.plan.posture.sally) && (unit.kind != Kind::Artillery || unit.limbered)
    }

    /// What a unit could gain by fighting, if it can fight at all.
    #[inline]
    fn fighting_chance(&self, view: &View, id: UnitId, enemy: UnitId, distance: u8) -> Option<i32> {
        let (unit, weights, charts) = (view.unit(id), &self.weights, view.scenario().charts());
        let stride = self.situation.stride_of(id, unit.kind);
        if unit.kind.is_missile() {
            let closed = if unit.kind == Kind::Artillery {
                distance
            } else {
                distance.saturating_sub(stride).max(weights.bow_range as u8)
            };
            let by_range = *view
                .scenario()
                .fire_ranges(unit)
                .get(usize::from(closed.min(distance)).saturating_sub(1))?;
            return (unit.can_fire() && self.allowed.to(Restriction::Fire))
                .then(|| self.rough_shot(view, enemy, by_range).max(1));
        }
        if distance > stride + 3 {
            return None;
        }
        if distance == 1 {
            let gain = |way| {
                let (enemy, target) = neighbour(view, unit.hex, way)
                    .filter(|_| view.may_shock_across(unit.kind, unit.hex, way))?;
                let aspect = [0, charts.shock.flank_drm, charts.shock.rear_drm]
                    [target.aspect(way.opposite()) as usize];
                let shaken = if unit.is_disordered() { charts.shock.disordered_attacker_drm } else { 0 };
                Some(self.rough_attack(view, id, enemy, aspect + shaken, false))
            };
            let gain = view.neighbours(unit.hex, view.side().enemy()).filter_map(gain).max()?;
            return Some(
                gain.max(if unit.is_disordered() { weights.fall_back } else { 0 })
                    + if self.situation.waiting { 0 } else { weights.press / 3 },
            );
        }
        let (charges, hex) = (view.is_fit_to_charge(unit), view.unit(enemy).hex);
        if distance > stride + 1 && !charges
            || view.neighbours(hex, view.side()).count() > 2
            || view.scenario().routes(unit.kind, hex).from(unit.hex)
                > (stride + 3).saturating_mul(self.situation.route_stride)
        {
            return None;
        }
        let opening = if self.marches(unit, distance) { weights.opening } else { 0 };
        Some(self.rough_attack(view, id, enemy, weights.envelop as i8, charges).max(0) + opening)
    }

    #[inline]
    fn rough_attack(&self, view: &View, id: UnitId, enemy: UnitId, drm: i8, charge: bool) -> i32 {
        let (unit, target, side) = (view.unit(id), view.unit(enemy), view.side());
        let drms = [
            drm,
            view.scenario().matrix_cell(unit, target),
            *view.values(enemy).defence.get(target.is_disordered()),
            -(self.map_analysis.sites[target.hex].shelter as i8),
        ];
        let losses = self.odds.shock(charge, footing(view, enemy), drms.into_iter().map(i16::from).sum());
        let risk =
            i32::from(losses.attacker[usize::from(unit.is_disordered())]) * self.situation.worth(id, side);
        (i32::from(losses.defender) * self.situation.worth(enemy, side.enemy()) - risk) / WHOLE
    }

    /// What a shot would gain, leaving out sight and most DRMs but its range's.
    #[inline]
    pub(super) fn rough_shot(&self, view: &View, enemy: UnitId, by_range: i8) -> i32 {
        let target = view.unit(enemy);
        let drm = i16::from(by_range) + self.situation.fog_drm + self.odds.mark(target.kind);
        self.odds.fire(target.kind, footing(view, enemy), drm)
            * self.situation.worth(enemy, view.side().enemy())
            / WHOLE
    }
}
