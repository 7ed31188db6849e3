//! Troop types and grades.

use std::fmt;

/// A troop type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Lancers,
    Pistols,
    Sipahi,
    LightHorse,
    Camelry,
    Elephants,
    Dragoons,
    Shot,
    Pikes,
    Blades,
    Warband,
    Bows,
    Skirmishers,
    Artillery,
    WarWagons,
    Baggage,
}

impl Kind {
    /// Each type, with its id in files and its abbreviation in army lists.
    pub const NAMES: [(Kind, &str, &str); 16] = [
        (Kind::Lancers, "lancers", "Ln"),
        (Kind::Pistols, "pistols", "Pi"),
        (Kind::Sipahi, "sipahi", "Si"),
        (Kind::LightHorse, "light-horse", "LH"),
        (Kind::Camelry, "camelry", "Cm"),
        (Kind::Elephants, "elephants", "El"),
        (Kind::Dragoons, "dragoons", "Dr"),
        (Kind::Shot, "shot", "Sh"),
        (Kind::Pikes, "pikes", "Pk"),
        (Kind::Blades, "blades", "Bd"),
        (Kind::Warband, "warband", "Wb"),
        (Kind::Bows, "bows", "Bw"),
        (Kind::Skirmishers, "skirmishers", "Sk"),
        (Kind::Artillery, "artillery", "Art"),
        (Kind::WarWagons, "war-wagons", "WWg"),
        (Kind::Baggage, "baggage", "Bg"),
    ];

    pub fn id(self) -> &'static str {
        Kind::NAMES[self as usize].1
    }

    /// Dragoons ride, but fight as foot.
    #[inline]
    pub fn is_mounted(self) -> bool {
        self as u8 <= Kind::Elephants as u8
    }

    /// Artillery, war wagons and baggage, which never recoil, flee or rout.
    #[inline]
    pub fn is_train(self) -> bool {
        self as u8 >= Kind::Artillery as u8
    }
}

/// A set of troop types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kinds(u16);

impl Kinds {
    #[inline]
    pub fn has(self, kind: Kind) -> bool {
        self.0 >> kind as u8 & 1 == 1
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Kinds {
        Kinds(kinds.into_iter().fold(0, |set, kind| set | 1 << kind as u8))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Superior,
    Ordinary,
    Inferior,
    Fast,
    /// The amendments' grade. It always counts as one of the others.
    Extraordinary,
}

impl Grade {
    /// Each grade with its letter.
    pub const NAMES: [(Grade, &str); 5] = [
        (Grade::Superior, "S"),
        (Grade::Ordinary, "O"),
        (Grade::Inferior, "I"),
        (Grade::Fast, "F"),
        (Grade::Extraordinary, "E"),
    ];
}

/// A type and grade. It displays as in an army list: `Bd(E)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Troops {
    pub kind: Kind,
    pub grade: Grade,
}

impl Troops {
    /// What mounted infantry count as in the saddle.
    pub(super) const DRAGOONS: Troops = Troops::new(Kind::Dragoons, Grade::Ordinary);
    pub const BLADES_E: Troops = Troops::new(Kind::Blades, Grade::Extraordinary);
    pub(super) const WARBAND_E: Troops = Troops::new(Kind::Warband, Grade::Extraordinary);
    pub(super) const BOWMEN_E: Troops = Troops::new(Kind::Bows, Grade::Extraordinary);

    pub const fn new(kind: Kind, grade: Grade) -> Troops {
        Troops { kind, grade }
    }
}

impl fmt::Display for Troops {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({})", Kind::NAMES[self.kind as usize].2, Grade::NAMES[self.grade as usize].1)
    }
}

/// What mounted troops shoot with. It matters only to what they dismount as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weapon {
    Bow,
    Crossbow,
    Firearm,
}
