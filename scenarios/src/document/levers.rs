//! What `balance` may change, and what each change costs: a file's `[levers]`.

use super::Field;
use crate::fault::{Fault, Place};

/// One line of `[levers]`. Its path covers everything under it, and a later line overrides an earlier one.
#[derive(Clone, Debug)]
pub struct LeverLine {
    pub path: String,
    /// Whether what it covers may be changed. `None` if the line gives only a cost.
    pub is_open: Option<bool>,
    pub range: Option<(i64, i64)>,
    /// Of one step.
    pub cost: Option<f64>,
    place: Option<Place>,
}

impl LeverLine {
    pub const MAX_VALUE: i64 = 9_999;
    pub const COSTS: std::ops::RangeInclusive<f64> = 0.01..=1_000.0;

    /// A line that no file holds.
    pub fn new(path: &str) -> LeverLine {
        LeverLine { path: path.trim().to_owned(), is_open: None, range: None, cost: None, place: None }
    }

    /// A fault at this line.
    pub fn fault(&self, message: impl Into<String>, help: impl Into<String>) -> Fault {
        Fault::new(message, help).or_at(self.place.as_ref())
    }

    pub(super) fn read(path: &str, field: &Field) -> LeverLine {
        let mut line = LeverLine { place: field.node.map(|node| node.key.clone()), ..LeverLine::new(path) };
        if field.is_list() {
            line.range = range(field);
        } else if field.is_table() {
            line.range = field.get("range").given().and_then(|given| range(&given));
            line.cost = field.get("cost").given().map(|cost| cost.number(LeverLine::COSTS));
            if field.get("range").given().or(field.get("cost").given()).is_none() {
                let help =
                    "put a path in quotes, as in \"sides.york.flight_level\" = { range = [8, 14], cost = 2 }";
                field.fault(format!("the lever `{path}` has no `range` and no `cost`"), help);
                field.skip_rest();
            }
        } else if matches!(field.value(), Some(super::node::Value::Flag(_))) {
            line.is_open = Some(field.flag());
        } else {
            field.expected("true, false, a range such as [8, 14], or { range = [8, 14], cost = 2 }");
        }
        if line.range.is_some() {
            line.is_open = Some(true);
        }
        line
    }
}

fn range(field: &Field) -> Option<(i64, i64)> {
    let faults = field.faults_so_far();
    let end = |end: &Field| end.int(-LeverLine::MAX_VALUE..=LeverLine::MAX_VALUE);
    match field.items().iter().map(end).collect::<Vec<_>>()[..] {
        _ if field.faults_so_far() > faults => {}
        [low, high] if low <= high => return Some((low, high)),
        _ => field.fault("a range is two whole numbers", "write the lower first, as in [8, 14]"),
    }
    None
}
