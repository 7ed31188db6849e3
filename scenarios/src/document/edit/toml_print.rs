//! New values as TOML, laid out as the bundled files are.

use super::standings::{line_for, name};
use super::{Step, under};
use crate::Standing;
use crate::document::node::{Node, Value};

/// Each entry of these tables has a header.
const COLLECTIONS: [&str; 5] = ["sides", "battles", "rules", "victory", "options"];
const MAP_TABLES: [&str; 5] = ["areas", "hexes", "hexsides", "roads", "scenery"];

pub(super) fn keys(path: &[Step]) -> String {
    let keys = path.iter().filter_map(Step::key);
    keys.map(|key| toml_edit::Key::new(key).display_repr().into_owned()).collect::<Vec<_>>().join(".")
}

/// On one line.
pub(super) fn inline(node: &Node) -> String {
    let joined = |entry: fn(&Step, &Node) -> String| {
        node.children().iter().map(|(step, node)| entry(step, node)).collect::<Vec<_>>().join(", ")
    };
    match &node.value {
        Value::Flag(flag) => flag.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Float(number) => toml_edit::Value::from(*number).to_string(),
        // JSON's escapes are TOML's, but for this one.
        Value::Text(text) => serde_json::Value::from(text.as_str()).to_string().replace('\u{7f}', "\\u007f"),
        Value::List(_) => format!("[{}]", joined(|_, item| inline(item))),
        Value::Table(table) if table.is_empty() => "{}".to_owned(),
        Value::Table(_) => {
            format!(
                "{{ {} }}",
                joined(|key, entry| format!("{} = {}", keys(std::slice::from_ref(key)), inline(entry)))
            )
        }
    }
}

/// `key = value`, with a line for each table of a list that has several.
pub(super) fn statement(path: &[Step], node: &Node) -> String {
    match &node.value {
        Value::List(items) if items.len() > 1 && items.iter().all(|item| item.table().is_some()) => {
            let lines: String = items.iter().map(|item| format!("  {},\n", inline(item))).collect();
            format!("{} = [\n{lines}]\n", keys(path))
        }
        _ => format!("{} = {}\n", keys(path), inline(node)),
    }
}

/// Whether a new table here should have a header.
pub(super) fn has_header(path: &[Step], node: &Node) -> bool {
    let keys: Option<Vec<&str>> = path.iter().map(Step::key).collect();
    node.table().is_some()
        && match keys.as_deref() {
            Some([only]) => *only != "first_drm",
            Some(["map", table]) => MAP_TABLES.contains(table),
            Some(["charts", _] | [.., "battles"]) => true,
            Some([.., collection, _]) => COLLECTIONS.contains(collection),
            _ => false,
        }
}

/// A table under its header, and those in it under theirs. Each starts with a blank line.
pub(super) fn sections(path: &[Step], node: &Node) -> String {
    let (mut own, mut inner) = (String::new(), String::new());
    for (step, entry) in node.children() {
        match under(path, step.clone()) {
            path if has_header(&path, entry) => inner += &sections(&path, entry),
            _ => own += &statement(&[step], entry),
        }
    }
    let needs_no_header = path.is_empty() || (own.is_empty() && !inner.is_empty());
    if needs_no_header { own + &inner } else { format!("\n[{}]\n{own}{inner}", keys(path)) }
}

/// A tree as a file of its own, with a line of `[standings]` for each value that is not `source`.
pub(crate) fn whole_file(tree: &Node) -> String {
    let mut lines = String::new();
    tree.walk(&mut Vec::new(), &mut |path, node| {
        if node.scalar().is_some() && super::located::standing(node) != Standing::Source {
            lines += &statement(&[Step::Key(name(tree, path).join("."))], &line_for(path, node));
        }
    });
    let header = if lines.is_empty() { "" } else { "\n[standings]\n" };
    sections(&[], tree) + header + &lines
}
