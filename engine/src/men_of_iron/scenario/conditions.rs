//! Conditions and set-up zones, compiled to hexes.

use super::{Scenario, in_play};
use crate::hex::{Hex, HexNumber};
use crate::men_of_iron::conditions::{Conditions, When};
use crate::men_of_iron::ground::Ground;
use crate::men_of_iron::setup::Additions;
use crate::men_of_iron::{BattleId, Setup, UnitId};

pub(super) fn compile(setup: &Setup, additions: &Additions, ground: &Ground) -> Conditions {
    additions.conditions.map(&|numbers: &[HexNumber]| {
        let mut hexes = in_play(&setup.map.grid, ground, numbers);
        hexes.sort_unstable();
        hexes.dedup();
        hexes
    })
}

/// Every hex that some `holds` names, sorted.
pub(super) fn contested_hexes(conditions: &Conditions) -> Vec<Hex> {
    let mut all = Vec::new();
    for when in conditions.roots() {
        when.walk(&mut |part| {
            if let When::Holds { hexes, .. } = part {
                all.extend(hexes);
            }
        });
    }
    all.sort_unstable();
    all.dedup();
    all
}

impl Scenario {
    /// The victory conditions, the rules that wait for a condition, and the Battles' orders.
    #[doc(hidden)]
    #[inline]
    pub fn conditions(&self) -> &Conditions {
        &self.conditions
    }

    /// The unit at this place in a Battle.
    pub(crate) fn unit_of(&self, battle: BattleId, index: usize) -> UnitId {
        UnitId(self.battles[battle.index()].units.start + index as u16)
    }

    pub(super) fn compile_zones(&self) -> Vec<(Vec<UnitId>, Vec<Hex>)> {
        let zones = self.additions.start.zones.iter().map(|zone| {
            let units = zone.units.clone().map(|index| self.unit_of(zone.battle, index));
            let hexes = zone.open_hexes(&self.setup, &self.additions);
            (units.collect(), in_play(self.grid(), &self.ground, &hexes))
        });
        zones.collect()
    }
}
