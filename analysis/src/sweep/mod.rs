//! What one or two numbers do to the win rate.

mod result;

pub use result::{Axis, Cell, Found, Sweep};
