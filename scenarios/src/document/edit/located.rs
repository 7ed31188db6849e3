//! What an editor shows of a draft: its values, how sure each is, and where its faults are.

use serde::Serialize;
use serde_json::Value as Json;

use super::{Opened, Step};
use crate::Standing;
use crate::document::node::{Node, Value};
use crate::document::path;
use crate::fault::{Fault, Place};

/// A fault or a warning, with the value and the hexes that it is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Located {
    pub message: String,
    pub help: String,
    pub file: Option<String>,
    pub line: Option<usize>,
    pub path: Vec<Step>,
    pub hexes: Vec<u16>,
}

impl Opened {
    pub(crate) fn tree(&self) -> Option<&Node> {
        self.document.as_ref().map(|document| &document.assembled.root)
    }

    /// The files joined, before any option. It is null if they cannot be.
    pub fn values(&self) -> Json {
        self.tree().map_or(Json::Null, to_json)
    }

    /// Each value that is not `source`.
    pub fn standings(&self) -> Vec<(Vec<Step>, Standing)> {
        let mut all = Vec::new();
        let mut note = |path: &[Step], node: &Node| {
            if node.scalar().is_some() && standing(node) != Standing::Source {
                all.push((path.to_vec(), standing(node)));
            }
        };
        self.tree().into_iter().for_each(|tree| tree.walk(&mut Vec::new(), &mut note));
        all
    }

    pub fn faults(&self) -> Vec<Located> {
        self.locate(&self.faults)
    }

    /// All that `vaward validate` finds, which takes longer: the faults, or else the warnings.
    pub fn review(&self) -> (Vec<Located>, Vec<Located>) {
        let Some(document) = &self.document else { return (self.faults(), Vec::new()) };
        match document.clone().reviewed(self.faults.clone()) {
            Ok((_, warnings)) => (Vec::new(), self.locate(&warnings)),
            Err(faults) => (self.locate(faults.all()), Vec::new()),
        }
    }

    fn locate(&self, faults: &[Fault]) -> Vec<Located> {
        let locate = |fault: &Fault| Located {
            message: fault.message().to_owned(),
            help: fault.help().to_owned(),
            file: fault.file().map(str::to_owned),
            line: fault.line(),
            path: self.tree().zip(fault.place()).map(|(tree, at)| path_of(tree, at)).unwrap_or_default(),
            hexes: (fault.message().split(|c: char| !c.is_ascii_digit()))
                .filter(|word| word.len() == 4)
                .filter_map(|word| word.parse().ok())
                .collect(),
        };
        faults.iter().map(locate).collect()
    }
}

pub(super) fn standing(node: &Node) -> Standing {
    node.mark.as_ref().map_or(Standing::Source, |mark| mark.standing)
}

/// The value that is written most closely round `place`. Of two that are alike, it is the inner.
fn path_of(tree: &Node, place: &Place) -> Vec<Step> {
    let mut best = (usize::MAX, Vec::new());
    tree.walk(&mut Vec::new(), &mut |path, node| {
        for Place { source, span } in [&node.key, &node.place] {
            let is_round = span.start <= place.span.start && place.span.end <= span.end;
            if source.key == place.source.key && is_round && span.len() <= best.0 {
                best = (span.len(), path.to_vec());
            }
        }
    });
    best.1
}

pub(super) fn steps_to(root: &Node, address: &[usize]) -> Vec<Step> {
    let step =
        |depth: usize| Some(path::at(root, &address[..depth])?.children().get(address[depth])?.0.clone());
    (0..address.len()).filter_map(step).collect()
}

fn to_json(node: &Node) -> Json {
    match &node.value {
        Value::Flag(flag) => (*flag).into(),
        Value::Int(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Table(table) => table.iter().map(|(key, entry)| (key.clone(), to_json(entry))).collect(),
    }
}
