//! A battle's map as the ground for replays, and for the picture of where units fight and die.

use vaward_engine::hex::HexNumber;
use vaward_scenarios::{Document, men_of_iron};

use super::svg::{FONT, Lettering, Point, Svg, put, shortened};
use super::{Sheet, terrain_layer};
use crate::palette::{self, Colour, WHITE};
use crate::sample::Sample;
use crate::sides::Sides;

pub(crate) struct Ground {
    sheet: Sheet,
    terrain: String,
}

/// The shade of the most fought-over hex.
const FIGHTING: Colour = palette::KINDS[2];

impl Ground {
    pub const RADIUS: f64 = Sheet::RADIUS;

    /// `None` for a system with no map.
    pub fn of(document: &Document) -> Option<Ground> {
        let battle = men_of_iron::compile(document).ok()?;
        let sheet = Sheet::new(battle.setup.map.grid);
        Some(Ground { sheet, terrain: terrain_layer(&sheet, &battle.setup.map, &battle.drawing) })
    }

    pub fn centre(&self, hex: u16) -> Point {
        let (x, y) = self.sheet.centre(HexNumber::new(hex));
        ((x * 10.0).round() / 10.0, (y * 10.0).round() / 10.0)
    }

    /// The map with no pieces on it.
    pub fn bare(&self) -> String {
        format!("{}{}</svg>", opening([0.0, 0.0, self.sheet.width(), self.sheet.height()]), self.terrain)
    }

    /// Where units fought and died; `None` if none did.
    pub fn fighting(&self, sample: &Sample, sides: &Sides) -> Option<String> {
        let [left, top, width, height] = self.around(sample)?;
        // The legend grows with the picture, so that it is the same size on the page.
        let scale = width / 640.0;
        let mut svg = Svg(opening([left, top, width, height + 60.0 * scale]));
        put!(
            svg,
            r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{WHITE}"/>{}"#,
            self.terrain
        );
        let most = sample.fights.values().copied().max().unwrap_or(1) as f64;
        for (&hex, &fights) in &sample.fights {
            let (outline, depth) = (self.sheet.outlines([HexNumber::new(hex)], 0.96), fights as f64 / most);
            put!(svg, r#"<path d="{outline}" fill="{FIGHTING}" opacity="{:.2}"/>"#, 0.04 + 0.62 * depth);
        }
        let most = sample.losses.iter().flat_map(|losses| losses.values()).copied().max().unwrap_or(1);
        for (place, losses) in sample.losses.iter().enumerate() {
            for (&hex, &lost) in losses {
                let radius = Sheet::APOTHEM * 0.9 * (lost as f64 / most as f64).sqrt();
                half_disc(&mut svg, self.centre(hex), radius, place, sides);
            }
        }
        put!(svg, r#"<g transform="translate({left} {}) scale({scale:.4})">"#, top + height);
        legend(&mut svg, sides);
        put!(svg, "</g></svg>\n");
        Some(svg.0)
    }

    /// The part of the map where anything happened, with a margin, as left, top, width and height.
    fn around(&self, sample: &Sample) -> Option<[f64; 4]> {
        let hexes = sample.fights.keys().chain(sample.losses.iter().flat_map(|losses| losses.keys()));
        let centres: Vec<_> = hexes.map(|&hex| self.centre(hex)).collect();
        let span = |along: fn(&Point) -> f64, least: f64, whole: f64| {
            let from = centres.iter().map(along).reduce(f64::min)?;
            let to = centres.iter().map(along).reduce(f64::max)?;
            let length = (to - from + 5.0 * Sheet::RADIUS).max(least).min(whole).round();
            Some((((from + to - length) / 2.0).min(whole - length).max(0.0).round(), length))
        };
        let (top, height) = span(|at| at.1, 16.0 * Sheet::RADIUS, self.sheet.height())?;
        let (left, width) = span(|at| at.0, (24.0 * Sheet::RADIUS).max(height * 1.2), self.sheet.width())?;
        Some([left, top, width, height])
    }
}

fn opening([left, top, width, height]: [f64; 4]) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height:.0}" font-family="{FONT}" stroke-linecap="round" stroke-linejoin="round">"#
    )
}

/// The first side's is the left half, and the second's the right, so that colour is not all that tells them apart.
fn half_disc(svg: &mut Svg, (x, y): Point, radius: f64, place: usize, sides: &Sides) {
    let (top, across, colour) = (y - radius, 2.0 * radius, sides.0[place].colour);
    put!(
        svg,
        r#"<path d="M{x} {top:.1}a{radius:.1} {radius:.1} 0 0 {place} 0 {across:.1}z" fill="{colour}" stroke="{WHITE}"/>"#
    );
}

fn legend(svg: &mut Svg, sides: &Sides) {
    let lettering = Lettering { size: 13.0, colour: palette::MUTED, style: "" };
    put!(svg, r#"<rect x="-1" width="642" height="62" fill="{WHITE}"/>"#);
    for (place, side) in sides.0.iter().enumerate() {
        let y = 19.0 + 23.0 * place as f64;
        half_disc(svg, (16.0 - 9.0 * place as f64, y), 9.0, place, sides);
        svg.text((26.0, y + 4.5), lettering, &format!("Units lost by {}", shortened(&side.name, 30)));
    }
    for (step, opacity) in [0.1, 0.3, 0.5, 0.66].into_iter().enumerate() {
        let x = 380 + 18 * step;
        put!(svg, r#"<rect x="{x}" y="12" width="17" height="14" fill="{FIGHTING}" opacity="{opacity}"/>"#);
    }
    svg.text((460.0, 23.5), lettering, "More shots and attacks");
}
