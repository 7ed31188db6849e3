//! Charts as SVG. A chart is data until it is drawn, so that it can be laid out for a phone as well as a desk.

mod axis;
mod canvas;
mod curves;
mod heat;
mod histogram;
mod intervals;

pub(crate) use axis::{Axis, Scale};
pub(crate) use canvas::{Key, Swatch};
pub(crate) use curves::{Curve, Curves, Guide, Point};
pub(crate) use heat::{Heat, Mark};
pub(crate) use histogram::{Histogram, Stack};
pub(crate) use intervals::{Interval, Intervals, Shape};

use plotters::prelude::{IntoDrawingArea, SVGBackend};

use crate::{Error, palette};
use canvas::{Canvas, Drawn};

/// The width of a chart in a file, and on a desk.
pub(crate) const WIDE: i32 = 760;
/// The width of a chart on a phone.
pub(crate) const NARROW: i32 = 350;

pub(crate) trait Chart {
    /// The legend, drawn above the plot.
    fn keys(&self) -> Vec<Key>;

    /// The height below the legend, axes included.
    fn height(&self, width: i32) -> i32;

    fn draw(&self, canvas: &Canvas) -> Drawn;

    /// The chart as an SVG document. With a title it stands alone.
    fn svg(&self, width: i32, title: Option<&str>) -> Result<String, Error> {
        let heading = canvas::Heading::new(width, title, self.keys());
        let mut svg = String::new();
        let size = (width as u32, (heading.height() + self.height(width)) as u32);
        let root = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        let drawn = root.fill(&canvas::rgb(palette::WHITE)).and_then(|()| {
            let (above, below) = root.split_vertically(heading.height());
            heading.draw(&Canvas::new(above))?;
            self.draw(&Canvas::new(below))?;
            root.present()
        });
        drop(root);
        drawn.map(|()| canvas::compact(&svg)).map_err(|error| Error::Draw(error.to_string()))
    }
}

#[cfg(test)]
mod tests;
