//! 11: who can shoot at whom, and with what DRMs.

use super::{Drms, Position, Unit};
use crate::hex::{Direction, Hex, Line};
use crate::men_of_iron::charts::FireResult;
use crate::men_of_iron::own::UnitType;
use crate::men_of_iron::scenario::Party;
use crate::men_of_iron::{Charts, Hexside, Kind, Reason, Terrain};

/// A shot that the rules allow, facing aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub range: u8,
    /// Over the heads of other units.
    pub overhead: bool,
}

impl Charts {
    /// What a modified roll does to a target of this type.
    #[inline]
    pub fn fire_result(&self, target: Kind, disordered: bool, roll: i16) -> FireResult {
        let table = if target.is_mounted() { &self.fire.at_horse } else { &self.fire.at_foot };
        match table.get(disordered).result(roll) {
            FireResult::Unhorsed if target != Kind::MountedMenAtArms => FireResult::Disordered,
            result => result,
        }
    }
}

impl Unit {
    /// Whether it is a missile unit fit to shoot.
    #[inline]
    pub fn can_fire(&self) -> bool {
        self.kind.is_missile() && self.can_act() && !self.limbered
    }

    #[inline]
    pub(super) fn party(&self) -> Party {
        Party { battle: self.battle, unit_type: self.unit_type(), hex: self.hex }
    }
}

impl Position<'_> {
    /// How far a unit of this type can shoot from one hex toward another, and the wind's DRM.
    #[inline]
    pub fn fire_range(&self, kind: Kind, from: Hex, toward: Hex) -> (u8, i8) {
        self.fire_range_of(kind.into(), from, toward)
    }

    /// The same for any type, the scenario's own included.
    #[doc(hidden)]
    #[inline]
    pub fn fire_range_of(&self, unit_type: UnitType, from: Hex, toward: Hex) -> (u8, i8) {
        let printed = self.scenario.additions().charts.ranges(self.scenario.charts(), unit_type).len() as u8;
        match &self.scenario.specials.wind {
            Some(wind) if wind.kinds.covers(unit_type) && printed > 0 => {
                match from.along(wind.blows_to, toward) {
                    1.. => (wind.with_range, 0),
                    _ => (wind.against_range.min(printed), wind.against_drm),
                }
            }
            _ => (printed, 0),
        }
    }

    /// 11.4: whether terrain leaves a line of sight, and if so whether units stand in it.
    /// The hexes are at most ten apart, and a unit in `vacated` is ignored.
    #[inline]
    pub fn sight(&self, from: Hex, to: Hex, vacated: Hex) -> Option<bool> {
        let (tiles, line) = (&self.scenario.ground.tiles, Line::of(from, to));
        let (mut over_units, mut screened) = (false, false);
        for [left, right] in line.between(from) {
            if tiles[left].blocks_sight && tiles[right].blocks_sight {
                return None;
            }
            let blocks = |hex: Hex| tiles[hex].blocks_sight || self.unit_at(hex).is_some() && hex != vacated;
            over_units |= blocks(left) && blocks(right);
            screened |= tiles[left].screens.any();
        }
        let screen = |path: usize| {
            let crossings = line.crossings(from, path);
            let inner = crossings.len().saturating_sub(2);
            crossings.skip(1).take(inner).any(|(hex, way)| tiles[hex].screens.contains(way))
        };
        (!(screened && screen(0) && screen(1))).then_some(over_units)
    }

    /// The shot that `firer` would have at `target` if it faced it. `firer` may be a copy of a unit as it
    /// would be after moving from `vacated`.
    #[inline]
    pub fn shot(&self, firer: &Unit, vacated: Hex, target: &Unit) -> Option<Shot> {
        let range = firer.hex.distance(target.hex);
        if range > self.fire_range_of(firer.unit_type(), firer.hex, target.hex).0 {
            return None;
        }
        let overhead = range > 1 && self.sight(firer.hex, target.hex, vacated)?;
        let friend_beside = |way: Direction| target.hex.neighbour(way) != vacated;
        let barred = || {
            !firer.kind.shoots_overhead() || self.neighbours(target.hex, firer.owner()).any_of(friend_beside)
        };
        (!(overhead && barred())).then_some(Shot { range, overhead })
    }

    /// The shot that a unit has at another as both stand.
    #[inline]
    pub fn aimed_shot(&self, firer: &Unit, target: &Unit) -> Option<Shot> {
        let hostile =
            target.on_map() && target.side.is_some() && target.side == firer.side.map(|side| side.enemy());
        (firer.can_fire() && hostile && firer.hex.in_wedge(firer.facing, target.hex))
            .then(|| self.shot(firer, firer.hex, target))?
    }

    #[inline]
    pub fn fire_drms(&self, firer: &Unit, target: &Unit, shot: Shot, drms: &mut impl Drms) {
        let (scenario, charts) = (self.scenario, self.scenario.charts());
        let ranges = scenario.fire_ranges(firer);
        let by_range = ranges.get(usize::from(shot.range).saturating_sub(1)).or(ranges.last());
        drms.add(Reason::Range, by_range.copied().unwrap_or(0));
        if firer.is_disordered() {
            drms.add(Reason::FirerDisordered, charts.fire.disordered_drm);
        }
        if firer.kind == Kind::Longbow && target.kind.is_mounted() {
            drms.add(Reason::LongbowAtHorse, charts.fire.longbow_at_horse_drm);
        }
        if firer.kind.is_bow() && target.kind.is_men_at_arms() && !target.kind.is_mounted() {
            drms.add(Reason::BowsAtArmour, charts.fire.bows_at_armour_drm);
        }
        if shot.overhead {
            drms.add(Reason::Overhead, charts.fire.overhead_drm);
        }
        let in_trench = |unit: &Unit| scenario.terrain(unit.hex) == Terrain::Trench;
        if firer.kind == Kind::Longbow && in_trench(firer) && !in_trench(target) {
            drms.add(Reason::FromTrench, charts.terrain.longbow_from_trench_drm);
        }
        if firer.pavise {
            drms.add(Reason::OwnPavise, charts.pavise.fire_by_drm);
        }
        let tile = &scenario.ground.tiles[target.hex];
        let cover = scenario.terrain_effects(target.hex).fire;
        if target.pavise && target.fronts(firer.hex) && charts.pavise.fire_at_drm <= cover {
            drms.add(Reason::Pavise, charts.pavise.fire_at_drm);
        } else {
            drms.add(Reason::Terrain(tile.terrain), cover);
        }
        if tile.edged.any()
            && let Some((feature, drm)) = self.screen(firer.hex, target.hex)
        {
            drms.add(Reason::Hexside(feature), drm);
        }
        if let Some(fog) = scenario.specials.fog.as_ref().filter(|_| self.in_fog()) {
            drms.add(Reason::Fog, fog.fire_drm);
        }
        if scenario.specials.wind.is_some() {
            drms.add(Reason::Wind, self.fire_range_of(firer.unit_type(), firer.hex, target.hex).1);
        }
        for modifier in &scenario.modifiers.fire {
            if modifier.applies(&scenario.ground, firer.owner(), firer.party(), target.party())
                && self.admits(modifier, firer, target, false)
            {
                drms.add(modifier.reason, modifier.drm);
            }
        }
    }

    /// The target's own hexside that a shot comes in by; along a hexspine, the less harmful of the two.
    fn screen(&self, from: Hex, to: Hex) -> Option<(Hexside, i8)> {
        let line = Line::of(from, to);
        let [left, right] = [0, 1].map(|path| {
            let (hex, way) = line.crossings(from, path).next_back()?;
            let features = self.scenario.hexside_effects(hex, way);
            features.map(|(feature, effects)| (feature, effects.fire)).min_by_key(|&(_, drm)| drm)
        });
        left.zip(right).map(|(left, right)| if left.1 >= right.1 { left } else { right })
    }
}
