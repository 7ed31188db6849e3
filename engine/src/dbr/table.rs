//! The table: squares, facings and going.

use std::fmt;

use crate::Side;

const STRIDE: i16 = 64;
pub(super) const ROWS: usize = 34;
/// Every square, with a border one square wide so that a step off the table needs no test of its own.
pub(super) const SQUARES: usize = STRIDE as usize * ROWS;

/// One element's room. Files count from the first side's left and rows from its edge, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square(i16);

impl Square {
    pub const MAX_FILES: u8 = STRIDE as u8 - 2;
    pub const MAX_ROWS: u8 = ROWS as u8 - 2;

    /// `None` beyond the largest table.
    #[inline]
    pub fn new(file: i32, row: i32) -> Option<Square> {
        let fits =
            (1..=Square::MAX_FILES.into()).contains(&file) && (1..=Square::MAX_ROWS.into()).contains(&row);
        fits.then(|| Square(row as i16 * STRIDE + file as i16))
    }

    #[inline]
    pub fn file(self) -> i32 {
        i32::from(self.0 & (STRIDE - 1))
    }

    #[inline]
    pub fn row(self) -> i32 {
        i32::from(self.0 >> STRIDE.trailing_zeros())
    }

    /// The next square, which may be just off the table.
    #[inline]
    #[must_use]
    pub fn step(self, way: Facing) -> Square {
        Square(self.0 + [STRIDE, 1, -STRIDE, -1][way as usize])
    }

    /// In squares, a diagonal counting as one.
    #[inline]
    pub fn distance(self, other: Square) -> i32 {
        (self.file() - other.file()).abs().max((self.row() - other.row()).abs())
    }

    /// How far ahead `other` lies for an element here, and how far to its right.
    #[inline]
    pub fn bearing(self, facing: Facing, other: Square) -> (i32, i32) {
        let (east, north) = (other.file() - self.file(), other.row() - self.row());
        match facing {
            Facing::North => (north, east),
            Facing::East => (east, -north),
            Facing::South => (-north, -east),
            Facing::West => (-east, north),
        }
    }

    /// The reverse of [`Square::bearing`].
    #[inline]
    pub fn offset(self, facing: Facing, ahead: i32, right: i32) -> Option<Square> {
        let (east, north) = match facing {
            Facing::North => (right, ahead),
            Facing::East => (ahead, -right),
            Facing::South => (-right, -ahead),
            Facing::West => (-ahead, right),
        };
        Square::new(self.file() + east, self.row() + north)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}{:02}", self.file(), self.row())
    }
}

/// North is away from the first side's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    North,
    East,
    South,
    West,
}

impl Facing {
    const ALL: [Facing; 4] = [Facing::North, Facing::East, Facing::South, Facing::West];

    /// Away from this side's edge.
    #[inline]
    pub fn forward(side: Side) -> Facing {
        Facing::ALL[2 * side.index()]
    }

    #[inline]
    #[must_use]
    pub fn right(self) -> Facing {
        self.turned(1)
    }

    #[inline]
    #[must_use]
    pub fn about(self) -> Facing {
        self.turned(2)
    }

    #[inline]
    #[must_use]
    pub fn left(self) -> Facing {
        self.turned(3)
    }

    /// Front, left, right and rear. Ties are broken in this order, which favours neither side of the table.
    #[inline]
    pub fn around(self) -> [Facing; 4] {
        [self, self.left(), self.right(), self.about()]
    }

    #[inline]
    fn turned(self, quarters: usize) -> Facing {
        Facing::ALL[(self as usize + quarters) % 4]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Going {
    Good,
    Difficult,
    /// Behind this side's fortifications.
    Fortified(Side),
}

/// A set of squares, as one word a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Squares([u64; ROWS]);

impl Squares {
    pub const NONE: Squares = Squares([0; ROWS]);

    #[inline]
    pub fn set(&mut self, square: Square, present: bool) {
        let row = &mut self.0[square.row() as usize];
        *row = *row & !(1 << square.file()) | u64::from(present) << square.file();
    }

    #[inline]
    pub fn any_within(&self, square: Square, distance: i32) -> bool {
        let (file, row) = (square.file(), square.row());
        let files = u64::MAX << (file - distance).max(0) & u64::MAX >> (63 - file - distance).max(0);
        let rows = (row - distance).max(0) as usize..((row + distance + 1) as usize).min(ROWS);
        self.0[rows].iter().fold(0, |all, row| all | row) & files != 0
    }
}
