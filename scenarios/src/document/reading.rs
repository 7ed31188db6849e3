//! One pass over a tree: the faults found, the keys asked for and the values read.

use std::cell::RefCell;

use indexmap::{IndexMap, IndexSet};

use super::Field;
use super::node::Node;
use super::parameter::{Parameter, Scalar};
use super::schema::Shape;
use crate::fault::{Fault, Place};
use crate::suggest;

/// What a pass found.
#[derive(Default)]
pub(crate) struct Findings {
    pub faults: Vec<Fault>,
    pub warnings: Vec<Fault>,
    pub parameters: IndexMap<String, Parameter>,
    /// Whether slow searches for warnings are wanted.
    pub review: bool,
    /// What each key may hold, if that was wanted.
    pub shapes: Option<IndexSet<(String, Shape)>>,
}

/// A table that has been asked for keys.
struct Visit {
    path: String,
    place: Place,
    keys: Vec<(String, Place)>,
    asked: IndexSet<String>,
    /// Keys that had to be there, and what each should have held.
    missing: IndexMap<String, String>,
}

#[derive(Default)]
struct State {
    findings: Findings,
    visits: IndexMap<*const Node, Visit>,
    faults_so_far: usize,
}

pub(crate) struct Reading(RefCell<State>);

/// Runs `read` over `root`, which messages call `path`.
pub(crate) fn read<T>(root: &Node, path: &str, read: impl FnOnce(&Field) -> T) -> (T, Findings) {
    read_into(Findings::default(), root, path, read)
}

pub(crate) fn read_into<T>(
    findings: Findings,
    root: &Node,
    path: &str,
    read: impl FnOnce(&Field) -> T,
) -> (T, Findings) {
    let reading = Reading(RefCell::new(State { findings, ..State::default() }));
    let (path, pattern) = (path.to_owned(), path.to_owned());
    let value = read(&Field { reading: &reading, node: Some(root), parent: None, path, pattern });
    let State { mut findings, visits, .. } = reading.0.into_inner();
    visits.into_values().for_each(|visit| visit.report(&mut findings.faults));
    (value, findings)
}

impl Visit {
    fn report(mut self, faults: &mut Vec<Fault>) {
        let within = if self.path.is_empty() { "the file".to_owned() } else { format!("`{}`", self.path) };
        let known = || self.asked.iter().map(String::as_str);
        for (key, place) in self.keys.iter().filter(|key| !self.asked.contains(&key.0)) {
            // A misspelt key is one fault, not an unknown key and a missing one.
            if let Some(meant) = suggest::nearest(key, known()) {
                self.missing.shift_remove(meant);
            }
            let message = format!("unknown key `{key}` in {within}");
            faults.push(place.narrowed(key).fault(message, suggest::advice(key, known())));
        }
        for (key, wanted) in &self.missing {
            faults
                .push(self.place.fault(format!("{within} needs `{key}`"), format!("add `{key}`: {wanted}")));
        }
    }
}

impl Reading {
    pub fn fault(&self, fault: Fault) {
        self.note_stand_in();
        self.0.borrow_mut().findings.faults.push(fault);
    }

    pub fn warn(&self, warning: Fault) {
        self.0.borrow_mut().findings.warnings.push(warning);
    }

    pub fn is_review(&self) -> bool {
        self.0.borrow().findings.review
    }

    pub fn note_stand_in(&self) {
        self.0.borrow_mut().faults_so_far += 1;
    }

    pub fn faults_so_far(&self) -> usize {
        self.0.borrow().faults_so_far
    }

    pub fn ask(&self, table: &Node, path: &str, key: &str) {
        let mut state = self.0.borrow_mut();
        let visit = state.visits.entry(std::ptr::from_ref(table)).or_insert_with(|| Visit {
            path: path.to_owned(),
            place: table.key.clone(),
            keys: table
                .table()
                .into_iter()
                .flatten()
                .map(|(key, node)| (key.clone(), node.key.clone()))
                .collect(),
            asked: IndexSet::new(),
            missing: IndexMap::new(),
        });
        visit.asked.insert(key.to_owned());
    }

    pub fn missing(&self, field: &Field, wanted: &str) {
        self.note_stand_in();
        let mut state = self.0.borrow_mut();
        if let Some(visit) = field.parent.and_then(|table| state.visits.get_mut(&std::ptr::from_ref(table))) {
            visit.missing.insert(field.key().to_owned(), wanted.to_owned());
        }
    }

    pub fn record(&self, field: &Field, value: Scalar, bounds: Option<(i64, i64)>) {
        let parameter = Parameter::new(&field.path, value, field.node, bounds);
        self.0.borrow_mut().findings.parameters.insert(field.path.clone(), parameter);
    }

    pub fn shape(&self, field: &Field, shape: impl FnOnce() -> Shape) {
        if let Some(shapes) = &mut self.0.borrow_mut().findings.shapes {
            shapes.insert((field.pattern.clone(), shape()));
        }
    }
}
