//! A grid of win shares, coloured toward the side that each cell favours.

use plotters::style::text_anchor::HPos;
use vaward_analysis::stats::format::whole_percent;

use super::canvas::{Canvas, Drawn, EDGE, Pen};
use super::{Axis, Chart, Key, Scale, Swatch};
use crate::palette::{self, Colour};

#[derive(Clone, Debug)]
pub(crate) struct Heat {
    /// Across, then up.
    pub titles: [String; 2],
    /// The place of each cell, and its share from 0 to 1.
    pub cells: Vec<([f64; 2], Option<f64>)>,
    /// The names and colours of the side whose share it is, then of the other.
    pub sides: [(String, Colour); 2],
    pub marks: Vec<Mark>,
}

/// A cell that is picked out.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub at: [f64; 2],
    /// A ring if set, and otherwise a square, so that both can mark one cell.
    pub round: bool,
    pub text: String,
}

impl Heat {
    const FIGURE: Pen = Pen { size: 11.0, ..Pen::LABEL };

    fn axis(&self, way: usize) -> Axis {
        Axis::new(&self.titles[way], Scale::Number, [])
    }

    /// The columns' values, or the rows' from the bottom.
    fn values(&self, way: usize) -> Vec<f64> {
        let mut values: Vec<_> = self.cells.iter().map(|(at, _)| at[way]).collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        values
    }

    fn widest_label(&self, way: usize) -> i32 {
        self.values(way).iter().map(|value| Pen::SMALL.width(&value.to_string())).max().unwrap_or(0)
    }

    /// The left edge of the grid, and the size of a cell.
    fn layout(&self, width: i32) -> (i32, (i32, i32)) {
        let left = EDGE + self.widest_label(1) + 6;
        let across = ((width - left - EDGE) / self.values(0).len().max(1) as i32).clamp(1, 72);
        (left, (across, across.clamp(12, 28)))
    }

    fn colour(&self, share: f64) -> Colour {
        let (_, leader) = self.sides[usize::from(share < 0.5)];
        // Never the full colour, so that figures and marks in ink stand out on every cell.
        palette::WHITE.towards(palette::GRID, 0.3).towards(leader, (share - 0.5).abs() * 1.36)
    }
}

impl Chart for Heat {
    fn keys(&self) -> Vec<Key> {
        let sides = self
            .sides
            .iter()
            .map(|(name, colour)| Key::new(Swatch::Block, *colour, format!("Favours {name}")));
        let swatch = |mark: &Mark| if mark.round { Swatch::Ring } else { Swatch::Square };
        sides.chain(self.marks.iter().map(|mark| Key::new(swatch(mark), palette::INK, &mark.text))).collect()
    }

    fn height(&self, width: i32) -> i32 {
        let (_, (_, tall)) = self.layout(width);
        self.axis(1).headroom(width) + tall * self.values(1).len() as i32 + self.axis(0).depth(width)
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let values = [self.values(0), self.values(1)];
        let (width, height) = canvas.size();
        let ((left, (wide, tall)), bottom) = (self.layout(width), height - self.axis(0).depth(width));
        let corner =
            |column: usize, row: usize| (left + column as i32 * wide, bottom - (row as i32 + 1) * tall);
        let find = |at: [f64; 2]| {
            let [column, row] = [0, 1].map(|way| values[way].iter().position(|&value| value == at[way]));
            Some(corner(column?, row?))
        };
        let roomy = wide > Self::FIGURE.width("100");
        for (corner, share) in self.cells.iter().map(|&(at, share)| (find(at), share)) {
            let Some((x, y)) = corner else { continue };
            let fill = share.map_or(palette::NEUTRAL, |share| self.colour(share));
            let gap = i32::from(wide > 6);
            canvas.block([(x, y), (x + wide - gap, y + tall - gap)], fill)?;
            if roomy {
                let text = share.map_or("–".to_owned(), |share| whole_percent(share).replace('%', ""));
                canvas.text(&text, (x + wide / 2, y + tall / 2), HPos::Center, Self::FIGURE)?;
            }
        }
        for mark in &self.marks {
            match find(mark.at) {
                Some((x, y)) if mark.round => {
                    canvas.ring((x + wide / 2, y + tall / 2), tall / 2 - 1, palette::INK, 2)?;
                }
                Some((x, y)) => canvas.outline([(x, y), (x + wide - 1, y + tall - 1)], palette::INK, 2)?,
                None => {}
            }
        }
        let every = |need: i32, have: i32| ((need + have - 1) / have).max(1) as usize;
        for (column, value) in values[0].iter().enumerate().step_by(every(self.widest_label(0) + 5, wide)) {
            let at = (corner(column, 0).0 + wide / 2, bottom + 11);
            canvas.text(&value.to_string(), at, HPos::Center, Pen::SMALL)?;
        }
        for (row, value) in values[1].iter().enumerate().step_by(every(15, tall)) {
            canvas.text(
                &value.to_string(),
                (left - 6, corner(0, row).1 + tall / 2),
                HPos::Right,
                Pen::SMALL,
            )?;
        }
        self.axis(1).title_over(canvas)?;
        self.axis(0).title_under(canvas, (left, corner(values[0].len(), 0).0), bottom)
    }
}
