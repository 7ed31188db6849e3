//! The `men-of-iron` format, which `docs/scenario-format.md` describes.

mod armies;
mod charts;
mod conditions;
mod counters;
pub(crate) mod edit;
mod hex_list;
mod map;
mod mechanisms;
mod names;
mod outline;
mod own;
mod results;
mod roster;
mod rules;
mod sheets;
mod shift;
mod spelling;
mod start;
mod subjects;
mod warnings;

use vaward_engine::men_of_iron::Setup;
use vaward_engine::men_of_iron::setup::{Additions, First, Subject};
use vaward_engine::{BySide, Side};

#[doc(hidden)]
pub use conditions::Wording;
pub use map::{Drawing, Label, Scenery};

use crate::system::System;
use crate::{Document, Faults, Field};
use mechanisms::Terms;
use subjects::Subjects;

pub(crate) const SYSTEM: System = System {
    parts: &[("charts", "charts"), ("map", "maps")],
    outline: outline::outline,
    sheets: sheets::SHEETS,
    type_name: |name| names::kind_named(name).map(|kind| kind.id()),
    name_own_types: spelling::name_own_types,
    respell: spelling::respell,
    ..System::new("men-of-iron", |document, root| document.keep(read(document, root)))
};

/// A scenario ready for the engine, and what only its picture needs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Compiled {
    pub setup: Setup,
    pub drawing: Drawing,
    /// What the file says that a `Setup` has no place for.
    #[doc(hidden)]
    pub additions: Additions,
}

impl Compiled {
    #[doc(hidden)]
    pub fn wording(&self) -> Wording<'_> {
        Wording { setup: &self.setup, additions: &self.additions }
    }
}

/// Loads a bundled id or a file, with options and `PATH=VALUE` settings.
pub fn load(scenario: &str, options: &[String], sets: &[String]) -> Result<Compiled, Faults> {
    compile(&Document::load(scenario, options, sets)?)
}

pub fn compile(document: &Document) -> Result<Compiled, Faults> {
    document.expect_system(SYSTEM.id)?;
    document.read(read)
}

fn read(document: &Document, root: &Field) -> Compiled {
    root.get("name").text();
    let mut additions = Additions::default();
    additions.march_is_stand_off = document.inputs().is_of_first_edition();
    let mut subjects = Subjects::default();
    let (charts, own) = subjects.read(Subject::Charts, &root.get("charts"), charts::read);
    additions.charts = own.charts.clone();
    let (map, drawing, hexes) =
        subjects.read(Subject::Map, &root.get("map"), |map| map::read(map, &mut additions));
    let (sides, battles) = armies::read(root, &charts, &own, &mut additions, &hexes, &mut subjects);
    let mut setup = Setup {
        name: document.name().to_owned(),
        first: first(root, &sides.clone().map(|side| side.id)),
        modifiers: Vec::new(),
        specials: Vec::new(),
        rules: Vec::new(),
        charts,
        map,
        sides,
        battles,
    };
    let mut conditions = conditions::Reader::default();
    rules::read(document, root, &hexes, &mut setup, &mut additions, &mut conditions, &mut subjects);
    let terms = Terms { hexes: &hexes, setup: &setup, charts: &own.charts };
    conditions.victories(root, &terms);
    for (battle, field) in &subjects.battles {
        conditions.orders(*battle, field, &terms);
        additions.leader_points.extend(armies::leader_points(field).map(|points| (*battle, points)));
    }
    conditions.finish(&mut additions);
    start::read(root, &subjects.unit_entries, &hexes, &mut setup, &mut additions);
    if hexes.grid().is_some() {
        subjects.report(&setup, &additions, root);
    }
    if root.faults_so_far() == 0 {
        warnings::report(&setup, &additions, root);
        conditions.review(&setup, &additions);
    }
    Compiled { setup, drawing, additions }
}

fn first(root: &Field, ids: &BySide<String>) -> First {
    let drms = root.get("first_drm").given();
    let drms =
        BySide::from_fn(|side| drms.as_ref().map_or(0, |drms| drms.get(&ids[side]).int_or(charts::DRM, 0)));
    let chosen = root.get("first").one_of([&ids[Side::First], &ids[Side::Second], "roll"]);
    chosen.and_then(|index| Side::BOTH.get(index)).map_or(First::Roll(drms), |&side| First::Side(side))
}
