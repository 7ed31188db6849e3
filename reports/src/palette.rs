//! The colours of every chart, map and page.
//!
//! The sides are vermilion and blue, after Okabe and Ito: the pair stays apart under the common kinds of
//! colour blindness. Nothing that is not a side uses either.

use std::fmt;
use vaward_engine::BySide;

/// An sRGB colour; displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub u8, pub u8, pub u8);

pub(crate) const RED: Colour = Colour(0xc2, 0x4a, 0x08);
pub(crate) const BLUE: Colour = Colour(0x0b, 0x62, 0xa4);
pub(crate) const INK: Colour = Colour(0x1f, 0x23, 0x28);
pub(crate) const MUTED: Colour = Colour(0x5c, 0x63, 0x6b);
/// Draws, unfinished games and whatever else is neither side's.
pub(crate) const NEUTRAL: Colour = Colour(0x9a, 0x9f, 0xa6);
pub(crate) const GRID: Colour = Colour(0xe3, 0xe4, 0xe6);
/// The target band.
pub(crate) const BAND: Colour = Colour(0xf3, 0xed, 0xd9);
/// Kinds that are not sides, such as endings. Neighbours differ in lightness as well as hue.
pub(crate) const KINDS: [Colour; 7] = [
    Colour(0x3d, 0x7d, 0x6c),
    Colour(0xe0, 0xbe, 0x5a),
    Colour(0x5b, 0x3a, 0x6e),
    Colour(0xd9, 0x9f, 0xc0),
    INK,
    Colour(0xa8, 0xd5, 0xba),
    NEUTRAL,
];
pub(crate) const WHITE: Colour = Colour(0xff, 0xff, 0xff);
/// Command stripes, which tell a side's Battles apart on either side's colour.
pub(crate) const STRIPES: [Colour; 6] = [
    WHITE,
    Colour(0xf0, 0xe4, 0x42),
    Colour(0x5f, 0xd0, 0x9a),
    Colour(0xf2, 0xa7, 0xd5),
    Colour(0x9b, 0xdc, 0xf8),
    Colour(0x8d, 0x85, 0x7c),
];

/// Terrain, kept dull so that the counters stand out.
pub(crate) mod ground {
    use super::Colour;

    pub const CLEAR: Colour = Colour(0xf2, 0xef, 0xdc);
    pub const LINE: Colour = Colour(0xb5, 0xb0, 0x98);
    pub const LEAF: Colour = Colour(0x3f, 0x7a, 0x3a);
    pub const TILE: Colour = Colour(0x86, 0x6a, 0x60);
    pub const STONE: Colour = Colour(0x70, 0x72, 0x76);
    pub const PEAT: Colour = Colour(0x8a, 0x8f, 0x4a);
    pub const FEN: Colour = Colour(0x2f, 0x80, 0x7a);
    pub const EARTH: Colour = Colour(0x5e, 0x45, 0x2a);
    pub const TIMBER: Colour = Colour(0x96, 0x74, 0x42);
    pub const ROAD: Colour = Colour(0xe6, 0xd2, 0xa0);
    pub const WATER: Colour = Colour(0x6c, 0xb4, 0xd8);
}

impl Colour {
    /// `share` of the way to `other`, from 0 to 1.
    pub(crate) fn towards(self, other: Colour, share: f64) -> Colour {
        let share = share.clamp(0.0, 1.0);
        let mix = |a: u8, b: u8| (f64::from(a) + (f64::from(b) - f64::from(a)) * share).round() as u8;
        Colour(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}

/// The colours of the sides with these ids, in the order of the scenario file. White text reads on both.
///
/// A side that has a colour by tradition keeps it whichever comes first; otherwise the first side is red.
pub(crate) fn sides(ids: [&str; 2]) -> BySide<Colour> {
    let redness = |id: &str| match id {
        "lancaster" | "england" | "red" => 1,
        "york" | "france" | "blue" => -1,
        _ => 0,
    };
    BySide(if redness(ids[0]) >= redness(ids[1]) { [RED, BLUE] } else { [BLUE, RED] })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_keeps_its_colour_in_either_order() {
        assert_eq!(sides(["lancaster", "york"]).0, [RED, BLUE]);
        assert_eq!(sides(["york", "lancaster"]).0, [BLUE, RED]);
        assert_eq!(sides(["york", "scots"]).0, [BLUE, RED]);
        assert_eq!(sides(["north", "south"]).0, [RED, BLUE]);
    }
}
