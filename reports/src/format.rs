//! Phrases that several pages share.

use vaward_analysis::stats::words::{percent, points};
use vaward_analysis::stats::{Difference, Rate};

/// `95% interval 42.2% to 44.2%`.
pub(crate) fn interval(rate: &Rate) -> String {
    format!("95% interval {} to {}", percent(rate.low), percent(rate.high))
}

/// `+4.3 (+3.3 to +5.3)`, where the unit is given elsewhere.
pub(crate) fn change(difference: &Difference) -> String {
    format!("{} ({} to {})", points(difference.delta), points(difference.low), points(difference.high))
}

/// `loss-check` as `Loss check`.
pub(crate) fn heading(id: &str) -> String {
    let mut letters = id.chars().map(|letter| if letter == '-' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// XML has no way to write a control character or a noncharacter, even escaped.
pub(crate) fn writable_in_xml(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ")
}
