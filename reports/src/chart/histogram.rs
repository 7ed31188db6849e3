//! Stacked bars over equal bins: playing time by ending, and the draws of a sensitivity study.

use super::axis::Frame;
use super::canvas::{Canvas, Drawn};
use super::{Axis, Chart, Guide, Key, Scale, Swatch};
use crate::palette::Colour;

#[derive(Clone, Debug)]
pub(crate) struct Histogram {
    x: Axis,
    y: Axis,
    start: f64,
    step: f64,
    stacks: Vec<Stack>,
    guides: Vec<Guide>,
}

/// One layer of the bars.
#[derive(Clone, Debug)]
pub(crate) struct Stack {
    pub name: String,
    pub colour: Colour,
    pub counts: Vec<u64>,
}

impl Histogram {
    /// Bars `step` wide from `start`, as shares of all that is counted. `titles` are across, then up.
    pub fn new(
        titles: [&str; 2],
        scale: Scale,
        (start, step): (f64, f64),
        stacks: Vec<Stack>,
        guides: Vec<Guide>,
    ) -> Histogram {
        let used = stacks.iter().filter_map(|stack| stack.counts.iter().rposition(|&count| count > 0));
        let bins = used.max().map_or(1, |last| last + 1);
        let places = guides.iter().filter_map(|guide| match guide {
            Guide::Place(x, ..) => Some(*x),
            _ => None,
        });
        let x = Axis::new(titles[0], scale, places.chain([start, start + step * bins as f64])).padded();
        let tops = (0..bins).map(|bin| share(&stacks, stacks.len(), bin));
        let y = Axis::new(titles[1], Scale::Percent, tops.chain([0.0])).padded();
        Histogram { x, y, start, step, stacks, guides }
    }
}

/// The share of everything that the first `layers` stacks hold in one bin.
fn share(stacks: &[Stack], layers: usize, bin: usize) -> f64 {
    let part = stacks[..layers].iter().filter_map(|stack| stack.counts.get(bin)).sum();
    vaward_analysis::stats::ratio(part, stacks.iter().flat_map(|stack| &stack.counts).sum())
}

impl Chart for Histogram {
    fn keys(&self) -> Vec<Key> {
        let stacks = self.stacks.iter().map(|stack| Key::new(Swatch::Block, stack.colour, &stack.name));
        stacks.chain(self.guides.iter().map(Guide::key)).collect()
    }

    fn height(&self, width: i32) -> i32 {
        Frame::height(&self.x, &self.y, width)
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let frame = Frame::new(canvas, &self.x, &self.y);
        frame.draw(canvas)?;
        for (layer, stack) in self.stacks.iter().enumerate() {
            for bin in 0..stack.counts.len() {
                let from = self.start + self.step * bin as f64;
                let (left, top) = frame.at(from, share(&self.stacks, layer + 1, bin));
                let (right, bottom) = frame.at(from + self.step, share(&self.stacks, layer, bin));
                if top < bottom {
                    canvas.block([(left, top), ((right - 1).max(left + 1), bottom)], stack.colour)?;
                }
            }
        }
        self.guides.iter().try_for_each(|guide| guide.draw(canvas, &frame))
    }
}
