//! Dotted paths such as `sides.*.flight_level`: finding, setting and removing what they name.

use super::node::{MAX_DEPTH, Node, Value};
use crate::fault::{Fault, Place};
use crate::suggest;

/// One node that a path names.
pub(crate) struct Found {
    /// Its position at each level, from the root down.
    pub address: Vec<usize>,
    /// What each `*` stood for.
    pub stars: Vec<String>,
}

pub(crate) fn join(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { [path, ".", key].concat() }
}

/// What paths call each entry of a list: its `id` or `type` if no other shares it, else its position.
pub(crate) fn item_names(items: &[Node]) -> Vec<String> {
    let mut uses = std::collections::HashMap::new();
    items.iter().filter_map(Node::label).for_each(|label| *uses.entry(label).or_insert(0) += 1);
    let usable = |label: &&str| {
        uses[label] == 1 && label.starts_with(char::is_alphabetic) && !label.contains(['.', '=', '*'])
    };
    let name = |(index, item): (usize, &Node)| {
        item.label().filter(usable).map_or_else(|| (index + 1).to_string(), str::to_owned)
    };
    items.iter().enumerate().map(name).collect()
}

/// The names of a node's entries, in order.
pub(crate) fn names(node: &Node) -> Vec<String> {
    match &node.value {
        Value::List(items) => item_names(items),
        Value::Table(table) => table.keys().cloned().collect(),
        _ => Vec::new(),
    }
}

/// The entries of `node` that the start of `steps` names, each with the number of steps that it takes.
/// That is more than one for a key with dots in it, as in an option's `set`.
fn entries(node: &Node, steps: &[&str]) -> Vec<(usize, usize)> {
    let step = steps[0];
    match &node.value {
        Value::List(items) => (0..items.len())
            .filter(|&at| step == "*" || step.parse() == Ok(at + 1) || items[at].label() == Some(step))
            .map(|at| (at, 1))
            .collect(),
        Value::Table(table) if step == "*" => (0..table.len()).map(|at| (at, 1)).collect(),
        Value::Table(table) => {
            let dotted = |taken| Some((table.get_index_of(&steps[..taken].join("."))?, taken));
            let plain = table.get_index_of(step).map(|at| (at, 1));
            plain.or_else(|| (2..=steps.len()).find_map(dotted)).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

fn steps<'p>(path: &'p str, place: &Place) -> Result<Vec<&'p str>, Fault> {
    let steps: Vec<&str> = path.split('.').map(|step| step.trim().trim_matches('"')).collect();
    if steps.len() > MAX_DEPTH || steps.contains(&"") {
        let help = "join keys with single dots, as in sides.york.flight_level";
        return Err(place.fault(format!("`{path}` is not a path"), help));
    }
    Ok(steps)
}

/// Where a path gave out: how many steps were left, and what could have come next.
struct DeadEnd(usize, Vec<String>);

impl DeadEnd {
    fn note(&mut self, node: &Node, left: usize) {
        if left < self.0 {
            *self = DeadEnd(left, names(node));
        }
    }

    fn fault(&self, steps: &[&str], place: &Place) -> Fault {
        let (known, rest) = steps.split_at(steps.len().saturating_sub(self.0));
        let within =
            if known.is_empty() { "the scenario".to_owned() } else { format!("`{}`", known.join(".")) };
        let help = suggest::advice(rest[0], self.1.iter().map(String::as_str));
        place.narrowed(rest[0]).fault(format!("{within} has no `{}`", rest[0]), help)
    }
}

fn search(node: &Node, steps: &[&str], here: Found, all: &mut Vec<Found>, end: &mut DeadEnd) {
    if steps.is_empty() {
        return all.push(here);
    }
    let entries = entries(node, steps);
    if entries.is_empty() {
        end.note(node, steps.len());
    }
    for (at, taken) in entries {
        let mut next = Found { address: [&here.address[..], &[at]].concat(), stars: here.stars.clone() };
        if steps[0] == "*" {
            let key = node.table().and_then(|table| table.get_index(at));
            next.stars.push(key.map_or_else(|| at.to_string(), |entry| entry.0.clone()));
        }
        if let Some(child) = node.child(at) {
            search(child, &steps[taken..], next, all, end);
        }
    }
}

/// Every node that `path` names; a fault at `place` if there is none.
pub(crate) fn find(root: &Node, path: &str, place: &Place) -> Result<Vec<Found>, Fault> {
    let steps = steps(path, place)?;
    let (mut all, mut end) = (Vec::new(), DeadEnd(usize::MAX, Vec::new()));
    search(root, &steps, Found { address: Vec::new(), stars: Vec::new() }, &mut all, &mut end);
    if all.is_empty() { Err(end.fault(&steps, place)) } else { Ok(all) }
}

pub(crate) fn at<'n>(root: &'n Node, address: &[usize]) -> Option<&'n Node> {
    address.iter().try_fold(root, |node, &position| node.child(position))
}

pub(crate) fn at_mut<'n>(root: &'n mut Node, address: &[usize]) -> Option<&'n mut Node> {
    address.iter().try_fold(root, |node, &position| node.child_mut(position))
}

/// The path by which listings name the node at `address`.
pub(crate) fn name(root: &Node, address: &[usize]) -> String {
    let step = |depth: usize| Some(names(at(root, &address[..depth])?).swap_remove(address[depth]));
    (0..address.len()).filter_map(step).collect::<Vec<_>>().join(".")
}

pub(crate) fn remove(root: &mut Node, path: &str, place: &Place) -> Result<(), Fault> {
    for found in find(root, path, place)?.iter().rev() {
        let Some((&last, parent)) = found.address.split_last() else { continue };
        match at_mut(root, parent).map(|node| &mut node.value) {
            Some(Value::List(items)) => drop(items.remove(last)),
            Some(Value::Table(table)) => drop(table.shift_remove_index(last)),
            _ => {}
        }
    }
    Ok(())
}

/// Lays `value` over all that `path` names, adding keys that the file left out.
pub(crate) fn set(root: &mut Node, path: &str, value: &Node) -> Result<(), Fault> {
    let steps = steps(path, &value.key)?;
    let mut end = DeadEnd(usize::MAX, Vec::new());
    if put(root, &steps, false, value, &mut end) { Ok(()) } else { Err(end.fault(&steps, &value.key)) }
}

fn put(node: &mut Node, steps: &[&str], after_star: bool, value: &Node, end: &mut DeadEnd) -> bool {
    let Some(&step) = steps.first() else {
        node.lay(value.clone());
        return true;
    };
    let entries = entries(node, steps);
    if entries.is_empty() {
        let slip =
            |table: &super::node::Table| suggest::nearest(step, table.keys().map(String::as_str)).is_some();
        // `*.leader.range` passes over a Battle with no leader, rather than giving it half of one.
        let passes_over = steps.contains(&"*") || (after_star && steps.len() == 2);
        let adds = !passes_over && node.table().is_some_and(|table| steps.len() == 1 || !slip(table));
        if adds {
            node.lay(value.clone().under(steps));
        } else {
            end.note(node, steps.len());
        }
        return adds;
    }
    let mut any = false;
    for (at, taken) in entries {
        any |= node.child_mut(at).is_some_and(|child| put(child, &steps[taken..], step == "*", value, end));
    }
    any
}
