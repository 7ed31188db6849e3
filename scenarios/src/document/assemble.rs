//! Joins a scenario and the files that it names into one tree.

use super::node::{Node, Value};
use super::redraw::{self, Chain};
use super::{FORMAT, reading, standing};
use crate::bundled::BATTLES;
use crate::fault::{Fault, Faults};
use crate::files::Files;
use crate::system::{SYSTEMS, System};

const LONGEST_EXTENDS: usize = 8;

/// A part of a scenario that can be a file of its own: its key, and its bundled folder.
type Part = (&'static str, &'static str);
const WHOLE: Part = ("", BATTLES);

pub(super) struct Assembler {
    pub files: Files,
    pub system: &'static System,
    pub chains: Vec<Chain>,
    /// Faults that leave the tree fit to read.
    pub faults: Vec<Fault>,
    /// The files being read, outermost first.
    open: Vec<String>,
}

impl Assembler {
    pub fn scenario(mut files: Files, key: &str) -> Result<(Node, Assembler), Faults> {
        let root = Node::parse(&files.open(key)?)?;
        let (system, findings) = reading::read(&root, "", |root| {
            root.skip_rest();
            let format = root.get("format");
            if format.given().is_none() {
                format
                    .fault("the file does not give its format", format!("start it with `format = {FORMAT}`"));
            }
            root.get("system").one_of(SYSTEMS.iter().map(|system| system.id))
        });
        let system = system.filter(|_| findings.faults.is_empty()).ok_or(Faults::new(findings.faults))?;
        let (chains, faults, open) = (Vec::new(), Vec::new(), vec![key.to_owned()]);
        let mut assembler = Assembler { files, system: &SYSTEMS[system], chains, faults, open };
        let root = assembler.expand(root, WHOLE, None)?;
        Ok((root, assembler))
    }

    /// The tree that `node`, a name or a table, stands for. A table with no `extends` lies over `below`.
    pub fn expand(&mut self, mut node: Node, part: Part, below: Option<Node>) -> Result<Node, Faults> {
        if node.text().is_some() {
            return self.file(&node, part);
        }
        check_format(node.take("format"))?;
        let (standings, ascending) = (node.take("standings"), node.take("ascending"));
        let mut tree = match node.take("extends") {
            Some(name) => self.file(&name, part)?,
            None => below.unwrap_or_else(|| Node::empty(&node.key)),
        };
        self.name_types(&mut node);
        let mut parts = Vec::new();
        for &inner in self.system.parts.iter().filter(|_| part == WHOLE) {
            let default = self.system.defaults.iter().find(|default| default.0 == inner.0);
            if let Some((_, id)) = default.filter(|_| tree.get(inner.0).is_none()) {
                let name = Node::new(Value::Text((*id).to_owned()), &node.key);
                tree.lay(self.file(&name, inner)?.under(&[inner.0]));
            }
            if let Some(upper) = node.take(inner.0) {
                parts.push(self.expand(upper, inner, tree.take(inner.0))?.under(&[inner.0]));
            }
        }
        [node].into_iter().chain(parts).for_each(|upper| tree.lay(upper));
        if let Some(standings) = standings {
            standing::apply(&mut tree, &standings, &mut self.faults);
        }
        if let Some(ascending) = ascending {
            self.chains.extend(redraw::chains(&tree, &ascending, part.0, &mut self.faults));
        }
        Ok(tree)
    }

    fn file(&mut self, name: &Node, part: Part) -> Result<Node, Faults> {
        let place = &name.place;
        let text =
            name.text().ok_or_else(|| place.fault("this must name a file", "put its name in quotes"))?;
        let key = self.files.key(text, part.1, place)?;
        if self.open.contains(&key) || self.open.len() > LONGEST_EXTENDS {
            let message = format!("these files name each other in a circle, or over {LONGEST_EXTENDS} deep");
            return Err(place
                .fault(message, format!("break the chain {} > {key}", self.open.join(" > ")))
                .into());
        }
        let node = Node::parse(&self.files.open(&key).map_err(|fault| fault.or_at(Some(place)))?)?;
        self.open.push(key);
        let tree = self.expand(node, part, None);
        self.open.pop();
        tree
    }

    pub fn name_types(&self, node: &mut Node) {
        node.each_mut(&mut |node| {
            if let Some(kind) = node.get_mut("type")
                && let Some(name) = kind.text().and_then(self.system.type_name)
            {
                kind.value = Value::Text(name.to_owned());
            }
        });
    }
}

fn check_format(format: Option<Node>) -> Result<(), Fault> {
    match format {
        Some(Node { value: Value::Int(number), place, .. }) if number > FORMAT => Err(place.fault(
            format!("this file is of format {number}, and this version of Vaward reads format {FORMAT}"),
            "install a newer Vaward",
        )),
        Some(node) if node.value != Value::Int(FORMAT) => Err(node
            .place
            .fault(format!("there is no format {}", node.described()), format!("write `format = {FORMAT}`"))),
        _ => Ok(()),
    }
}
