//! Units that their player sets up, anywhere in a zone.

use crate::dice::Purpose;
use crate::hex::Hex;
use crate::men_of_iron::conditions::ScenarioEvent;
use crate::men_of_iron::rules::{Referee, ask};
use crate::men_of_iron::{Status, UnitId};

impl Referee<'_, '_> {
    pub(crate) fn fill_zones(&mut self) {
        let zones = &self.scenario.zones;
        for &id in zones.iter().flat_map(|(units, _)| units) {
            self.game.position.alter(id, |unit| unit.status = Status::Waiting);
            let battle = self.game.position.battle_mut(self.scenario.battle_of(id));
            battle.on_map -= 1;
            battle.waiting += 1;
        }
        for (units, hexes) in zones {
            units.iter().for_each(|&id| self.place_unit(id, hexes));
        }
        for &id in zones.iter().flat_map(|(units, _)| units) {
            self.tell(ScenarioEvent::Placed(id));
        }
    }

    fn place_unit(&mut self, id: UnitId, zone: &[Hex]) {
        let (position, free) = (&self.game.position, &mut self.game.scratch.hexes);
        free.clear();
        free.extend(zone.iter().filter(|&&hex| position.unit_at(hex).is_none()));
        let (side, free) = (position.unit(id).owner(), &self.game.scratch.hexes);
        let chosen = ask!(self, side, place_unit(id, free));
        let allowed = chosen.filter(|hex| free.contains(hex));
        let place = allowed.or_else(|| self.game.dice.stream(Purpose::SetUp).pick(free.iter().copied()));
        if chosen != allowed {
            self.foul(side, format_args!("may not set {id:?} up in {chosen:?}"));
        }
        let hex = place.expect("the set-up's checks leave every zone room for its units");
        let status = self.scenario.start.units[id.index()].status;
        self.game.position.alter(id, |unit| {
            unit.hex = hex;
            unit.status = status;
        });
        let battle = self.game.position.battle_mut(self.scenario.battle_of(id));
        battle.on_map += 1;
        battle.waiting -= 1;
    }
}
