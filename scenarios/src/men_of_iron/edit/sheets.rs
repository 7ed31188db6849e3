//! Which cells and rows of each kind of sheet a change of a value comes to.

use crate::document::edit::{Step, under};
use crate::document::node::{Node, Value};
use crate::fault::Fault;
use crate::sheet::SheetText;

/// Paths and trees start from the table that the sheet gives.
pub(crate) struct Change<'a> {
    pub file: &'a str,
    pub path: &'a [Step],
    /// `None` removes it.
    pub value: Option<&'a Node>,
    pub before: &'a Node,
    pub after: &'a Node,
    /// What the TOML file that names the sheet has there itself.
    pub own: Option<&'a Node>,
}

/// `None` if the sheet has no part in the change. Otherwise whether the TOML file has none.
type Made = Result<Option<bool>, Fault>;

pub(crate) fn write(sheet: &str, change: &Change, text: &mut SheetText) -> Made {
    match sheet {
        "order_of_battle" => Ok(order_of_battle(change, text)),
        "map.terrain" => Ok(terrain(change, text)),
        "charts.terrain" => Ok(chart("terrain", change, text)),
        "charts.units" | "charts.shock.matrix" | "charts.fire.ranges" => Ok(chart("type", change, text)),
        _ => results(change, text),
    }
}

impl Change<'_> {
    /// The rows that give anything at or under a path.
    fn rows(&self, path: &[Step], text: &SheetText) -> Vec<usize> {
        let mut rows = Vec::new();
        let mut note = |node: &Node| {
            if node.scalar().is_some() && node.place.source.key.as_deref() == Some(self.file) {
                rows.extend(text.row_at(node.place.span.start));
            }
        };
        self.before.at(path).into_iter().for_each(|node| node.each(&mut note));
        rows.sort_unstable();
        rows.dedup();
        rows
    }

    fn is_in_toml(&self, path: &[Step]) -> bool {
        self.own.and_then(|own| own.at(path)).is_some()
    }
}

fn cell(node: Option<&Node>) -> String {
    match node.map(|node| &node.value) {
        Some(Value::Text(text)) => text.clone(),
        Some(Value::Int(number)) => number.to_string(),
        Some(Value::Float(number)) => number.to_string(),
        Some(Value::Flag(true)) => "yes".to_owned(),
        Some(Value::List(items)) => items.iter().map(|item| cell(Some(item))).collect::<Vec<_>>().join(", "),
        _ => String::new(),
    }
}

fn order_of_battle(change: &Change, text: &mut SheetText) -> Option<bool> {
    let keys: Vec<&str> = change.path.iter().map(|step| step.key().unwrap_or_default()).collect();
    let depth = match keys[..] {
        ["sides", _, "battles", _, ..] => 4,
        ["neutral", "battles", _, ..] => 3,
        _ => return None,
    };
    let Some(&role) = keys.get(depth) else {
        // A whole Battle goes from both files, and a new one is written in the TOML.
        let rows = change.rows(change.path, text);
        rows.into_iter().rev().filter(|_| change.value.is_none()).for_each(|row| remove_row(text, row));
        return Some(false);
    };
    let is_inherited = change.before.at(&change.path[..=depth]).is_some()
        && change.rows(&change.path[..=depth], text).is_empty();
    let battle_rows = change.rows(&change.path[..depth], text);
    if !["leader", "standard", "units"].contains(&role) || is_inherited || battle_rows.is_empty() {
        return None;
    }
    let row_depth = depth + if role == "units" { 2 } else { 1 };
    let path = &change.path[..row_depth.min(keys.len())];
    let column = |key| if key == "hex" { "hexes" } else { key };
    let rows = change.rows(path, text);
    if let (Some(&key), &[row]) = (keys.get(row_depth), &rows[..]) {
        text.set(row, column(key), &cell(change.after.at(&change.path[..=row_depth])));
        return Some(true);
    }
    if let ("standard", &[row], Some(_)) = (role, &rows[..], change.value) {
        text.set(row, "hexes", &cell(change.value));
        return Some(true);
    }
    let entries = match change.value.and(change.after.at(path)) {
        Some(list) if path.len() < row_depth => list.children().into_iter().map(|item| item.1).collect(),
        entry => Vec::from_iter(entry),
    };
    let mut row = battle_rows[battle_rows.len() - 1];
    for entry in entries {
        row = text.insert_after(row);
        ["side", "battle"].into_iter().for_each(|column| text.fill_from_above(row, column));
        text.set(row, "type", role);
        if role == "standard" {
            text.set(row, "hexes", &cell(Some(entry)));
        }
        for (key, value) in entry.table().into_iter().flatten() {
            text.set(row, if key == "hex" { "hexes" } else { key }, &cell(Some(value)));
        }
    }
    rows.into_iter().rev().for_each(|row| remove_row(text, row));
    Some(true)
}

/// The row below may have left its side and its Battle blank.
fn remove_row(text: &mut SheetText, row: usize) {
    ["side", "battle"].into_iter().for_each(|column| text.fill_from_above(row + 1, column));
    text.remove(row);
}

fn terrain(change: &Change, text: &mut SheetText) -> Option<bool> {
    let [Step::Key(table), Step::Key(id), rest @ ..] = change.path else { return None };
    let list = &change.path[..2];
    let is_elsewhere = change.before.at(list).is_some() && change.rows(list, text).is_empty();
    if !["hexes", "hexsides", "roads"].contains(&table.as_str()) || is_elsewhere || change.is_in_toml(list) {
        return None;
    }
    let mut rows = change.rows(&change.path[..2 + rest.len().min(1)], text);
    if change.value.is_some() {
        let row = if rows.is_empty() { None } else { Some(rows.remove(0)) };
        let row = row.unwrap_or_else(|| {
            let row = text.insert_after(text.last_row());
            text.set(row, "terrain", if table == "roads" { "road" } else { id });
            row
        });
        text.set(row, "hexes", &cell(change.value));
    }
    rows.into_iter().rev().for_each(|row| text.remove(row));
    Some(true)
}

/// A chart with a row for each type or terrain. A row that a sheet has gives every one of the sheet's columns.
fn chart(heading: &str, change: &Change, text: &mut SheetText) -> Option<bool> {
    let id = change.path.first()?;
    let (path, columns) = (&change.path[..1], |entry: Option<&Node>| -> Vec<(String, Step)> {
        let column = |(step, _): (Step, _)| match &step {
            Step::Key(key) => (key.clone(), step),
            Step::Index(index) => ((index + 1).to_string(), step),
        };
        entry.map(Node::children).unwrap_or_default().into_iter().map(column).collect()
    });
    let (old, row) = (change.before.at(path), change.rows(path, text).first().copied());
    let Some(entry) = change.after.at(path) else {
        text.remove(row?);
        return Some(true);
    };
    let is_new = row.is_none();
    let row = row.unwrap_or_else(|| text.insert_after(text.last_row()));
    if is_new {
        text.set(row, heading, id.key()?);
    }
    for (column, step) in columns(Some(entry)).into_iter().chain(columns(old)) {
        let is_changed = entry.step(&step) != old.and_then(|old| old.step(&step));
        if is_changed && !text.has_column(&column) {
            for (other, values) in change.after.children() {
                if let Some(&row) = change.rows(&under(&[], other), text).first() {
                    text.set(row, &column, &cell(values.step(&step)));
                }
            }
        }
        if is_changed || (is_new && text.has_column(&column)) {
            text.set(row, &column, &cell(entry.step(&step)));
        }
    }
    Some(true)
}

/// A table of results, whose two columns share their rolls.
fn results(change: &Change, text: &mut SheetText) -> Made {
    let refusal = || {
        let message = format!("the rolls of this table are the rows of {}", change.file);
        Fault::new(message, "change them in that sheet; its results can be changed here")
    };
    let [Step::Key(column), Step::Index(index), Step::Key(key)] = change.path else { return Err(refusal()) };
    let line = change.after.at(&change.path[..2]).filter(|_| key != "from" && *index < text.last_row());
    let words = |(key, value): (&String, &Node)| match (key.as_str(), &value.value) {
        ("result", Value::Text(result)) => Some(result.clone()),
        ("attacker" | "defender", Value::Text(harm)) => Some(format!("{key} {}", harm.replace('-', " "))),
        ("continues", Value::Flag(true)) => Some("continue".to_owned()),
        _ => None,
    };
    let words: Vec<String> =
        line.ok_or_else(refusal)?.table().into_iter().flatten().filter_map(words).collect();
    text.set(index + 1, column, &if words.is_empty() { "none".to_owned() } else { words.join(", ") });
    Ok(Some(true))
}
