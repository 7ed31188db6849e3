//! A Battle that goes over to the other side.

use crate::Side;
use crate::men_of_iron::conditions::ScenarioEvent;
use crate::men_of_iron::position::Absence;
use crate::men_of_iron::rules::Referee;
use crate::men_of_iron::setup::StandardSetup;
use crate::men_of_iron::{BattleId, Change, Status};

impl Referee<'_, '_> {
    /// A Battle that began neutral declares itself once. One with no unit left has nothing to bring.
    pub(crate) fn may_join(&self, battle: BattleId, side: Side) -> bool {
        let now = self.position().battle(battle);
        let began_neutral = self.scenario.setup().battles[battle.index()].side.is_none();
        let remains = self.position().units_left(battle) > 0 || now.leader.is_some();
        remains && if began_neutral { now.side.is_none() } else { now.side != Some(side) }
    }

    pub(crate) fn change_sides(&mut self, battle: BattleId, side: Side) {
        // Its Retired units cost the old side for good, so the new side must have no refund to claim.
        for id in self.scenario.units_of(battle) {
            if self.position().unit(id).status == Status::Retired {
                self.game.position.alter(id, |unit| unit.status = Status::Disordered);
                let state = self.game.position.battle_mut(battle);
                state.retired -= 1;
                state.losses -= 1;
                self.changed(id, Change::Rallied);
            }
        }
        let left_behind = self.position().points_lost_by(battle);
        let was_neutral = self.position().battle(battle).side.is_none();
        let last_order = self.scenario.conditions().orders_of(battle).len() as u8;
        let state = self.game.position.battle_mut(battle);
        state.side = Some(side);
        state.points_left_behind = left_behind;
        if !was_neutral {
            state.order = last_order;
        }
        if matches!(state.absence, Absence::Fallen(_)) {
            self.tracks().replacements_due[side] = true;
        }
        for id in self.scenario.units_of(battle) {
            self.game.position.alter(id, |unit| unit.side = Some(side));
        }
        self.bar_neutrals();
        self.game.position.take_hexes();
        self.tracks().side_changes += 1;
        self.tell(ScenarioEvent::ChangedSides { battle, side });
        self.share_out_standards(battle, side, was_neutral);
        self.part_company();
    }

    /// Lifting a neutral unit opens the hexes around it, and some of those may be next to one that stays.
    fn bar_neutrals(&mut self) {
        for id in self.scenario.unit_ids() {
            if self.position().unit(id).side.is_none() {
                self.game.position.alter(id, |_| {});
            }
        }
    }

    /// The Battle keeps a Standard that serves it alone. One that it shares stays with the old side.
    fn share_out_standards(&mut self, battle: BattleId, side: Side, was_neutral: bool) {
        let is_sharer =
            |referee: &Self, id: BattleId| id != battle && referee.position().standard_of(id) == Some(battle);
        if let Some(heir) = self.scenario.battle_ids().find(|&id| is_sharer(self, id)) {
            for id in self.scenario.battle_ids() {
                if is_sharer(self, id) {
                    self.game.position.battle_mut(id).standard_of = Some(heir);
                }
            }
            let state = self.game.position.battle_mut(battle);
            let standard = state.standard.take();
            let due = std::mem::take(&mut state.standard_due);
            self.game.position.battle_mut(heir).standard_due = due;
            match standard {
                Some(hex) => self.put_standard(heir, hex),
                None => self.place_standard(heir),
            }
        }
        if was_neutral {
            self.place_standard(battle);
        }
        let state = self.game.position.battle_mut(battle);
        state.standard_due = false;
        let denied = self.scenario.setup().battles[battle.index()].standard == StandardSetup::Denied;
        if state.standard.is_none() && !denied {
            self.game.position.battle_mut(battle).standard_of = self.nearest_standard(battle, side);
        }
    }

    /// The side's Battle whose Standard is nearest to this one's units.
    fn nearest_standard(&self, battle: BattleId, side: Side) -> Option<BattleId> {
        let position = self.position();
        let units = self.scenario.units_of(battle).map(|id| position.unit(id)).filter(|unit| unit.on_map());
        let distance = |hex| units.clone().map(|unit| u32::from(unit.hex.distance(hex))).sum::<u32>();
        let standards =
            position.battles_of(side).filter_map(|id| Some((distance(position.battle(id).standard?), id)));
        standards.min().map(|(_, id)| id)
    }

    /// A leader, a Standard or a King may now be in the hex of a unit that has become an enemy.
    fn part_company(&mut self) {
        for battle in self.scenario.battle_ids() {
            let state = *self.position().battle(battle);
            let Some(enemy) = state.side.map(Side::enemy) else { continue };
            if let Some(hex) = state.standard.filter(|&hex| self.position().held_by(enemy).contains(hex)) {
                self.lose_standard(battle, hex);
            }
            let leader = self.position().battle(battle).leader;
            if let Some(hex) = leader.filter(|&hex| self.position().held_by(enemy).contains(hex)) {
                self.displace_leader(battle, hex);
            }
        }
        for id in self.scenario.unit_ids() {
            let unit = *self.position().unit(id);
            if unit.on_map() && unit.side.is_some() {
                self.capture_king(id, unit.hex);
            }
        }
    }
}
