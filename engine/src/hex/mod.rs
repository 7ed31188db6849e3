//! Hex geometry. Columns run down the page, so hexsides lie at even o'clocks and corners at odd ones.

mod compass;
mod coord;
mod grid;

pub use compass::{Aspect, Direction, Directions, Facing};
pub use coord::{Hex, HexMap};
pub use grid::{Grid, HexNumber};
