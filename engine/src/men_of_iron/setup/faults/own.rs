use super::{Inspection, Subject};
use crate::men_of_iron::charts::MAX_RANGE;
use crate::men_of_iron::own::{Feature, MAX_OWN_TERRAIN, MAX_OWN_TYPES, OwnId};

impl Inspection<'_> {
    pub(super) fn own_types_and_terrain(&mut self) {
        self.subject = Subject::Charts;
        let (setup, additions, charts) = (self.setup, self.additions, &self.additions.charts);
        self.bounded("the number of own unit types", charts.unit_types.len() as i64, 0, MAX_OWN_TYPES as i64);
        self.bounded("the number of own terrains", charts.terrain.len() as i64, 0, MAX_OWN_TERRAIN as i64);
        for own in &charts.unit_types {
            let Some(ranges) = &own.ranges else { continue };
            self.bounded(&format!("the range of {}", own.id), ranges.len() as i64, 0, MAX_RANGE);
            ranges.iter().for_each(|&drm| self.drm("a DRM in the charts", drm));
        }
        let terrain_drms = charts.terrain.iter().flat_map(|own| [own.effects.shock, own.effects.fire]);
        for drm in terrain_drms.chain(charts.matrix.iter().map(|cell| cell.2)) {
            self.drm("a DRM in the charts", drm);
        }

        self.subject = Subject::Whole;
        let units_agree = additions.units.iter().all(|(&(battle, index), added)| {
            let unit = setup.battles.get(battle.index()).and_then(|battle| battle.units.get(index));
            let like = |own: OwnId| charts.unit_types.get(own.index()).map(|own| own.like);
            unit.is_some_and(|unit| added.own_type.is_none_or(|own| like(own) == Some(unit.kind)))
        });
        self.require(
            units_agree,
            "a unit is not of the kind that its own type is like",
            "make the two agree",
        );
        let like = |own: OwnId| charts.terrain.get(own.index()).map(|own| own.like);
        let hexes = setup.map.hexes.iter().map(|entry| Feature::Hex(entry.1)).zip(&additions.ground.hexes);
        let sides = setup.map.hexsides.iter().map(|entry| Feature::Hexside(entry.2));
        let mut ground = hexes.chain(sides.zip(&additions.ground.hexsides));
        let ground_agrees = ground.all(|(feature, own)| own.is_none_or(|own| like(own) == Some(feature)))
            && additions.watched.iter().all(|&(_, own)| like(own).is_some());
        self.require(
            ground_agrees,
            "the map is not of the terrain that its own is like",
            "make the two agree",
        );
    }
}
