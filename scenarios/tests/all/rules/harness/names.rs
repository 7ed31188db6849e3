//! What scripts and logs call units, Battles and hexes.

use vaward_engine::hex::{Hex, HexNumber};
use vaward_engine::men_of_iron::{BattleId, Scenario, UnitId};

#[derive(Clone, Copy)]
pub struct Names(pub &'static Scenario);

impl Names {
    pub fn hex(self, digits: &str) -> Hex {
        self.0.grid().hex(HexNumber::new(digits.parse().unwrap())).unwrap()
    }

    pub fn number(self, hex: Hex) -> u16 {
        self.0.grid().number(hex).to_string().parse().unwrap()
    }

    pub fn of_battle(self, id: BattleId) -> &'static str {
        &self.0.setup().battles[id.index()].id
    }

    pub fn battle(self, name: &str) -> BattleId {
        self.0
            .battle_ids()
            .find(|&id| self.of_battle(id) == name)
            .unwrap_or_else(|| panic!("no Battle {name}"))
    }

    pub fn of_unit(self, id: UnitId) -> String {
        let battle = self.0.battle_of(id);
        let place = self.0.units_of(battle).take_while(|&other| other != id).count() + 1;
        self.0
            .unit_setup(id)
            .hex
            .map_or_else(|| format!("{}#{place}", self.of_battle(battle)), |hex| hex.to_string())
    }

    pub fn unit(self, name: &str) -> UnitId {
        self.0.unit_ids().find(|&id| self.of_unit(id) == name).unwrap_or_else(|| panic!("no unit {name}"))
    }
}
