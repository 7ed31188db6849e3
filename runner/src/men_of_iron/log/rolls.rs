//! Dice, with every modifier by name.

use serde_json::{Value, json};
use vaward_engine::men_of_iron::charts::{FireResult, ShockResult};
use vaward_engine::men_of_iron::{FireKind, Hazard, Needs, Position, Roll, Test, UnitId};

use super::{Log, names};
use crate::Entry;

impl Log<'_> {
    /// As in `die 6, range +1, woods -1 = 6`.
    pub(super) fn sum(&self, roll: Roll) -> String {
        sum(roll, &self.reasons(roll))
    }

    pub(super) fn with_roll(&self, entry: Entry, roll: Roll) -> Entry {
        with_roll(entry, roll, &self.reasons(roll))
    }

    fn reasons(&self, roll: Roll) -> Vec<String> {
        roll.drms.iter().map(|&(reason, _)| self.names.reason(reason)).collect()
    }

    /// The same for a shot or an attack, whose terrain may be the scenario's own.
    fn reasons_against(
        &self,
        roll: Roll,
        units: &[UnitId],
        target: UnitId,
        position: &Position,
    ) -> Vec<String> {
        let from: Vec<_> = units.iter().map(|&unit| position.unit(unit).hex).collect();
        roll.drms
            .iter()
            .map(|&drm| self.names.reason_against(drm, &from, position.unit(target).hex))
            .collect()
    }

    pub(super) fn fire(
        &self,
        kind: FireKind,
        [firer, target]: [UnitId; 2],
        range: u8,
        roll: Roll,
        result: FireResult,
        position: &Position,
    ) -> Entry {
        let (id, verb, depth) = match kind {
            FireKind::Active => ("active", "fires", 1),
            FireKind::Return => ("return", "returns fire", 2),
            FireKind::Reaction => ("reaction", "fires in reaction", 2),
        };
        let [from, at] = [firer, target].map(|unit| self.names.unit_at(unit, position));
        let (result, hexes) = (names::fire_result(result), if range == 1 { "hex" } else { "hexes" });
        let reasons = self.reasons_against(roll, &[firer], target, position);
        let text = format!("{from} {verb} at {at}, {range} {hexes}: {}: {result}.", sum(roll, &reasons));
        let entry =
            Entry::new("fire", depth, text).with("kind", id).with("firer", firer.0).with("target", target.0);
        with_roll(entry.with("range", range), roll, &reasons).with("result", result)
    }

    pub(super) fn shock(
        &self,
        attackers: &[UnitId],
        defender: UnitId,
        charge: bool,
        roll: Roll,
        result: ShockResult,
        position: &Position,
    ) -> Entry {
        let by: Vec<_> = attackers.iter().map(|&unit| self.names.unit_at(unit, position)).collect();
        let disordered = position.unit(defender).is_disordered();
        let retreats = self.names.0.additions().charts.shock_retreats(charge, disordered, roll.total());
        let (table, result) =
            (if charge { "Charge" } else { "Shock" }, names::shock_result(result, retreats));
        let on = self.names.unit_at(defender, position);
        let reasons = self.reasons_against(roll, attackers, defender, position);
        let text = format!("{table} by {} on {on}: {}: {result}.", by.join(" and "), sum(roll, &reasons));
        let entry = Entry::new("shock", 1, text)
            .with("attackers", attackers.iter().map(|unit| unit.0).collect::<Value>())
            .with("defender", defender.0)
            .with("charge", charge);
        with_roll(entry, roll, &reasons).with("result", result)
    }

    pub(super) fn test(&self, test: Test, roll: Roll, needs: Needs, met: bool, position: &Position) -> Entry {
        let (id, depth, subject, [yes, no]) = self.describe(test, position);
        let (bound, key, way) = match needs {
            Needs::AtMost(most) => (most, "at_most", "less"),
            Needs::AtLeast(least) => (least, "at_least", "more"),
        };
        let outcome = if met { yes } else { no };
        let text = format!("{subject} ({yes} on {bound} or {way}): {}: {outcome}.", self.sum(roll));
        self.with_roll(Entry::new("test", depth, text).with("test", id), roll)
            .with(key, bound)
            .with("met", met)
    }

    pub(super) fn gun_roll(&self, gun: UnitId, die: Option<u8>, chance: u8, position: &Position) -> Entry {
        let (name, bursts) = (self.names.unit_at(gun, position), die.is_none_or(|die| die < chance));
        let outcome = if bursts { "bursts" } else { "holds" };
        let text = match die {
            Some(die) => {
                format!("{name} rolls 0 to fire (bursts on {} or less): die {die}: {outcome}.", chance - 1)
            }
            None => format!("{name} rolls 0 to fire, and bursts."),
        };
        Entry::new("gun-burst", 1, text).with("unit", gun.0).with("die", die).with("met", bursts)
    }

    /// The test's id, its depth in the log, what is rolled for, and the words for met and not met.
    fn describe(&self, test: Test, position: &Position) -> (&'static str, u8, String, [&'static str; 2]) {
        const TRY: [&str; 2] = ["succeeds", "fails"];
        let names = self.names;
        let battle = |title, battle| format!("{title}, {}", names.battle(battle));
        let unit = |title, unit| format!("{title}, {}", names.unit_at(unit, position));
        match test {
            Test::Continuation(id) => ("continuation", 1, battle("Continuity", id), TRY),
            Test::Seizure(id) => ("seizure", 1, battle("Seizure", id), TRY),
            Test::Obeys(id) => ("obeys", 1, battle("Reluctance", id), ["obeys", "stands idle"]),
            Test::Ambush(id) => ("ambush", 1, battle("Ambush", id), TRY),
            Test::Arrives(id) => ("arrives", 1, battle("March", id), ["arrives", "still on the road"]),
            Test::Flees(id) => ("flees", 2, battle("Battle Flight", id), ["flees", "stands"]),
            Test::Pursues(id) => ("pursues", 2, battle("Pursuit", id), ["pursues", "holds its ground"]),
            Test::ReturnsFromPursuit(id) => ("returns", 1, battle("Recall", id), ["returns", "rides on"]),
            Test::LeaderDies(id) => {
                let leader = self.leader_name(id);
                ("leader-dies", 2, format!("Leader casualty, {leader}"), ["dies", "lives"])
            }
            Test::Hazard(id, hazard) => {
                let title = match hazard {
                    Hazard::Brook => "Brook",
                    Hazard::Marsh => "Marsh",
                    Hazard::Caltrops => "Caltrops",
                };
                ("hazard", 2, unit(title, id), ["Disordered", "unharmed"])
            }
            Test::Balks(id) => ("balks", 2, unit("Charge reluctance", id), ["balks", "charges home"]),
            Test::CounterCharge { unit: id, against } => {
                let subject =
                    format!("{} against {}", unit("Counter-charge", id), names.unit_at(against, position));
                ("counter-charge", 2, subject, TRY)
            }
            Test::Misfire(id) => ("misfire", 1, unit("Misfire roll", id), ["misfires", "fires"]),
            Test::Deserts(id) => ("deserts", 2, unit("Crush", id), ["keeps running", "stops"]),
            Test::FogThins => ("fog-thins", 1, "Fog".to_owned(), ["thins", "stays thick"]),
            Test::FogLifts => ("fog-lifts", 1, "Fog".to_owned(), ["lifts", "lingers"]),
            Test::AlliesJoin => ("allies-join", 1, "The allies".to_owned(), ["join", "wait"]),
        }
    }
}

fn sum(roll: Roll, reasons: &[String]) -> String {
    let drms = reasons.iter().zip(roll.drms).map(|(reason, (_, drm))| format!(", {reason} {drm:+}"));
    match drms.collect::<String>() {
        drms if drms.is_empty() => format!("die {}", roll.die),
        drms => format!("die {}{drms} = {}", roll.die, roll.total()),
    }
}

fn with_roll(entry: Entry, roll: Roll, reasons: &[String]) -> Entry {
    let drms = reasons.iter().zip(roll.drms).map(|(reason, (_, drm))| json!({ "name": reason, "drm": drm }));
    entry.with("die", roll.die).with("drms", drms.collect::<Value>()).with("total", roll.total())
}
