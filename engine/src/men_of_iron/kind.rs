use std::ops::{Index, IndexMut};

use super::own::UnitType;

/// A unit's type (2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    MountedMenAtArms,
    Cavalry,
    DismountedMenAtArms,
    UnhorsedMenAtArms,
    Infantry,
    Levy,
    Longbow,
    Archers,
    Crossbow,
    Handgun,
    Artillery,
}

impl Kind {
    pub const ALL: [Kind; 11] = {
        use Kind::*;
        [
            MountedMenAtArms,
            Cavalry,
            DismountedMenAtArms,
            UnhorsedMenAtArms,
            Infantry,
            Levy,
            Longbow,
            Archers,
            Crossbow,
            Handgun,
            Artillery,
        ]
    };

    /// The name in scenario files.
    pub const fn id(self) -> &'static str {
        [
            "mounted-men-at-arms",
            "cavalry",
            "dismounted-men-at-arms",
            "unhorsed-men-at-arms",
            "infantry",
            "levy",
            "longbow",
            "archers",
            "crossbow",
            "handgun",
            "artillery",
        ][self as usize]
    }

    /// The letters on the counter.
    pub const fn abbreviation(self) -> &'static str {
        ["MM", "Cav", "DM", "UH", "Inf", "Lvy", "LB", "A", "CB", "HG", "Art"][self as usize]
    }

    #[inline]
    pub const fn is_mounted(self) -> bool {
        matches!(self, Kind::MountedMenAtArms | Kind::Cavalry)
    }

    /// Artillery pays mounted costs, though it is shot at as foot.
    #[inline]
    pub const fn moves_as_mounted(self) -> bool {
        self.is_mounted() || matches!(self, Kind::Artillery)
    }

    #[inline]
    pub const fn is_missile(self) -> bool {
        self as u8 >= Kind::Longbow as u8
    }

    #[inline]
    pub const fn is_bow(self) -> bool {
        matches!(self, Kind::Longbow | Kind::Archers | Kind::Crossbow)
    }

    /// Longbows and archers loose quickly and high: over other units, and at every enemy that closes.
    #[inline]
    pub const fn shoots_overhead(self) -> bool {
        matches!(self, Kind::Longbow | Kind::Archers)
    }

    #[inline]
    pub const fn is_men_at_arms(self) -> bool {
        matches!(self, Kind::MountedMenAtArms | Kind::DismountedMenAtArms | Kind::UnhorsedMenAtArms)
    }
}

/// A set of unit types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kinds(u64);

impl Kinds {
    pub const NONE: Kinds = Kinds(0);
    pub const ALL: Kinds = Kinds((1 << Kind::ALL.len()) - 1);

    #[inline]
    pub const fn contains(self, kind: Kind) -> bool {
        self.0 >> kind as u16 & 1 == 1
    }

    /// Whether it names this type, or the built-in one that it is like.
    #[doc(hidden)]
    #[inline]
    pub const fn covers(self, unit_type: UnitType) -> bool {
        self.contains(unit_type.kind) || unit_type.own.is_some() && self.0 >> unit_type.index() & 1 == 1
    }

    /// This set with one type put in or taken out. An own type stands for itself alone.
    #[doc(hidden)]
    #[must_use]
    pub const fn with(self, unit_type: UnitType, present: bool) -> Kinds {
        let bit = 1 << unit_type.index();
        Kinds(if present { self.0 | bit } else { self.0 & !bit })
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Kinds {
        Kinds(kinds.into_iter().fold(0, |set, kind| set | 1 << kind as u16))
    }
}

/// One value for each unit type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ByKind<T>(pub [T; Kind::ALL.len()]);

impl<T> ByKind<T> {
    pub fn from_fn(value: impl FnMut(Kind) -> T) -> Self {
        ByKind(Kind::ALL.map(value))
    }
}

impl<T> Index<Kind> for ByKind<T> {
    type Output = T;

    #[inline]
    fn index(&self, kind: Kind) -> &T {
        &self.0[kind as usize]
    }
}

impl<T> IndexMut<Kind> for ByKind<T> {
    #[inline]
    fn index_mut(&mut self, kind: Kind) -> &mut T {
        &mut self.0[kind as usize]
    }
}
