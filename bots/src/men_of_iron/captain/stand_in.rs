//! Making single decisions for another player, who makes the rest.

use vaward_engine::hex::Aspect;
use vaward_engine::men_of_iron::{UnitId, View};

use super::Captain;

impl Captain<'_> {
    /// Looks over a field that it has not been following.
    pub(super) fn stand_in(&mut self, view: &View) {
        self.plan.stands_in = true;
        self.decided = None;
        self.situation.made_at = None;
        self.situation.listed_at = None;
        self.look(view);
    }

    /// It plans attacks as it moves each unit, so units that another has moved have none yet.
    pub(super) fn plan_missing_attacks(&mut self, view: &View, units: &[UnitId]) {
        for &id in units {
            let unit = view.unit(id);
            if !view.may_attack(id) || unit.kind.is_missile() || self.plan.has_attack_by(id) {
                continue;
            }
            if let Some(spot) = self.spot_at(view, id, unit.hex, unit.facing.hexes(Aspect::Front)) {
                self.join(id, spot.member, spot.defender, false, spot.gain);
            }
        }
    }

    /// The same goes for a shot.
    pub(super) fn choose_unplanned_target(&mut self, view: &View, id: UnitId) -> Option<UnitId> {
        let unit = view.unit(id);
        self.situation.list_enemies(view);
        self.situation.disturbed = true;
        let (enemy, gain) = self.best_shot(view, id, u8::MAX, |hex| unit.hex.in_wedge(unit.facing, hex))?;
        (gain > -self.plan.eagerness / 4).then_some(enemy)
    }
}
