//! Takes each change of a value to the file that should hold it.
//!
//! That is the scenario's own file, or a map, chart or sheet that it names. What a file `extends`, and what is
//! bundled, is never changed: the change is laid over it.

use super::{Draft, Step, sheets, standings, toml_text, under};
use crate::document::node::{Node, Value};
use crate::document::{Document, Field, reading};
use crate::fault::{Fault, Faults};
use crate::files::BUNDLED;
use crate::system::System;

pub(crate) struct Writer {
    pub(super) draft: Draft,
    pub(super) system: &'static System,
    /// The files joined, with the changes so far. What has not been typed over keeps its standing.
    pub tree: Node,
    /// The faults that the standings had to begin with.
    pub(super) known_faults: Vec<Fault>,
}

/// The TOML file that holds a path, or is to.
pub(super) struct Home {
    pub file: String,
    /// How many steps of the path lead to the file.
    pub depth: usize,
    /// Its own values.
    pub written: Node,
}

impl Writer {
    pub(super) fn new(draft: Draft, document: &Document) -> Writer {
        let (tree, known_faults) = (document.assembled.root.clone(), document.assembled.faults.clone());
        Writer { draft, system: document.system, tree, known_faults }
    }

    pub(super) fn finish(mut self) -> Result<Draft, Faults> {
        standings::mend(&mut self)?;
        Ok(self.draft)
    }

    /// Reads a value as a system would, with no thought for its faults.
    pub fn read<T>(node: &Node, read: impl FnOnce(&Field) -> T) -> T {
        reading::peek(node, read)
    }

    /// Writes only those parts of `value` that differ from what is there.
    pub fn set(&mut self, path: &[Step], value: Node) -> Result<(), Faults> {
        if value.scalar().is_some() && self.tree.at(path) == Some(&value) {
            // Typing the value that was assumed says that it is the printed one.
            return Ok(put(&mut self.tree, path, Some(value))?);
        }
        self.update(path, value)
    }

    /// As [`Writer::set`], but a value that is there already keeps its standing.
    pub fn update(&mut self, path: &[Step], value: Node) -> Result<(), Faults> {
        let Some(old) = self.tree.at(path) else { return self.write(path, Some(value)) };
        match (&old.value, &value.value) {
            _ if *old == value => Ok(()),
            (Value::Table(_), Value::Table(_)) | (Value::List(_), Value::List(_)) => {
                let old_steps = old.children().into_iter().map(|child| child.0);
                let surplus: Vec<Step> = old_steps.filter(|step| value.step(step).is_none()).collect();
                for (step, child) in value.children() {
                    self.update(&under(path, step), child.clone())?;
                }
                surplus.into_iter().rev().try_for_each(|step| self.remove(&under(path, step)))
            }
            _ => self.write(path, Some(value)),
        }
    }

    pub fn remove(&mut self, path: &[Step]) -> Result<(), Faults> {
        if self.tree.at(path).is_none() { Ok(()) } else { self.write(path, None) }
    }

    /// Whether the file of this path lies over another, whose value would show if its own were removed.
    pub fn lies_over_another(&self, path: &[Step]) -> Result<bool, Faults> {
        let Home { written, depth, .. } = self.home(path)?;
        let part = path.first().and_then(|part| written.step(part)).filter(|_| depth == 0);
        Ok(written.get("extends").is_some()
            || part.is_some_and(|it| it.text().is_some() || it.get("extends").is_some()))
    }

    fn write(&mut self, path: &[Step], value: Option<Node>) -> Result<(), Faults> {
        if path.is_empty() {
            return Err(Fault::new("this edit names no value", "give its path").into());
        }
        put(&mut self.tree, path, value.clone())?;
        let mut home = self.home(path)?;
        if sheets::write(self, &home, path, value.as_ref())? {
            return Ok(());
        }
        let is_part = |key: &str| self.system.parts.iter().any(|part| part.0 == key);
        if let ([Step::Key(part), _, ..], 0) = (path, home.depth)
            && is_part(part)
            && let Some(name) = home.written.get(part).filter(|name| name.text().is_some())
        {
            self.text(&home.file).insert_str(name.key.span.end, ".extends");
            home = self.home(path)?;
        }

        // An array replaces the one beneath it whole, so one that is inherited is written out whole.
        let first_index = path.iter().position(|step| step.key().is_none());
        let inherited = first_index.filter(|&at| home.written.at(&path[home.depth..at]).is_none());
        let (path, value) = match inherited {
            Some(at) => (&path[..at], self.tree.at(&path[..at]).cloned()),
            None => (path, value),
        };
        let (within, lies_over) = (&path[home.depth..], self.lies_over_another(path)?);
        let text = self.text(&home.file);
        *text = match value {
            Some(value) => toml_text::set(text, within, &value)?,
            None if lies_over && home.written.at(within).is_none() => {
                let message =
                    "this comes from a bundled file, or one that is extended, and cannot be removed here";
                return Err(
                    Fault::new(message, "change its value instead, or edit a copy of that file").into()
                );
            }
            None => toml_text::remove(text, within)?,
        };
        Ok(())
    }

    pub(super) fn text(&mut self, file: &str) -> &mut String {
        self.draft.texts.entry(file.to_owned()).or_default()
    }

    pub(super) fn written(&self, file: &str) -> Result<Node, Faults> {
        Node::parse(&self.draft.files().open(file)?)
    }

    pub(super) fn home(&self, path: &[Step]) -> Result<Home, Faults> {
        let written = self.written(&self.draft.scenario)?;
        let part = self.system.parts.iter().find(|part| path.len() > 1 && path[0].key() == Some(part.0));
        if let Some((name, folder)) = part.and_then(|part| Some((written.get(part.0)?, part.1)))
            && let Some(text) = name.text()
        {
            let file = self.draft.files().key(text, folder, &name.place)?;
            if !file.starts_with(BUNDLED) {
                return Ok(Home { written: self.written(&file)?, file, depth: 1 });
            }
        }
        Ok(Home { file: self.draft.scenario.clone(), depth: 0, written })
    }
}

/// Sets or removes a value in a tree.
pub(super) fn put(node: &mut Node, path: &[Step], value: Option<Node>) -> Result<(), Fault> {
    let [step, rest @ ..] = path else {
        value.into_iter().for_each(|value| *node = value);
        return Ok(());
    };
    match (step, &mut node.value, value) {
        (Step::Key(key), Value::Table(table), None) if rest.is_empty() => _ = table.shift_remove(key),
        (Step::Index(at), Value::List(items), None) if rest.is_empty() && *at < items.len() => {
            _ = items.remove(*at)
        }
        (Step::Key(key), Value::Table(table), value) => match table.get_mut(key) {
            Some(entry) => put(entry, rest, value)?,
            None => table.extend(value.map(|value| (key.clone(), value.nested(rest)))),
        },
        (Step::Index(at), Value::List(items), value) if *at <= items.len() => match items.get_mut(*at) {
            Some(item) => put(item, rest, value)?,
            None => items.extend(value.map(|value| value.nested(rest))),
        },
        _ => {
            return Err(Fault::new("the scenario has no such place for a value", "open it again, and retry"));
        }
    }
    Ok(())
}
