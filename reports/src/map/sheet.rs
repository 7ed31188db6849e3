//! Where each hex lies on the page.

use vaward_engine::hex::{Grid, HexNumber};

use super::svg::Point;

/// Flat-topped hexes in columns, with the first hex at the top left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sheet(Grid);

impl Sheet {
    /// From a hex's centre to a corner.
    pub const RADIUS: f64 = 28.0;
    /// From a hex's centre to a hexside.
    pub const APOTHEM: f64 = Sheet::RADIUS * 0.866_025_403_784_438_6;
    /// Room for the strokes along the map's edge.
    const MARGIN: f64 = 4.0;

    pub fn new(grid: Grid) -> Sheet {
        Sheet(grid)
    }

    pub fn width(&self) -> f64 {
        (self.centre(self.0.to()).0 + Sheet::RADIUS + Sheet::MARGIN).ceil()
    }

    pub fn height(&self) -> f64 {
        let rows = f64::from(self.0.to().row - self.0.from().row) + 1.5;
        ((rows * Sheet::APOTHEM + Sheet::MARGIN) * 2.0).ceil()
    }

    pub fn centre(&self, hex: HexNumber) -> (f64, f64) {
        let first = self.0.from();
        let column = f64::from(hex.column) - f64::from(first.column);
        let row =
            f64::from(hex.row) - f64::from(first.row) + if self.0.is_low(hex.column) { 0.5 } else { 0.0 };
        (
            Sheet::MARGIN + Sheet::RADIUS * (1.0 + 1.5 * column),
            Sheet::MARGIN + Sheet::APOTHEM * (1.0 + 2.0 * row),
        )
    }

    /// The path data of these hexes' outlines, at `scale` times their size.
    pub(super) fn outlines(&self, hexes: impl IntoIterator<Item = HexNumber>, scale: f64) -> String {
        hexes.into_iter().map(|hex| outline(self.centre(hex), scale)).collect()
    }

    /// The hexside between two neighbours.
    pub(super) fn border(&self, outer: HexNumber, inner: HexNumber) -> Border {
        Border::between(self.centre(outer), self.centre(inner))
    }
}

pub(super) fn outline((x, y): Point, scale: f64) -> String {
    let (across, down) = (Sheet::RADIUS * scale, Sheet::APOTHEM * scale);
    // Relative steps, since a map has hundreds of these.
    let [x, y, half, side, down] =
        [x + across, y, across / 2.0, across, down].map(|it| (it * 10.0).round() / 10.0);
    format!("M{x} {y}l-{half} {down}h-{side}l-{half}-{down} {half}-{down}h{side}z")
}

/// A hexside on the page.
#[derive(Clone, Copy)]
pub(super) struct Border {
    pub ends: [Point; 2],
    /// A step of length one, away from the hex that it shelters.
    pub outward: Point,
}

impl Border {
    pub fn between(outer: Point, inner: Point) -> Border {
        let length = (outer.0 - inner.0).hypot(outer.1 - inner.1).max(1.0);
        let outward = ((outer.0 - inner.0) / length, (outer.1 - inner.1) / length);
        let middle = super::svg::between(outer, inner, 0.5);
        let end = |way: f64| (middle.0 - outward.1 * way, middle.1 + outward.0 * way);
        Border { ends: [end(-Sheet::RADIUS / 2.0), end(Sheet::RADIUS / 2.0)], outward }
    }
}
