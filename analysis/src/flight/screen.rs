//! Every pair of Flight Levels judged from one batch that was played on past the printed pair.

use serde::{Deserialize, Serialize};
use vaward_engine::{BySide, Side};
use vaward_runner::{LossCheck, Row, Verdict};

use super::grid::Grid;
use crate::Record;
use crate::record::Counts;
use crate::time::Model;

/// One game, played on until it ended at the highest levels of the grid.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Story {
    /// The lowest level at which each side passed a Loss Check, and the orders given by then, for the
    /// checks that set a new high.
    checks: Vec<([u16; 2], u32)>,
    verdict: Verdict,
    orders: u32,
}

impl Story {
    pub fn new(checks: &[LossCheck], row: &Row) -> Story {
        let mut highest = [0; 2];
        let mut sets_a_high = |needs: [u16; 2]| {
            let before = highest;
            highest = [0, 1].map(|side| needs[side].max(before[side]));
            highest != before
        };
        let checks = checks.iter().filter(|check| sets_a_high(check.needs));
        let checks = checks.map(|check| (check.needs, check.orders)).collect();
        Story { checks, verdict: row.verdict, orders: row.orders }
    }

    /// The first check that a side fails at this level, or one past the last.
    fn fails_at(&self, side: Side, level: u16) -> usize {
        self.checks.iter().take_while(|(needs, _)| needs[side.index()] <= level).count()
    }

    fn ending(&self, BySide([first, second]): BySide<usize>) -> (Verdict, u32) {
        let Some(&(_, orders)) = self.checks.get(first.min(second)) else {
            return (self.verdict, self.orders);
        };
        let verdict = match first.cmp(&second) {
            std::cmp::Ordering::Less => Verdict::Win(Side::Second),
            std::cmp::Ordering::Equal => Verdict::Draw,
            std::cmp::Ordering::Greater => Verdict::Win(Side::First),
        };
        (verdict, orders)
    }
}

/// How the stories so far would have ended at each cell.
#[derive(Clone, Debug)]
pub(super) struct Screening<'a> {
    grid: &'a Grid,
    cells: Vec<Counts>,
    /// Orders played to tell the stories.
    pub orders: u64,
}

impl<'a> Screening<'a> {
    pub fn new(grid: &'a Grid) -> Screening<'a> {
        Screening { grid, cells: vec![Counts::default(); grid.pairs().count()], orders: 0 }
    }

    pub fn add(&mut self, story: &Story) {
        self.orders += u64::from(story.orders);
        let [firsts, seconds]: [Vec<usize>; 2] = Side::BOTH
            .map(|side| self.grid.levels[side].clone().map(|level| story.fails_at(side, level)).collect());
        for (row, &first) in self.cells.chunks_mut(seconds.len()).zip(&firsts) {
            for (cell, &second) in row.iter_mut().zip(&seconds) {
                let (verdict, orders) = story.ending(BySide([first, second]));
                cell.add_game(verdict, orders);
            }
        }
    }

    /// The orders that playing as many games at every cell would take.
    pub fn orders_of_playing_each(&self) -> u64 {
        self.cells.iter().map(|cell| cell.orders).sum()
    }

    pub fn records(&self, side: Side, model: &Model) -> Vec<Record> {
        self.cells.iter().map(|cell| cell.record(side, model)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cell_ends_at_its_first_failed_check() {
        let mut row = Row::default();
        row.orders = 9;
        let checks = [([5, 3], 1), ([4, 2], 2), ([7, 6], 3), ([6, 8], 4)];
        let checks = checks.map(|(needs, orders)| LossCheck { needs, activations: 0, orders });
        let grid = Grid { printed: BySide([6, 6]), levels: BySide([4..=8, 2..=8]) };
        let mut screening = Screening::new(&grid);
        screening.add(&Story::new(&checks, &row));
        let records = screening.records(Side::First, &Model { per_order: 1.0, ..Model::default() });
        for (levels, [wins, losses, draws], minutes) in [
            ([4, 8], [0, 1, 0], 1.0),
            ([4, 2], [0, 0, 1], 1.0),
            ([5, 2], [1, 0, 0], 1.0),
            ([6, 5], [0, 0, 1], 3.0),
            ([6, 6], [0, 1, 0], 3.0),
            ([7, 7], [1, 0, 0], 4.0),
            ([7, 8], [0, 0, 0], 9.0),
        ] {
            let found = records[grid.cell(BySide(levels))];
            assert_eq!(
                (found.wins, found.losses, found.draws, found.minutes),
                (wins, losses, draws, minutes)
            );
        }
    }
}
