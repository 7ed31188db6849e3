//! Text, shapes and legends in pixels. Text is measured by estimate, so that no font need be installed.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::palette::{self, Colour};

pub(super) type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;
pub(super) type Pixel = (i32, i32);

/// The space kept clear round a chart.
pub(super) const EDGE: i32 = 8;
/// The height of a line of text.
pub(super) const LINE: i32 = 18;

const FONT: &str = "Helvetica,Arial,sans-serif";

/// Sets once, at the root, what plotters repeats on every element: it halves a large grid. Text cannot match,
/// since its quotation marks are escaped.
pub(super) fn compact(svg: &str) -> String {
    let ink = palette::INK.to_string().to_uppercase();
    let shared = [("font-family", FONT), ("text-anchor", "middle"), ("font-size", "11"), ("fill", &ink)];
    let needless = [("opacity", "1"), ("stroke", "none"), ("stroke-width", "1"), ("dy", "0.5ex")];
    let attribute = |(name, value): (&str, &str)| format!(" {name}=\"{value}\"");
    let svg =
        shared.into_iter().chain(needless).fold(svg.to_owned(), |svg, it| svg.replace(&attribute(it), ""));
    let root = format!("<svg{}", shared.map(attribute).concat());
    svg.replacen("<svg", &root, 1).replace("\n</text>", "</text>").replace(">\n", ">") + "\n"
}

pub(super) fn rgb(Colour(red, green, blue): Colour) -> RGBColor {
    RGBColor(red, green, blue)
}

/// How a piece of text is set.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub size: f64,
    pub colour: Colour,
    pub bold: bool,
}

impl Pen {
    pub const TITLE: Pen = Pen { size: 16.0, colour: palette::INK, bold: true };
    pub const LABEL: Pen = Pen { size: 13.0, colour: palette::INK, bold: false };
    pub const SMALL: Pen = Pen { size: 12.0, colour: palette::MUTED, bold: false };

    /// A width that the common sans-serif faces stay within.
    pub fn width(self, text: &str) -> i32 {
        let ems = text.chars().map(|letter| match letter {
            ' ' | '.' | ',' | ':' | ';' | '\'' | 'i' | 'j' | 'l' | 'I' => 0.3,
            '(' | ')' | '-' | '/' | 'f' | 'r' | 't' => 0.36,
            'm' | 'w' | 'M' | 'W' | '%' | '@' => 0.92,
            'A'..='Z' | '&' => 0.72,
            '\u{2e80}'.. => 1.05,
            _ => 0.59,
        });
        (ems.sum::<f64>() * self.size * if self.bold { 1.08 } else { 1.0 }).ceil() as i32
    }

    /// Breaks text into lines no wider than `room`, between words where it can.
    pub fn wrap(self, text: &str, room: i32) -> Vec<String> {
        let mut lines = vec![];
        let mut line = String::new();
        for letter in text.chars() {
            line.push(letter);
            if self.width(line.trim_end()) > room && line.chars().count() > 1 {
                let last = line.len() - letter.len_utf8();
                let gap = line[..last].rfind(' ').or_else(|| line[..last].rfind(['.', '+', ',']));
                let rest = line.split_off(gap.map_or(last, |gap| gap + 1));
                lines.push(std::mem::replace(&mut line, rest).trim_end().to_owned());
            }
        }
        lines.push(line);
        lines
    }
}

pub(crate) struct Canvas<'a> {
    area: DrawingArea<SVGBackend<'a>, Shift>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(area: DrawingArea<SVGBackend<'a>, Shift>) -> Canvas<'a> {
        Canvas { area }
    }

    pub(super) fn size(&self) -> Pixel {
        let (width, height) = self.area.dim_in_pixel();
        (width as i32, height as i32)
    }

    /// Text whose middle is at the height of `at`.
    pub(super) fn text(&self, text: &str, at: Pixel, anchor: HPos, pen: Pen) -> Drawn {
        // plotters shrinks every size by this much on writing it.
        const SHRINK: f64 = 1.24;
        if text.is_empty() {
            return Ok(());
        }
        let weight = if pen.bold { FontStyle::Bold } else { FontStyle::Normal };
        let font = FontDesc::new(FontFamily::Name(FONT), pen.size * SHRINK, weight);
        let style = font.color(&rgb(pen.colour)).pos(Pos::new(anchor, VPos::Center));
        let text = crate::format::writable_in_xml(text);
        // `compact` takes out plotters' own shift to the baseline.
        self.area.draw_text(&text, &style, (at.0, at.1 + (pen.size / 3.0).round() as i32))
    }

    /// Lines of text, the first at `at`.
    pub(super) fn lines(&self, lines: &[String], (x, y): Pixel, anchor: HPos, pen: Pen) -> Drawn {
        lines.iter().zip(0..).try_for_each(|(line, n)| self.text(line, (x, y + n * LINE), anchor, pen))
    }

    pub(super) fn line(&self, points: Vec<Pixel>, colour: Colour, width: u32) -> Drawn {
        self.area.draw(&PathElement::new(points, rgb(colour).stroke_width(width)))
    }

    pub(super) fn dashes(&self, from: Pixel, to: Pixel, colour: Colour) -> Drawn {
        let style = rgb(colour).stroke_width(1);
        self.area.draw(&plotters::element::DashedPathElement::new([from, to], 6, 5, style))
    }

    pub(super) fn block(&self, corners: [Pixel; 2], colour: Colour) -> Drawn {
        self.area.draw(&Rectangle::new(corners, rgb(colour).filled()))
    }

    pub(super) fn outline(&self, [from, to]: [Pixel; 2], colour: Colour, width: u32) -> Drawn {
        // plotters' own rectangle ignores the width of its stroke.
        let corners = vec![from, (to.0, from.1), to, (from.0, to.1), from, (to.0, from.1)];
        self.line(corners, colour, width)
    }

    pub(super) fn shade(&self, outline: Vec<Pixel>, colour: Colour) -> Drawn {
        self.area.draw(&Polygon::new(outline, rgb(colour).mix(0.16).filled()))
    }

    pub(super) fn dot(&self, at: Pixel, radius: i32, colour: Colour) -> Drawn {
        self.area.draw(&Circle::new(at, radius, rgb(colour).filled()))
    }

    pub(super) fn ring(&self, at: Pixel, radius: i32, colour: Colour, width: u32) -> Drawn {
        self.area.draw(&Circle::new(at, radius, rgb(colour).stroke_width(width)))
    }

    /// A swatch centred on `at`. Plots draw their points with it too, so the legend always matches.
    pub(super) fn swatch(&self, swatch: Swatch, colour: Colour, (x, y): Pixel) -> Drawn {
        let square = [(x - 7, y - 6), (x + 7, y + 6)];
        match swatch {
            Swatch::Block => self.block(square, colour),
            Swatch::Square => self.outline(square, colour, 2),
            Swatch::Line => self.line(vec![(x - 8, y), (x + 8, y)], colour, 3),
            Swatch::Dashes => self.dashes((x - 8, y), (x + 9, y), colour),
            Swatch::Dot => self.dot((x, y), 5, colour),
            Swatch::Ring => {
                self.dot((x, y), 5, palette::WHITE).and_then(|()| self.ring((x, y), 5, colour, 2))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Swatch {
    Block,
    Square,
    Line,
    Dashes,
    Dot,
    Ring,
}

/// One entry of a legend.
#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub swatch: Swatch,
    pub colour: Colour,
    pub text: String,
}

impl Key {
    pub fn new(swatch: Swatch, colour: Colour, text: impl Into<String>) -> Key {
        Key { swatch, colour, text: text.into() }
    }
}

/// A chart's title and legend, flowed into lines.
pub(super) struct Heading {
    title: Vec<String>,
    keys: Vec<(Key, Pixel, Vec<String>)>,
    height: i32,
}

impl Heading {
    const SWATCH: i32 = 22;

    pub fn new(width: i32, title: Option<&str>, keys: Vec<Key>) -> Heading {
        let title = title.map_or_else(Vec::new, |title| Pen::TITLE.wrap(title, width - 2 * EDGE));
        let mut bottom = if title.is_empty() { 0 } else { EDGE + title.len() as i32 * LINE + EDGE };
        let (mut x, mut y) = (EDGE, bottom);
        let place = |key: Key| {
            let lines = Pen::SMALL.wrap(&key.text, width - 2 * EDGE - Self::SWATCH);
            let room = Self::SWATCH + Pen::SMALL.width(&key.text);
            if x + room > width - EDGE {
                (x, y) = (EDGE, bottom);
            }
            let at = (x, y + LINE / 2);
            x += room + 14;
            bottom = bottom.max(y + lines.len() as i32 * LINE);
            (key, at, lines)
        };
        let keys = keys.into_iter().map(place).collect();
        Heading { title, keys, height: bottom + EDGE }
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn draw(&self, canvas: &Canvas) -> Drawn {
        canvas.lines(&self.title, (EDGE, EDGE + LINE / 2), HPos::Left, Pen::TITLE)?;
        self.keys.iter().try_for_each(|(key, (x, y), lines)| {
            canvas.swatch(key.swatch, key.colour, (x + 8, *y))?;
            canvas.lines(lines, (x + Self::SWATCH, *y), HPos::Left, Pen::SMALL)
        })
    }
}
