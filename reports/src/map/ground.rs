//! A battle's map as the ground for replays, and for the picture of where units fight and die.

use vaward_engine::hex::HexNumber;
use vaward_scenarios::Document;
use vaward_scenarios::men_of_iron::{self, Compiled};

use super::svg::{FONT, Lettering, Point, Svg, put, shortened};
use super::{Sheet, terrain_layer};
use crate::palette::{self, Colour, WHITE};
use crate::sides::Sides;
use vaward_analysis::sample::Sample;

pub(crate) struct Ground {
    sheet: Sheet,
    battle: Compiled,
}

const FIGHTING: Colour = palette::KINDS[2];
/// Opacities, for equal steps up to the most fought-over hex.
const SHADES: [f64; 6] = [0.07, 0.2, 0.32, 0.44, 0.56, 0.68];

impl Ground {
    /// `None` for a system with no map.
    pub fn of(document: &Document) -> Option<Ground> {
        let battle = men_of_iron::compile(document).ok()?;
        Some(Ground { sheet: Sheet::new(battle.setup.map.grid), battle })
    }

    fn terrain(&self, numbered: bool) -> String {
        terrain_layer(&self.sheet, &self.battle, numbered)
    }

    pub fn centre(&self, hex: u16) -> Point {
        let (x, y) = self.sheet.centre(HexNumber::new(hex));
        ((x * 10.0).round() / 10.0, (y * 10.0).round() / 10.0)
    }

    pub fn board(&self) -> serde_json::Value {
        super::board_map(&self.battle, false)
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
            self.terrain(false)
        );
        let most = sample.fights.values().copied().max().unwrap_or(1) as f64;
        let shade = |fights: u64| (fights as f64 / most * SHADES.len() as f64).ceil() as usize;
        for (place, opacity) in SHADES.into_iter().enumerate() {
            let hexes = sample.fights.iter().filter(|&(_, &fights)| shade(fights) == place + 1);
            let outlines = self.sheet.outlines(hexes.map(|(&hex, _)| HexNumber::new(hex)), 0.96);
            put!(svg, r#"<path d="{outlines}" fill="{FIGHTING}" opacity="{opacity}"/>"#);
        }
        let most = sample.losses.iter().flat_map(|losses| losses.values()).copied().max().unwrap_or(1);
        let radius = |lost: u64| Sheet::APOTHEM * 0.9 * (lost as f64 / most as f64).sqrt();
        for (place, losses) in sample.losses.iter().enumerate() {
            half_discs(
                &mut svg,
                losses.iter().map(|(&hex, &lost)| (self.centre(hex), radius(lost))),
                place,
                sides,
            );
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
fn half_discs(svg: &mut Svg, discs: impl IntoIterator<Item = (Point, f64)>, place: usize, sides: &Sides) {
    // An arc whose radius is too small grows to fit its ends.
    let half = |((x, y), radius): (Point, f64)| {
        format!("M{x} {:.1}a1 1 0 0 {place} 0 {:.1}z", y - radius, 2.0 * radius)
    };
    let (path, colour): (String, _) = (discs.into_iter().map(half).collect(), sides.0[place].colour);
    put!(svg, r#"<path d="{path}" fill="{colour}" stroke="{WHITE}"/>"#);
}

fn legend(svg: &mut Svg, sides: &Sides) {
    let lettering = Lettering { size: 13.0, colour: palette::MUTED, style: "" };
    put!(svg, r#"<rect x="-1" width="642" height="62" fill="{WHITE}"/>"#);
    for (place, side) in sides.0.iter().enumerate() {
        let y = 19.0 + 23.0 * place as f64;
        half_discs(svg, [((16.0 - 9.0 * place as f64, y), 9.0)], place, sides);
        svg.text((26.0, y + 4.5), lettering, &format!("Units lost by {}", shortened(&side.name, 30)));
    }
    for (step, opacity) in SHADES.into_iter().enumerate() {
        let x = 350 + 18 * step;
        put!(svg, r#"<rect x="{x}" y="12" width="17" height="14" fill="{FIGHTING}" opacity="{opacity}"/>"#);
    }
    svg.text((466.0, 23.5), lettering, "More shots and attacks");
}
