//! The pieces, each drawn about the origin.

use vaward_engine::men_of_iron::setup::{PrizeKind, UnitSetup};

use super::svg::{BOLD_CENTRED, CENTRED, LETTER, Lettering, Svg, put, shortened};
use super::terrain::stroke;
use crate::palette::{Colour, INK, WHITE};

/// A counter about the origin, its point towards 12 o'clock. Turn it 30° for each hour of its facing.
const COUNTER_PATH: &str = "M-12.5-11L0-20L12.5-11V13.5H-12.5Z";

/// The colours of a Battle's pieces: its side's, and its own command stripe.
#[derive(Clone, Copy)]
pub(super) struct Livery {
    pub side: Colour,
    pub stripe: Colour,
}

/// What a counter shows.
#[derive(Clone, Copy)]
pub(super) struct Face<'a> {
    pub letters: &'a str,
    pub oclock: u8,
    pub disordered: bool,
    pub limbered: bool,
    pub pavise: bool,
    pub all_round: bool,
}

impl Face<'static> {
    pub const BLANK: Face<'static> =
        Face { letters: "", oclock: 3, disordered: false, limbered: false, pavise: false, all_round: false };

    /// All but what only the scenario's own types and names can say.
    pub fn of(unit: &UnitSetup) -> Face<'static> {
        let UnitSetup { kind, facing, disordered, limbered, pavise, .. } = *unit;
        Face {
            letters: kind.abbreviation(),
            oclock: facing.oclock(),
            disordered,
            limbered,
            pavise,
            all_round: false,
        }
    }
}

pub(super) fn counter(svg: &mut Svg, face: Face, Livery { side, stripe }: Livery) {
    let (fill, ink) = if face.disordered { (side.towards(WHITE, 0.75), INK) } else { (side, WHITE) };
    if face.all_round {
        put!(
            svg,
            r#"<circle cy="-1" r="19.5" fill="none" stroke="{side}" stroke-width="4" stroke-linecap="butt""#
        );
        put!(svg, r#" stroke-dasharray="1.4 2.4"/>"#);
    }
    put!(svg, r#"<g transform="rotate({})">"#, u16::from(face.oclock) * 30);
    put!(svg, r#"<path d="{COUNTER_PATH}" fill="{fill}"/><path d="M-12.5 9.5h25v4h-25z" fill="{stripe}"/>"#);
    put!(svg, r#"<path d="M0-18l4.5 6h-9z" fill="{ink}"/>"#);
    stroke(svg, COUNTER_PATH, INK, 0.9, if face.disordered { r#" stroke-dasharray="3 2""# } else { "" });
    if face.pavise {
        stroke(svg, "M-12-15L0-23.5L12-15", INK, 3.0, "");
    }
    put!(svg, "</g>");
    let letters = face.letters;
    let lettering = Lettering {
        size: if letters.chars().count() > 2 { 10.0 } else { 11.0 },
        colour: ink,
        style: BOLD_CENTRED,
    };
    // The letters stay upright, a little forward of the stripe.
    let (across, up) = (f64::from(face.oclock) * 30.0).to_radians().sin_cos();
    let (x, y) = (across * 2.0, -up * 2.0);
    svg.text((x, y + if face.limbered { 1.0 } else { 4.0 }), lettering, letters);
    if face.limbered {
        svg.text((x, y + 8.0), Lettering { size: 7.0, style: CENTRED, ..lettering }, "lim");
    }
}

/// A leader's name on a tag, starred if he is the overall commander.
pub(super) fn leader(svg: &mut Svg, name: &str, overall: bool, livery: Livery) {
    let lettering = Lettering::ink(8.5, BOLD_CENTRED);
    let name = shortened(name, 18);
    let star = if overall { 10.0 } else { 0.0 };
    let width = name.chars().count() as f64 * lettering.size * LETTER + star + 9.0;
    let (left, Livery { side, stripe }) = (-width / 2.0, livery);
    put!(
        svg,
        r#"<rect x="{left:.1}" y="-6" width="{width:.1}" height="12" rx="6" fill="{}" stroke="{side}" stroke-width="1.5"/>"#,
        stripe.towards(WHITE, 0.45)
    );
    svg.text((star / 2.0, 3.0), lettering, &name);
    if overall {
        put!(svg, r#"<path d="M{:.1}-4.5l2.6 8.2l-6.9-5.1h8.6l-6.9 5.1z" fill="{INK}"/>"#, left + 8.0);
    }
}

pub(super) fn standard(svg: &mut Svg, Livery { side, stripe }: Livery) {
    put!(svg, r#"<path d="M-5-12h17l-5 5.5l5 5.5h-17z" fill="{side}" stroke="{WHITE}"/>"#);
    put!(svg, r#"<path d="M-5-11.5h4v10h-4z" fill="{stripe}"/>"#);
    stroke(svg, "M-5-13V12", INK, 1.8, "");
}

/// A counter that never moves.
pub(super) fn prize(svg: &mut Svg, kind: PrizeKind, side: Colour) {
    let symbol = match kind {
        PrizeKind::King => "M-6 4.5v-8l3.5 3.5l2.5-6l2.5 6l3.5-3.5v8z",
        PrizeKind::Baggage => {
            "M-6.5-4.5h13v6h-13zm1 8.5a2 2 0 1 0 4 0a2 2 0 1 0-4 0m7 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0"
        }
    };
    put!(
        svg,
        r#"<circle r="10" fill="{WHITE}" stroke="{side}" stroke-width="2"/><path d="{symbol}" fill="{side}"/>"#
    );
}

pub(super) fn caltrops(svg: &mut Svg, real: bool) {
    let dashes = if real { "" } else { r#" stroke-dasharray="2 2""# };
    put!(svg, r#"<circle r="9" fill="{WHITE}" stroke="{INK}"{dashes}/>"#);
    if real {
        stroke(svg, "M0-6V0L5.2 3M0 0L-5.2 3", INK, 1.8, "");
    }
}

/// Hexes where units come on to the map.
pub(super) fn entry(svg: &mut Svg, outlines: &str, side: Colour) {
    stroke(svg, outlines, side, 2.2, r#" stroke-dasharray="5 4""#);
}

/// Hexes along a side's Battle Flight edge.
pub(super) fn edge(svg: &mut Svg, outlines: &str, side: Colour) {
    put!(svg, r#"<path d="{outlines}" fill="{side}" opacity=".16"/>"#);
}
