//! Lines of `[standings]` that hold only while a value is as it was. When the line and the value differ, the
//! user has typed over one of them, and only typing over the value itself may make it `source`.

use std::cell::OnceCell;

use super::node::Node;
use super::{Field, Scalar, path, space};
use crate::bundled;
use crate::fault::Place;

/// Tells a value from any other, in a form that nobody would take for the place to type a new one.
pub(super) fn checksum(value: &Scalar) -> String {
    let hash = space::fnv(&value.to_string());
    format!("{:08x}", (hash ^ (hash >> 32)) as u32)
}

/// One file's `[standings]`.
pub(super) struct Pins<'a> {
    standings: &'a Node,
    folder: &'a str,
    /// The bundled file of which this is a copy. It is needed only for lines that have no checksum.
    original: OnceCell<Option<Node>>,
}

impl<'a> Pins<'a> {
    pub fn new(standings: &'a Node, folder: &'a str) -> Pins<'a> {
        Pins { standings, folder, original: OnceCell::new() }
    }

    /// Whether a line depends on the value.
    pub fn pins(line: &Node) -> bool {
        line.get("value").or(line.get("checksum")).is_some()
    }

    /// Whether the line for `key` applies to `played`. Reports a value that was typed on the line.
    pub fn holds(&self, key: &str, line: &Field, played: &Node) -> bool {
        let Some(written) = line.node else { return false };
        let recorded = written.get("checksum").and_then(Node::text);
        let has_checksum = |node: &Node| node.scalar().map(|value| checksum(&value)).as_deref() == recorded;
        let Some(typed) = written.get("value") else { return recorded.is_none() || has_checksum(played) };
        if typed == played || typed.scalar().is_some_and(|typed| same(&typed, played)) {
            return recorded.is_none() || has_checksum(played);
        }
        // A line for many values picks out those that are as it says.
        if key.contains('*') {
            return false;
        }
        let is_ours = |node: &Node| match recorded {
            Some(_) => has_checksum(node),
            None => self.original().and_then(|original| value_at(original, key)) == Some(node),
        };
        if is_ours(typed) {
            return false;
        }
        let shown = |node: &Node| node.scalar().map_or_else(|| node.described(), |value| value.to_string());
        let message =
            format!("`{key}` is {} in play, and not {} as this line says", shown(played), shown(typed));
        let help = format!(
            "a line under [standings] sets no value; type the printed one at line {} of {}, and delete this line",
            played.place.line(),
            played.place.source.name,
        );
        let (fault, ours_is_played) = (typed.place.fault(message, help), is_ours(played));
        if ours_is_played && recorded.is_some() {
            line.reading.fault(fault);
        } else {
            // A file with no checksum may be in a stored folder, which must still open.
            line.reading.warn(fault);
        }
        ours_is_played
    }

    /// The bundled file that agrees with the most lines, if that is most of them.
    fn original(&self) -> Option<&Node> {
        let lines = || self.standings.table().into_iter().flatten();
        let pinned = || lines().filter_map(|(key, line)| Some((key, line.get("value")?)));
        let find = || {
            let texts = bundled::texts_like(self.folder);
            let files = texts.filter_map(|text| Node::parse(&Place::argument("", text)).ok());
            let agreeing =
                |file: &Node| pinned().filter(|&(key, value)| value_at(file, key) == Some(value)).count();
            let (agreed, file) = files.map(|file| (agreeing(&file), file)).max_by_key(|found| found.0)?;
            (2 * agreed > pinned().count()).then_some(file)
        };
        self.original.get_or_init(find).as_ref()
    }
}

/// 2 and 2.0 are the same.
fn same(typed: &Scalar, played: &Node) -> bool {
    played.scalar().is_some_and(|played| played.to_string() == typed.to_string())
}

fn value_at<'n>(file: &'n Node, key: &str) -> Option<&'n Node> {
    path::at(file, &path::find(file, key, &file.place).ok()?.first()?.address)
}
