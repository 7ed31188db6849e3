//! Intervals, and the rule that says when enough games have been played.
//!
//! Every function gives a finite answer for any counts, none included.

mod confidence;
#[cfg(test)]
mod coverage;
pub mod format;
pub(crate) mod linear;
mod luck;
mod mean;
mod paired;
mod precision;
mod rate;
mod rounds;

pub use confidence::Confidence;
pub use format as words;
pub(crate) use luck::{LuckTally, Regression};
pub(crate) use mean::Moments;
pub use paired::{Difference, Pairs};
pub use precision::Precision;
pub use rate::{Rate, wilson};
pub(crate) use rounds::next_round;

/// `part / whole`, or zero when there is no whole.
pub fn ratio(part: u64, whole: u64) -> f64 {
    if whole == 0 { 0.0 } else { part as f64 / whole as f64 }
}
