//! What a scenario's conditions put on the map: the hexes and leaders that decide it, and set-up zones.

use std::collections::HashSet;

use vaward_engine::Side;
use vaward_engine::hex::HexNumber;
use vaward_engine::men_of_iron::conditions::When;
use vaward_scenarios::men_of_iron::Compiled;

use super::sheet::{Border, Sheet};
use super::svg::{BOLD_CENTRED, Lettering, Point, Svg, between, escape, line, put};
use super::terrain::stroke;
use crate::palette::{self, Colour, INK, MUTED, WHITE};

pub(super) struct Objectives<'a> {
    pub battle: &'a Compiled,
}

impl Objectives<'_> {
    pub fn colour(&self, side: Option<Side>) -> Colour {
        let colours = palette::sides(self.battle.setup.sides.0.each_ref().map(|side| side.id.as_str()));
        side.map_or(MUTED, |side| colours[side])
    }

    /// The outline of every list of hexes that a victory condition names. It lies under the counters.
    pub fn outlines(&self, svg: &mut Svg, sheet: &Sheet) {
        for victory in &self.battle.additions.conditions.victories {
            // Both sides may fight for one place, so each has its own line.
            let inset = 4.0 + 3.5 * victory.side.index() as f64;
            victory.when.walk(&mut |part| {
                objective(svg, &boundary(sheet, part.hexes(), inset), self.colour(Some(victory.side)));
            });
        }
    }

    pub fn zones(&self, svg: &mut Svg, sheet: &Sheet) {
        for it in &self.battle.additions.start.zones {
            let side = self.battle.setup.battles[it.battle.index()].side;
            zone(svg, &boundary(sheet, &it.hexes, 11.0), self.colour(side));
        }
    }

    /// Each victory condition's number, by its hexes and by the leaders whose death it asks for.
    pub fn numbers(&self, svg: &mut Svg, sheet: &Sheet) {
        let mut taken: Vec<HexNumber> = Vec::new();
        for (index, victory) in self.battle.additions.conditions.victories.iter().enumerate() {
            let mut places = Vec::new();
            victory.when.walk(&mut |part| {
                let place = match *part {
                    When::LeaderLost(battle) => self.battle.setup.battles[battle.index()]
                        .leader
                        .as_ref()
                        .and_then(|leader| leader.hex),
                    _ => part.hexes().iter().copied().min_by_key(|hex| (hex.row, hex.column)),
                };
                if let Some(hex) = place.filter(|hex| !places.contains(hex)) {
                    places.push(hex);
                }
            });
            for hex in places {
                let earlier = taken.iter().filter(|&&other| other == hex).count() as f64;
                taken.push(hex);
                let (x, y) = sheet.centre(hex);
                svg.at((x - 17.0 + 17.0 * earlier, y - 14.0), |svg| {
                    put!(svg, "<title>{}</title>", escape(&victory.id));
                    number(svg, index, self.colour(Some(victory.side)));
                });
            }
        }
    }

    /// A tag on each unit that starts Retired.
    pub fn retired(&self, svg: &mut Svg, sheet: &Sheet) {
        for &(battle, index) in &self.battle.additions.start.retired {
            let Some(hex) = self.battle.setup.battles[battle.index()].units[index].hex else { continue };
            let (x, y) = sheet.centre(hex);
            svg.outlined_text(
                (x, y + 20.0),
                Lettering { size: 9.0, colour: INK, style: BOLD_CENTRED },
                "Retired",
            );
        }
    }
}

pub(super) fn objective(svg: &mut Svg, path: &str, side: Colour) {
    if !path.is_empty() {
        stroke(svg, path, WHITE, 4.6, r#" opacity=".7""#);
        stroke(svg, path, side, 2.8, "");
    }
}

pub(super) fn zone(svg: &mut Svg, path: &str, side: Colour) {
    stroke(svg, path, side, 2.2, r#" stroke-dasharray="0.1 4.5""#);
}

/// The number of the victory condition at this place in the scenario's list, about the origin.
pub(super) fn number(svg: &mut Svg, index: usize, side: Colour) {
    put!(svg, r#"<circle r="8" fill="{side}" stroke="{WHITE}" stroke-width="1.5"/>"#);
    svg.text(
        (0.0, 3.6),
        Lettering { size: 10.0, colour: WHITE, style: BOLD_CENTRED },
        &(index + 1).to_string(),
    );
}

/// The path data of a line that runs `inset` inside the border of these hexes.
fn boundary(sheet: &Sheet, hexes: &[HexNumber], inset: f64) -> String {
    let centres: Vec<Point> = hexes.iter().map(|&hex| sheet.centre(hex)).collect();
    let Some(&(left, top)) = centres.first() else { return String::new() };
    let key = |(x, y): Point| {
        (((x - left) / (1.5 * Sheet::RADIUS)).round() as i32, ((y - top) / Sheet::APOTHEM).round() as i32)
    };
    let inside: HashSet<_> = centres.iter().copied().map(key).collect();
    let mut path = String::new();
    for &(x, y) in &centres {
        let neighbour = |way: i32| {
            let (across, down) = f64::from(60 * way).to_radians().sin_cos();
            (x + 2.0 * Sheet::APOTHEM * across, y + 2.0 * Sheet::APOTHEM * down)
        };
        for way in (0..6).filter(|&way| !inside.contains(&key(neighbour(way)))) {
            let Border { outward, ends } = Border::between(neighbour(way), (x, y));
            let middle = between(ends[0], ends[1], 0.5);
            // The line is longer toward a corner where it goes on into another hex, and shorter where it turns.
            let ends = [way - 1, way + 1].map(|next| {
                let beside = neighbour(next);
                let gap = |end: &Point| (end.0 - beside.0).hypot(end.1 - beside.1);
                let corner = if gap(&ends[0]) < gap(&ends[1]) { ends[0] } else { ends[1] };
                let stretch = if inside.contains(&key(beside)) { inset } else { -inset } / Sheet::APOTHEM;
                let end = between(middle, corner, 1.0 + stretch);
                (end.0 - outward.0 * inset, end.1 - outward.1 * inset)
            });
            path += &line(ends);
        }
    }
    path
}
