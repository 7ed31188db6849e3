use std::ops::{Index, IndexMut};

use super::{Direction, Facing};

/// Cells in one column of the lattice, and columns in it.
pub(super) const STRIDE: i32 = 128;
pub(super) const CELLS: usize = (STRIDE * STRIDE) as usize;

/// A hex in axial coordinates, packed so that the six neighbours are six fixed offsets.
/// [`Grid`](super::Grid) converts to and from printed numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hex(u16);

/// The axial step to each neighbour, clockwise from 12 o'clock.
pub(super) const STEPS: [(i32, i32); 6] = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)];

/// By the difference of two [spaced](Hex::spaced) hexes.
static DISTANCES: [u8; 1 << 16] = {
    let (mut distances, mut n) = ([0; 1 << 16], 0);
    while n < 1 << 16 {
        let dr = n as i8 as i32;
        let dq = (n as i16 as i32 - dr) >> 8;
        distances[n] = ((dq.abs() + dr.abs() + (dq + dr).abs()) / 2) as u8;
        n += 1;
    }
    distances
};

impl Hex {
    /// In the margin, which no map reaches.
    pub(crate) const NOWHERE: Hex = Hex(0);

    #[inline]
    pub(super) const fn new(q: i32, r: i32) -> Hex {
        Hex((q * STRIDE + r) as u16)
    }

    #[inline]
    pub const fn q(self) -> i32 {
        self.0 as i32 / STRIDE
    }

    #[inline]
    pub const fn r(self) -> i32 {
        self.0 as i32 % STRIDE
    }

    /// Masked, so that indexing a [`HexMap`] needs no bounds check.
    #[inline]
    pub(super) const fn cell(self) -> usize {
        self.0 as usize % CELLS
    }

    #[inline]
    pub(super) const fn shifted(self, cells: i16) -> Hex {
        Hex(self.0.wrapping_add_signed(cells))
    }

    /// The hex at an axial offset, which must be within the grid's margin of ten hexes.
    #[inline]
    #[must_use]
    pub const fn offset(self, dq: i32, dr: i32) -> Hex {
        self.shifted((dq * STRIDE + dr) as i16)
    }

    #[inline]
    #[must_use]
    pub const fn neighbour(self, direction: Direction) -> Hex {
        const S: i16 = STRIDE as i16;
        const SHIFTS: [i16; 6] = [-1, S - 1, S, 1, 1 - S, -S];
        self.shifted(SHIFTS[direction.index()])
    }

    #[inline]
    pub fn neighbours(self) -> [Hex; 6] {
        Direction::ALL.map(|direction| self.neighbour(direction))
    }

    #[inline]
    pub const fn distance(self, other: Hex) -> u8 {
        DISTANCES[other.spaced().wrapping_sub(self.spaced()) as usize]
    }

    /// With a byte for each axis, so that a difference of two tells both offsets.
    #[inline]
    const fn spaced(self) -> u16 {
        self.0.wrapping_add(self.0 & !(STRIDE as u16 - 1))
    }

    /// The way to `other`, if it is a neighbour.
    #[inline]
    pub fn direction_to(self, other: Hex) -> Option<Direction> {
        const MIDDLE: Hex = Hex::new(1, 0);
        static WAYS: [Option<Direction>; 2 * STRIDE as usize + 1] = {
            let (mut ways, mut n) = ([None; _], 0);
            while n < 6 {
                ways[MIDDLE.neighbour(Direction::ALL[n]).0 as usize] = Some(Direction::ALL[n]);
                n += 1;
            }
            ways
        };
        *WAYS.get(usize::from(other.0.wrapping_sub(self.0).wrapping_add(MIDDLE.0)))?
    }

    /// Every hex at exactly `radius`, which is 1 to 10.
    pub fn ring(self, radius: u8) -> impl Iterator<Item = Hex> {
        let radius = i32::from(radius);
        (0..6).flat_map(move |side| {
            let (corner, along) = (STEPS[side], STEPS[(side + 2) % 6]);
            (0..radius)
                .map(move |n| self.offset(corner.0 * radius + along.0 * n, corner.1 * radius + along.1 * n))
        })
    }

    /// How far `other` lies along `direction`, in half hexes; negative is behind.
    #[inline]
    pub const fn along(self, direction: Direction, other: Hex) -> i32 {
        let (dq, dr) = (other.q() - self.q(), other.r() - self.r());
        const PER_AXIS: [(i32, i32); 6] = [(-1, -2), (1, -1), (2, 1), (1, 2), (-1, 1), (-2, -1)];
        let (per_q, per_r) = PER_AXIS[direction.index()];
        dq * per_q + dr * per_r
    }

    /// How far `other` lies ahead of a unit here with this facing, in thirds of a rank.
    #[inline]
    pub const fn ahead(self, facing: Facing, other: Hex) -> i32 {
        let [left, right] = facing.front();
        self.along(left, other) + self.along(right, other)
    }

    /// Whether `other` is in the 120° wedge that the two front hexes open onto, edges included.
    #[inline]
    pub const fn in_wedge(self, facing: Facing, other: Hex) -> bool {
        let [left, right] = facing.front();
        self.along(left, other) >= 0 && self.along(right, other) >= 0 && self.0 != other.0
    }
}

/// A value for every hex of the lattice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HexMap<T>(Box<[T; CELLS]>);

impl<T: Clone> HexMap<T> {
    pub fn filled(value: T) -> Self {
        let cells = vec![value; CELLS].into_boxed_slice();
        HexMap(cells.try_into().unwrap_or_else(|_| unreachable!("the vector has CELLS items")))
    }
}

impl<T: Clone + Default> Default for HexMap<T> {
    fn default() -> Self {
        HexMap::filled(T::default())
    }
}

impl<T> Index<Hex> for HexMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, hex: Hex) -> &T {
        &self.0[hex.cell()]
    }
}

impl<T> IndexMut<Hex> for HexMap<T> {
    #[inline]
    fn index_mut(&mut self, hex: Hex) -> &mut T {
        &mut self.0[hex.cell()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_agree_with_hexx_across_the_lattice() {
        let hexes = || (0..STRIDE).flat_map(|q| (0..STRIDE).map(move |r| (q, r)));
        for (q, r) in [(0, 0), (0, 127), (127, 0), (127, 127), (40, 45)] {
            for (to_q, to_r) in hexes() {
                let distance = hexx::Hex::new(q, r).distance_to(hexx::Hex::new(to_q, to_r));
                assert_eq!(i32::from(Hex::new(q, r).distance(Hex::new(to_q, to_r))), distance);
            }
        }
        let centre = Hex::new(40, 45);
        for hex in hexes().map(|(q, r)| Hex::new(q, r)) {
            let way = Direction::ALL.into_iter().find(|&way| centre.neighbour(way) == hex);
            assert_eq!(centre.direction_to(hex), way);
            assert!(
                way.is_none_or(|way| centre.along(way, hex) == 2 && centre.along(way.turned(1), hex) == 1)
            );
        }
    }
}
