//! A copy of a scenario and all its files, for its owner to edit.

use std::collections::{BTreeMap, HashSet};

use toml_edit::{DocumentMut, Item, Table};

use super::Document;
use super::assemble::Assembler;
use super::node::Node;
use super::parameter::Scalar;
use super::pinned::checksum;
use super::schema::descriptions;
use super::standing::Mark;
use super::{Standing, alternatives, path};
use crate::fault::{Faults, Place};
use crate::files::BUNDLED;

const SCHEMA: &str = "scenario.schema.json";

const INTRODUCTION: &str = "\
# A copy to edit. `vaward validate` finds mistakes, and `vaward show --keys` lists every value.
# Vaward's docs/scenario-format.md describes each key.
";

const PINS: &str = "
# A record of the values that are not known to be the printed ones. It changes nothing in play.
# Type a printed value over ours where it stands above, not here, and it counts as `source`.
# If ours was right, delete its line here.
[standings]
";

/// What assembling a scenario shows of how its files fit together.
#[derive(Default)]
pub(super) struct Trail {
    /// Where one file names another, and that file's key.
    pub references: Vec<(Place, String)>,
    /// Each file's standings, a line for each value.
    pub pins: BTreeMap<String, String>,
}

impl Trail {
    /// Notes the marks that the file of `standings` has put on `tree`.
    pub fn pin(&mut self, tree: &Node, standings: &Place) {
        if let Some(key) = &standings.source.key {
            let mut lines = String::new();
            pin(tree, "", key, &mut lines);
            self.pins.insert(key.clone(), lines);
        }
    }
}

fn pin(node: &Node, at: &str, file: &str, lines: &mut String) {
    let Some(value) = node.scalar() else {
        for (child, name) in (0..).map_while(|position| node.child(position)).zip(path::names(node)) {
            pin(child, &path::join(at, &name), file, lines);
        }
        return;
    };
    let Some(mark) = node.mark.as_ref().filter(|mark| mark.file.as_deref() == Some(file)) else { return };
    let is_own = node.place.source.key.as_deref() == Some(file);
    let is_prose = at.ends_with("about") || (at.starts_with("options.") && at.ends_with(".name"));
    if is_prose || (is_own && mark.standing == Standing::Source && mark.group.is_none()) {
        return;
    }
    let is_hexes = at.split('.').any(|step| step == "hexes");
    lines.push_str(&format!("{} = {}\n", quoted(at), pinned_line(&value, mark, is_hexes)));
}

fn quoted(text: &str) -> Scalar {
    Scalar::Text(text.to_owned())
}

/// A line of `[standings]`, less its key, that holds while the value is this one.
pub(super) fn pinned_line(value: &Scalar, mark: &Mark, is_hexes: bool) -> String {
    let mut keys = vec![format!("value = {value}"), format!("standing = \"{}\"", mark.standing)];
    let shifts = mark.shift > 0 && is_hexes;
    if value.level().is_some() || shifts || !mark.alternatives.is_empty() {
        keys.extend(mark.group.as_ref().map(|group| format!("group = {}", quoted(group))));
    }
    keys.extend(shifts.then(|| format!("shift = {}", mark.shift)));
    if !mark.alternatives.is_empty() {
        keys.push(format!("alternatives = {}", alternatives::written(&mark.alternatives)));
    }
    if value.level().is_some() {
        keys.extend(mark.spread.map(|spread| format!("spread = {spread}")));
        keys.extend(mark.range.map(|(low, high)| format!("range = [{low}, {high}]")));
    }
    keys.push(format!("checksum = \"{}\"", checksum(value)));
    format!("{{ {} }}", keys.join(", "))
}

/// Puts each description beside the first key that it describes.
fn annotate(table: &mut Table, at: &[&str], unused: &mut Vec<(String, String)>) {
    for (key, item) in table.iter_mut() {
        let here = [at, &[key.get()]].concat();
        let fits = |pattern: &str| {
            pattern.split('.').count() == here.len()
                && pattern.split('.').zip(&here).all(|(a, b)| a == "*" || a == *b)
        };
        match item {
            Item::Table(inner) => annotate(inner, &here, unused),
            Item::Value(value) => {
                let bare = value
                    .decor()
                    .suffix()
                    .and_then(|raw| raw.as_str())
                    .is_none_or(|text| text.trim().is_empty());
                if let Some(found) = unused.iter().position(|entry| bare && fits(&entry.0)) {
                    value.decor_mut().set_suffix(format!("   # {}", unused.remove(found).1));
                }
            }
            _ => {}
        }
    }
}

impl Document {
    /// The name and the text of each file of a copy that needs no other, the scenario's first. In it, a value
    /// keeps its standing only until it is changed.
    pub fn copy(&self) -> Result<Vec<(String, String)>, Faults> {
        let (_, assembler) =
            Assembler::scenario(self.files(), &self.inputs.scenario, Some(Trail::default()))?;
        let Trail { mut references, pins } = assembler.trail.unwrap_or_default();
        // From the end of each file, so that replacing one name does not move the next.
        references.sort_by_key(|(place, _)| std::cmp::Reverse(place.span.start));
        references.dedup_by(|a, b| a.0.source.key == b.0.source.key && a.0.span == b.0.span);
        let mut names = indexmap::IndexMap::from([(&self.inputs.scenario, format!("{}.toml", self.id()))]);
        let mut taken: HashSet<String> = names.values().map(|name| name.to_lowercase()).collect();
        for (_, key) in &references {
            let bundled = key.strip_prefix(BUNDLED).map(|name| name.replace('/', "-"));
            let base = bundled.unwrap_or_else(|| key.rsplit('/').next().unwrap_or_default().to_owned());
            let mut candidates =
                [base.clone()].into_iter().chain((2..).map(|number| format!("{number}-{base}")));
            names.entry(key).or_insert_with(|| {
                candidates.find(|name| taken.insert(name.to_lowercase())).unwrap_or(base.clone())
            });
        }
        let mut files = Vec::new();
        for (&key, name) in &names {
            let mut text = assembler.files.texts[key].clone();
            for (place, named) in references.iter().filter(|found| found.0.source.key.as_ref() == Some(key)) {
                text.replace_range(place.span.clone(), &Scalar::Text(names[named].clone()).to_string());
            }
            if let Ok(mut file) = text.parse::<DocumentMut>() {
                let pins = pins.get(key).filter(|_| file.remove("standings").is_some());
                if *key == self.inputs.scenario {
                    annotate(&mut file, &[], &mut descriptions(self.system));
                }
                text = format!("{}\n", file.to_string().trim_end());
                text.extend(pins.filter(|lines| !lines.is_empty()).map(|lines| format!("{PINS}{lines}")));
            }
            files.push((name.clone(), text));
        }
        if !files[0].1.starts_with("#:schema") {
            files[0].1.insert_str(0, &format!("#:schema ./{SCHEMA}\n{INTRODUCTION}"));
        }
        files.push((SCHEMA.to_owned(), format!("{:#}\n", super::schema(self.system.id)?)));
        Ok(files)
    }
}
