use super::Hex;
use super::coord::{CELLS, STRIDE};

const COLUMN_BYTES: usize = STRIDE as usize / 8;
/// Padded by the widest window, so that reading one needs no bounds check.
const BYTES: usize = CELLS / 8 + 22 * COLUMN_BYTES;

/// A bitboard of the whole lattice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HexSet([u8; BYTES]);

impl Default for HexSet {
    fn default() -> Self {
        HexSet([0; BYTES])
    }
}

impl HexSet {
    #[inline]
    pub fn contains(&self, hex: Hex) -> bool {
        self.0[hex.cell() / 8] >> (hex.cell() % 8) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, hex: Hex) {
        self.0[hex.cell() / 8] |= 1 << (hex.cell() % 8);
    }

    #[inline]
    pub fn remove(&mut self, hex: Hex) {
        self.remove_if(hex, true);
    }

    #[inline]
    pub(crate) fn remove_if(&mut self, hex: Hex, remove: bool) {
        self.0[hex.cell() / 8] &= !(u8::from(remove) << (hex.cell() % 8));
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    /// At least 25 cells running down from `top`, in the column that is `right` of it.
    #[inline]
    pub(super) fn strip(&self, top: Hex, right: usize) -> u32 {
        let at = top.cell() / 8 + right * COLUMN_BYTES;
        u32::from_le_bytes([self.0[at], self.0[at + 1], self.0[at + 2], self.0[at + 3]]) >> (top.cell() % 8)
    }

    /// Adds every hex within `radius`, which is at most 10.
    pub fn insert_within(&mut self, centre: Hex, radius: u8) {
        for (top, cells) in disc(centre, radius) {
            let at = top.cell() / 8;
            let bytes = (cells << (top.cell() % 8)).to_le_bytes();
            self.0[at..at + 4].iter_mut().zip(bytes).for_each(|(byte, add)| *byte |= add);
        }
    }

    /// Whether any of its hexes is within `radius`, which is at most 10.
    #[inline]
    pub fn any_within(&self, centre: Hex, radius: u8) -> bool {
        disc(centre, radius).any(|(top, cells)| self.strip(top, 0) & cells != 0)
    }
}

/// The top hex of each column of a disc, and a mask as long as the column.
#[inline]
fn disc(centre: Hex, radius: u8) -> impl Iterator<Item = (Hex, u32)> {
    let radius = i32::from(radius);
    (-radius..radius + 1)
        .map(move |dq| (centre.offset(dq, -radius - dq.min(0)), (1 << (2 * radius + 1 - dq.abs())) - 1))
}

impl FromIterator<Hex> for HexSet {
    fn from_iter<I: IntoIterator<Item = Hex>>(hexes: I) -> HexSet {
        let mut set = HexSet::default();
        hexes.into_iter().for_each(|hex| set.insert(hex));
        set
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disc_holds_just_the_hexes_within_its_radius() {
        let centre = Hex::new(40, 45);
        for radius in 0..=10 {
            let mut set = HexSet::default();
            set.insert_within(centre, radius);
            let lone = HexSet::from_iter([centre]);
            for hex in (28..53).flat_map(|q| (33..58).map(move |r| Hex::new(q, r))) {
                assert_eq!(set.contains(hex), hex.distance(centre) <= radius);
                assert_eq!(lone.any_within(hex, radius), hex.distance(centre) <= radius);
            }
        }
    }
}
