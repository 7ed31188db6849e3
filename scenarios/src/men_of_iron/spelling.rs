//! The names that a unit type goes by before the charts are read: in spreadsheets, and in paths.

use vaward_engine::men_of_iron::Kind;

use super::names::kind_named;
use super::own::default_letters;
use crate::document::node::{Node, Value};
use crate::document::path;
use crate::sheet::plain;

/// The entries of a chart that are `like` a built-in one.
pub(super) fn own_entries<'n>(
    charts: &'n Node,
    chart: &str,
) -> impl Iterator<Item = (&'n String, &'n Node)> + use<'n> {
    charts
        .get(chart)
        .and_then(Node::table)
        .into_iter()
        .flatten()
        .filter(|entry| entry.1.get("like").is_some())
}

/// Whether `typed` is the id, the name or the letters of an own entry.
pub(super) fn is_called((id, entry): (&String, &Node), typed: &str) -> bool {
    let given = ["name", "letters"].into_iter().filter_map(|key| entry.get(key)?.text());
    given.chain([id.as_str()]).any(|name| plain(name) == plain(typed))
}

pub(super) struct Spelling {
    pub id: String,
    pub letters: String,
}

/// The type that `typed` stands for: a built-in one, or an own type of these charts.
pub(super) fn spelling<'n>(typed: &str, charts: impl IntoIterator<Item = &'n Node>) -> Option<Spelling> {
    if let Some(kind) = kind_named(typed) {
        return Some(Spelling { id: kind.id().to_owned(), letters: kind.abbreviation().to_owned() });
    }
    charts.into_iter().flat_map(|charts| own_entries(charts, "units")).find_map(|(id, entry)| {
        let letters =
            entry.get("letters").and_then(Node::text).map_or_else(|| default_letters(id), str::to_owned);
        (is_called((id, entry), typed) || plain(&letters) == plain(typed))
            .then(|| Spelling { id: id.clone(), letters })
    })
}

/// Writes each `type` that names an own type as its id, which is what paths call the entry.
pub(super) fn name_own_types(root: &mut Node) {
    let Some(charts) = root.get("charts").filter(|charts| own_entries(charts, "units").next().is_some())
    else {
        return;
    };
    let charts = charts.clone();
    root.each_mut(&mut |node| {
        if let Some(typed) = node.get_mut("type")
            && let Some(found) = typed.text().and_then(|typed| spelling(typed, [&charts]))
        {
            typed.value = Value::Text(found.id);
        }
    });
}

/// The path with each unit type spelt as the tree has it, so that `units.LB` finds `units.longbow`.
/// `None` if it needs no change.
pub(super) fn respell(root: &Node, path: &str) -> Option<String> {
    let mut steps: Vec<String> = Vec::new();
    let mut changed = false;
    for step in path.split('.') {
        let above = |levels: usize| steps.len().checked_sub(levels).map(|at| steps[at].as_str());
        let by_letters = above(1) == Some("matrix") || above(2) == Some("matrix");
        let proper = |kind: Kind| if by_letters { kind.abbreviation() } else { kind.id() };
        let is_type = by_letters || matches!(above(1), Some("units" | "values" | "ranges"));
        let is_there = |name: &str| path::find(root, &path::join(&steps.join("."), name), &root.key).is_ok();
        let found = (is_type && !Kind::ALL.map(proper).contains(&step) && !is_there(step))
            .then(|| spelling(step, root.get("charts")))
            .flatten();
        let respelt = found.map(|Spelling { id, letters }| {
            let (usual, other) = if by_letters { (letters, id) } else { (id, letters) };
            if !is_there(&usual) && is_there(&other) { other } else { usual }
        });
        changed |= respelt.is_some();
        steps.push(respelt.unwrap_or_else(|| step.to_owned()));
    }
    changed.then(|| steps.join("."))
}
