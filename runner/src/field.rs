//! The table of a rule system that has no hexes, for drawing a game on.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::BoardHistory;

/// Lengths are those of the picture, in which a counter is about 30 wide. `y` runs downward.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Field {
    pub size: [i32; 2],
    /// The width and height of the cells that it is ruled in.
    pub cell: [i32; 2],
    pub ground: Vec<Ground>,
    /// The centre of each place that `history` gives as a piece's `hex`.
    pub places: BTreeMap<u16, [i32; 2]>,
    /// What `history` counts in place of Flight Points.
    pub track: &'static str,
    /// How to read the picture.
    pub note: &'static str,
    #[serde(skip)]
    pub history: BoardHistory,
}

/// A rectangle of terrain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Ground {
    pub name: &'static str,
    /// Left, top, width and height.
    pub at: [i32; 4],
}
