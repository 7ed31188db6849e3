//! Hex geometry. Columns run down the page, so hexsides lie at even o'clocks and corners at odd ones.

mod area;
mod compass;
mod coord;
mod grid;
mod line;
mod set;
mod window;

pub use area::Area;
pub use compass::{Aspect, Direction, Directions, Facing};
pub use coord::{Hex, HexMap};
pub use grid::{Grid, HexNumber};
pub(crate) use line::Line;
pub use set::HexSet;
pub(crate) use window::{Near, Wide, Window};
