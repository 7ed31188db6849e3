//! Changing a scenario's files, and only where they must change.
//!
//! A [`Draft`] is their texts. It opens as an [`Opened`], faults and all, and each [`Edit`] of that gives a new draft.

mod located;
mod sheets;
mod standings;
mod toml_print;
mod toml_text;
mod writer;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::located::Located;
pub(crate) use self::toml_print::whole_file;
pub(crate) use self::writer::Writer;
use super::assemble::Assembler;
use super::node::{MAX_DEPTH, Node, Value};
use super::{Document, path};
use crate::fault::{Fault, Faults, Place, in_order};
use crate::files::Files;
use crate::men_of_iron::edit::{MapEdit, PieceEdit};

/// One step of a path: a table's key, or a place in a list from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Step {
    Index(usize),
    Key(String),
}

impl Step {
    pub(crate) fn key(&self) -> Option<&str> {
        if let Step::Key(key) = self { Some(key) } else { None }
    }
}

impl From<&str> for Step {
    fn from(key: &str) -> Step {
        Step::Key(key.to_owned())
    }
}

pub(crate) fn steps(keys: &[&str]) -> Vec<Step> {
    keys.iter().map(|&key| key.into()).collect()
}

pub(crate) fn under(path: &[Step], step: impl Into<Step>) -> Vec<Step> {
    [path, &[step.into()]].concat()
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Edit {
    /// Types a value, which is then `source`. A place one past the end of a list adds to it.
    Set {
        path: Vec<Step>,
        value: serde_json::Value,
    },
    Remove {
        path: Vec<Step>,
    },
    /// `PATH=VALUE`, as `--set` takes it.
    Setting(String),
    /// The whole text of one of the draft's files.
    Text {
        file: String,
        text: String,
    },
    Map(MapEdit),
    Pieces(PieceEdit),
}

/// The user's files of one scenario, each by its path from the scenario's folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Draft {
    pub scenario: String,
    pub texts: BTreeMap<String, String>,
}

/// A draft, read as far as its faults allow.
pub struct Opened {
    draft: Draft,
    /// `None` if the files cannot even be joined.
    document: Option<Document>,
    faults: Vec<Fault>,
}

impl Draft {
    pub fn new(scenario: &str, text: String) -> Draft {
        Draft { scenario: scenario.to_owned(), texts: BTreeMap::from([(scenario.to_owned(), text)]) }
    }

    fn files(&self) -> Files {
        Files::new(None, self.texts.clone())
    }

    /// `read` gives any further file that the scenario names, or the problem and its remedy. Nothing else is read.
    pub fn open(mut self, mut read: impl FnMut(&str) -> Result<String, (String, String)>) -> Opened {
        loop {
            let mut faults = match Document::build(self.files(), &self.scenario, Vec::new(), &[]) {
                Ok((document, faults)) => {
                    return Opened { draft: self, document: Some(document), faults: in_order(faults) };
                }
                Err(faults) => faults.all().to_vec(),
            };
            let known = self.texts.len();
            for fault in &mut faults {
                let Some(key) = fault.missing_file().map(str::to_owned) else { continue };
                match read(&key) {
                    Ok(text) => _ = self.texts.insert(key, text),
                    Err((message, help)) => *fault = Fault::new(message, help).or_at(fault.place()),
                }
            }
            if self.texts.len() == known {
                return Opened { draft: self, document: None, faults };
            }
        }
    }

    fn assemble(&self) -> Result<(Node, Vec<Fault>), Faults> {
        let (root, assembler) = Assembler::scenario(self.files(), &self.scenario, None)?;
        Ok((root, assembler.faults))
    }
}

impl Opened {
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// The scenario with these options, if it can be played.
    pub fn playable(&self, options: &[String]) -> Result<Document, Faults> {
        match &self.document {
            Some(document) if self.faults.is_empty() && options.is_empty() => Ok(document.clone()),
            Some(document) if self.faults.is_empty() => document.vary(options, &[]),
            _ => Err(Faults::new(self.faults.clone())),
        }
    }

    /// The scenario as far as it can be read. Stand-ins take the place of values at fault.
    pub fn document(&self) -> Option<&Document> {
        self.document.as_ref()
    }

    /// The name by which the scenario gives a part such as its charts, unless the options of `played` change it.
    pub(crate) fn name_of_part(&self, part: &str, played: &Document) -> Option<Node> {
        let is_as_written = self.document.as_ref()?.root.get(part) == played.root.get(part);
        let written = Node::parse(&self.draft.files().open(&self.draft.scenario).ok()?).ok()?;
        written.get(part).filter(|name| is_as_written && name.text().is_some()).cloned()
    }

    /// The draft after `edits`. They may leave faults in it, but not so that it could no longer be read.
    pub fn edited(&self, edits: &[Edit]) -> Result<Draft, Faults> {
        if let [Edit::Text { file, text }] = edits {
            let mut draft = self.draft.clone();
            let unknown =
                || Fault::new(format!("{file} is not one of this scenario's files"), "open it again");
            *draft.texts.get_mut(file).ok_or_else(unknown)? = text.replace("\r\n", "\n");
            return Ok(draft);
        }
        let document = self.document.as_ref().ok_or_else(|| Faults::new(self.faults.clone()))?;
        let mut writer = Writer::new(self.draft.clone(), document);
        for edit in edits {
            match edit {
                Edit::Set { path, value } => writer.set(path, from_json(value, path.len())?)?,
                Edit::Remove { path } => writer.remove(path)?,
                Edit::Setting(setting) => apply_setting(&mut writer, setting)?,
                Edit::Text { .. } => {
                    Err(Fault::new("a whole text cannot join other edits", "send it alone"))?
                }
                Edit::Map(edit) => edit.apply(&mut writer)?,
                Edit::Pieces(edit) => edit.apply(&mut writer)?,
            }
        }
        writer.finish()
    }
}

/// A value that no file holds yet.
pub(crate) fn typed(value: Value) -> Node {
    Node::new(value, &Place::argument("the edit", ""))
}

pub(crate) fn from_json(json: &serde_json::Value, depth: usize) -> Result<Node, Fault> {
    use serde_json::Value as Json;
    if depth > MAX_DEPTH {
        return Err(Fault::new(format!("this is nested over {MAX_DEPTH} deep"), "make it simpler"));
    }
    let inner = |json| from_json(json, depth + 1);
    Ok(typed(match json {
        Json::Null => return Err(Fault::new("a value cannot be nothing", "remove its key instead")),
        Json::Bool(flag) => Value::Flag(*flag),
        Json::Number(number) => {
            number.as_i64().map_or_else(|| Value::Float(number.as_f64().unwrap_or_default()), Value::Int)
        }
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(items) => Value::List(items.iter().map(inner).collect::<Result<_, _>>()?),
        Json::Object(entries) => Value::Table(
            entries
                .iter()
                .map(|(key, json)| Ok((key.clone(), inner(json)?)))
                .collect::<Result<_, Fault>>()?,
        ),
    }))
}

fn apply_setting(writer: &mut Writer, setting: &str) -> Result<(), Faults> {
    let (path, text) = setting.split_once('=').unwrap_or((setting, ""));
    let place = Place::argument("the setting", text.trim());
    let value = Node::parse_value(&place).unwrap_or_else(|| typed(Value::Text(text.trim().to_owned())));
    let path = (writer.system.respell)(&writer.tree, path).unwrap_or_else(|| path.to_owned());
    let mut changed = writer.tree.clone();
    path::set(&mut changed, &path, &value)?;
    for found in path::find(&changed, &path, &place)? {
        let path = located::steps_to(&changed, &found.address);
        writer.set(&path, value.clone())?;
        crate::men_of_iron::edit::fit_hexes_to_count(writer, &path)?;
    }
    Ok(())
}

impl Node {
    pub(crate) fn step(&self, step: &Step) -> Option<&Node> {
        match (step, &self.value) {
            (Step::Index(index), Value::List(items)) => items.get(*index),
            (Step::Key(key), Value::Table(table)) => table.get(key),
            _ => None,
        }
    }

    pub(crate) fn at(&self, path: &[Step]) -> Option<&Node> {
        path.iter().try_fold(self, Node::step)
    }

    /// The entries of a table or a list.
    pub(crate) fn children(&self) -> Vec<(Step, &Node)> {
        match &self.value {
            Value::List(items) => {
                items.iter().enumerate().map(|(at, item)| (Step::Index(at), item)).collect()
            }
            Value::Table(table) => table.iter().map(|(key, entry)| (key.as_str().into(), entry)).collect(),
            _ => Vec::new(),
        }
    }

    /// Visits this node and all under it, parents first, with the path of each.
    pub(crate) fn walk<'n>(&'n self, path: &mut Vec<Step>, visit: &mut impl FnMut(&[Step], &'n Node)) {
        visit(path, self);
        for (step, child) in self.children() {
            path.push(step);
            child.walk(path, visit);
            path.pop();
        }
    }

    /// This node inside the tables and lists that a path would need.
    fn nested(self, path: &[Step]) -> Node {
        path.iter().rev().fold(self, |inner, step| match step {
            Step::Key(key) => inner.under(&[key]),
            Step::Index(_) => typed(Value::List(vec![inner])),
        })
    }
}
