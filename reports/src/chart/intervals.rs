//! Rows of estimates with their intervals: win rates, the forest plot, the tornado and ratings.

use plotters::style::text_anchor::HPos;

use super::canvas::{Canvas, Drawn, EDGE, LINE, Pen};
use super::{Axis, Chart, Key, Swatch};
use crate::palette::{self, Colour};

#[derive(Clone, Debug)]
pub(crate) struct Intervals {
    pub axis: Axis,
    pub rows: Vec<Interval>,
    /// A shaded stretch of the axis, such as the target.
    pub band: Option<(f64, f64)>,
    /// The value that means no difference.
    pub reference: Option<f64>,
    pub keys: Vec<Key>,
}

#[derive(Clone, Debug)]
pub(crate) struct Interval {
    pub label: String,
    /// The figure in words, at the end of the row.
    pub text: String,
    pub colour: Colour,
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    /// A solid bar.
    Bar(f64, f64),
    /// A pale bar behind the other shapes.
    Range(f64, f64),
    /// A line with end caps.
    Whisker(f64, f64),
    Dot(f64),
    Ring(f64),
}

impl Shape {
    /// A dot in its interval.
    pub fn estimate(value: f64, low: f64, high: f64) -> Vec<Shape> {
        vec![Shape::Whisker(low, high), Shape::Dot(value)]
    }
}

impl Interval {
    /// Every value that the rows draw, for fitting an axis.
    pub fn values(rows: &[Interval]) -> impl Iterator<Item = f64> {
        rows.iter().flat_map(|row| &row.shapes).flat_map(|&shape| match shape {
            Shape::Bar(from, to) | Shape::Range(from, to) | Shape::Whisker(from, to) => [from, to],
            Shape::Dot(value) | Shape::Ring(value) => [value; 2],
        })
    }
}

/// Labels sit beside the plot if there is room, and otherwise each above its row.
struct Layout {
    beside: bool,
    across: (i32, i32),
    labels: Vec<Vec<String>>,
}

impl Layout {
    /// The height of a row's shapes.
    const STRIP: i32 = 28;

    fn row_height(&self, label: &[String]) -> i32 {
        let text = label.len() as i32 * LINE;
        if self.beside { text + Self::STRIP - LINE + 2 } else { text + Self::STRIP + 4 }
    }
}

impl Intervals {
    fn layout(&self, width: i32) -> Layout {
        let widest = |of: fn(&Interval) -> i32| self.rows.iter().map(of).max().unwrap_or(0);
        let labels = widest(|row| Pen::LABEL.width(&row.label)).min(width * 3 / 10);
        let texts = widest(|row| Pen::SMALL.width(&row.text));
        let across = (EDGE + labels + 14, width - EDGE - texts - 16);
        let beside = across.1 - across.0 >= 260;
        let room = |row: &Interval| {
            if beside { labels } else { width - 2 * EDGE - Pen::SMALL.width(&row.text) - 10 }
        };
        Layout {
            beside,
            across: if beside { across } else { (EDGE + 10, width - EDGE - 12) },
            labels: self.rows.iter().map(|row| Pen::LABEL.wrap(&row.label, room(row))).collect(),
        }
    }

    /// The band, grid and reference line between two heights.
    fn draw_ground(&self, canvas: &Canvas, across: (i32, i32), top: i32, bottom: i32) -> Drawn {
        let x = |value| self.axis.place(value, across);
        if let Some((from, to)) = self.band {
            canvas.block([(x(from), top), (x(to), bottom)], palette::BAND)?;
        }
        for (x, _) in self.axis.ticks_across(across) {
            canvas.line(vec![(x, top), (x, bottom)], palette::GRID, 1)?;
        }
        self.reference
            .map_or(Ok(()), |at| canvas.line(vec![(x(at), top), (x(at), bottom)], palette::MUTED, 1))
    }

    fn draw_shapes(&self, canvas: &Canvas, row: &Interval, across: (i32, i32), y: i32) -> Drawn {
        let x = |value| self.axis.place(value, across);
        let on_bar = row.shapes.iter().any(|shape| matches!(shape, Shape::Bar(..)));
        let whisker = if on_bar { palette::INK } else { row.colour };
        let bar = |from, to, half, colour| canvas.block([(x(from), y - half), (x(to) + 1, y + half)], colour);
        row.shapes.iter().try_for_each(|&shape| match shape {
            Shape::Bar(from, to) => bar(from, to, 9, row.colour),
            Shape::Range(from, to) => bar(from, to, 7, row.colour.towards(palette::WHITE, 0.7)),
            Shape::Whisker(low, high) => {
                let cap = |x| [(x, y), (x, y - 4), (x, y + 4), (x, y)];
                canvas.line([cap(x(low)), cap(x(high))].concat(), whisker, 2)
            }
            Shape::Dot(value) => canvas.swatch(Swatch::Dot, row.colour, (x(value), y)),
            Shape::Ring(value) => canvas.swatch(Swatch::Ring, row.colour, (x(value), y)),
        })
    }
}

impl Chart for Intervals {
    fn keys(&self) -> Vec<Key> {
        self.keys.clone()
    }

    fn height(&self, width: i32) -> i32 {
        let layout = self.layout(width);
        layout.labels.iter().map(|label| layout.row_height(label)).sum::<i32>() + self.axis.depth(width)
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let (width, height) = canvas.size();
        let (layout, floor) = (self.layout(width), height - self.axis.depth(width));
        if layout.beside {
            self.draw_ground(canvas, layout.across, 0, floor)?;
        }
        let mut top = 0;
        for (row, label) in self.rows.iter().zip(&layout.labels) {
            let bottom = top + layout.row_height(label);
            let spread = (label.len() as i32 - 1) * LINE;
            let (first_line, text, shapes) = if layout.beside {
                let middle = (top + bottom) / 2;
                (middle - spread / 2, middle, middle)
            } else {
                self.draw_ground(canvas, layout.across, bottom - Layout::STRIP, bottom)?;
                (top + 4 + LINE / 2, top + 4 + LINE / 2 + spread, bottom - Layout::STRIP / 2)
            };
            canvas.lines(label, (EDGE, first_line), HPos::Left, Pen::LABEL)?;
            canvas.text(&row.text, (width - EDGE, text), HPos::Right, Pen::SMALL)?;
            self.draw_shapes(canvas, row, layout.across, shapes)?;
            top = bottom;
        }
        self.axis.draw_under(canvas, layout.across, floor)
    }
}
