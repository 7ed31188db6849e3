//! Who caused each loss.

use std::collections::HashMap;

use serde_json::Value;
use vaward_engine::men_of_iron::charts::{FireResult, Harm};
use vaward_engine::men_of_iron::{Change, Event, UnitId};

use crate::Entry;

/// The last roll that harmed each unit, for as long as its result may still be to come.
#[derive(Default)]
pub(super) struct Causes(HashMap<UnitId, (&'static str, Vec<UnitId>)>);

impl Causes {
    /// Forgets a unit's roll, since what happens to it next is not the enemy's doing.
    pub fn forget(&mut self, unit: UnitId) {
        self.0.remove(&unit);
    }

    /// Follows an event. If it is a loss, its entry gains `cause`, and `by` for the enemy units that caused it.
    pub fn explain(&mut self, event: &Event, entry: Entry) -> Entry {
        match *event {
            Event::Fire { firer, target, result, .. } if result != FireResult::NoEffect => {
                self.0.insert(target, ("fire", vec![firer]));
            }
            Event::Shock { attackers, defender, charge, result, .. } => {
                let cause = if charge { "charge" } else { "shock" };
                if result.defender != Harm::None {
                    self.0.insert(defender, (cause, attackers.to_vec()));
                }
                if result.attacker != Harm::None {
                    self.0
                        .extend(attackers.iter().map(|&attacker| (attacker, ("own-attack", vec![defender]))));
                }
            }
            Event::Activation { .. } => self.0.clear(),
            Event::Unit { unit, change: Change::Defected } => self.forget(unit),
            Event::Unit { unit, change: Change::Retired { .. } | Change::Eliminated { .. } } => {
                let (cause, by) = self.0.remove(&unit).unwrap_or(("other", Vec::new()));
                return entry
                    .with("cause", cause)
                    .with("by", by.iter().map(|unit| unit.0).collect::<Value>());
            }
            _ => {}
        }
        entry
    }
}
