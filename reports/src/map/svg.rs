//! A little SVG writing.

use std::fmt::{self, Write};

use crate::palette::{Colour, INK, WHITE};

pub(super) const FONT: &str = "Helvetica, Arial, 'Liberation Sans', sans-serif";
/// A letter's average width over its size, which is as near as a file can know without the font.
pub(super) const LETTER: f64 = 0.56;

pub(super) type Point = (f64, f64);

/// Appends formatted markup to an [`Svg`]. Users' text goes through [`Svg::text`] or [`escape`] instead.
macro_rules! put {
    ($svg:expr, $($format:tt)*) => { $svg.markup(format_args!($($format)*)) };
}
pub(super) use put;

#[derive(Default)]
pub(super) struct Svg(pub String);

#[derive(Clone, Copy)]
pub(super) struct Lettering {
    pub size: f64,
    pub colour: Colour,
    /// Further attributes, such as [`CENTRED`].
    pub style: &'static str,
}

pub(super) const CENTRED: &str = r#" text-anchor="middle""#;
pub(super) const BOLD: &str = r#" font-weight="bold""#;
pub(super) const BOLD_CENTRED: &str = r#" text-anchor="middle" font-weight="bold""#;

impl Lettering {
    pub const fn ink(size: f64, style: &'static str) -> Lettering {
        Lettering { size, colour: INK, style }
    }
}

impl Svg {
    pub fn markup(&mut self, markup: fmt::Arguments) {
        // Writing to a String cannot fail.
        _ = self.0.write_fmt(markup);
    }

    pub fn text(&mut self, (x, y): Point, Lettering { size, colour, style }: Lettering, text: &str) {
        let text = escape(text);
        put!(self, r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" fill="{colour}"{style}>{text}</text>"#);
    }

    /// Text with a pale outline, to be read over terrain.
    pub fn outlined_text(&mut self, at: Point, lettering: Lettering, text: &str) {
        put!(
            self,
            r#"<g stroke="{WHITE}" stroke-width="3" stroke-linejoin="round" opacity=".85" aria-hidden="true">"#
        );
        self.text(at, Lettering { colour: WHITE, ..lettering }, text);
        put!(self, "</g>");
        self.text(at, lettering, text);
    }

    /// Draws about the origin what belongs at `at`.
    pub fn at(&mut self, (x, y): Point, draw: impl FnOnce(&mut Svg)) {
        put!(self, r#"<g transform="translate({x:.1} {y:.1})">"#);
        draw(self);
        put!(self, "</g>");
    }
}

/// Text made safe for XML, which has no way at all to write most control characters.
pub(super) fn escape(text: &str) -> String {
    quick_xml::escape::escape(crate::format::writable_in_xml(text)).into_owned()
}

/// The path data of straight lines through these points.
pub(super) fn line(points: impl IntoIterator<Item = Point>) -> String {
    let commands = ['M'].into_iter().chain(std::iter::repeat('L'));
    commands.zip(points).map(|(command, (x, y))| format!("{command}{x:.1} {y:.1}")).collect()
}

/// The point `share` of the way from one to the other.
pub(super) fn between(from: Point, to: Point, share: f64) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

/// `text`, cut short if it has more than `most` letters.
pub(super) fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}
