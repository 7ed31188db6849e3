//! Game quality: first-move advantage, comebacks, margins, and what decides games.

mod result;
mod style;
mod tally;

pub use result::{Margin, Quality};
pub use style::{Lapses, Style};
pub(crate) use tally::QualityTally;
