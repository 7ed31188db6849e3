//! Points the engine's objections to a set-up at the lines that they come from.

use std::collections::HashMap;

use vaward_engine::men_of_iron::setup::{Additions, Subject};
use vaward_engine::men_of_iron::{BattleId, Setup};

use super::start::UnitEntry;
use crate::Field;

/// Where each part of the set-up is written; `None` if it has a fault already, and holds stand-ins.
#[derive(Default)]
pub(super) struct Subjects<'a> {
    fields: HashMap<Subject, Option<Field<'a>>>,
    /// Whether a Battle or a rule may be missing, so that whatever needs it would be blamed unfairly.
    pub incomplete: bool,
    /// Each Battle and each entry of its `units`, for the keys that are read once the armies are known.
    pub battles: Vec<(BattleId, Field<'a>)>,
    pub unit_entries: Vec<UnitEntry<'a>>,
}

impl<'a> Subjects<'a> {
    pub fn read<T>(&mut self, subject: Subject, field: &Field<'a>, read: impl FnOnce(&Field<'a>) -> T) -> T {
        let before = field.faults_so_far();
        let value = read(field);
        self.note(subject, field, before);
        value
    }

    /// Notes a subject whose reading began when there were `before` faults.
    pub fn note(&mut self, subject: Subject, field: &Field<'a>, before: usize) {
        self.fields.insert(subject, (field.faults_so_far() == before).then(|| field.clone()));
    }

    pub fn report(&self, setup: &Setup, additions: &Additions, root: &Field<'a>) {
        for fault in
            setup.faults_with(additions).into_iter().filter(|fault| fault.hex.is_some() || !self.incomplete)
        {
            if let Some(field) = self.fields.get(&fault.subject).map_or(Some(root), Option::as_ref) {
                let hex = fault.hex.map(|hex| hex.to_string()).unwrap_or_default();
                field.fault_in(&hex, fault.message, fault.help);
            }
        }
    }
}
