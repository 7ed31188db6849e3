//! A quick guess at what each Battle, of either side, would gain by being activated.

use vaward_engine::Side;
use vaward_engine::men_of_iron::{BattleId, Grant, Kind, Position, Shot, Status, UnitId};

use super::Situation;
use super::odds::{State, WHOLE};
use super::profile::matrix;

#[derive(Clone, Copy, Debug, Default)]
pub struct Prospect {
    pub fire: i32,
    pub melee: i32,
    /// What its Disordered units would regain by resting, or by getting clear to rest.
    pub rest: i32,
    /// What the enemy stands to gain against it.
    pub danger: i32,
    pub units: i32,
    /// Units that can move, and can do nothing else.
    pub marchers: i32,
    pub strays: i32,
    /// The mean distance of its units from the enemy, and the least. Both allow for those about to enter.
    pub distance: i32,
    pub nearest: i32,
    /// Units that could shoot or attack.
    pub fighters: i32,
    pub missile: i32,
    pub mounted: i32,
    pub disordered: i32,
    /// The sum of its units' cover.
    pub cover: i32,
    /// Units that may enter, or are on the road.
    pub waiting: i32,
}

impl Prospect {
    #[inline]
    pub fn total(&self) -> i32 {
        self.fire + self.melee + self.rest
    }
}

/// The percentage of its gain that a unit adds, by how many of its Battle have the same target. It takes two
/// blows to break a unit in order, and one to break a Disordered one.
const CROWDING: [[i32; 5]; 2] = [[100, 130, 110, 70, 35], [100, 60, 35, 20, 10]];

impl Situation {
    pub(super) fn find_prospects(&mut self, position: &Position) {
        self.prospects.fill(Prospect { nearest: 63, ..Prospect::default() });
        self.claims.fill(Default::default());
        self.gap = 63;
        for side in Side::BOTH {
            let mut ratings = 0;
            for battle in position.battles_of(side) {
                position.scenario().units_of(battle).for_each(|id| self.appraise(position, id, side));
                self.appraise_waiting(position, battle, side);
                let (prospect, force) = (&mut self.prospects[battle.index()], &mut self.forces[side]);
                prospect.distance /= (prospect.units + prospect.waiting).max(1);
                force.strays += prospect.strays;
                force.cover += prospect.cover;
                let total = prospect.total();
                force.best = [force.best[0].max(total), force.best[1].max(force.best[0].min(total))];
                force.pressure += total;
                force.battles += i32::from(prospect.units > 0);
                ratings += prospect.units * position.rating(battle).map_or(0, i32::from);
            }
            self.forces[side].rating = 10 * ratings / self.forces[side].units.max(1);
        }
    }

    fn appraise_waiting(&mut self, position: &Position, battle: BattleId, side: Side) {
        if !position.may_enter(battle) && !position.is_marching(battle) {
            return;
        }
        let mut gap = None;
        for id in
            position.scenario().units_of(battle).filter(|&id| position.unit(id).status == Status::Waiting)
        {
            let gaps =
                || position.entries(id).iter().filter_map(|&hex| self.rosters[side.enemy()].nearest(hex));
            let gap = *gap.get_or_insert_with(|| gaps().map(|(_, gap)| gap + 2).min().unwrap_or(63));
            let prospect = &mut self.prospects[battle.index()];
            prospect.waiting += 1;
            prospect.distance += gap;
            prospect.nearest = prospect.nearest.min(gap);
            self.count_near(position, id, side, gap + 6);
        }
    }

    /// Adds to a side's totals what a unit counts for, this far from the enemy.
    #[inline]
    fn count_near(&mut self, position: &Position, id: UnitId, side: Side, gap: i32) {
        let (force, profile) = (&mut self.forces[side], &self.notes[id.index()].profile);
        let steps = gap - i32::from(position.allowance(id));
        let share = if steps <= 0 { 64 } else { (56 - 2 * steps).max(24 - steps / 2).max(0) };
        force.near += profile.body * share / 64;
        force.near_firepower += profile.firepower * share / 64;
    }

    #[inline]
    fn appraise(&mut self, position: &Position, id: UnitId, side: Side) {
        let unit = position.unit(id);
        if !unit.can_act() {
            return;
        }
        let nearest = self.rosters[side.enemy()].nearest(unit.hex);
        let gap = nearest.map_or(63, |(_, distance)| distance);
        self.notes[id.index()].gap = gap;
        self.gap = self.gap.min(gap);
        self.count_near(position, id, side, gap);
        let mut best = None;
        if let Some((enemy, distance)) = nearest.filter(|_| gap <= 11) {
            best = self.rough_gain(position, id, enemy, distance).map(|gain| (gain, enemy));
            let shaken = self.shaken[side.enemy()].nearest(unit.hex);
            if let Some((other, distance)) =
                shaken.filter(|&(other, distance)| other != enemy && distance <= 10)
                && let Some(gain) = self.rough_gain(position, id, other, distance)
                && best.is_none_or(|(most, _)| gain > most)
            {
                best = Some((gain, other));
            }
        }
        let rest = match unit.status {
            Status::Disordered if position.rallies_at_rest(id, Grant::Continuation) => self.disorder_cost(id),
            Status::Disordered if gap == 1 && !position.never_rallies(id) => self.disorder_cost(id) / 3,
            _ => 0,
        };
        let fights = best.filter(|&(gain, _)| gain > rest || rest == 0);
        let gain = fights.map_or(0, |(gain, enemy)| self.claim(position, unit.battle, enemy, gain));
        let (prospect, note) = (&mut self.prospects[unit.battle.index()], &self.notes[id.index()]);
        prospect.units += 1;
        prospect.distance += gap;
        prospect.nearest = prospect.nearest.min(gap);
        prospect.fighters += i32::from(fights.is_some());
        prospect.missile += i32::from(unit.kind.is_missile());
        prospect.mounted += i32::from(unit.kind.is_mounted());
        prospect.disordered += i32::from(unit.is_disordered());
        prospect.cover -= i32::from(self.map.site(unit.hex).best_cover);
        prospect.strays += i32::from(!note.in_command);
        match fights {
            Some(_) if unit.kind.is_missile() => prospect.fire += gain,
            Some(_) => prospect.melee += gain,
            None if rest > 0 => prospect.rest += rest,
            None => prospect.marchers += i32::from(gap > 1 && position.allowance(id) > 0),
        }
    }

    /// What a unit adds by going for a target that others of its Battle may have chosen too.
    fn claim(&mut self, position: &Position, battle: BattleId, target: UnitId, gain: i32) -> i32 {
        let (claimant, count) = &mut self.claims[target.index()];
        *count = if *claimant == battle { *count } else { 0 };
        let gain = gain.max(0)
            * CROWDING[usize::from(position.unit(target).is_disordered())][usize::from(*count).min(4)]
            / 100;
        *claimant = battle;
        *count = count.saturating_add(1);
        self.prospects[position.unit(target).battle.index()].danger += gain;
        gain
    }

    /// What a unit could gain against one enemy, leaving out sight and other units; `None` if it cannot get at him.
    #[inline]
    fn rough_gain(&self, position: &Position, id: UnitId, enemy: UnitId, distance: i32) -> Option<i32> {
        let (unit, target, note) = (position.unit(id), position.unit(enemy), self.note(id));
        let pinned = target.side.is_some_and(|side| position.controllers(unit.hex, side).any());
        let hexes = if pinned { 0 } else { i32::from(position.allowance(id)) / self.map.stride };
        if unit.kind.is_missile() {
            let range = (distance - hexes).max(distance.min(2)) as u8;
            if !unit.can_fire()
                || distance > 10
                || range > position.fire_range_of(unit.unit_type(), unit.hex, target.hex).0
            {
                return None;
            }
            let mut drm = 0;
            position.fire_drms(unit, target, Shot { range, overhead: false }, &mut drm);
            return Some(self.fire_loss(position, enemy, drm.into()));
        }
        let site = self.map.site(target.hex);
        let charges =
            distance > 1 && position.is_fit_to_charge(unit) && site.charged_from.any() && note.gap > 1;
        let mut drm = matrix(position, unit, target)
            + i32::from(*position.values(enemy).defence.get(target.is_disordered()));
        if let Some(way) = target.hex.direction_to(unit.hex) {
            if !position.may_shock_across(unit.kind, unit.hex, way.opposite()) {
                return None;
            }
            let chart = &position.scenario().charts().shock;
            let aspect = [0, chart.flank_drm, chart.rear_drm][target.aspect(way) as usize];
            drm += i32::from(site.cover[way.index()]) + i32::from(aspect);
        } else {
            let hexes = hexes + if charges { 3 } else { 1 };
            let free = site.shocked_from
                & !position.neighbours(target.hex, Side::First)
                & !position.neighbours(target.hex, Side::Second);
            let route = || i32::from(position.scenario().routes(unit.kind, target.hex).from(unit.hex));
            if pinned
                || !note.in_command
                || distance > hexes
                || !free.any()
                || route() > hexes * self.map.clear_stride + 1
            {
                return None;
            }
            // An enemy with few friends beside him can be taken in the flank.
            drm += i32::from(site.best_cover)
                + if target.is_all_round() { 0 } else { i32::from(free.count()) / 3 };
        }
        if unit.is_disordered() {
            drm += i32::from(position.scenario().charts().shock.disordered_attacker_drm);
        }
        let losses =
            self.odds.shock(charges, State::of(position, enemy), drm + i32::from(unit.kind != Kind::Levy));
        let risk = i32::from(losses.attacker[usize::from(unit.is_disordered())]) * note.worth;
        note.profile.shocks.then_some((i32::from(losses.defender) * self.worth(enemy) - risk) / WHOLE)
    }
}
