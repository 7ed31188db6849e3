//! Charts of shares of the decided games.

use vaward_analysis::Record;
use vaward_analysis::stats::format::as_given;

use crate::chart::{Axis, Interval, Intervals, Key, Shape, Swatch};
use crate::palette::{self, Colour};

pub(super) fn decided_share(label: String, record: &Record, colour: Colour) -> Interval {
    let share = record.share;
    let (text, shapes) = match record.decided() {
        0 => ("no game was decided".to_owned(), vec![]),
        _ => (share.to_string(), Shape::estimate(share.rate, share.low, share.high)),
    };
    Interval { label, text, colour, shapes }
}

pub(super) fn against_target(title: String, rows: Vec<Interval>, target: f64, tolerance: f64) -> Intervals {
    let key = format!("Target: {}% ± {}", as_given(target), as_given(tolerance));
    Intervals {
        axis: Axis::shares(title),
        rows,
        band: Some(((target - tolerance).max(0.0), (target + tolerance).min(1.0))),
        reference: Some(target),
        keys: vec![Key::new(Swatch::Block, palette::BAND, key)],
    }
}
