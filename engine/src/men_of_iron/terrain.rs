use super::own::OwnId;

/// What fills a hex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Terrain {
    #[default]
    Clear,
    Woods,
    /// Disorders a unit that enters other than by road.
    Houses,
    Ruins,
    Bog,
    /// Tests horse on entry, may unhorse men-at-arms who shock into or out of it, and bars artillery.
    Marsh,
    /// Cheap to walk along; foot in it shock only along it, and longbows shoot out at a penalty.
    Trench,
    /// Disorders foot that stop in it.
    Wagons,
}

impl Terrain {
    pub const ALL: [Terrain; 8] = {
        use Terrain::*;
        [Clear, Woods, Houses, Ruins, Bog, Marsh, Trench, Wagons]
    };

    /// The name in scenario files.
    pub const fn id(self) -> &'static str {
        ["clear", "woods", "houses", "ruins", "bog", "marsh", "trench", "wagons"][self as usize]
    }
}

/// What lies between two hexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Hexside {
    Slope,
    Stream,
    /// Tests horse that cross it.
    Brook,
    /// Blocks sight unless the firer or the target touches it.
    Hedgerow,
    Stakes,
    /// Placed by a player, and removed once crossed.
    Netting,
    Ditch,
    River,
    /// A road across a ditch.
    Gate,
}

impl Hexside {
    pub const ALL: [Hexside; 9] = {
        use Hexside::*;
        [Slope, Stream, Brook, Hedgerow, Stakes, Netting, Ditch, River, Gate]
    };

    /// The name in scenario files.
    pub const fn id(self) -> &'static str {
        ["slope", "stream", "brook", "hedgerow", "stakes", "netting", "ditch", "river", "gate"][self as usize]
    }

    /// Whether it shelters only the higher or inner of its two hexes.
    pub const fn is_one_sided(self) -> bool {
        matches!(self, Hexside::Slope | Hexside::Stakes | Hexside::Netting | Hexside::Gate)
    }
}

/// A set of hexside features.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hexsides(u32);

impl Hexsides {
    pub const NONE: Hexsides = Hexsides(0);

    #[inline]
    pub const fn of(feature: Hexside) -> Hexsides {
        Hexsides(1 << feature as u16)
    }

    /// One of a scenario's own features.
    #[doc(hidden)]
    pub const fn of_own(own: OwnId) -> Hexsides {
        Hexsides(1 << (Hexside::ALL.len() + own.index()))
    }

    /// The place of each feature: the built-in ones, and then the scenario's own.
    #[inline]
    pub(crate) fn places(self) -> impl Iterator<Item = usize> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let place = (left != 0).then_some(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(place)
        })
    }

    #[inline]
    pub(crate) const fn has_own(self) -> bool {
        self.0 >> Hexside::ALL.len() != 0
    }

    #[inline]
    pub const fn contains(self, feature: Hexside) -> bool {
        self.0 >> feature as u16 & 1 == 1
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn meets(self, other: Hexsides) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Hexside> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let feature = *Hexside::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(feature)
        })
    }
}

impl std::ops::BitOr for Hexsides {
    type Output = Hexsides;

    #[inline]
    fn bitor(self, other: Hexsides) -> Hexsides {
        Hexsides(self.0 | other.0)
    }
}

impl FromIterator<Hexside> for Hexsides {
    fn from_iter<I: IntoIterator<Item = Hexside>>(features: I) -> Hexsides {
        features.into_iter().fold(Hexsides::NONE, |set, feature| set | Hexsides::of(feature))
    }
}
