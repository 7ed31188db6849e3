//! What tells a scenario's own terrain from the built-in one that it is like, and is drawn as.

use vaward_engine::men_of_iron::own::{OwnId, OwnTerrain};
use vaward_scenarios::men_of_iron::Compiled;

use super::sheet::{Border, Sheet};
use super::svg::{CENTRED, Lettering, Point, Svg, between, line, shortened};
use super::terrain::stroke;
use crate::palette::{self, INK, WHITE};

/// Each own terrain, with its id.
pub(super) fn terrains(battle: &Compiled) -> impl Iterator<Item = (OwnId, &OwnTerrain)> {
    battle.additions.charts.terrain.iter().enumerate().map(|(index, own)| (OwnId::new(index), own))
}

pub(super) fn marks(svg: &mut Svg, sheet: &Sheet, battle: &Compiled) {
    let (map, ground) = (&battle.setup.map, &battle.additions.ground);
    for (id, own) in terrains(battle) {
        let hexes = map.hexes.iter().enumerate().filter(|&(entry, _)| ground.hex(entry) == Some(id));
        hexes.for_each(|(_, hex)| name(svg, sheet.centre(hex.0), &own.name));
        let hexsides =
            map.hexsides.iter().enumerate().filter(|&(entry, _)| ground.hexside(entry) == Some(id));
        studs(svg, id, &hexsides.map(|(_, side)| sheet.border(side.0, side.1)).collect::<Vec<_>>());
    }
}

/// At the foot of a hex.
pub(super) fn name(svg: &mut Svg, (x, y): Point, name: &str) {
    svg.outlined_text((x, y + Sheet::APOTHEM - 3.5), Lettering::ink(7.5, CENTRED), &shortened(name, 9));
}

/// One to three on each hexside. With their colour, that tells every own terrain from every other.
pub(super) fn studs(svg: &mut Svg, id: OwnId, borders: &[Border]) {
    let count = id.index() % 3 + 1;
    let stud = |border: &Border, nth: usize| {
        let at = between(border.ends[0], border.ends[1], (nth + 1) as f64 / (count + 1) as f64);
        line([at, at])
    };
    let path: String =
        borders.iter().flat_map(|border| (0..count).map(move |nth| stud(border, nth))).collect();
    stroke(svg, &path, INK, 7.5, "");
    stroke(svg, &path, WHITE, 6.0, "");
    stroke(svg, &path, palette::KINDS[id.index() % palette::KINDS.len()], 4.0, "");
}
