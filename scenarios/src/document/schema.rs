//! A JSON Schema for editors. It is traced from what a system's reader asks of the bundled scenarios and
//! of a sample with the keys that they lack, so that the two cannot disagree.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value, json};

use super::reading::Findings;
use super::{Document, FORMAT, Standing, path};
use crate::fault::{Fault, Faults};
use crate::system::{SYSTEMS, System};
use crate::{bundled, suggest};

/// Something that a key may hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Any,
    Flag,
    Int(i64, i64),
    Number,
    /// Text, limited to any `Words` of the same key.
    Text,
    /// Text, whatever its `Words`.
    OpenText,
    Words(Vec<String>),
    List,
    Table,
    /// Keys to offer in a table that takes others too.
    Keys(Vec<String>),
    /// A condition, which is described once for every place that takes one.
    Condition,
}

type Shapes = IndexSet<(String, Shape)>;

/// Keys that the document layer deals with before any reader sees them.
const SHARED: &[(&str, Shape)] = &[
    ("options.*.name", Shape::Text),
    ("options.*.about", Shape::Text),
    ("options.*.favours", Shape::Text),
    ("options.*.includes", Shape::Any),
    ("options.*.requires", Shape::Any),
    ("options.*.excludes", Shape::Any),
    ("options.*.remove", Shape::Any),
    ("options.*.set", Shape::Table),
    ("options.*.deployments", Shape::Table),
    ("options.*.rules", Shape::Table),
    ("options.*.modifiers", Shape::List),
    ("offers.#", Shape::Text),
    ("extends", Shape::Text),
    ("notes", Shape::Text),
    ("notes.#", Shape::Text),
    ("levers.*", Shape::Flag),
    ("levers.*", Shape::List),
    ("levers.*.range", Shape::List),
    ("levers.*.cost", Shape::Number),
    ("ascending.#.#", Shape::Text),
    ("standings.*.group", Shape::Text),
    ("standings.*.range", Shape::List),
    ("standings.*.alternatives", Shape::Any),
    ("standings.*.shift", Shape::Int(0, super::standing::MAX_SHIFT)),
    ("standings.*.value", Shape::Any),
    ("standings.*.checksum", Shape::Text),
];

/// Parts of a scenario that are written elsewhere in the same way.
const ALIKE: [(&str, &str); 6] = [
    ("options.*.modifiers.", "rules.*.modifiers."),
    ("rules.*.modifiers.", "options.*.modifiers."),
    ("rules.", "options.*.rules."),
    ("sides.*.battles.", "options.*.deployments.*."),
    ("sides.*.battles.", "neutral.battles."),
    ("sides.*.values.", "neutral.values."),
];

/// A line on each of a system's main keys, by pattern.
pub(super) fn descriptions(system: &System) -> Vec<(String, String)> {
    let table =
        bundled::text(&format!("keys/{}.toml", system.id)).and_then(|text| text.parse::<toml::Table>().ok());
    table.into_iter().flatten().filter_map(|(key, line)| Some((key, line.as_str()?.to_owned()))).collect()
}

fn trace(system: &System) -> Result<Shapes, Faults> {
    let mut all = Shapes::new();
    let sample = bundled::text(&format!("keys/{}-sample.toml", system.id));
    let battles = bundled::bundled_ids().into_iter().map(|id| Document::load(id, &[], &[]));
    for document in battles.chain(sample.map(|text| Document::from_text("sample", text))) {
        let document = document?;
        if document.system() != system.id {
            continue;
        }
        let variants = document.options().iter().map(|option| document.with_required(&option.id));
        for options in variants.chain([Vec::new()]) {
            let wanted = Findings { shapes: Some(Shapes::new()), ..Findings::default() };
            for (pattern, shape) in
                document.vary(&options, &[])?.pass(wanted, system.check).1.shapes.unwrap_or_default()
            {
                let general =
                    |step| if document.sides().iter().any(|side| side.id == step) { "*" } else { step };
                all.insert((pattern.split('.').map(general).collect::<Vec<_>>().join("."), shape));
            }
        }
    }
    Ok(all)
}

fn shapes(system: &System) -> Result<Shapes, Faults> {
    let mut shapes = trace(system)?;
    let standings = Shape::Words(Standing::ALL.map(|standing| standing.id().to_owned()).to_vec());
    let more = [
        ("format", Shape::Int(FORMAT, FORMAT)),
        ("system", Shape::Words(vec![system.id.to_owned()])),
        ("standings.*", standings.clone()),
        ("standings.*.standing", standings),
        ("standings.*.spread", Shape::Number),
    ];
    shapes.extend(SHARED.iter().cloned().chain(more).map(|(pattern, shape)| (pattern.to_owned(), shape)));
    for (from, to) in ALIKE {
        let is_known = shapes.iter().any(|known| to.starts_with(&format!("{}.", known.0)));
        let moved = |(pattern, shape): &(String, Shape)| {
            Some((format!("{to}{}", pattern.strip_prefix(from)?), shape.clone()))
        };
        shapes.extend(shapes.iter().filter(|_| is_known).filter_map(moved).collect::<Vec<_>>());
    }
    for (part, _) in system.parts {
        shapes.insert(((*part).to_owned(), Shape::OpenText));
        shapes.extend(
            ["extends", "standings", "ascending", "options"].map(|key| (path::join(part, key), Shape::Any)),
        );
    }
    shapes.extend(system.sheets.iter().map(|sheet| (sheet.path.to_owned(), Shape::OpenText)));
    Ok(shapes)
}

#[derive(Default)]
struct Key {
    shapes: Vec<Shape>,
    description: Option<String>,
    under: IndexMap<String, Key>,
}

impl Key {
    fn at(&mut self, pattern: &str) -> &mut Key {
        pattern.split('.').fold(self, |key, step| key.under.entry(step.to_owned()).or_default())
    }

    fn schema(&self) -> Value {
        if self.shapes.contains(&Shape::Condition) {
            let mut schema = json!({ "allOf": [{ "$ref": "#/definitions/condition" }] });
            if let Some(line) = &self.description {
                schema["description"] = json!(line);
            }
            return schema;
        }
        let (mut types, mut schema) = (IndexSet::new(), Map::new());
        let (mut words, mut bounds, mut properties) = (IndexSet::<&String>::new(), None, Map::new());
        let others = self.under.get("*").map(Key::schema);
        for shape in &self.shapes {
            types.extend(match shape {
                Shape::Any | Shape::Condition => None,
                Shape::Flag => Some("boolean"),
                Shape::Int(..) => Some("integer"),
                Shape::Number => Some("number"),
                Shape::Text | Shape::OpenText | Shape::Words(_) => Some("string"),
                Shape::List => Some("array"),
                Shape::Table | Shape::Keys(_) => Some("object"),
            });
            match shape {
                &Shape::Int(low, high) => {
                    bounds = Some(bounds.map_or((low, high), |(a, b)| (low.min(a), high.max(b))))
                }
                Shape::Words(more) => words.extend(more),
                Shape::Keys(keys) => properties
                    .extend(keys.iter().map(|key| (key.clone(), others.clone().unwrap_or(json!({}))))),
                _ => {}
            }
        }
        schema.extend(self.description.as_ref().map(|line| ("description".to_owned(), json!(line))));
        for (key, under) in self.under.iter().filter(|entry| entry.0 != "*") {
            match key.as_str() {
                "#" => drop((types.insert("array"), schema.insert("items".to_owned(), under.schema()))),
                _ => drop(properties.insert(key.clone(), under.schema())),
            }
        }
        if others.is_some() || !properties.is_empty() {
            types.insert("object");
            let open = self.shapes.iter().any(|shape| matches!(shape, Shape::Keys(_)));
            schema.insert("properties".to_owned(), properties.into());
            schema.insert("additionalProperties".to_owned(), others.unwrap_or(open.into()));
        }
        if let Some((low, high)) = bounds {
            schema.extend([("minimum".to_owned(), json!(low)), ("maximum".to_owned(), json!(high))]);
        }
        if !words.is_empty() {
            let open = self.shapes.contains(&Shape::OpenText);
            let rest: Vec<&str> = types.iter().copied().filter(|name| open || *name != "string").collect();
            let choices = [json!({ "enum": words })]
                .into_iter()
                .chain((!rest.is_empty()).then(|| json!({ "type": rest })));
            schema.insert("anyOf".to_owned(), choices.collect());
        } else if !types.is_empty() {
            schema.insert("type".to_owned(), json!(types));
        }
        schema.into()
    }
}

/// The JSON Schema of one system's scenario files.
pub fn schema(system: &str) -> Result<Value, Faults> {
    let help = || suggest::advice(system, SYSTEMS.iter().map(|known| known.id));
    let found = SYSTEMS.iter().find(|known| known.id == system);
    let system = found.ok_or_else(|| Fault::new(format!("there is no system `{system}`"), help()))?;
    let mut root = Key::default();
    let mut condition = Key::default();
    let shapes = shapes(system)?;
    let conditions: Vec<&String> =
        shapes.iter().filter(|it| it.1 == Shape::Condition).map(|it| &it.0).collect();
    for (pattern, shape) in &shapes {
        let within = conditions.iter().filter_map(|outer| pattern.strip_prefix(*outer)?.strip_prefix('.'));
        match within.min_by_key(|rest| rest.len()) {
            Some(rest) => condition.at(rest).shapes.push(shape.clone()),
            None => root.at(pattern).shapes.push(shape.clone()),
        }
    }
    for (pattern, line) in descriptions(system) {
        match pattern.strip_prefix("condition.") {
            Some(rest) => condition.at(rest).description = Some(line),
            None => root.at(&pattern).description = Some(line),
        }
    }
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": format!("A Vaward scenario of the {} system, format {FORMAT}", system.id),
        "required": ["format", "system"],
    });
    if !conditions.is_empty() {
        schema["definitions"] = json!({ "condition": condition.schema() });
    }
    if let (Some(head), Value::Object(body)) = (schema.as_object_mut(), root.schema()) {
        head.extend(body);
    }
    Ok(schema)
}
