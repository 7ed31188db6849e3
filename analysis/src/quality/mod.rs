//! Game quality: first-move advantage, comebacks, margins, and what decides games.

mod result;
mod tally;

pub use result::{Margin, Quality};
pub(crate) use tally::QualityTally;
