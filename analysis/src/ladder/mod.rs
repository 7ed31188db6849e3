//! Whether skill matters, and whether the verdict survives it.

mod result;

pub use result::{Balance, Field, Ladder, Pairing, Rating, Seat};
