//! Which Flight Levels give the odds that the designer wants.

mod result;

pub use result::{Flight, GridCell, Levels, Played, Recommendation, Screen};
