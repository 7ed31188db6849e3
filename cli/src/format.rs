//! Pieces of the commands' text.

use vaward_analysis::stats::words::{percent, points};
use vaward_analysis::stats::{Difference, Rate};

/// Empty ones are left out.
pub fn paragraphs(paragraphs: impl IntoIterator<Item = String>) -> String {
    paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n\n")
}

pub fn lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().collect::<Vec<_>>().join("\n")
}

/// `42.2% to 44.2%`.
pub fn interval(rate: &Rate) -> String {
    format!("{} to {}", percent(rate.low), percent(rate.high))
}

/// `+3.3 to +5.3`.
pub fn span(difference: &Difference) -> String {
    format!("{} to {}", points(difference.low), points(difference.high))
}
