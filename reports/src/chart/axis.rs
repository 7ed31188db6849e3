//! Axes, and the frame that two of them make.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::style::text_anchor::HPos;

use super::canvas::{Canvas, Drawn, EDGE, LINE, Pen, Pixel};
use crate::palette;

/// What the numbers along an axis are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    /// A share from 0 to 1, printed in percent.
    Percent,
    /// A difference of shares, printed in signed points.
    Points,
    Number,
    /// Ticks fall on whole numbers only.
    Whole,
}

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub title: String,
    scale: Scale,
    from: f64,
    to: f64,
}

impl Axis {
    /// An axis from the least of the values to the greatest, opened out if they are all alike.
    pub fn new(title: impl Into<String>, scale: Scale, values: impl IntoIterator<Item = f64>) -> Axis {
        let values = values.into_iter().filter(|value| value.is_finite());
        let (from, to) =
            values.map(|v| (v, v)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let unit = if matches!(scale, Scale::Percent | Scale::Points) { 0.01 } else { 1.0 };
        let (from, to) = match to - from < unit * 1e-6 {
            true if from == 0.0 && scale != Scale::Points => (from, to + unit),
            true => (from - unit, to + unit),
            false => (from, to),
        };
        Axis { title: title.into(), scale, from, to }
    }

    /// The whole of 0% to 100%.
    pub fn shares(title: impl Into<String>) -> Axis {
        Axis::new(title, Scale::Percent, [0.0, 1.0])
    }

    /// Leaves room beyond the values, but never passes 0% or 100%, nor a start at zero.
    #[must_use]
    pub fn padded(mut self) -> Axis {
        let room = (self.to - self.from) * 0.06;
        if self.from != 0.0 || self.scale == Scale::Points {
            self.from -= room;
        }
        self.to += room;
        if self.scale == Scale::Percent {
            (self.from, self.to) = (self.from.max(0.0), self.to.min(1.0));
        }
        self
    }

    fn range(&self) -> RangedCoordf64 {
        (self.from..self.to).into()
    }

    /// Where a value falls between two pixels. One beyond the axis falls at its end.
    pub(super) fn place(&self, value: f64, ends: (i32, i32)) -> i32 {
        self.range().map(&value.clamp(self.from, self.to), ends)
    }

    pub(super) fn ticks(&self, most: i32) -> Vec<(f64, String)> {
        let ticks = self.range().key_points(most.max(5) as usize).into_iter();
        let plain = |value: f64| (value * 1e6).round() / 1e6 + 0.0;
        let label = |tick: f64| match self.scale {
            Scale::Percent => Some(format!("{}%", plain(tick * 100.0))),
            Scale::Points if plain(tick) > 0.0 => Some(format!("+{}", plain(tick * 100.0))),
            Scale::Points => Some(plain(tick * 100.0).to_string()),
            Scale::Whole if plain(tick).fract() != 0.0 => None,
            Scale::Number | Scale::Whole => Some(plain(tick).to_string()),
        };
        ticks.filter_map(|tick| Some((tick, label(tick)?))).collect()
    }

    fn title_lines(&self, width: i32) -> Vec<String> {
        Pen::SMALL.wrap(&self.title, width - 2 * EDGE)
    }

    /// The height of the ticks and title under a plot.
    pub(super) fn depth(&self, width: i32) -> i32 {
        LINE + 6 + self.title_lines(width).len() as i32 * LINE + EDGE
    }

    /// The height of the title over a plot. Set level, it is easier to read than one on its side.
    pub(super) fn headroom(&self, width: i32) -> i32 {
        self.title_lines(width).len() as i32 * LINE + 10
    }

    pub(super) fn title_over(&self, canvas: &Canvas) -> Drawn {
        canvas.lines(&self.title_lines(canvas.size().0), (EDGE, LINE / 2), HPos::Left, Pen::SMALL)
    }

    pub(super) fn title_under(&self, canvas: &Canvas, (left, right): (i32, i32), bottom: i32) -> Drawn {
        let width = canvas.size().0;
        let fits = Pen::SMALL.width(&self.title) <= right - left;
        let middle = if fits { (left + right) / 2 } else { width / 2 };
        canvas.lines(&self.title_lines(width), (middle, bottom + LINE + 14), HPos::Center, Pen::SMALL)
    }

    /// Draws this as the axis under a plot.
    pub(super) fn draw_under(&self, canvas: &Canvas, ends: (i32, i32), bottom: i32) -> Drawn {
        canvas.line(vec![(ends.0, bottom), (ends.1, bottom)], palette::NEUTRAL, 1)?;
        for (x, label) in self.ticks_across(ends) {
            canvas.line(vec![(x, bottom), (x, bottom + 4)], palette::NEUTRAL, 1)?;
            canvas.text(&label, (x, bottom + 14), HPos::Center, Pen::SMALL)?;
        }
        self.title_under(canvas, ends, bottom)
    }

    pub(super) fn ticks_across(&self, ends: (i32, i32)) -> Vec<(i32, String)> {
        let ticks = self.ticks((ends.1 - ends.0) / 50).into_iter();
        ticks.map(|(tick, label)| (self.place(tick, ends), label)).collect()
    }
}

/// The plot of a chart with two axes.
pub(super) struct Frame<'a> {
    x: &'a Axis,
    y: &'a Axis,
    pub across: (i32, i32),
    /// The bottom, then the top.
    pub up: (i32, i32),
}

impl<'a> Frame<'a> {
    const TICKS: i32 = 6;

    pub fn height(x: &Axis, y: &Axis, width: i32) -> i32 {
        y.headroom(width) + (width * 2 / 5).clamp(190, 250) + x.depth(width)
    }

    pub fn new(canvas: &Canvas, x: &'a Axis, y: &'a Axis) -> Frame<'a> {
        let (width, height) = canvas.size();
        let labels = y.ticks(Self::TICKS).iter().map(|(_, label)| Pen::SMALL.width(label)).max();
        let across = (EDGE + labels.unwrap_or(0) + 6, width - EDGE - 12);
        Frame { x, y, across, up: (height - x.depth(width), y.headroom(width)) }
    }

    pub fn at(&self, x: f64, y: f64) -> Pixel {
        (self.x.place(x, self.across), self.y.place(y, self.up))
    }

    pub fn draw(&self, canvas: &Canvas) -> Drawn {
        let (left, right) = self.across;
        for (tick, label) in self.y.ticks(Self::TICKS) {
            let y = self.y.place(tick, self.up);
            canvas.line(vec![(left, y), (right, y)], palette::GRID, 1)?;
            canvas.text(&label, (left - 6, y), HPos::Right, Pen::SMALL)?;
        }
        self.y.title_over(canvas)?;
        self.x.draw_under(canvas, self.across, self.up.0)
    }
}
