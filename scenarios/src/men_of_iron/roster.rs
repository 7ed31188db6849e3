//! What a scenario's armies and map are made of, by the names that it gives them.

use vaward_engine::men_of_iron::own::{Feature, OwnId, UnitAdditions, UnitType};
use vaward_engine::men_of_iron::{BattleId, Hexside, Terrain};

use super::Compiled;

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

    /// How many units of each type a Battle has, as in `3 DM` and `2 PK (Guard)` with the names of any named ones.
    pub fn strength(&self, battle: BattleId) -> Vec<String> {
        let entry = |wanted: UnitType| {
            let units = || self.units_of(battle).filter(|unit| unit.0 == wanted);
            let mut names: Vec<&str> = units().filter_map(|unit| unit.1?.name.as_deref()).collect();
            names.dedup();
            let names = if names.is_empty() { String::new() } else { format!(" ({})", names.join(", ")) };
            let (count, letters) = (units().count(), self.additions.charts.letters(wanted));
            (count > 0).then(|| format!("{count} {letters}{names}"))
        };
        self.additions.charts.all_types().filter_map(entry).collect()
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
