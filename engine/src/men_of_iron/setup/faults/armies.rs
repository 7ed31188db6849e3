use std::collections::HashMap;

use super::{Inspection, Subject};
use crate::Side;
use crate::hex::HexNumber;
use crate::men_of_iron::setup::{
    BattleSetup, LeaderSetup, MAX_BATTLES, MAX_UNITS, Mechanism, StandardSetup, UnitSetup,
};
use crate::men_of_iron::{BattleId, Kind};

/// The Battle and the type of the unit in each hex.
type Occupants<'a> = HashMap<HexNumber, (&'a BattleSetup, &'a str)>;

/// How a Battle's pieces that have no hex come into play.
#[derive(Clone, Copy, PartialEq)]
enum Arrival {
    Deployed,
    Reinforcements,
    Ambush,
    RoamingLeader,
}

impl<'a> Inspection<'a> {
    pub(super) fn battle(&mut self, id: BattleId) -> Option<&'a BattleSetup> {
        let battle = self.setup.battles.get(id.index());
        self.require(battle.is_some(), format!("there is no Battle number {}", id.0), "name one that exists");
        battle
    }

    pub(super) fn armies(&mut self) {
        let setup = self.setup;
        self.subject = Subject::Whole;
        let units: usize = setup.battles.iter().map(|battle| battle.units.len()).sum();
        let message = format!("there are {units} units, and the limit is {MAX_UNITS}");
        self.require(units <= MAX_UNITS, message, "remove some");
        Side::BOTH.into_iter().for_each(|side| self.side(side));
        let mut occupants = Occupants::new();
        let battles = || (0..=u8::MAX).map(BattleId).zip(&setup.battles);
        for (id, battle) in battles() {
            let arrival = self.arrival(id);
            for (index, unit) in battle.units.iter().enumerate().take(MAX_UNITS) {
                self.subject = Subject::Unit(id, index);
                // A zone with too little room is reported as that.
                if unit.hex.is_some() || self.additions.start.zone_of(id, index).is_none() {
                    let kind = self.additions.charts.type_id(setup.unit_type(self.additions, id, index));
                    self.unit(unit, kind, battle, arrival, &mut occupants);
                }
            }
        }
        for (id, battle) in battles() {
            let arrival = self.arrival(id);
            self.subject = Subject::Battle(id);
            let empty = battle.units.is_empty() && battle.leader.is_none();
            self.require(!empty, format!("Battle `{}` has no leader and no units", battle.id), "add `units`");
            if let Some(leader) = &battle.leader {
                self.subject = Subject::Leader(id);
                self.leader(leader, battle, arrival, &occupants);
            }
            if let StandardSetup::Own(Some(hex)) = battle.standard {
                self.subject = Subject::Standard(id);
                self.among_friends(hex, battle, &occupants);
            }
        }
    }

    fn arrival(&self, id: BattleId) -> Arrival {
        let arrival = |mechanism: &Mechanism| match mechanism {
            Mechanism::Reinforcements(rule) if rule.battle == id => Some(Arrival::Reinforcements),
            Mechanism::Ambush(rule) if rule.battle == id => Some(Arrival::Ambush),
            Mechanism::RoamingLeader(rule) if rule.battle == id => Some(Arrival::RoamingLeader),
            _ => None,
        };
        self.mechanisms().find_map(arrival).unwrap_or(Arrival::Deployed)
    }

    fn side(&mut self, side: Side) {
        self.subject = Subject::Side(side);
        let (army, battles) = (&self.setup.sides[side], &self.setup.battles);
        let own = || battles.iter().filter(|battle| battle.side == Some(side));
        let most = battles.iter().filter(|battle| battle.side != Some(side.enemy())).count();
        let message = format!("`{}` could have {most} Battles, and the limit is {MAX_BATTLES}", army.id);
        self.require(most <= MAX_BATTLES, message, "join some together");
        let armed = own().any(|battle| !battle.units.is_empty());
        self.require(armed, format!("`{}` has no units", army.id), "give it a Battle with `units`");
        let overall =
            own().filter(|battle| battle.leader.as_ref().is_some_and(|leader| leader.overall)).count();
        let message = format!("`{}` has {overall} overall commanders", army.id);
        self.require(overall <= 1, message, "keep `overall = true` on one leader");
        self.bounded("the number of Seizure counters", army.seizure_counters, 0, 8);
        self.all_on_map(&army.edge);
    }

    fn unit(
        &mut self,
        unit: &UnitSetup,
        kind: &'a str,
        battle: &'a BattleSetup,
        arrival: Arrival,
        occupants: &mut Occupants<'a>,
    ) {
        unit.values.0.iter().for_each(|values| self.unit_values(values));
        let help = "remove it, or change the type";
        self.require(
            !unit.limbered || unit.kind == Kind::Artillery,
            format!("{kind} cannot be `limbered`"),
            help,
        );
        self.require(!unit.pavise || unit.kind.is_missile(), format!("{kind} cannot carry a `pavise`"), help);
        let mounts = !unit.may_mount || unit.kind == Kind::DismountedMenAtArms;
        self.require(mounts, format!("{kind} cannot have `may_mount`"), help);
        let Some(hex) = unit.hex else {
            return self.require(
                matches!(arrival, Arrival::Reinforcements | Arrival::Ambush),
                format!("these {kind} have no hexes, and no way onto the map"),
                "give them `hexes`, or give their Battle a `reinforcements` or `ambush` rule",
            );
        };
        self.in_play(hex);
        if arrival == Arrival::Reinforcements {
            self.report(
                None,
                "reinforcements start off the map",
                "give these units a `count` and no `hexes`",
            );
        }
        if let Some((other, other_kind)) = occupants.insert(hex, (battle, kind)) {
            let own = &battle.id;
            let message =
                format!("two units are in hex {hex}: {kind} of `{own}` and {other_kind} of `{}`", other.id);
            self.report(Some(hex), message, "a hex holds one unit; move one of them");
        }
        if !self.setup.has_footing(self.additions, unit.kind, hex) {
            let (terrain, _) = self.setup.terrain_at(self.additions, hex);
            let message = format!("{kind} cannot stand in hex {hex}, which is {terrain}");
            self.report(Some(hex), message, "move the unit, or change the terrain");
        }
    }

    fn leader(
        &mut self,
        leader: &LeaderSetup,
        battle: &BattleSetup,
        arrival: Arrival,
        occupants: &Occupants,
    ) {
        let name = &leader.name;
        self.bounded("an Activation rating", leader.activation, 0, 9);
        self.drm("a Charisma", leader.charisma);
        match (leader.hex, arrival) {
            (Some(_), Arrival::Reinforcements) => {
                self.report(
                    None,
                    format!("{name} is a reinforcement, and starts off the map"),
                    "remove his `hex`",
                );
            }
            (Some(hex), _) => self.among_friends(hex, battle, occupants),
            (None, Arrival::Deployed | Arrival::Ambush) => {
                let help = "give him a `hex`, or give his Battle a `reinforcements` rule";
                self.report(None, format!("{name} has no hex, and no way onto the map"), help);
            }
            (None, _) => {}
        }
    }

    fn among_friends(&mut self, hex: HexNumber, battle: &BattleSetup, occupants: &Occupants) {
        self.in_play(hex);
        if let Some((other, _)) = occupants.get(&hex).filter(|(other, _)| other.side != battle.side) {
            let message = format!("hex {hex} holds a unit of `{}`, which is not on the same side", other.id);
            self.report(Some(hex), message, "choose an empty hex or a friendly one");
        }
    }
}
