//! Phrases that several pages share.

use vaward_analysis::names;
pub(crate) use vaward_analysis::names::heading;
use vaward_analysis::stats::format::{self, points};
use vaward_analysis::stats::{Difference, Rate};

/// `95% interval 42.2% to 44.2%`.
pub(crate) fn interval(rate: &Rate) -> String {
    format!("95% interval {}", format::interval(rate))
}

/// `+4.3 (+3.3 to +5.3)`, where the unit is given elsewhere.
pub(crate) fn change(difference: &Difference) -> String {
    format!("{} ({})", points(difference.delta), format::span(difference))
}

/// `loss-check` as `A Loss Check`.
pub(crate) fn ending(id: &str) -> String {
    names::capitalised(&names::ending(id))
}

/// XML has no way to write a control character or a noncharacter, even escaped.
pub(crate) fn writable_in_xml(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ")
}
