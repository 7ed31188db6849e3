//! Keeps `[standings]` true through an edit: what was typed is `source`, and all else is as sure as it was.
//!
//! Lines name values by wildcard and by position, so an edit can bring a value under the wrong one.

use std::collections::BTreeMap;

use super::located::standing;
use super::{Step, Writer, steps, toml_text, typed};
use crate::document::copy::pinned_line;
use crate::document::node::{Node, Value};
use crate::document::path;
use crate::fault::{Fault, Faults, Place};

pub(super) fn mend(writer: &mut Writer) -> Result<(), Faults> {
    let (read, faults) = match writer.draft.assemble() {
        Ok(assembled) => assembled,
        // A file that the edit names is yet to be read.
        Err(faults) if faults.all().iter().all(|fault| fault.missing_file().is_some()) => return Ok(()),
        Err(faults) => return Err(faults),
    };
    let is_new = |fault: &&Fault| writer.known_faults.iter().all(|known| known.message() != fault.message());
    let broken: Vec<&Fault> = faults.iter().filter(is_new).collect();
    for place in broken.into_iter().filter_map(Fault::place) {
        remove_line(writer, place)?;
    }

    let mut wrong = Vec::new();
    writer.tree.walk(&mut Vec::new(), &mut |path, meant| {
        let group = |node: &Node| node.mark.as_ref().and_then(|mark| mark.group.clone());
        let Some(found) = read.at(path).filter(|found| found.scalar().is_some() && *found == meant) else {
            return;
        };
        if standing(found) != standing(meant) || group(found) != group(meant) {
            wrong.push((
                path.to_vec(),
                line_for(path, meant),
                found.mark.as_ref().and_then(|mark| mark.file.clone()),
            ));
        }
    });
    let mut lines: BTreeMap<String, Vec<(String, Node)>> = BTreeMap::new();
    for (path, line, marked_by) in wrong {
        // The scenario's own lines override those of its map and its charts.
        let is_overridden = marked_by.as_ref() == Some(&writer.draft.scenario);
        let home = writer.home(if is_overridden { &[] } else { &path })?;
        let key = name(&read, &path)[home.depth..].join(".");
        if home.written.dig(&["standings", &key]).is_some() {
            let text = writer.text(&home.file);
            *text = toml_text::remove(text, &steps(&["standings", &key]))?;
        }
        lines.entry(home.file).or_default().push((key, line));
    }
    for (file, lines) in lines {
        let text = writer.text(&file);
        for (key, line) in lines {
            *text = toml_text::set(text, &steps(&["standings", &key]), &line)?;
        }
    }
    Ok(())
}

/// What `[standings]` calls each step of a path.
pub(super) fn name(root: &Node, path: &[Step]) -> Vec<String> {
    let name = |(depth, step): (usize, &Step)| match step {
        Step::Key(key) => Some(key.clone()),
        Step::Index(index) => path::names(root.at(&path[..depth])?).get(*index).cloned(),
    };
    path.iter().enumerate().filter_map(name).collect()
}

/// A line that gives a value the standing that it has in the tree.
pub(super) fn line_for(path: &[Step], node: &Node) -> Node {
    let pinned = node
        .scalar()
        .zip(node.mark.as_ref())
        .map(|(value, mark)| pinned_line(&value, mark, path.contains(&"hexes".into())));
    let line = pinned.and_then(|line| Node::parse_value(&Place::argument("", &line)));
    line.unwrap_or_else(|| typed(Value::Text("source".to_owned())))
}

/// Removes the line at `place`, which names a value that is gone. One in a bundled file never does.
fn remove_line(writer: &mut Writer, place: &Place) -> Result<(), Faults> {
    let Some(file) = place.source.key.as_ref().filter(|&file| writer.draft.texts.contains_key(file)) else {
        return Ok(());
    };
    let mut found = None;
    Node::parse(place)?.walk(&mut Vec::new(), &mut |path, line| {
        let is_line = matches!(path, [.., Step::Key(table), Step::Key(_)] if table == "standings");
        if is_line && (line.key.span.start..line.place.span.end).contains(&place.span.start) {
            found = Some(path.to_vec());
        }
    });
    if let Some(path) = found {
        let text = writer.text(file);
        *text = toml_text::remove(text, &path)?;
    }
    Ok(())
}
