//! What becomes of units, leaders and Standards.

use vaward_engine::hex::{Facing, Hex};
use vaward_engine::men_of_iron::{BattleId, Change, Kind, LeaderChange, Position, Status, UnitId};

use super::Log;
use crate::Entry;

impl Log<'_> {
    pub(super) fn unit(&self, unit: UnitId, change: Change, position: &Position) -> Entry {
        let (names, state) = (self.names, position.unit(unit));
        let faced = |facing: Facing| format!("facing {} o'clock", facing.oclock());
        let went = |kind, depth, verb: &str, from: Hex, to: Hex, after: String| {
            let [from, to] = [from, to].map(|hex| names.hex(hex));
            let text = format!("{} {verb} {from} to {to}{after}.", names.unit(unit, position));
            Entry::new(kind, depth, text).with("from", from).with("to", to)
        };
        let left = |kind, verb: &str, from: Hex| {
            let from = names.hex(from);
            Entry::new(kind, 2, format!("{} {verb} {from}.", names.unit(unit, position))).with("from", from)
        };
        let here = |kind, depth, what: &str| {
            Entry::new(kind, depth, format!("{} {what}.", names.unit_at(unit, position)))
        };
        // The position already shows the new counter, but the line should name the old one.
        let changed = |kind, depth, was: Kind, what: &str| {
            let (name, now) = (names.unit_as(unit, names.letters_as(unit, was)), names.letters(state));
            Entry::new(kind, depth, format!("{name} ({}) {what}, and is now {now}.", names.hex(state.hex)))
        };
        let entry = match change {
            Change::Moved { from, to, facing } if from == to => here(
                "turned",
                if self.arrival == Some(to) { 2 } else { 1 },
                &format!("turns, {}", faced(facing)),
            )
            .with("facing", facing.oclock()),
            Change::Moved { from, to, facing } => {
                went("moved", 1, "moves", from, to, format!(", {}", faced(facing)))
                    .with("facing", facing.oclock())
            }
            Change::Entered { entry, to, facing } => {
                went("entered", 1, "enters by", entry, to, format!(", {}", faced(facing)))
                    .with("facing", facing.oclock())
            }
            Change::Charged { from, to } => went("charged", 1, "charges", from, to, String::new()),
            Change::Advanced { from, to } => went("advanced", 2, "advances", from, to, String::new()),
            Change::Retreated { from, to } => went("retreated", 2, "Retreats", from, to, String::new()),
            Change::Retired { from, to } => went("retired", 2, "Retires", from, to, String::new()),
            Change::Eliminated { at } => left("eliminated", "is eliminated in", at),
            Change::Withdrew { from } => left("withdrew", "withdraws from the field at", from),
            Change::Fled { from } => left("fled", "flees the field from", from),
            Change::Pursued { from } => left("pursued", "leaves in Pursuit from", from),
            Change::Disordered => here("disordered", 2, "is Disordered"),
            Change::DisorderedBy(terrain) => {
                let stands_in_it = names.0.terrain(state.hex) == terrain;
                let name = if stands_in_it { names.terrain(state.hex) } else { terrain.id() };
                here("disordered", 2, &format!("is Disordered by the {name}"))
            }
            Change::Unhorsed => changed("unhorsed", 2, Kind::MountedMenAtArms, "is Unhorsed"),
            Change::Became(Kind::MountedMenAtArms) => {
                changed("mounted", 1, Kind::DismountedMenAtArms, "mounts")
            }
            Change::Became(_) => changed("dismounted", 1, Kind::MountedMenAtArms, "dismounts"),
            Change::Rallied if state.status == Status::InOrder => {
                here("rallied", 1, "rallies, and is in order")
            }
            Change::Rallied => here("rallied", 1, "rallies from Retired, and stays Disordered"),
            Change::Limbered => here("limbered", 1, "limbers"),
            Change::Unlimbered => here("unlimbered", 1, "unlimbers"),
            Change::LostPavise => here("lost-pavise", 2, "loses its pavise"),
            Change::Defected => here("defected", 1, "goes over to the enemy"),
        };
        entry.with("unit", unit.0)
    }

    pub(super) fn leader(&self, battle: BattleId, change: LeaderChange) -> Entry {
        let names = self.names;
        let (kind, depth, what, hex) = match change {
            LeaderChange::Moved { to, .. } if self.arrival == Some(to) => {
                ("leader-moved", 2, "joins it in".to_owned(), Some(to))
            }
            LeaderChange::Moved { from, to } => {
                ("leader-moved", 1, format!("moves {} to", names.hex(from)), Some(to))
            }
            LeaderChange::Placed(hex) => ("leader-placed", 2, "is placed in".to_owned(), Some(hex)),
            LeaderChange::Killed(hex) => ("leader-killed", 2, "is killed in".to_owned(), Some(hex)),
            LeaderChange::Replaced(hex) => ("leader-replaced", 1, "takes command in".to_owned(), Some(hex)),
            LeaderChange::Left => ("leader-left", 2, "leaves".to_owned(), None),
        };
        let (leader, hex) = (self.leader_name(battle), hex.map(|hex| names.hex(hex)));
        Entry::new(kind, depth, format!("{leader} {what} {}.", hex.as_deref().unwrap_or("the field")))
            .with("battle", names.battle_id(battle))
            .with("hex", hex)
    }

    /// A sentence each for the caltrop markers and the netting, if there are any.
    pub(super) fn obstacles(&self, position: &Position) -> String {
        let hex = |hex| self.names.hex(hex);
        let markers = position.caltrops().iter().map(|marker| hex(marker.hex)).collect();
        let nets = position
            .netting()
            .iter()
            .map(|&(outer, way)| format!("{}/{}", hex(outer), hex(outer.neighbour(way))))
            .collect();
        let sentence = |what, places: Vec<String>| {
            if places.is_empty() { String::new() } else { format!("{what} {}. ", places.join(", ")) }
        };
        sentence("Caltrop markers lie face down in", markers) + &sentence("Netting is on", nets)
    }

    pub(super) fn standard(&self, kind: &'static str, battle: BattleId, what: &str, hex: Hex) -> Entry {
        let hex = self.names.hex(hex);
        Entry::new(kind, 1, format!("{} Standard {what} {hex}.", self.names.whose(battle)))
            .with("battle", self.names.battle_id(battle))
            .with("hex", hex)
    }
}
