//! A scenario's own unit types and terrain. Each is like a built-in one, which every rule that names the
//! built-in one sees in its place.

use std::collections::BTreeSet;
use std::num::NonZeroU8;
use std::sync::{Mutex, PoisonError};

use super::charts::{TerrainEffects, UnitValues};
use super::{Hexside, Kind, Kinds, Terrain};

pub const MAX_OWN_TYPES: usize = 32;
/// Hexes and hexsides together.
pub const MAX_OWN_TERRAIN: usize = 20;

/// A place among a scenario's own unit types, or among its own terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OwnId(NonZeroU8);

impl OwnId {
    pub const fn new(index: usize) -> OwnId {
        OwnId(NonZeroU8::MIN.saturating_add(index as u8))
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A built-in unit type, or an own type and the built-in one that it is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitType {
    pub kind: Kind,
    pub own: Option<OwnId>,
}

impl From<Kind> for UnitType {
    #[inline]
    fn from(kind: Kind) -> UnitType {
        UnitType { kind, own: None }
    }
}

impl UnitType {
    /// Its place among all types: the built-in ones, and then the scenario's own.
    #[inline]
    pub const fn index(self) -> usize {
        match self.own {
            Some(own) => Kind::ALL.len() + own.index(),
            None => self.kind as usize,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnType {
    pub id: String,
    pub name: String,
    pub letters: String,
    pub like: Kind,
    /// As the charts have them. A unit carries its own, in its set-up.
    pub values: UnitValues,
    pub all_round: bool,
    /// The DRM at 1, 2, 3… hexes, if not those of the type that it is like.
    pub ranges: Option<Vec<i8>>,
}

/// What a unit's set-up has no place for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct UnitAdditions {
    /// It is of this type only while it is of its first kind, since men-at-arms change kind.
    pub own_type: Option<OwnId>,
    pub name: Option<String>,
    /// The kinds as which it has no flank or rear while in order.
    pub all_round: Kinds,
}

/// A built-in terrain of either sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Hex(Terrain),
    Hexside(Hexside),
}

impl Feature {
    pub fn all() -> impl Iterator<Item = Feature> + Clone {
        Terrain::ALL.map(Feature::Hex).into_iter().chain(Hexside::ALL.map(Feature::Hexside))
    }

    pub const fn id(self) -> &'static str {
        match self {
            Feature::Hex(terrain) => terrain.id(),
            Feature::Hexside(feature) => feature.id(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnTerrain {
    pub id: String,
    pub name: String,
    pub like: Feature,
    pub effects: TerrainEffects,
}

/// An id, the built-in terrain that it is or is like, and which own terrain it is.
pub type Named<'a, T> = (&'a str, (T, Option<OwnId>));

/// Which entries of a map's `hexes` and `hexsides` are own terrain. Each list is as long as the map's, or empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OwnGround {
    pub hexes: Vec<Option<OwnId>>,
    pub hexsides: Vec<Option<OwnId>>,
}

impl OwnGround {
    pub fn hex(&self, entry: usize) -> Option<OwnId> {
        self.hexes.get(entry).copied().flatten()
    }

    pub fn hexside(&self, entry: usize) -> Option<OwnId> {
        self.hexsides.get(entry).copied().flatten()
    }
}

/// A counter's letters, for released types that hold a `&'static str`. Each spelling is kept once, for good.
pub fn intern_letters(letters: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let letters = kept.get(letters).copied().unwrap_or_else(|| String::leak(letters.to_owned()));
    kept.insert(letters);
    letters
}
