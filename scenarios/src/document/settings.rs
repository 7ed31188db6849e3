//! `--set PATH=VALUE`, and the same with a value that needs no parsing.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use super::assemble::Assembler;
use super::node::{Node, Value};
use super::{Applied, Scalar, path};
use crate::fault::{Fault, Faults, Place};

const MAX_SETTINGS: usize = 10_000;
const MAX_BYTES: usize = 1 << 20;

/// A path and its new value. It prints as `--set` takes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setting {
    pub path: String,
    pub value: Scalar,
}

impl Setting {
    pub fn new(path: impl Into<String>, value: Scalar) -> Setting {
        Setting { path: path.into(), value }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.path, self.value)
    }
}

/// A setting that is ready to lay over a tree.
#[derive(Clone)]
pub(super) struct Change {
    whole: Place,
    /// Its `key` is where the path is written. `None` if the setting has no value.
    value: Option<Node>,
}

impl From<&Setting> for Change {
    fn from(setting: &Setting) -> Change {
        Change::new(&setting.to_string(), |place| {
            let value = match &setting.value {
                Scalar::Flag(flag) => Value::Flag(*flag),
                Scalar::Int(number) => Value::Int(*number),
                Scalar::Number(number) => Value::Float(*number),
                Scalar::Text(text) => Value::Text(text.clone()),
            };
            Node::new(value, place)
        })
    }
}

impl Change {
    fn new(setting: &str, read: impl FnOnce(&Place) -> Node) -> Change {
        let whole = Place::argument("--set", setting);
        let parts = setting.split_once('=').filter(|(_, typed)| !typed.trim().is_empty());
        let value = parts.map(|(path, typed)| {
            let start = setting.len() - typed.trim_start().len();
            Node { key: whole.at(0..path.len()), ..read(&whole.at(start..start + typed.trim().len())) }
        });
        Change { whole, value }
    }

    pub fn parse_all(settings: &[String]) -> Result<Vec<Change>, Fault> {
        if settings.len() > MAX_SETTINGS || settings.iter().map(String::len).sum::<usize>() > MAX_BYTES {
            let message = format!("the settings are over the limit of {MAX_SETTINGS}, or of 1 MiB in all");
            return Err(Fault::new(message, "put them in a file that `extends` the scenario"));
        }
        let read = |place: &Place| Node::parse_value(place).unwrap_or_else(|| as_typed(place));
        Ok(settings.iter().map(|setting| Change::new(setting, read)).collect())
    }

    pub fn text(&self) -> String {
        self.whole.text().to_owned()
    }

    /// Whether it changes an option, and so must be made before the option is applied.
    pub fn is_to_an_option(&self) -> bool {
        self.whole.text().trim_start().starts_with("options.")
    }

    /// A warning, if it changes an option that is not among those `applied`.
    pub fn unchosen_option(&self, applied: &[Applied]) -> Option<Fault> {
        let id = self.value.as_ref()?.key.text().split('.').nth(1)?.trim().trim_matches('"');
        let chosen = id == "*" || applied.iter().any(|option| option.id == id);
        let message = format!("this has no effect on games that are played without the option `{id}`");
        (!chosen).then(|| self.whole.fault(message, format!("choose it with --option {id}")))
    }

    /// Gives whether the value now stands in the tree as it is, rather than as a file that it names.
    fn apply(&self, root: &mut Node, assembler: &mut Assembler) -> Result<bool, Faults> {
        let Some(given) = &self.value else {
            let help = "write PATH=VALUE; `vaward show SCENARIO --keys` lists the paths";
            return Err(self.whole.fault("this setting has no value", help).into());
        };
        let (path, mut value) = (given.key.text().trim(), given.clone());
        // `name=1471` is text, but `foot=2` over "closed" is a number.
        let is_long_number =
            matches!(value.value, Value::Int(_) | Value::Float(_)) && value.place.span.len() > 2;
        if is_long_number && holds_text(root, path, &value.key) {
            value.value = as_typed(&value.place).value;
        }
        let sheet = assembler.system.sheets.iter().find(|sheet| sheet.path == path);
        if let Some(sheet) = sheet.filter(|_| value.text().is_some()) {
            let keys = assembler.sheet(sheet, &value, &Node::empty(&value.place), root)?;
            root.lay(keys.under(&sheet.gives.split_terminator('.').collect::<Vec<_>>()));
            return Ok(false);
        }
        let part = assembler.system.parts.iter().find(|part| part.0 == path);
        if let Some(&part) = part {
            value = assembler.expand(value, part, root.get(path).cloned())?;
            value.take("options");
            root.take(path);
        }
        assembler.name_types(&mut value);
        let respelt = (assembler.system.respell)(root, path);
        path::set(root, respelt.as_deref().unwrap_or(path), &value)?;
        Ok(part.is_none())
    }
}

fn as_typed(place: &Place) -> Node {
    Node::new(Value::Text(place.text().to_owned()), place)
}

fn holds_text(root: &Node, path: &str, place: &Place) -> bool {
    let is_text = |found: &path::Found| path::at(root, &found.address).and_then(Node::text).is_some();
    path::find(root, path, place).is_ok_and(|all| all.iter().all(is_text))
}

/// Makes the changes in order, and warns of any that a later one wholly undoes.
pub(super) fn apply_all<'c>(
    root: &mut Node,
    changes: impl Iterator<Item = &'c Change>,
    assembler: &mut Assembler,
) {
    let mut made = Vec::new();
    for change in changes {
        match change.apply(root, assembler) {
            Ok(stands) => made.push((change, stands)),
            Err(faults) => assembler.faults.extend_from_slice(faults.all()),
        }
    }
    if made.len() < 2 {
        return;
    }
    let mut standing = HashSet::new();
    root.each(&mut |node| {
        if node.place.source.key.is_none() {
            standing.insert(Arc::as_ptr(&node.place.source));
        }
    });
    made.pop();
    for (change, stood) in made {
        if stood && !standing.contains(&Arc::as_ptr(&change.whole.source)) {
            let message =
                format!("`{}` has no effect, since a later setting replaces it", change.whole.text());
            assembler.warnings.push(change.whole.fault(message, "remove it, or give it last"));
        }
    }
}
