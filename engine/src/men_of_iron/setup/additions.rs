//! What a scenario says beyond its [`Setup`], which is released and cannot gain fields.

use std::collections::BTreeMap;

use super::{Setup, Start};
use crate::hex::HexNumber;
use crate::men_of_iron::BattleId;
use crate::men_of_iron::charts::TerrainEffects;
use crate::men_of_iron::conditions::{Conditions, RollTests};
use crate::men_of_iron::own::{OwnGround, OwnId, UnitAdditions, UnitType};

/// The default adds nothing, and plays as the set-up alone does.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Additions {
    pub charts: super::ChartAdditions,
    /// By Battle and place in it. A unit with nothing to add is left out.
    pub units: BTreeMap<(BattleId, usize), UnitAdditions>,
    pub ground: OwnGround,
    /// The `watch` rules that name own terrain, by their place in `Setup::specials`.
    pub watched: Vec<(usize, OwnId)>,
    pub conditions: Conditions<HexNumber>,
    /// Each list of hexes in the conditions, orders and zones, and how the file writes it.
    pub hex_lists: Vec<(Vec<HexNumber>, String)>,
    /// Modifiers that ask more of a roll, by their place in `Setup::modifiers`.
    pub roll_tests: Vec<(usize, RollTests)>,
    /// What a Battle's first leader costs his side if he dies, in place of the charts' value.
    pub leader_points: Vec<(BattleId, u8)>,
    pub start: Start,
    /// As in 0.1.0, a stand-off is called even while the armies are closing.
    pub march_is_stand_off: bool,
}

impl Setup {
    /// The type that a unit starts as, by its Battle and its place in it.
    #[doc(hidden)]
    pub fn unit_type(&self, additions: &Additions, battle: BattleId, index: usize) -> UnitType {
        let own = additions.units.get(&(battle, index)).and_then(|unit| unit.own_type);
        UnitType { kind: self.battles[battle.index()].units[index].kind, own }
    }

    /// The id and the effects of what fills a hex.
    #[doc(hidden)]
    pub fn terrain_at<'a>(
        &'a self,
        additions: &'a Additions,
        hex: HexNumber,
    ) -> (&'a str, &'a TerrainEffects) {
        let entry = self.map.hexes.iter().rposition(|entry| entry.0 == hex);
        let own = entry.and_then(|entry| additions.charts.terrain.get(additions.ground.hex(entry)?.index()));
        let terrain = entry.map(|entry| self.map.hexes[entry].1).unwrap_or_default();
        own.map_or((terrain.id(), self.charts.terrain.hex(terrain)), |own| (&own.id, &own.effects))
    }

    /// 3: what a side pays if this Battle's first leader dies.
    #[doc(hidden)]
    pub fn leader_points(&self, additions: &Additions, battle: BattleId) -> u8 {
        let Some(leader) = &self.battles[battle.index()].leader else { return 0 };
        match additions.leader_points.iter().find(|own| own.0 == battle) {
            Some(&(_, points)) => points,
            None if leader.king => self.charts.victory.king,
            None if leader.overall => self.charts.victory.overall_commander,
            None => self.charts.victory.leader,
        }
    }
}
