/// The way to a neighbouring hex: 12, 2, 4, 6, 8 or 10 o'clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Direction {
    #[default]
    Twelve,
    Two,
    Four,
    Six,
    Eight,
    Ten,
}

impl Direction {
    pub const ALL: [Direction; 6] = {
        use Direction::*;
        [Twelve, Two, Four, Six, Eight, Ten]
    };

    pub fn from_oclock(hour: u8) -> Option<Direction> {
        Direction::ALL.into_iter().find(|direction| direction.oclock() == hour)
    }

    pub const fn oclock(self) -> u8 {
        if self as u8 == 0 { 12 } else { self as u8 * 2 }
    }

    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// This direction turned clockwise by `sixths`, at most 6.
    #[inline]
    #[must_use]
    pub const fn turned(self, sixths: u8) -> Direction {
        use Direction::*;
        const TWICE: [Direction; 12] =
            [Twelve, Two, Four, Six, Eight, Ten, Twelve, Two, Four, Six, Eight, Ten];
        TWICE[self as usize + sixths as usize]
    }

    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Direction {
        self.turned(3)
    }
}

/// A set of directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Directions(pub u8);

impl Directions {
    pub const NONE: Directions = Directions(0);
    pub const ALL: Directions = Directions(63);

    #[inline]
    pub const fn of(direction: Direction) -> Directions {
        Directions(1 << direction as u8)
    }

    #[inline]
    pub const fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    #[inline]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Those for which `test` holds.
    #[inline]
    #[must_use]
    pub fn keep(self, mut test: impl FnMut(Direction) -> bool) -> Directions {
        self.fold(Directions::NONE, |kept, way| Directions(kept.0 | u8::from(test(way)) << way as u8))
    }

    /// Whether `test` holds for one of them.
    #[inline]
    pub fn any_of(mut self, test: impl FnMut(Direction) -> bool) -> bool {
        Iterator::any(&mut self, test)
    }

    #[inline]
    pub const fn count(self) -> u8 {
        // A table, since baseline x86-64 has no instruction that counts bits.
        const COUNTS: [u8; 256] = {
            let (mut counts, mut bits) = ([0; 256], 0);
            while bits < 256 {
                counts[bits] = bits.count_ones() as u8;
                bits += 1;
            }
            counts
        };
        COUNTS[self.0 as usize]
    }
}

impl std::ops::BitAnd for Directions {
    type Output = Directions;

    #[inline]
    fn bitand(self, other: Directions) -> Directions {
        Directions(self.0 & other.0)
    }
}

impl std::ops::BitOr for Directions {
    type Output = Directions;

    #[inline]
    fn bitor(self, other: Directions) -> Directions {
        Directions(self.0 | other.0)
    }
}

impl std::ops::Not for Directions {
    type Output = Directions;

    #[inline]
    fn not(self) -> Directions {
        Directions(self.0 ^ 63)
    }
}

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        const LOWEST: [Option<Direction>; 256] = {
            let (mut lowest, mut bits) = ([None; 256], 0_usize);
            while bits < 256 {
                if bits % 64 != 0 {
                    lowest[bits] = Some(Direction::ALL[bits.trailing_zeros() as usize]);
                }
                bits += 1;
            }
            lowest
        };
        let direction = LOWEST[usize::from(self.0)]?;
        self.0 &= self.0 - 1;
        Some(direction)
    }
}

/// The hex corner that a unit faces: 1, 3, 5, 7, 9 or 11 o'clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Facing(Direction);

/// Which part of a unit a neighbouring hex touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Front,
    Flank,
    Rear,
}

impl Facing {
    pub const ALL: [Facing; 6] = {
        use Direction::*;
        [Facing(Twelve), Facing(Two), Facing(Four), Facing(Six), Facing(Eight), Facing(Ten)]
    };

    pub fn from_oclock(hour: u8) -> Option<Facing> {
        Facing::ALL.into_iter().find(|facing| facing.oclock() == hour)
    }

    pub const fn oclock(self) -> u8 {
        self.0 as u8 * 2 + 1
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0.index()
    }

    /// The two facings that have `direction` in front.
    #[inline]
    pub const fn toward(direction: Direction) -> [Facing; 2] {
        [Facing(direction), Facing(direction.turned(5))]
    }

    /// The two front hexes, left then right.
    #[inline]
    pub const fn front(self) -> [Direction; 2] {
        [self.0, self.0.turned(1)]
    }

    #[inline]
    pub const fn hexes(self, aspect: Aspect) -> Directions {
        const SETS: [[u8; 6]; 3] = [[3, 6, 12, 24, 48, 33], [36, 9, 18, 36, 9, 18], [24, 48, 33, 3, 6, 12]];
        Directions(SETS[aspect as usize][self.index()])
    }

    #[inline]
    pub const fn aspect(self, direction: Direction) -> Aspect {
        use Aspect::*;
        const CLOCKWISE: [Aspect; 12] =
            [Front, Front, Flank, Rear, Rear, Flank, Front, Front, Flank, Rear, Rear, Flank];
        CLOCKWISE[6 + direction.index() - self.index()]
    }

    /// This facing turned clockwise by `corners`, at most 6.
    #[inline]
    #[must_use]
    pub const fn turned(self, corners: u8) -> Facing {
        Facing(self.0.turned(corners))
    }

    /// This facing and the two that are one corner from it.
    #[inline]
    pub const fn within_one_corner(self) -> [Facing; 3] {
        [self, self.turned(1), self.turned(5)]
    }
}
