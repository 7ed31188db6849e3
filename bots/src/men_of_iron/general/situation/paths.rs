//! The cost of walking from any hex to the nearest of some goals: a Dijkstra map, with a bucket queue, that
//! is filled only as far as it is asked about.

use vaward_engine::hex::Grid;

use super::map::{CLOSED, Cell, Map};

/// What [`Paths::walk`] gives when there is no way, or none this short.
pub const FAR: u8 = 200;
/// A power of two past the cells of the largest map, so that a mask serves as the bounds check.
const CELLS: usize = 2 * (Grid::LIMIT as usize).pow(2);
const _: () = assert!(CLOSED > FAR);

#[derive(Debug)]
pub struct Paths {
    horse: bool,
    costs: Box<[u8; CELLS]>,
    cells: usize,
    /// The latest entry of each cost. An entry is a cell, and the entry before it.
    buckets: [u16; 256],
    entries: Vec<(u16, u16)>,
    /// Every cost up to this one is final.
    settled: u8,
}

impl Paths {
    pub fn new(map: &Map, horse: bool) -> Paths {
        Paths {
            horse,
            costs: Box::new([FAR; CELLS]),
            cells: map.sites.len(),
            buckets: [0; _],
            entries: Vec::with_capacity((8 * map.sites.len()).min(u16::MAX.into())),
            settled: 0,
        }
    }

    pub fn clear(&mut self) {
        self.costs[..self.cells].fill(FAR);
        self.buckets[..FAR.into()].fill(0);
        self.entries.clear();
        self.entries.push((0, 0));
        self.settled = 0;
    }

    /// Makes a cell a goal that counts as this far away already.
    #[inline]
    pub fn reach(&mut self, cell: Cell, cost: u8) {
        if cost < self.costs[cell % CELLS] && self.entries.len() < self.entries.capacity() {
            self.costs[cell % CELLS] = cost;
            let bucket = &mut self.buckets[usize::from(cost)];
            self.entries.push((cell as u16, *bucket));
            *bucket = self.entries.len() as u16 - 1;
        }
    }

    /// `tolls` is the extra cost of passing through each cell.
    #[inline(always)]
    pub fn walk(&mut self, map: &Map, tolls: &[u8], cell: Cell) -> i32 {
        if self.costs[cell % CELLS] > self.settled {
            self.settle(map, tolls, cell);
        }
        self.costs[cell % CELLS].into()
    }

    #[inline(never)]
    fn settle(&mut self, map: &Map, tolls: &[u8], wanted: Cell) {
        let steps = &map.costs[usize::from(self.horse)];
        while self.costs[wanted % CELLS] > self.settled {
            let cost = self.settled;
            let mut entry = self.buckets[usize::from(cost)];
            while entry != 0 {
                let (cell, earlier) = self.entries[usize::from(entry)];
                let cell = usize::from(cell);
                entry = earlier;
                if self.costs[cell % CELLS] != cost {
                    continue;
                }
                // A closed step costs more than any cell, so it needs no test of its own.
                let through = u32::from(cost) + u32::from(tolls[cell]);
                for (&next, &step) in map.sites[cell].next.iter().zip(&steps[cell]) {
                    if through + u32::from(step) < self.costs[usize::from(next) % CELLS].into() {
                        self.reach(next.into(), (through + u32::from(step)) as u8);
                    }
                }
            }
            self.settled += 1;
        }
    }
}
