//! How far each value can be trusted: a file's `[standings]`.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::node::{Node, Value};
use super::pinned::Pins;
use super::reading::Findings;
use super::{Alternative, Field, alternatives, path, reading};
use crate::fault::Place;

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
    /// Other values that a text may have.
    pub alternatives: Vec<Alternative>,
    /// How many hexes a Battle that stands in these hexes may shift.
    pub shift: i64,
    pub group: Option<String>,
    /// Where its alternatives are written.
    pub place: Option<Place>,
    /// The key of the file that says so.
    pub file: Option<String>,
}

const WIDEST: i64 = 1_000_000;
pub(crate) const MAX_SHIFT: i64 = 9;

impl Mark {
    pub fn read(line: &Field) -> Mark {
        let standings = Standing::ALL.map(|standing| (standing.id(), standing));
        let file = line.place().and_then(|place| place.source.key.clone());
        let plain = |standing| Mark {
            standing,
            range: None,
            spread: None,
            alternatives: Vec::new(),
            shift: 0,
            group: None,
            place: None,
            file,
        };
        if matches!(line.value(), Some(Value::Int(_) | Value::Float(_) | Value::Flag(_))) {
            let help =
                "type the value where its key stands in the file; a line here only says how sure it is";
            line.fault("a value cannot be set under [standings]", help);
            return plain(Standing::Assumed);
        }
        if !line.is_table() {
            return plain(line.choice(&standings));
        }
        line.get("value");
        line.get("checksum").optional_text();
        let range = line.get("range").given().and_then(|range| {
            match range.items().iter().map(|end| end.int(-WIDEST..=WIDEST)).collect::<Vec<_>>()[..] {
                [low, high] if low <= high => return Some((low, high)),
                _ => range.fault("a range is two whole numbers", "write the lower first, as in [1, 3]"),
            }
            None
        });
        let (listed, shift, group) = (line.get("alternatives"), line.get("shift"), line.get("group"));
        if listed.given().or(shift.given()).is_some() && group.given().is_none() {
            group.expected("the name under which `sensitivity` is to rank it");
        }
        Mark {
            range,
            alternatives: alternatives::read(&listed),
            shift: shift.given().map_or(0, |shift| shift.int(0..=MAX_SHIFT)),
            place: listed.node.map(|node| node.place.clone()),
            spread: line.get("spread").given().map(|spread| spread.int(0..=WIDEST)),
            group: group.optional_text().map(str::to_owned),
            ..plain(line.get("standing").choice(&standings))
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

/// Marks the values of `root` as `standings` says. Bundled files of the same kind are in `folder`.
pub(crate) fn apply(root: &mut Node, standings: &Node, folder: &str) -> Findings {
    let pins = Pins::new(standings, folder);
    let ((), findings) = reading::read(standings, "standings", |lines| {
        for (key, line) in lines.entries() {
            let (mark, Some(written)) = (Arc::new(Mark::read(&line)), line.node) else { continue };
            let all = match path::find(root, key, &written.key) {
                Ok(all) => all,
                // A pinned value that has been deleted has changed, like any other.
                Err(_) if Pins::pins(written) => continue,
                Err(fault) => {
                    line.reading.fault(fault);
                    continue;
                }
            };
            for found in all {
                let Some(node) = path::at_mut(root, &found.address) else { continue };
                if pins.holds(key, &line, node) {
                    warn_of_unused_keys(&mark, key, &line, node);
                    refuse_misplaced_keys(&mark, key, &line, node);
                    node.each_mut(&mut |node| node.mark = Some(mark.clone()));
                }
            }
        }
    });
    findings
}

/// Looks only at a line for one number, since a line for many may suit some of them.
fn warn_of_unused_keys(mark: &Mark, key: &str, line: &Field, node: &Node) {
    let (Value::Int(number), false) = (&node.value, key.contains('*')) else { return };
    if mark.group.is_some() && mark.range.is_none() && mark.spread.is_none() {
        line.warn(format!("`{key}` has a group, but is never redrawn"), "give it a `range` or a `spread`");
    }
    // A copy's lines repeat a range that was written for many values.
    let is_copied = line.node.is_some_and(Pins::pins);
    let misses = |&(low, high): &(i64, i64)| !(low..=high).contains(number);
    if let Some((low, high)) = mark.range.filter(|range| misses(range) && (!is_copied || range.0 == range.1))
    {
        line.warn(
            format!("`{key}` is {number} in play, which is outside its range of {low} to {high}"),
            "a line under [standings] sets no value; change the value itself, or the range",
        );
    }
}

fn refuse_misplaced_keys(mark: &Mark, key: &str, line: &Field, node: &Node) {
    if !mark.alternatives.is_empty() && node.text().is_none() {
        line.fault(
            format!("`{key}` is {}, and only a text can have `alternatives`", node.described()),
            "name one text, such as a feature's list of hexes or one entry of its array; a number takes a `range`",
        );
    }
    let mut covers_hexes = key.split('.').any(|step| step == "hexes");
    node.each(&mut |inner| covers_hexes |= inner.get("hexes").is_some());
    if mark.shift > 0 && !key.contains('*') && (!covers_hexes || key.starts_with("map")) {
        line.fault(
            format!("`{key}` holds no units' hexes, so nothing can `shift`"),
            "name a Battle's `units.*.hexes`; a feature of the map takes `alternatives`",
        );
    }
}
