//! What a scenario's armies and map are made of, by the names that it gives them.

use std::collections::BTreeMap;

use vaward_engine::men_of_iron::charts::UnitValues;
use vaward_engine::men_of_iron::own::{Feature, OwnId, UnitAdditions, UnitType};
use vaward_engine::men_of_iron::{BattleId, Hexside, Terrain};

use super::{Compiled, Wording};

impl Wording<'_> {
    /// What is printed on a unit's counter. A second figure is for its Disordered side.
    pub fn counter(self, battle: BattleId, index: usize) -> String {
        let unit = &self.setup.battles[battle.index()].units[index];
        let name = self.additions.charts.type_name(self.setup.unit_type(self.additions, battle, index));
        let UnitValues { movement, defence, flight_points } = unit.values[unit.kind];
        format!(
            "{name}: movement {}/{}, defence {:+}/{:+}, Flight Points {flight_points}",
            movement.in_order, movement.disordered, defence.in_order, defence.disordered
        )
    }

    /// The ratings of a Battle's first leader, if it has one.
    pub fn ratings(self, battle: BattleId) -> String {
        let Some(leader) = &self.setup.battles[battle.index()].leader else { return String::new() };
        let rank = if leader.overall { "overall commander" } else { "leader" };
        format!(
            "{rank}: Activation {}, range {}, Charisma {}",
            leader.activation, leader.range, leader.charisma
        )
    }
}

#[doc(hidden)]
impl Compiled {
    pub fn battle_ids(&self) -> impl Iterator<Item = BattleId> + use<> {
        (0..self.setup.battles.len() as u8).map(BattleId)
    }

    /// The type of each unit of a Battle, and whatever its set-up has no place for.
    pub fn units_of(&self, battle: BattleId) -> impl Iterator<Item = (UnitType, Option<&UnitAdditions>)> {
        (0..self.setup.battles[battle.index()].units.len()).map(move |index| {
            (self.setup.unit_type(&self.additions, battle, index), self.additions.units.get(&(battle, index)))
        })
    }

    /// How many units of each type and name a Battle has, as in `2 DM` and `1 DM (Guard)`.
    pub fn strength(&self, battle: BattleId) -> Vec<String> {
        let mut counts = BTreeMap::new();
        for (unit_type, added) in self.units_of(battle) {
            let name = added.and_then(|added| added.name.as_deref());
            *counts.entry((unit_type, name)).or_insert(0) += 1;
        }
        let entry = |((unit_type, name), count): ((UnitType, Option<&str>), usize)| {
            let name = name.map(|name| format!(" ({name})")).unwrap_or_default();
            format!("{count} {}{name}", self.additions.charts.letters(unit_type))
        };
        counts.into_iter().map(entry).collect()
    }

    /// How many hexes or hexsides are of this built-in terrain, or else of the own terrain that is like it.
    pub fn extent(&self, like: Feature, own: Option<OwnId>) -> usize {
        let (map, ground) = (&self.setup.map, &self.additions.ground);
        let hex = |(entry, terrain): (usize, Terrain)| (Feature::Hex(terrain), ground.hex(entry));
        let hexside = |(entry, feature): (usize, Hexside)| (Feature::Hexside(feature), ground.hexside(entry));
        let hexes = map.hexes.iter().map(|it| it.1).enumerate().map(hex);
        let hexsides = map.hexsides.iter().map(|it| it.2).enumerate().map(hexside);
        hexes.chain(hexsides).filter(|found| *found == (like, own)).count()
    }
}
