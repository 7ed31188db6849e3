//! One pass over a tree: the faults found, the keys asked for and the values read.

use std::cell::RefCell;
use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::Field;
use super::node::{Node, Table};
use super::parameter::{Parameter, Scalar};
use super::schema::Shape;
use crate::fault::Fault;
use crate::suggest;

/// More in one table than are ever shown. Finding advice for each takes time.
const MAX_UNKNOWN_KEYS: usize = 100;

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
    /// In order, and perhaps more than once.
    asked: Vec<Asked>,
    /// Keys that had to be there, and what each should have held.
    missing: Vec<(String, String)>,
}

enum Asked {
    /// By its position in the table.
    Present(usize),
    Absent(String),
}

#[derive(Default)]
struct State {
    findings: Findings,
    visits: HashMap<*const Node, Visit>,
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
    let (value, State { mut findings, mut visits, .. }) = run(findings, root, path, read);
    root.each(&mut |node| {
        if let Some(table) = node.table()
            && let Some(visit) = visits.remove(&std::ptr::from_ref(node))
        {
            visit.report(node, table, &mut findings.faults);
        }
    });
    (value, findings)
}

/// Runs `read` for its value alone, where a later pass reports the faults.
pub(crate) fn peek<T>(root: &Node, read: impl FnOnce(&Field) -> T) -> T {
    run(Findings::default(), root, "", read).0
}

fn run<T>(findings: Findings, root: &Node, path: &str, read: impl FnOnce(&Field) -> T) -> (T, State) {
    let reading = Reading(RefCell::new(State { findings, ..State::default() }));
    let (path, pattern) = (path.to_owned(), path.to_owned());
    let value = read(&Field { reading: &reading, node: Some(root), parent: None, path, pattern });
    (value, reading.0.into_inner())
}

impl Visit {
    fn report(mut self, node: &Node, table: &Table, faults: &mut Vec<Fault>) {
        let mut unknown = vec![true; table.len()];
        for asked in &self.asked {
            if let Asked::Present(position) = *asked {
                unknown[position] = false;
            }
        }
        if self.missing.is_empty() && !unknown.contains(&true) {
            return;
        }
        let within = if self.path.is_empty() { "the file".to_owned() } else { format!("`{}`", self.path) };
        let known = self.asked.iter().filter_map(|asked| match asked {
            Asked::Present(position) => Some(table.get_index(*position)?.0.as_str()),
            Asked::Absent(key) => Some(key.as_str()),
        });
        let known: IndexSet<&str> = known.collect();
        let unknown = table.iter().zip(unknown).filter(|(_, unknown)| *unknown);
        for ((key, value), _) in unknown.take(MAX_UNKNOWN_KEYS) {
            // A misspelt key is one fault, not an unknown key and a missing one.
            let meant = suggest::nearest(key, known.iter().copied());
            self.missing.retain(|(missing, _)| Some(missing.as_str()) != meant);
            let message = format!("unknown key `{key}` in {within}");
            faults.push(value.key.narrowed(key).fault(message, suggest::advice(key, known.iter().copied())));
        }
        for (key, wanted) in &self.missing {
            faults.push(node.key.fault(format!("{within} needs `{key}`"), format!("add `{key}`: {wanted}")));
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
            asked: Vec::with_capacity(16),
            missing: Vec::new(),
        });
        let position = table.table().and_then(|table| table.get_index_of(key));
        visit.asked.push(position.map_or_else(|| Asked::Absent(key.to_owned()), Asked::Present));
    }

    pub fn missing(&self, field: &Field, wanted: &str) {
        self.note_stand_in();
        let mut state = self.0.borrow_mut();
        if let Some(visit) = field.parent.and_then(|table| state.visits.get_mut(&std::ptr::from_ref(table))) {
            visit.missing.retain(|(key, _)| key != field.key());
            visit.missing.push((field.key().to_owned(), wanted.to_owned()));
        }
    }

    pub fn record(&self, field: &Field, value: Scalar, bounds: Option<(i64, i64)>) {
        self.record_parameter(Parameter::new(&field.path, value, field.node, bounds));
    }

    pub fn record_parameter(&self, parameter: Parameter) {
        self.0.borrow_mut().findings.parameters.insert(parameter.path.clone(), parameter);
    }

    pub fn wants_shapes(&self) -> bool {
        self.0.borrow().findings.shapes.is_some()
    }

    pub fn shape(&self, field: &Field, shape: impl FnOnce() -> Shape) {
        if let Some(shapes) = &mut self.0.borrow_mut().findings.shapes {
            shapes.insert((field.pattern.clone(), shape()));
        }
    }
}
