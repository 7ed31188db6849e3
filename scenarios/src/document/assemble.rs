//! Joins a scenario and the files that it names into one tree.

use super::copy::Trail;
use super::node::{Node, Value};
use super::redraw::{self, Chain};
use super::{FORMAT, reading, standing};
use crate::bundled::BATTLES;
use crate::fault::{Fault, Faults, Place};
use crate::files::Files;
use crate::system::{Filling, SYSTEMS, Sheet, System};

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
    pub warnings: Vec<Fault>,
    /// Kept only for making a copy.
    pub trail: Option<Trail>,
    /// The files being read, outermost first.
    open: Vec<String>,
    /// The part that was assembled last, under its key. A map's sheet needs the charts.
    earlier: Option<Node>,
}

impl Assembler {
    /// `key` is that of the scenario's own file.
    pub fn new(files: Files, system: &'static System, key: &str) -> Assembler {
        let open = vec![key.to_owned()];
        Assembler {
            files,
            system,
            chains: vec![],
            faults: vec![],
            warnings: vec![],
            trail: None,
            open,
            earlier: None,
        }
    }

    pub fn scenario(mut files: Files, key: &str, trail: Option<Trail>) -> Result<(Node, Assembler), Faults> {
        let mut root = Node::parse(&files.open(key)?)?;
        check_format(root.get("format").cloned())?;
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
        let mut assembler = Assembler { trail, ..Assembler::new(files, &SYSTEMS[system], key) };
        root = assembler.expand(root, WHOLE, None)?;
        root.take("system");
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
        self.sheets(&mut node, part, &tree)?;
        self.name_types(&mut node);
        let mut parts = Vec::new();
        for &inner in self.system.parts.iter().filter(|_| part == WHOLE) {
            let default = self.system.defaults.iter().find(|default| default.0 == inner.0);
            if let Some((_, id)) = default.filter(|_| tree.get(inner.0).is_none()) {
                let name = Node::new(Value::Text((*id).to_owned()), &node.key);
                tree.lay(self.file(&name, inner)?.under(&[inner.0]));
            }
            if let Some(upper) = node.take(inner.0) {
                let inherited = || Some(tree.get("charts")?.clone().under(&["charts"]));
                self.earlier = parts.last().cloned().or_else(inherited);
                parts.push(self.expand(upper, inner, tree.take(inner.0))?.under(&[inner.0]));
            }
        }
        [node].into_iter().chain(parts).for_each(|upper| tree.lay(upper));
        (self.system.name_own_types)(&mut tree);
        if let Some(standings) = standings {
            let findings = standing::apply(&mut tree, &standings, part.1);
            self.faults.extend(findings.faults);
            self.warnings.extend(findings.warnings);
            self.trail.iter_mut().for_each(|trail| trail.pin(&tree, &standings.place));
        }
        if let Some(ascending) = ascending {
            self.chains.extend(redraw::chains(&tree, &ascending, part.0, &mut self.faults));
        }
        Ok(tree)
    }

    /// Replaces each name of a CSV file in `node` with the keys that the file gives.
    fn sheets(&mut self, node: &mut Node, part: Part, below: &Node) -> Result<(), Faults> {
        let mut faults = Vec::new();
        for sheet in self.system.sheets {
            let steps = |path: &'static str| {
                path.split('.').filter(|step| !step.is_empty()).skip(usize::from(part != WHOLE))
            };
            let owner = self.system.parts.iter().find(|part| sheet.path.split('.').next() == Some(part.0));
            let path: Vec<&str> = steps(sheet.path).collect();
            let named = *owner.unwrap_or(&WHOLE) == part
                && node.dig(&path).is_some_and(|name| name.text().is_some() || sheet.gives != sheet.path);
            let Some((key, holder)) = path.split_last().filter(|_| named) else { continue };
            let Some(name) = node.dig_mut(holder).and_then(|holder| holder.take(key)) else { continue };
            match self.sheet(sheet, &name, node, below) {
                Ok(keys) => {
                    let keys = keys.under(&steps(sheet.gives).collect::<Vec<_>>());
                    warn_of_overridden(node, &keys, &mut self.warnings);
                    node.lay(keys);
                }
                Err(found) => faults.extend_from_slice(found.all()),
            }
        }
        Faults::or(faults, ())
    }

    /// The keys that the CSV file called `name` gives.
    pub fn sheet(&mut self, sheet: &Sheet, name: &Node, file: &Node, below: &Node) -> Result<Node, Faults> {
        if !name.text().is_some_and(|name| name.contains('.')) {
            return Err(name
                .place
                .fault("this must name a CSV file", "give its whole name, as in \"armies.csv\"")
                .into());
        }
        let key = self.key(name, "")?;
        let (text, earlier) = (self.open(&key, &name.place)?, self.earlier.clone());
        let mut filling = Filling {
            tree: Node::empty(&name.key),
            faults: vec![],
            warnings: vec![],
            file,
            below,
            earlier: earlier.as_ref(),
        };
        let rows = sheet.layout.rows(&text, &filling, &mut self.warnings)?;
        (sheet.read)(&rows, &mut filling);
        self.name_types(&mut filling.tree);
        self.warnings.extend(filling.warnings);
        Faults::or(filling.faults, filling.tree)
    }

    fn key(&mut self, name: &Node, folder: &str) -> Result<String, Fault> {
        let place = &name.place;
        let text =
            name.text().ok_or_else(|| place.fault("this must name a file", "put its name in quotes"))?;
        let key = self.files.key(text, folder, place)?;
        // A default is named by no text of the file.
        if let Some(trail) = self.trail.as_mut().filter(|_| !place.span.is_empty()) {
            trail.references.push((place.clone(), key.clone()));
        }
        Ok(key)
    }

    fn open(&mut self, key: &str, named_at: &Place) -> Result<Place, Fault> {
        self.files.open(key).map_err(|fault| fault.or_at(Some(named_at)))
    }

    fn file(&mut self, name: &Node, part: Part) -> Result<Node, Faults> {
        let (key, place) = (self.key(name, part.1)?, &name.place);
        if self.open.contains(&key) || self.open.len() > LONGEST_EXTENDS {
            let message = format!("these files name each other in a circle, or over {LONGEST_EXTENDS} deep");
            return Err(place
                .fault(message, format!("break the chain {} > {key}", self.open.join(" > ")))
                .into());
        }
        let node = Node::parse(&self.open(&key, place)?)?;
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

/// Warns of each value in a file that its own sheet replaces.
fn warn_of_overridden(file: &Node, sheet: &Node, warnings: &mut Vec<Fault>) {
    for (key, given) in sheet.table().into_iter().flatten() {
        match file.get(key) {
            Some(own) if own.table().is_some() => warn_of_overridden(own, given, warnings),
            Some(own) if own != given => {
                let message = format!("`{key}` is not read, since {} gives it too", given.place.source.name);
                warnings.push(own.key.fault(message, "keep it in one place, or rename it"));
            }
            _ => {}
        }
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
            .fault(format!("`format` cannot be {}", node.described()), format!("write `format = {FORMAT}`"))),
        _ => Ok(()),
    }
}
