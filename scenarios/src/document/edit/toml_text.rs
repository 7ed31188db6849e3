//! Sets or removes one value in the text of a TOML file, and leaves every other byte alone.
//!
//! `toml_edit` finds where things are. Its own printing is not used, as that regroups dotted keys.

use std::ops::Range;

use toml_edit::{Item, Key, Table, Value};

use super::toml_print::{has_header, inline, keys, sections, statement};
use super::{Step, under};
use crate::document::node::Node;
use crate::fault::Fault;

/// A header, or a `key = value`.
struct Line<'d> {
    path: Vec<Step>,
    /// How many steps of the path its header gives.
    depth: usize,
    /// Whole lines, with any comment that ends the last.
    span: Range<usize>,
    value: Option<&'d Value>,
}

/// An entry between brackets or braces.
struct Member<'d> {
    path: Vec<Step>,
    /// With its key, but not its comma.
    span: Range<usize>,
    value: &'d Value,
}

pub(super) fn set(text: &str, path: &[Step], node: &Node) -> Result<String, Fault> {
    let document = parse(text)?;
    let lines = lines_of(text, document.as_table());
    if let Some((value, rest)) = holder(&lines, path) {
        let (value, rest) = innermost(text, value, rest);
        if rest.is_empty() {
            return Ok(spliced(text, span(value), &inline(node)));
        }
        if members(text, value).iter().all(|member| !member.path.starts_with(rest)) {
            return Ok(add_member(text, value, rest, node));
        }
    } else if lines.iter().all(|line| !line.path.starts_with(path)) {
        return Ok(add_line(text, &lines, path, node));
    }
    // A table that is spread over several keys gives way to something else.
    set(&remove(text, path)?, path, node)
}

pub(super) fn remove(text: &str, path: &[Step]) -> Result<String, Fault> {
    let document = parse(text)?;
    let lines = lines_of(text, document.as_table());
    let Some((value, rest)) = holder(&lines, path).filter(|(_, rest)| !rest.is_empty()) else {
        let mut text = text.to_owned();
        for line in lines.iter().rev().filter(|line| line.path.starts_with(path)) {
            let has_gap = line.value.is_none() && text[..line.span.start].ends_with("\n\n");
            text.replace_range(line.span.start - usize::from(has_gap)..line.span.end, "");
        }
        return Ok(text);
    };
    let (last, leading) = rest.split_last().expect("the rest is not empty");
    let (value, within) = innermost(text, value, leading);
    let (rest, members) = (under(within, last.clone()), members(text, value));
    let Some(place) = members.iter().position(|member| member.path.starts_with(&rest)) else {
        return Ok(text.to_owned());
    };
    let shorter = spliced(text, with_separator(text, &members, place), "");
    // Dotted keys make one table of several members.
    if members[place].path.len() > rest.len() { remove(&shorter, path) } else { Ok(shorter) }
}

fn parse(text: &str) -> Result<toml_edit::Document<&str>, Fault> {
    let fault = |error: toml_edit::TomlError| format!("the file is not valid TOML: {}", error.message());
    toml_edit::Document::parse(text).map_err(|error| Fault::new(fault(error), "mend its text first"))
}

fn spliced(text: &str, span: Range<usize>, new: &str) -> String {
    [&text[..span.start], new, &text[span.end..]].concat()
}

fn span(value: &Value) -> Range<usize> {
    value.span().expect("a parsed value has a span")
}

fn whole_lines(text: &str, span: Range<usize>) -> Range<usize> {
    let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
    start..text[span.end..].find('\n').map_or(text.len(), |at| span.end + at + 1)
}

fn steps_of(keys: &[&Key]) -> Vec<Step> {
    keys.iter().map(|key| key.get().into()).collect()
}

/// In the order of the file.
fn lines_of<'d>(text: &str, root: &'d Table) -> Vec<Line<'d>> {
    fn collect<'d>(text: &str, table: &'d Table, path: &[Step], lines: &mut Vec<Line<'d>>) {
        let depth = path.len();
        if !table.is_dotted() {
            let header = table.span().filter(|_| depth > 0 && !table.is_implicit());
            let header = header.map(|span| whole_lines(text, span.start..span.start));
            lines.extend(header.map(|span| Line { path: path.to_vec(), depth, span, value: None }));
            for (keys, value) in table.get_values() {
                let (path, span) = ([path, &steps_of(&keys)].concat(), whole_lines(text, span(value)));
                lines.push(Line { path, depth, span, value: Some(value) });
            }
        }
        for (key, item) in table {
            let path = under(path, key);
            match item {
                Item::Table(inner) => collect(text, inner, &path, lines),
                Item::ArrayOfTables(tables) => {
                    for (index, inner) in tables.iter().enumerate() {
                        collect(text, inner, &under(&path, Step::Index(index)), lines);
                    }
                }
                _ => {}
            }
        }
    }
    let mut lines = Vec::new();
    collect(text, root, &[], &mut lines);
    lines.sort_by_key(|line| line.span.start);
    lines
}

/// The value of the line that `path` leads to or into, and the steps that are left.
fn holder<'d, 'p>(lines: &[Line<'d>], path: &'p [Step]) -> Option<(&'d Value, &'p [Step])> {
    lines.iter().find_map(|line| line.value.zip(path.strip_prefix(&line.path[..])))
}

fn innermost<'d, 'p>(text: &str, value: &'d Value, path: &'p [Step]) -> (&'d Value, &'p [Step]) {
    let inner =
        members(text, value).into_iter().find_map(|it| Some((it.value, path.strip_prefix(&it.path[..])?)));
    inner.map_or((value, path), |(value, rest)| innermost(text, value, rest))
}

fn members<'d>(text: &str, value: &'d Value) -> Vec<Member<'d>> {
    let mut entries: Vec<(Vec<Step>, &Value)> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(at, item)| (vec![Step::Index(at)], item)).collect()
        }
        Value::InlineTable(table) => {
            table.get_values().iter().map(|(keys, it)| (steps_of(keys), *it)).collect()
        }
        _ => Vec::new(),
    };
    entries.sort_by_key(|entry| span(entry.1).start);
    let mut end = span(value).start + 1;
    let member = |(path, value): (_, &'d Value)| {
        let mut rest = &text[end..];
        while rest.starts_with([' ', '\t', '\n', ',', '#']) {
            rest = &rest[if rest.starts_with('#') { rest.find('\n').unwrap_or(rest.len()) } else { 1 }..];
        }
        end = span(value).end;
        Member { path, span: text.len() - rest.len()..end, value }
    };
    entries.into_iter().map(member).collect()
}

/// If a member has lines to itself: those, its indentation, and whether a comma follows it.
fn own_lines<'t>(text: &'t str, member: &Member) -> Option<(Range<usize>, &'t str, bool)> {
    let lines = whole_lines(text, member.span.clone());
    let (before, after) = (&text[lines.start..member.span.start], text[member.span.end..lines.end].trim());
    let rest = after.trim_start_matches(',').trim_start();
    let is_alone = before.trim().is_empty() && (rest.is_empty() || rest.starts_with('#'));
    is_alone.then_some((lines, before, after.starts_with(',')))
}

fn with_separator(text: &str, members: &[Member], place: usize) -> Range<usize> {
    let Range { start, end } = members[place].span;
    let after = text[end..].trim_start_matches([' ', '\t']).strip_prefix(',');
    let earlier = place.checked_sub(1).map(|place| members[place].span.end);
    match (own_lines(text, &members[place]), after, earlier) {
        (Some((lines, ..)), ..) => lines,
        (_, Some(rest), _) => start..text.len() - rest.trim_start_matches([' ', '\t']).len(),
        (_, _, Some(earlier)) if !text[earlier..start].contains('#') => earlier..end,
        _ => start..end,
    }
}

/// Splits a path to a new value before its first index, and gives what is to stand there.
fn through_keys<'p>(path: &'p [Step], node: &Node) -> (&'p [Step], Node) {
    let (keys, rest) = path.split_at(path.iter().position(|step| step.key().is_none()).unwrap_or(path.len()));
    (keys, node.clone().nested(rest))
}

fn add_member(text: &str, value: &Value, rest: &[Step], node: &Node) -> String {
    let (new, members, whole) = match value {
        Value::Array(_) => (inline(&node.clone().nested(&rest[1..])), members(text, value), span(value)),
        _ => {
            let (path, node) = through_keys(rest, node);
            (format!("{} = {}", keys(path), inline(&node)), members(text, value), span(value))
        }
    };
    let Some(last) = members.last() else {
        return match value {
            _ if text[whole.clone()].contains('#') => spliced(text, whole.end - 1..whole.end - 1, &new),
            Value::Array(_) => spliced(text, whole, &format!("[{new}]")),
            _ => spliced(text, whole, &format!("{{ {new} }}")),
        };
    };
    if let Some((lines, indent, has_comma)) = own_lines(text, last) {
        let longer = spliced(text, lines.end..lines.end, &format!("{indent}{new},\n"));
        return spliced(&longer, last.span.end..last.span.end, if has_comma { "" } else { "," });
    }
    let is_whole_line =
        text[whole.end..].trim_start_matches(' ').chars().next().is_none_or(|it| "\n#".contains(it));
    if value.is_array() && new.starts_with('{') && is_whole_line && !text[whole.clone()].contains('\n') {
        let items = members.iter().map(|member| &text[member.span.clone()]).chain([new.as_str()]);
        return spliced(
            text,
            whole,
            &format!("[\n{}]", items.map(|it| format!("  {it},\n")).collect::<String>()),
        );
    }
    spliced(text, last.span.end..last.span.end, &format!(", {new}"))
}

fn add_line(text: &str, lines: &[Line], path: &[Step], node: &Node) -> String {
    let shared = |line: &Line| line.path.iter().zip(path).take_while(|(a, b)| a == b).count();
    let known = lines.iter().map(shared).max().unwrap_or(0);
    let family: Vec<&Line> = lines.iter().filter(|line| shared(line) == known).collect();
    let insert = |at: usize, new: &str| {
        let unended = at > 0 && !text[..at].ends_with('\n');
        spliced(text, at..at, &format!("{}{new}", if unended { "\n" } else { "" }))
    };
    // A new header must not come between another and its lines. The standings stay last.
    let is_standings = |path: &[Step]| path[0].key() == Some("standings");
    let last = family.iter().rfind(|line| known > 0 || is_standings(path) || !is_standings(&line.path));
    let later = lines.iter().skip_while(|line| last.is_some_and(|last| line.span.start <= last.span.start));
    let section = later.take_while(|line| line.value.is_some()).last().or(last.copied());
    let section_end = section.map_or(0, |line| line.span.end);

    let first_new = node.clone().nested(&path[known + 1..]);
    if path[known].key().is_none() {
        let entries: String =
            first_new.children().into_iter().map(|(key, it)| statement(&[key], it)).collect();
        return insert(section_end, &format!("\n[[{}]]\n{entries}", keys(&path[..known])));
    }
    let beside = family.iter().rfind(|line| line.depth <= known);
    if has_header(&path[..=known], &first_new) && beside.is_none_or(|line| line.depth == known) {
        return insert(section_end, &sections(&path[..=known], &first_new));
    }
    let depth = beside.map_or(known, |line| line.depth);
    let (within, node) = through_keys(&path[depth..], node);
    match (beside, family.first()) {
        (Some(line), _) => insert(line.span.end, &statement(within, &node)),
        // The table is known only from the headers of those in it.
        (None, Some(_)) if known > 0 => {
            insert(section_end, &format!("\n[{}]\n{}", keys(&path[..known]), statement(within, &node)))
        }
        (None, _) => insert(0, &statement(within, &node)),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::super::from_json;
    use super::*;

    const FILE: &str = "\
a.x = 1   # first
b = { c = 2, d.e = 3, d.f = 4 }
a.y = 2
list = [
  { n = 1 },   # one
  { n = 2 }
]

# The sides.
[sides.red]
name = 'Red'

[[sides.red.orders]]
wait = true

[standings]
b = \"assumed\"
";

    fn path(json: serde_json::Value) -> Vec<Step> {
        serde_json::from_value(json).unwrap()
    }

    #[test]
    fn setting_changes_one_place() {
        for (at, value, old, new) in [
            (json!(["a", "x"]), json!(5), "1   # first", "5   # first"),
            (json!(["a", "z"]), json!("\"é\n"), "a.y = 2\n", "a.y = 2\na.z = \"\\\"é\\n\"\n"),
            (json!(["b", "d", "g"]), json!(true), "d.f = 4", "d.f = 4, d.g = true"),
            (json!(["b", "d"]), json!(7), "d.e = 3, d.f = 4", "d = 7"),
            (json!(["list", 2]), json!({ "n": 3 }), "{ n = 2 }\n", "{ n = 2 },\n  { n = 3 },\n"),
            (json!(["sides", "red", "edge"]), json!("01xx"), "'Red'\n", "'Red'\nedge = \"01xx\"\n"),
            (
                json!(["sides", "red", "orders", 1]),
                json!({ "a": 1 }),
                "true\n",
                "true\n\n[[sides.red.orders]]\na = 1\n",
            ),
            (json!(["rules", "fog", "about"]), json!("x"), "true\n", "true\n\n[rules.fog]\nabout = \"x\"\n"),
            (json!(["sides", "n"]), json!(1), "true\n", "true\n\n[sides]\nn = 1\n"),
        ] {
            let changed = set(FILE, &path(at), &from_json(&value, 0).unwrap()).unwrap();
            assert_eq!(changed, FILE.replacen(old, new, 1));
            parse(&changed).unwrap();
        }
    }

    #[test]
    fn removing_takes_nothing_else() {
        for (at, gone) in [
            (json!(["a"]), &["a.x = 1   # first\n", "a.y = 2\n"][..]),
            (json!(["b", "c"]), &["c = 2, "]),
            (json!(["b", "d"]), &[", d.e = 3, d.f = 4"]),
            (json!(["list", 0]), &["  { n = 1 },   # one\n"]),
            (json!(["sides", "red", "orders", 0]), &["\n[[sides.red.orders]]\nwait = true\n"]),
        ] {
            let expected = gone.iter().fold(FILE.to_owned(), |text, gone| text.replacen(gone, "", 1));
            assert_eq!(remove(FILE, &path(at)).unwrap(), expected);
        }
    }
}
