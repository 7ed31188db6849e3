//! Noting that terrain which a `watch` rule names has taken effect.

use super::Referee;
use crate::hex::Hex;
use crate::men_of_iron::ground::Lines;
use crate::men_of_iron::own::OwnId;
use crate::men_of_iron::{Hexsides, Reason};

impl Referee<'_, '_> {
    #[inline]
    pub(super) fn note_entry(&mut self, hex: Hex) {
        let tile = &self.scenario.ground.tiles[hex];
        self.fired(self.scenario.specials.watched_terrain[tile.terrain as usize]);
        if let Some(own) = Lines::own(tile.line) {
            self.note_own(own);
        }
    }

    pub(super) fn note_crossing(&mut self, features: Hexsides) {
        for line in self.scenario.ground.lines().hexsides(features) {
            self.fired(self.hexside_rules(line.like));
            line.own.into_iter().for_each(|own| self.note_own(own));
        }
    }

    /// Own terrain among the DRMs of a roll against `target`.
    #[inline]
    pub(super) fn note_cover(&mut self, drms: &[(Reason, i8)], from: &[Hex], target: Hex) {
        let scenario = self.scenario;
        if !scenario.specials.watched_own.is_empty() {
            let own = drms.iter().filter_map(|&drm| scenario.own_terrain_behind(drm, from, target));
            own.for_each(|own| self.note_own(own));
        }
    }

    #[cold]
    fn note_own(&mut self, own: OwnId) {
        for &(_, rules) in self.scenario.specials.watched_own.iter().filter(|watch| watch.0 == own) {
            self.fired(rules);
        }
    }
}
