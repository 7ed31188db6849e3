//! `[map]`.

use std::collections::{BTreeMap, HashSet};

use vaward_engine::hex::{Grid, HexNumber};
use vaward_engine::men_of_iron::setup::{Additions, ChartAdditions, MapSetup};
use vaward_engine::men_of_iron::{Hexside, Terrain};

use super::hex_list::{Hexes, hex_number};
use crate::{Field, suggest};
use vaward_engine::men_of_iron::own::{Named, OwnGround, OwnId};

/// What is on the map's picture but has no effect on play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawing {
    /// O'clock.
    pub north: u8,
    pub labels: Vec<Label>,
    pub scenery: Scenery,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    pub text: String,
    pub hex: HexNumber,
}

/// Terrain, listed as in [`MapSetup`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scenery {
    pub hexes: Vec<(HexNumber, Terrain)>,
    pub hexsides: Vec<(HexNumber, HexNumber, Hexside)>,
    pub roads: Vec<(HexNumber, HexNumber)>,
    #[doc(hidden)]
    pub own: OwnGround,
}

pub(super) fn read(map: &Field, additions: &mut Additions) -> (MapSetup, Drawing, Hexes) {
    let mut hexes = Hexes::new(grid(map));
    let grid = hexes.grid().or(Grid::new(HexNumber::default(), HexNumber::default(), true));
    let grid = grid.expect("one hex is a map");
    for (id, area) in map.get("areas").by_id() {
        hexes.define(id, &area);
    }
    let listed = |key| map.get(key).given().map(|list| hexes.list(&list).into_iter().collect::<HashSet<_>>());
    let (in_play, out) = (listed("in_play"), listed("out_of_play").unwrap_or_default());
    let is_out =
        |hex: &HexNumber| out.contains(hex) || in_play.as_ref().is_some_and(|only| !only.contains(hex));
    let label = |label: &Field| Label {
        text: label.get("text").text().to_owned(),
        hex: hexes.one(&label.get("hex")),
    };
    let drawing = Drawing {
        north: map.get("north").int_or(1..=12, 12),
        labels: map.get("labels").items().iter().map(label).collect(),
        scenery: map
            .get("scenery")
            .given()
            .map(|scenery| features(&scenery, &hexes, &additions.charts))
            .unwrap_or_default(),
    };
    let Scenery { hexes: terrain, hexsides, roads, own } = features(map, &hexes, &additions.charts);
    additions.ground = own;
    let out_of_play = grid.numbers().filter(is_out).collect();
    (MapSetup { grid, hexes: terrain, hexsides, roads, out_of_play }, drawing, hexes)
}

fn grid(map: &Field) -> Option<Grid> {
    let corners = [map.get("from"), map.get("to")];
    let [from, to] = corners.each_ref().map(hex_number);
    let even_low = map.get("low_columns").try_choice(&[("even", true), ("odd", false)]);
    let (from, to) = (from?, to?);
    let grid = Grid::new(from, to, even_low?);
    if grid.is_none() {
        let limit = Grid::LIMIT;
        let help = format!(
            "`from` is the top left hex and `to` the bottom right, within {limit} columns and {limit} rows"
        );
        corners[1].fault(format!("a map cannot run from {from} to {to}"), help);
    }
    grid
}

/// The lists of a table whose keys are among `kinds`, in the order of the file.
fn lists<'a, T: Copy>(
    table: &Field<'a>,
    kinds: &[Named<T>],
    elsewhere: &[&str],
    other: &str,
) -> Vec<((T, Option<OwnId>), Field<'a>)> {
    table.suggests_keys(kinds.iter().filter(|kind| kind.1.1.is_none()).map(|kind| kind.0));
    let known = |(key, list): (&str, Field<'a>)| {
        let kind = kinds.iter().find(|kind| kind.0 == key);
        if kind.is_none() {
            let help = match elsewhere.contains(&key) {
                true => format!("move it to `{other}`"),
                false => suggest::advice(key, kinds.iter().map(|kind| kind.0)),
            };
            list.key_fault(format!("unknown key `{key}` in `{}`", table.path()), help);
        }
        Some((kind?.1, list))
    };
    // A list of lists is read one at a time, each with its own `except`.
    let each = |(kind, list): (_, Field<'a>)| {
        let parts = list.one_or_more();
        let parts = if parts.iter().all(Field::is_list) { parts } else { vec![list] };
        parts.into_iter().map(move |part| (kind, part))
    };
    table.entries().into_iter().filter_map(known).flat_map(each).collect()
}

fn ids<'a, T>(kinds: &[Named<'a, T>]) -> Vec<&'a str> {
    kinds.iter().map(|kind| kind.0).collect()
}

fn features(map: &Field, hexes: &Hexes, charts: &ChartAdditions) -> Scenery {
    let (terrains, sides) = (charts.terrains(), charts.hexside_features());
    let mut terrain = BTreeMap::new();
    for (kind, list) in lists(&map.get("hexes"), &terrains, &ids(&sides), "hexsides") {
        terrain.extend(hexes.list(&list).into_iter().map(|hex| (hex, kind)));
    }
    let mut found = Scenery::default();
    for (hex, (like, own)) in terrain.into_iter().filter(|entry| entry.1 != (Terrain::Clear, None)) {
        found.hexes.push((hex, like));
        found.own.hexes.push(own);
    }
    for ((like, own), list) in lists(&map.get("hexsides"), &sides, &ids(&terrains), "hexes") {
        for (outer, inner) in hexes.hexsides(&list) {
            found.hexsides.push((outer, inner, like));
            found.own.hexsides.push(own);
        }
    }
    if charts.terrain.is_empty() {
        found.own = OwnGround::default();
    }
    found.roads = map.get("roads").entries().iter().flat_map(|road| hexes.road(&road.1)).collect();
    found
}
