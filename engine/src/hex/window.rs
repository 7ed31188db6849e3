//! Small bitboards centred on one hex, in which a step in any direction is a shift.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr};

use super::coord::STRIDE;
use super::{Area, Direction, Hex, HexSet};

pub(crate) trait Window: Copy + PartialEq + BitAnd<Output = Self> + BitOr<Output = Self> {
    const RADIUS: u8;
    const EMPTY: Self;

    /// The 60° sector that opens in each direction, edges included.
    const SECTORS: [Self; 6];

    /// From the low bits of each column, left to right.
    fn from_columns(column: impl Fn(usize) -> u32) -> Self;

    #[inline(always)]
    fn of(set: &HexSet, centre: Hex) -> Self {
        let corner = centre.offset(-i32::from(Self::RADIUS), -i32::from(Self::RADIUS));
        Self::from_columns(|n| set.strip(corner, n))
    }

    /// The hexes within `radius` of `hex`.
    #[inline]
    fn disc(centre: Hex, hex: Hex, radius: u8) -> Self {
        let (radius, own) = (i32::from(radius), i32::from(Self::RADIUS));
        let (column, row) = (hex.q() - centre.q() + own, hex.r() - centre.r() + own);
        Self::from_columns(|n| {
            let dq = n as i32 - column;
            let above = |row: i32| (1u32 << row.clamp(0, 31)) - 1;
            if dq.abs() > radius {
                0
            } else {
                above(row + radius - dq.max(0) + 1) & !above(row - radius - dq.min(0))
            }
        })
    }

    /// `hex` must be within the radius.
    fn single(centre: Hex, hex: Hex) -> Self;
    /// `hex` must be within the radius.
    fn has(&self, centre: Hex, hex: Hex) -> bool;
    fn without(self, other: Self) -> Self;
    fn is_empty(&self) -> bool;
    /// Every hex moved one step, for each direction. They must all be inside the radius.
    fn stepped(self) -> [Self; 6];

    /// Its hexes and their neighbours, in fewer shifts than [`Window::stepped`] takes.
    fn spread(self) -> Self;
    fn area(self, centre: Hex) -> Area;
}

/// The column and row of `hex` in a window.
#[inline]
fn place(centre: Hex, hex: Hex, radius: i32) -> (usize, usize) {
    ((hex.q() - centre.q() + radius) as usize, (hex.r() - centre.r() + radius) as usize)
}

/// Whether a window's `cell` lies in the sector of the direction with this index.
const fn in_sector(direction: usize, cell: usize, radius: i32) -> bool {
    let (centre, height) = (Hex::new(64, 64), 2 * radius + 1);
    let hex = centre.offset(cell as i32 / height - radius, cell as i32 % height - radius);
    2 * centre.along(Direction::ALL[direction], hex) >= 3 * centre.distance(hex) as i32
}

/// The lattice offset of each bit from the first, in columns of `height`, with `used` bits to a word.
const fn offsets<const WORDS: usize>(height: usize, used: usize) -> [[i16; 64]; WORDS] {
    let (mut offsets, mut bit) = ([[0; 64]; WORDS], 0);
    while bit < WORDS * used {
        offsets[bit / used][bit % used] = (bit / height * STRIDE as usize + bit % height) as i16;
        bit += 1;
    }
    offsets
}

/// Eleven columns of eleven: as far as foot can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Near(u128);

impl Near {
    #[inline]
    pub(super) fn words(&self) -> [u64; 2] {
        [self.0 as u64, (self.0 >> 64) as u64]
    }

    /// The hex of the first bit, and the offset from it of each bit of each word.
    #[inline]
    pub(super) fn offsets(centre: Hex) -> (Hex, &'static [[i16; 64]]) {
        static OFFSETS: [[i16; 64]; 2] = offsets(11, 64);
        (centre.offset(-5, -5), &OFFSETS)
    }
}

impl Window for Near {
    const RADIUS: u8 = 5;
    const EMPTY: Near = Near(0);

    const SECTORS: [Near; 6] = {
        let (mut sectors, mut n) = ([Near(0); 6], 0);
        while n < 6 * 121 {
            sectors[n / 121].0 |= (in_sector(n / 121, n % 121, 5) as u128) << (n % 121);
            n += 1;
        }
        sectors
    };

    #[inline(always)]
    fn from_columns(column: impl Fn(usize) -> u32) -> Near {
        let bits = |n| u64::from(column(n) & 0x7ff);
        let low = bits(0) | bits(1) << 11 | bits(2) << 22 | bits(3) << 33 | bits(4) << 44 | bits(5) << 55;
        let high =
            bits(5) >> 9 | bits(6) << 2 | bits(7) << 13 | bits(8) << 24 | bits(9) << 35 | bits(10) << 46;
        Near(u128::from(low) | u128::from(high) << 64)
    }

    #[inline]
    fn single(centre: Hex, hex: Hex) -> Near {
        let (column, row) = place(centre, hex, 5);
        Near(1 << (column * 11 + row))
    }

    #[inline]
    fn has(&self, centre: Hex, hex: Hex) -> bool {
        let (column, row) = place(centre, hex, 5);
        self.0 >> (column * 11 + row) & 1 == 1
    }

    #[inline]
    fn without(self, other: Near) -> Near {
        Near(self.0 & !other.0)
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.0 == 0
    }

    #[inline]
    fn stepped(self) -> [Near; 6] {
        let bits = self.0;
        [
            Near(bits >> 1),
            Near(bits << 10),
            Near(bits << 11),
            Near(bits << 1),
            Near(bits >> 10),
            Near(bits >> 11),
        ]
    }

    #[inline]
    fn spread(self) -> Near {
        let (up, down) = (self.0 | self.0 >> 1, self.0 | self.0 << 1);
        Near(up | down | up << 11 | down >> 11)
    }

    #[inline]
    fn area(self, centre: Hex) -> Area {
        Area::near(centre, self)
    }
}

impl BitAnd for Near {
    type Output = Near;

    #[inline]
    fn bitand(self, other: Near) -> Near {
        Near(self.0 & other.0)
    }
}

impl BitOr for Near {
    type Output = Near;

    #[inline]
    fn bitor(self, other: Near) -> Near {
        Near(self.0 | other.0)
    }
}

/// Twenty-one columns of twenty-one, three to a word: as far as horse can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wide([u64; 7]);

const COLUMN: u64 = (1 << 21) - 1;

impl Wide {
    /// Word `n`, once every column has moved one to the right.
    #[inline(always)]
    fn right(words: &[u64; 7], n: usize) -> u64 {
        (words[n] & (COLUMN << 21 | COLUMN)) << 21 | if n > 0 { words[n - 1] >> 42 } else { 0 }
    }

    #[inline(always)]
    fn left(words: &[u64; 7], n: usize) -> u64 {
        words[n] >> 21 | if n < 6 { (words[n + 1] & COLUMN) << 42 } else { 0 }
    }

    #[inline]
    pub(super) fn words(&self) -> &[u64; 7] {
        &self.0
    }

    #[inline]
    pub(super) fn offsets(centre: Hex) -> (Hex, &'static [[i16; 64]]) {
        static OFFSETS: [[i16; 64]; 7] = offsets(21, 63);
        (centre.offset(-10, -10), &OFFSETS)
    }
}

impl Window for Wide {
    const RADIUS: u8 = 10;
    const EMPTY: Wide = Wide([0; 7]);

    const SECTORS: [Wide; 6] = {
        let (mut sectors, mut n) = ([Wide([0; 7]); 6], 0);
        while n < 6 * 441 {
            sectors[n / 441].0[n % 441 / 63] |= (in_sector(n / 441, n % 441, 10) as u64) << (n % 63);
            n += 1;
        }
        sectors
    };

    #[inline(always)]
    fn from_columns(column: impl Fn(usize) -> u32) -> Wide {
        let column = |n| u64::from(column(n)) & COLUMN;
        let mut words = [0; 7];
        for (n, word) in words.iter_mut().enumerate() {
            *word = column(3 * n) | column(3 * n + 1) << 21 | column(3 * n + 2) << 42;
        }
        Wide(words)
    }

    #[inline]
    fn single(centre: Hex, hex: Hex) -> Wide {
        let (column, row) = place(centre, hex, 10);
        let mut words = [0; 7];
        words[column / 3] = 1 << (column % 3 * 21 + row);
        Wide(words)
    }

    #[inline]
    fn has(&self, centre: Hex, hex: Hex) -> bool {
        let (column, row) = place(centre, hex, 10);
        self.0[column / 3] >> (column % 3 * 21 + row) & 1 == 1
    }

    #[inline]
    fn without(self, other: Wide) -> Wide {
        Wide(from_fn(|n| self.0[n] & !other.0[n]))
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    fn stepped(self) -> [Wide; 6] {
        let words = self.0;
        let (right, left) = (from_fn(|n| Wide::right(&words, n)), from_fn(|n| Wide::left(&words, n)));
        let up = |words: [u64; 7]| Wide(from_fn(|n| words[n] >> 1));
        let down = |words: [u64; 7]| Wide(from_fn(|n| words[n] << 1));
        [up(words), up(right), Wide(right), down(words), down(left), Wide(left)]
    }

    #[inline(always)]
    fn spread(self) -> Wide {
        let (up, down) = (self.0.map(|word| word | word >> 1), self.0.map(|word| word | word << 1));
        Wide(from_fn(|n| up[n] | down[n] | Wide::right(&up, n) | Wide::left(&down, n)))
    }

    #[inline]
    fn area(self, centre: Hex) -> Area {
        Area::wide(centre, self)
    }
}

impl BitAnd for Wide {
    type Output = Wide;

    #[inline]
    fn bitand(self, other: Wide) -> Wide {
        Wide(from_fn(|n| self.0[n] & other.0[n]))
    }
}

impl BitOr for Wide {
    type Output = Wide;

    #[inline]
    fn bitor(self, other: Wide) -> Wide {
        Wide(from_fn(|n| self.0[n] | other.0[n]))
    }
}
