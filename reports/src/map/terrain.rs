//! The ground: hexes, hexsides, roads, printed numbers and place names.

use std::collections::{BTreeMap, BTreeSet};

use vaward_engine::hex::HexNumber;
use vaward_engine::men_of_iron::{Hexside, Terrain};
use vaward_scenarios::men_of_iron::Compiled;

use super::own;
use super::sheet::{Border, Sheet, outline};
use super::svg::{CENTRED, FONT, LETTER, Lettering, Point, Svg, between, line, put, shortened};
use crate::palette::{Colour, INK, MUTED, WHITE, ground};

/// How strongly scenery is drawn, so that nobody takes it for terrain.
pub(super) const SCENERY_OPACITY: f64 = 0.4;

/// The map with no counters: one `<g>` that fills `sheet`. Unless it is `numbered`, its hexes are a pattern
/// that runs to the edge, which makes a far smaller file.
pub(crate) fn terrain_layer(sheet: &Sheet, battle: &Compiled, numbered: bool) -> String {
    let (map, drawing) = (&battle.setup.map, &battle.drawing);
    let mut svg = Svg::default();
    put!(svg, r#"<g font-family="{FONT}" stroke-linecap="round" stroke-linejoin="round">"#);
    let paint = format!(r#"fill="{}" stroke="{}" stroke-width=".7""#, ground::CLEAR, ground::LINE);
    if numbered {
        put!(svg, r#"<path d="{}" {paint}/>"#, sheet.outlines(map.grid.numbers(), 1.0));
    } else {
        let ((x, y), width, height) =
            (sheet.centre(map.grid.from()), 3.0 * Sheet::RADIUS, 2.0 * Sheet::APOTHEM);
        let centres = [(0.0, 0.0), (width, 0.0), (width / 2.0, height / 2.0), (0.0, height), (width, height)];
        let tile = centres.map(|centre| outline(centre, 1.0)).concat();
        put!(svg, r#"<pattern id="hexes" patternUnits="userSpaceOnUse" x="{x}" y="{y:.3}" width="{width}""#);
        put!(svg, r#" height="{height:.3}"><path d="{tile}" {paint}/></pattern>"#);
        for fill in [&ground::CLEAR.to_string(), "url(#hexes)"] {
            put!(svg, r#"<path d="M0 0H{}V{}H0z" fill="{fill}"/>"#, sheet.width(), sheet.height());
        }
    }
    let scenery = &drawing.scenery;
    put!(svg, r#"<g opacity="{SCENERY_OPACITY}">"#);
    features(&mut svg, sheet, &scenery.hexes, &scenery.hexsides, &scenery.roads);
    put!(svg, "</g>");
    features(&mut svg, sheet, &map.hexes, &map.hexsides, &map.roads);
    own::marks(&mut svg, sheet, battle);
    put!(svg, r#"<g font-size="8" fill="{MUTED}"{CENTRED}>"#);
    for hex in map.grid.numbers().filter(|_| numbered) {
        let (x, y) = sheet.centre(hex);
        put!(svg, r#"<text x="{x:.0}" y="{:.0}">{hex}</text>"#, y - Sheet::APOTHEM + 9.5);
    }
    put!(svg, "</g>");
    for label in &drawing.labels {
        place_name(&mut svg, sheet, label.hex, &label.text);
    }
    out_of_play(&mut svg, &sheet.outlines(map.out_of_play.iter().copied(), 1.0));
    put!(svg, "</g>");
    svg.0
}

fn features(
    svg: &mut Svg,
    sheet: &Sheet,
    hexes: &[(HexNumber, Terrain)],
    hexsides: &[(HexNumber, HexNumber, Hexside)],
    roads: &[(HexNumber, HexNumber)],
) {
    for kind in Terrain::ALL.into_iter().filter(|&kind| kind != Terrain::Clear) {
        let of_kind = hexes.iter().filter(|hex| hex.1 == kind);
        fill(svg, kind, &of_kind.map(|hex| sheet.centre(hex.0)).collect::<Vec<_>>());
    }
    let borders = |svg: &mut Svg, kind| {
        let of_kind = hexsides.iter().filter(|side| side.2 == kind);
        border(svg, kind, &of_kind.map(|side| sheet.border(side.0, side.1)).collect::<Vec<_>>());
    };
    // Roads bridge every hexside but a gate, which stands across its road.
    Hexside::ALL.into_iter().filter(|&kind| kind != Hexside::Gate).for_each(|kind| borders(svg, kind));
    road(svg, &road_path(sheet, roads));
    borders(svg, Hexside::Gate);
}

/// A road curves through a hex that it only passes, and runs to the centre of a junction or an end.
fn road_path(sheet: &Sheet, roads: &[(HexNumber, HexNumber)]) -> String {
    let mut links: BTreeMap<HexNumber, BTreeSet<HexNumber>> = BTreeMap::new();
    for (from, to) in roads.iter().flat_map(|&(one, other)| [(one, other), (other, one)]) {
        links.entry(from).or_default().insert(to);
    }
    let through = |(&hex, neighbours): (&HexNumber, &BTreeSet<HexNumber>)| {
        let centre = sheet.centre(hex);
        let exits: Vec<Point> =
            neighbours.iter().map(|&next| between(centre, sheet.centre(next), 0.5)).collect();
        match exits[..] {
            [from, (x, y)] => format!("{}Q{:.1} {:.1} {x:.1} {y:.1}", line([from]), centre.0, centre.1),
            _ => exits.iter().map(|&exit| line([centre, exit])).collect(),
        }
    };
    links.iter().map(through).collect()
}

/// Hexes of one terrain: each has a tint and a symbol, so that colour alone tells nothing.
pub(super) fn fill(svg: &mut Svg, terrain: Terrain, centres: &[Point]) {
    const TREES: &str = "m-17 2a6 6 0 1 0 12 0a6 6 0 1 0-12 0m20-4a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0\
                         m-7 15a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0";
    const ROOFS: &str = "m-17 5v-8l6-6l6 6v8zm20-1v-8l6-6l6 6v8zm-9 15v-7l6-5l6 5v7z";
    const WALLS: &str = "m-14 12v-18h6v8h5v6h6v-10h5v-6h6v20z";
    const PUDDLES: &str = "m-16-3h10m8 0h12m-22 8h14m-18 8h8m7 0h9";
    const REEDS: &str = "m-18 3h14m-7 0v-8m-3 8l-3-6m9 6l3-6m6 3h14m-7 0v-8m-3 8l-3-6m9 6l3-6m-23 21h14m-7 0v-8\
                         m-3 8l-3-6m9 6l3-6";
    const DIGGING: &str = "m-7-11h14v31h-14zm0 8h14m-14 8h14m-14 8h14";
    const WAGON: &str = "m-13-6h26v11h-26zm2 15a4 4 0 1 0 8 0a4 4 0 1 0-8 0m14 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0";
    let (colour, symbol) = match terrain {
        Terrain::Clear => (ground::CLEAR, ""),
        Terrain::Woods => (ground::LEAF, TREES),
        Terrain::Houses => (ground::TILE, ROOFS),
        Terrain::Ruins => (ground::STONE, WALLS),
        Terrain::Bog => (ground::PEAT, PUDDLES),
        Terrain::Marsh => (ground::FEN, REEDS),
        Terrain::Trench => (ground::EARTH, DIGGING),
        Terrain::Wagons => (ground::TIMBER, WAGON),
    };
    if centres.is_empty() {
        return;
    }
    let hexes: String = centres.iter().map(|&centre| outline(centre, 1.0)).collect();
    let symbols: String = centres.iter().map(|&centre| line([centre]) + symbol).collect();
    let tint = |share| ground::CLEAR.towards(colour, share);
    put!(svg, r#"<path d="{hexes}" fill="{}" stroke="{}" stroke-width=".7"/>"#, tint(0.35), ground::LINE);
    put!(svg, r#"<path d="{symbols}" fill="{}" stroke="{colour}" stroke-width="1.2"/>"#, tint(0.7));
}

/// Hexsides of one kind. The ticks of a one-sided feature point away from the hex that it shelters.
pub(super) fn border(svg: &mut Svg, kind: Hexside, borders: &[Border]) {
    let along: String = borders.iter().map(|border| line(border.ends)).collect();
    let ticks = |count: u8, from: f64, to: f64| -> String {
        let tick = |border: &Border, nth: u8| {
            let (x, y) = between(border.ends[0], border.ends[1], (f64::from(nth) + 0.5) / f64::from(count));
            line([from, to].map(|out| (x + border.outward.0 * out, y + border.outward.1 * out)))
        };
        borders.iter().flat_map(|border| (0..count).map(move |nth| tick(border, nth))).collect()
    };
    match kind {
        Hexside::Slope => stroke(svg, &(along + &ticks(5, 0.0, 5.0)), ground::TIMBER, 1.2, ""),
        Hexside::Stream => stroke(svg, &along, ground::WATER, 2.5, ""),
        Hexside::Brook => {
            stroke(svg, &along, ground::EARTH, 7.0, "");
            stroke(svg, &along, ground::WATER, 4.0, "");
        }
        Hexside::Hedgerow => {
            stroke(svg, &along, ground::LEAF, 2.5, "");
            stroke(svg, &along, ground::LEAF, 6.0, r#" stroke-dasharray="0 5.6""#);
        }
        Hexside::Stakes => stroke(svg, &(along + &ticks(4, -1.0, 8.0)), ground::EARTH, 2.0, ""),
        Hexside::Netting => stroke(svg, &(along + &ticks(6, -2.5, 2.5)), INK, 0.9, ""),
        Hexside::Ditch => {
            stroke(svg, &along, ground::EARTH, 6.0, "");
            stroke(svg, &along, ground::ROAD, 1.5, "");
        }
        Hexside::River => stroke(svg, &along, ground::WATER, 9.0, ""),
        Hexside::Gate => {
            stroke(svg, &along, INK, 8.0, r#" stroke-linecap="butt""#);
            stroke(svg, &along, WHITE, 4.0, r#" stroke-linecap="butt" stroke-dasharray="0 8 12 8""#);
        }
    }
}

pub(super) fn road(svg: &mut Svg, path: &str) {
    stroke(svg, path, ground::TIMBER, 6.0, "");
    stroke(svg, path, ground::ROAD, 4.4, "");
}

pub(super) fn out_of_play(svg: &mut Svg, path: &str) {
    if !path.is_empty() {
        put!(svg, r#"<path d="{path}" fill="{MUTED}" opacity=".45"/>"#);
    }
}

pub(super) fn stroke(svg: &mut Svg, path: &str, colour: Colour, width: f64, more: &str) {
    if !path.is_empty() {
        put!(svg, r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"{more}/>"#);
    }
}

fn place_name(svg: &mut Svg, sheet: &Sheet, hex: HexNumber, name: &str) {
    let lettering = Lettering::ink(13.0, r#" text-anchor="middle" font-style="italic""#);
    let name = shortened(name, 40);
    let half = (name.chars().count() as f64 * lettering.size * LETTER).min(sheet.width()) / 2.0;
    let (x, y) = sheet.centre(hex);
    svg.outlined_text((x.clamp(half, sheet.width() - half), y + 6.0), lettering, &name);
}
