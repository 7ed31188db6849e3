use super::{Directions, Hex, HexSet, Near, Wide, Window};

/// A set of hexes around one centre, such as those that a unit can move to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    centre: Hex,
    bits: Bits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bits {
    Near(Near),
    Wide(Wide),
}

impl Default for Area {
    fn default() -> Area {
        Area::near(Hex::new(64, 64), Near::EMPTY)
    }
}

impl Area {
    #[inline]
    pub(super) fn near(centre: Hex, window: Near) -> Area {
        Area { centre, bits: Bits::Near(window) }
    }

    #[inline]
    pub(super) fn wide(centre: Hex, window: Wide) -> Area {
        Area { centre, bits: Bits::Wide(window) }
    }

    #[inline]
    pub fn contains(&self, hex: Hex) -> bool {
        let distance = self.centre.distance(hex);
        match &self.bits {
            Bits::Near(window) => distance <= Near::RADIUS && window.has(self.centre, hex),
            Bits::Wide(window) => distance <= Wide::RADIUS && window.has(self.centre, hex),
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        match &self.bits {
            Bits::Near(window) => window.is_empty(),
            Bits::Wide(window) => window.is_empty(),
        }
    }

    /// Its hexes that are in `set`, and those that are not.
    #[inline]
    pub fn split(&self, set: &HexSet) -> (Area, Area) {
        #[inline]
        fn split<W: Window>(window: W, centre: Hex, set: &HexSet) -> (Area, Area) {
            let set = W::of(set, centre);
            ((window & set).area(centre), window.without(set).area(centre))
        }
        match self.bits {
            Bits::Near(window) => split(window, self.centre, set),
            Bits::Wide(window) => split(window, self.centre, set),
        }
    }

    /// Its hexes that lie within 30° of one of these directions, as seen from its centre.
    #[inline]
    #[must_use]
    pub fn toward(&self, ways: Directions) -> Area {
        #[inline]
        fn toward<W: Window>(window: W, centre: Hex, ways: Directions) -> Area {
            (window & ways.fold(W::EMPTY, |all, way| all | W::SECTORS[way.index()])).area(centre)
        }
        match self.bits {
            Bits::Near(window) => toward(window, self.centre, ways),
            Bits::Wide(window) => toward(window, self.centre, ways),
        }
    }

    /// Its hexes within `radius` of `hex`.
    #[inline]
    #[must_use]
    pub fn around(&self, hex: Hex, radius: u8) -> Area {
        match self.bits {
            Bits::Near(window) => (window & Near::disc(self.centre, hex, radius)).area(self.centre),
            Bits::Wide(window) => (window & Wide::disc(self.centre, hex, radius)).area(self.centre),
        }
    }

    /// Its hexes that pass a test.
    #[must_use]
    pub fn filter(&self, test: impl Fn(Hex) -> bool) -> Area {
        let mut failed = HexSet::default();
        self.for_each(|hex| {
            if !test(hex) {
                failed.insert(hex);
            }
        });
        self.split(&failed).1
    }

    /// Visits every hex. The order favours one side of the map, so break ties by lot.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Hex)) {
        // One loop serves both widths, so that `visit` is inlined into it.
        let halves;
        let (words, (corner, offsets)): (&[u64], _) = match &self.bits {
            Bits::Near(window) => {
                halves = window.words();
                (&halves, Near::offsets(self.centre))
            }
            Bits::Wide(window) => (window.words(), Wide::offsets(self.centre)),
        };
        for (&word, offsets) in words.iter().zip(offsets) {
            let mut bits = word;
            while bits != 0 {
                visit(corner.shifted(offsets[bits.trailing_zeros() as usize % 64]));
                bits &= bits - 1;
            }
        }
    }

    /// One of its hexes, each as likely as the next.
    pub fn pick(&self, rng: &mut crate::dice::Stream) -> Option<Hex> {
        let mut count = 0;
        self.for_each(|_| count += 1);
        let (mut left, mut picked) = (rng.below(count), None);
        self.for_each(|hex| {
            if left == 0 {
                picked = Some(hex);
            }
            left = left.wrapping_sub(1);
        });
        picked
    }
}
