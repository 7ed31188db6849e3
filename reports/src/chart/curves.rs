//! Lines with shaded ranges: sweeps, and Flight Points through the game.

use super::axis::Frame;
use super::canvas::{Canvas, Drawn};
use super::{Axis, Chart, Key, Swatch};
use crate::palette::Colour;

#[derive(Clone, Debug)]
pub(crate) struct Curves {
    pub x: Axis,
    pub y: Axis,
    pub curves: Vec<Curve>,
    pub guides: Vec<Guide>,
}

#[derive(Clone, Debug)]
pub(crate) struct Curve {
    pub name: String,
    pub colour: Colour,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
    pub low: f64,
    pub high: f64,
}

/// Something to read a plot against.
#[derive(Clone, Debug)]
pub(crate) enum Guide {
    /// A dashed line across, at this height.
    Level(f64, Colour, String),
    /// A dashed line up, at this place.
    Place(f64, Colour, String),
    /// A ring round a point.
    Ring(f64, f64, Colour, String),
}

impl Guide {
    pub(super) fn key(&self) -> Key {
        match self {
            Guide::Level(_, colour, text) | Guide::Place(_, colour, text) => {
                Key::new(Swatch::Dashes, *colour, text)
            }
            Guide::Ring(.., colour, text) => Key::new(Swatch::Ring, *colour, text),
        }
    }

    pub(super) fn draw(&self, canvas: &Canvas, frame: &Frame) -> Drawn {
        match *self {
            Guide::Level(y, colour, _) => {
                let y = frame.at(0.0, y).1;
                canvas.dashes((frame.across.0, y), (frame.across.1, y), colour)
            }
            Guide::Place(x, colour, _) => {
                let x = frame.at(x, 0.0).0;
                canvas.dashes((x, frame.up.0), (x, frame.up.1), colour)
            }
            Guide::Ring(x, y, colour, _) => canvas.ring(frame.at(x, y), 8, colour, 2),
        }
    }
}

impl Chart for Curves {
    fn keys(&self) -> Vec<Key> {
        let curves = self.curves.iter().map(|curve| Key::new(Swatch::Line, curve.colour, &curve.name));
        curves.chain(self.guides.iter().map(Guide::key)).collect()
    }

    fn height(&self, width: i32) -> i32 {
        Frame::height(&self.x, &self.y, width)
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        // More dots than this would hide the line.
        const MAX_DOTS: usize = 20;
        let frame = Frame::new(canvas, &self.x, &self.y);
        frame.draw(canvas)?;
        for Curve { colour, points, .. } in &self.curves {
            let lows = points.iter().map(|point| frame.at(point.x, point.low));
            let range = lows.chain(points.iter().rev().map(|point| frame.at(point.x, point.high))).collect();
            if points.len() == 1 { canvas.line(range, *colour, 2)? } else { canvas.shade(range, *colour)? }
        }
        for Curve { colour, points, .. } in &self.curves {
            let line: Vec<_> = points.iter().map(|point| frame.at(point.x, point.y)).collect();
            if line.len() <= MAX_DOTS {
                line.iter().try_for_each(|&point| canvas.dot(point, 4, *colour))?;
            }
            canvas.line(line, *colour, 2)?;
        }
        self.guides.iter().try_for_each(|guide| guide.draw(canvas, &frame))
    }
}
