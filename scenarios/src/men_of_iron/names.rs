//! The words for unit types, terrain and directions.

use vaward_engine::hex::{Direction, Facing};
use vaward_engine::men_of_iron::own::{Named, OwnId, UnitType};
use vaward_engine::men_of_iron::setup::ChartAdditions;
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

/// A built-in type by any of its names, or an own type by its id or letters.
pub(super) fn type_by_id_or_letters(word: &str, charts: &ChartAdditions) -> Option<UnitType> {
    let is = |name: &str| plain(name) == plain(word);
    let own = || charts.all_types().find(|&it| is(charts.type_id(it)) || is(charts.letters(it)));
    kind_named(word).map(UnitType::from).or_else(own)
}

/// The type called `name`, or a fault at `field`.
pub(super) fn type_at(name: &str, field: &Field, charts: &ChartAdditions) -> Option<UnitType> {
    let by_name = || charts.all_types().find(|&it| plain(charts.type_name(it)) == plain(name));
    let found = type_by_id_or_letters(name, charts).or_else(by_name);
    if found.is_none() {
        let help = suggest::advice(name, charts.all_types().map(|it| charts.type_id(it)));
        field.fault(format!("`{name}` is not a unit type"), help);
    }
    found
}

pub(super) fn unit_type(field: &Field, charts: &ChartAdditions) -> Option<UnitType> {
    field.suggests(Kind::ALL.map(Kind::id));
    type_at(field.try_text("a unit type, such as \"infantry\"")?, field, charts)
}

pub(super) fn built_in_type(field: &Field) -> Option<Kind> {
    field.suggests(Kind::ALL.map(Kind::id));
    let name = field.try_text("a built-in unit type, such as \"infantry\"")?;
    let kind = kind_named(name);
    if kind.is_none() {
        field.fault(
            format!("`{name}` is not a built-in unit type"),
            suggest::advice(name, Kind::ALL.map(Kind::id)),
        );
    }
    kind
}

pub(super) fn kinds(field: &Field, charts: &ChartAdditions) -> Option<Kinds> {
    let items = field.given()?.one_or_more();
    Some(
        items
            .iter()
            .filter_map(|item| unit_type(item, charts))
            .fold(Kinds::NONE, |all, it| all.with(it, true)),
    )
}

/// One of `choices`. The schema offers the built-in ones, and allows others.
pub(super) fn feature<T: Copy>(field: &Field, choices: &[Named<T>]) -> (T, Option<OwnId>) {
    field.suggests(choices.iter().filter(|choice| choice.1.1.is_none()).map(|choice| choice.0));
    choices[field.one_of(choices.iter().map(|choice| choice.0)).unwrap_or(0)].1
}

pub(super) fn hexsides(field: &Field, charts: &ChartAdditions) -> Option<Hexsides> {
    let (items, choices) = (field.given()?.one_or_more(), charts.hexside_features());
    let features = items.iter().map(|item| feature(item, &choices));
    Some(
        features
            .fold(Hexsides::NONE, |all, (like, own)| all | own.map_or(Hexsides::of(like), Hexsides::of_own)),
    )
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
