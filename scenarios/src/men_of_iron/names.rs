//! The words for unit types, terrain and directions.

use vaward_engine::hex::{Direction, Facing};
use vaward_engine::men_of_iron::{Hexside, Hexsides, Kind, Kinds, Terrain};

use crate::sheet::plain;
use crate::{Field, suggest};

/// Other names that books and players use, without their spaces and hyphens.
const OTHER_NAMES: [(Kind, &[&str]); 10] = [
    (Kind::MountedMenAtArms, &["mountedmaa", "mountedmanatarms", "mmaa"]),
    (Kind::DismountedMenAtArms, &["dismountedmaa", "dismountedmanatarms", "dmaa"]),
    (Kind::UnhorsedMenAtArms, &["unhorsedmaa", "unhorsedmanatarms", "unhorsed"]),
    (Kind::Infantry, &["bill", "billmen"]),
    (Kind::Levy, &["levies", "levyinfantry", "lev"]),
    (Kind::Longbow, &["longbowmen"]),
    (Kind::Archers, &["archer", "arch"]),
    (Kind::Crossbow, &["crossbowmen", "xb"]),
    (Kind::Handgun, &["handgunner"]),
    (Kind::Artillery, &["arty"]),
];

/// A unit type by its id, its abbreviation or a usual name, in any letter case.
pub(super) fn kind_named(name: &str) -> Option<Kind> {
    let name = plain(name);
    let is = |other: &str| name == other || (other.len() > 2 && name.strip_suffix('s') == Some(other));
    let proper = Kind::ALL.into_iter().find(|kind| is(&plain(kind.id())) || is(&plain(kind.abbreviation())));
    proper.or_else(|| {
        OTHER_NAMES.iter().find(|entry| entry.1.iter().any(|other| is(other))).map(|entry| entry.0)
    })
}

/// The id of a terrain or a hexside feature, from its name in any letter case, singular or plural.
pub(super) fn feature_named(name: &str) -> Option<&'static str> {
    let name = plain(name);
    let mut ids = Terrain::ALL.map(Terrain::id).into_iter().chain(Hexside::ALL.map(Hexside::id));
    ids.find(|id| id.trim_end_matches('s') == name.trim_end_matches('s'))
}

/// The type called `name`, or a fault at `field`.
pub(super) fn kind_at(name: &str, field: &Field) -> Option<Kind> {
    let kind = kind_named(name);
    if kind.is_none() {
        field.fault(format!("`{name}` is not a unit type"), suggest::advice(name, Kind::ALL.map(Kind::id)));
    }
    kind
}

pub(super) fn kind(field: &Field) -> Option<Kind> {
    field.suggests(Kind::ALL.map(Kind::id));
    kind_at(field.try_text("a unit type, such as \"infantry\"")?, field)
}

pub(super) fn kinds(field: &Field) -> Option<Kinds> {
    field.given().map(|field| field.one_or_more().iter().filter_map(kind).collect())
}

pub(super) fn terrain(field: &Field) -> Terrain {
    field.choice(&Terrain::ALL.map(|terrain| (terrain.id(), terrain)))
}

pub(super) fn hexside(field: &Field) -> Hexside {
    field.choice(&Hexside::ALL.map(|feature| (feature.id(), feature)))
}

pub(super) fn hexsides(field: &Field) -> Option<Hexsides> {
    field.given().map(|field| field.one_or_more().iter().map(hexside).collect())
}

pub(super) fn facing(field: &Field) -> Facing {
    oclock(field, Facing::from_oclock, "a unit faces a hex corner: 1, 3, 5, 7, 9 or 11")
}

pub(super) fn direction(field: &Field) -> Direction {
    oclock(field, Direction::from_oclock, "a direction crosses a hexside: 12, 2, 4, 6, 8 or 10")
}

fn oclock<T: Default>(field: &Field, from_hour: fn(u8) -> Option<T>, help: &str) -> T {
    let before = field.faults_so_far();
    let hour = field.int(1..=12);
    from_hour(hour).unwrap_or_else(|| {
        if field.faults_so_far() == before {
            field.fault(format!("`{}` cannot be {hour} o'clock", field.path()), help);
        }
        T::default()
    })
}
