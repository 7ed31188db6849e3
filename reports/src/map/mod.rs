//! A battle's map and set-up as SVG.

mod armies;
mod board;
mod counters;
mod ground;
mod key;
mod legend;
mod objectives;
mod own;
mod sheet;
mod svg;
mod terrain;
#[cfg(test)]
mod tests;

use vaward_scenarios::{Document, Faults, men_of_iron};

pub use board::board_map;
pub(crate) use ground::Ground;
use sheet::Sheet;
use terrain::terrain_layer;

use crate::palette::WHITE;
use armies::Armies;
use objectives::Objectives;
use svg::{FONT, Svg, escape, put};

/// The set-up as one SVG picture: the map, both armies and a legend. It is refused for a system with no map.
pub fn setup_svg(document: &Document) -> Result<String, Faults> {
    draw_setup(document, true)
}

/// The same, with hex numbers only if `numbered`.
pub(crate) fn draw_setup(document: &Document, numbered: bool) -> Result<String, Faults> {
    const GAP: f64 = 16.0;
    let battle = men_of_iron::compile(document)?;
    let (sheet, armies) = (Sheet::new(battle.setup.map.grid), Armies::new(&battle));
    let objectives = Objectives { battle: &battle };
    let (legend, legend_height) = legend::legend(document, &armies, &objectives, &battle.drawing);
    let width = sheet.width() + legend::WIDTH + 3.0 * GAP;
    let height = (sheet.height().max(legend_height) + 2.0 * GAP).ceil();

    let mut svg = Svg::default();
    put!(svg, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img""#);
    put!(svg, r#" font-family="{FONT}" stroke-linecap="round" stroke-linejoin="round">"#);
    put!(svg, "<title>{}: the set-up</title>", escape(document.name()));
    put!(svg, r#"<rect width="{width}" height="{height}" fill="{WHITE}"/>"#);
    svg.at((GAP, GAP), |svg| {
        put!(svg, "{}", terrain_layer(&sheet, &battle, numbered));
        objectives.outlines(svg, &sheet);
        objectives.zones(svg, &sheet);
        armies.draw(svg, &sheet);
        objectives.retired(svg, &sheet);
        objectives.numbers(svg, &sheet);
    });
    svg.at((sheet.width() + 2.0 * GAP, GAP), |svg| put!(svg, "{}", legend.0));
    put!(svg, "</svg>\n");
    Ok(svg.0)
}
