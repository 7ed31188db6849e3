//! How far each value can be trusted: a file's `[standings]`.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::node::Node;
use super::{Field, path, reading};
use crate::fault::Fault;

/// From the surest to the least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// Stated in the published game, or typed by the user.
    Source,
    /// Seen in players' public accounts.
    Reported,
    /// Changed after seeing results.
    Calibrated,
    /// Partly fixed by the source.
    Partial,
    Assumed,
}

impl Standing {
    pub const ALL: [Standing; 5] =
        [Standing::Source, Standing::Reported, Standing::Calibrated, Standing::Partial, Standing::Assumed];

    pub const fn id(self) -> &'static str {
        ["source", "reported", "calibrated", "partial", "assumed"][self as usize]
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

/// One line of `[standings]`.
#[derive(Debug)]
pub(crate) struct Mark {
    pub standing: Standing,
    pub range: Option<(i64, i64)>,
    pub spread: Option<i64>,
    pub group: Option<String>,
    /// The key of the file that says so.
    pub file: Option<String>,
}

const WIDEST: i64 = 1_000_000;

impl Mark {
    pub fn read(line: &Field) -> Mark {
        let standings = Standing::ALL.map(|standing| (standing.id(), standing));
        let file = line.place().and_then(|place| place.source.key.clone());
        if !line.is_table() {
            return Mark { standing: line.choice(&standings), range: None, spread: None, group: None, file };
        }
        line.get("value");
        let range = line.get("range").given().and_then(|range| {
            match range.items().iter().map(|end| end.int(-WIDEST..=WIDEST)).collect::<Vec<_>>()[..] {
                [low, high] if low <= high => return Some((low, high)),
                _ => range.fault("a range is two whole numbers", "write the lower first, as in [1, 3]"),
            }
            None
        });
        Mark {
            standing: line.get("standing").choice(&standings),
            range,
            spread: line.get("spread").given().map(|spread| spread.int(0..=WIDEST)),
            group: line.get("group").optional_text().map(str::to_owned),
            file,
        }
    }

    /// The plausible range of `value`, which always holds it and never passes the key's `bounds`.
    pub fn plausible(&self, value: i64, bounds: (i64, i64)) -> Option<(i64, i64)> {
        let near = self.spread.map(|spread| (value.saturating_sub(spread), value.saturating_add(spread)));
        near.or(self.range)?;
        let limits = [near, self.range].into_iter().flatten();
        let (low, high) = limits.fold(bounds, |all, next| (all.0.max(next.0), all.1.min(next.1)));
        Some((low.min(value), high.max(value)))
    }
}

/// Marks the values of `root` as `standings` says.
pub(crate) fn apply(root: &mut Node, standings: &Node, faults: &mut Vec<Fault>) {
    let ((), findings) = reading::read(standings, "standings", |lines| {
        for (key, line) in lines.entries() {
            let (mark, Some(written)) = (Arc::new(Mark::read(&line)), line.node) else { continue };
            let pinned = written.get("value");
            match path::find(root, key, &written.key) {
                Ok(all) => {
                    for found in all {
                        let node = path::at_mut(root, &found.address);
                        if let Some(node) = node.filter(|node| pinned.is_none_or(|value| value == &**node)) {
                            node.each_mut(&mut |node| node.mark = Some(mark.clone()));
                        }
                    }
                }
                // A pinned value that has been deleted has changed, like any other.
                Err(fault) => faults.extend(pinned.is_none().then_some(fault)),
            }
        }
    });
    faults.extend(findings.faults);
}
