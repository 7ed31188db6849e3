//! The cost of walking from any hex to the nearest of some goals: a Dijkstra map, with a bucket queue, that
//! is filled only as far as it is asked about.

use super::map::{CLOSED, Cell, Map};

/// What [`Paths::walk`] gives when there is no way, or none this short.
pub const FAR: u8 = 200;

#[derive(Debug)]
pub struct Paths {
    horse: bool,
    costs: Vec<u8>,
    /// The latest entry of each cost. An entry is a cell, and the entry before it.
    buckets: [u16; FAR as usize],
    entries: Vec<(u16, u16)>,
    /// Every cost up to this one is final.
    settled: u8,
}

impl Paths {
    pub fn new(map: &Map, horse: bool) -> Paths {
        Paths {
            horse,
            costs: vec![FAR; map.sites.len()],
            buckets: [0; _],
            entries: Vec::with_capacity((8 * map.sites.len()).min(u16::MAX.into())),
            settled: 0,
        }
    }

    pub fn clear(&mut self) {
        self.costs.fill(FAR);
        self.buckets.fill(0);
        self.entries.clear();
        self.entries.push((0, 0));
        self.settled = 0;
    }

    /// Makes a cell a goal that counts as this far away already.
    #[inline]
    pub fn reach(&mut self, cell: Cell, cost: u8) {
        if cost < self.costs[cell] && self.entries.len() < self.entries.capacity() {
            self.costs[cell] = cost;
            let bucket = &mut self.buckets[usize::from(cost)];
            self.entries.push((cell as u16, *bucket));
            *bucket = self.entries.len() as u16 - 1;
        }
    }

    /// `tolls` is the extra cost of passing through each cell.
    #[inline]
    pub fn walk(&mut self, map: &Map, tolls: &[u8], cell: Cell) -> i32 {
        while self.costs[cell] > self.settled {
            self.expand(map, tolls);
        }
        self.costs[cell].into()
    }

    fn expand(&mut self, map: &Map, tolls: &[u8]) {
        let (cost, steps) = (self.settled, &map.costs[usize::from(self.horse)]);
        let mut entry = self.buckets[usize::from(cost)];
        while entry != 0 {
            let (cell, earlier) = self.entries[usize::from(entry)];
            let cell = usize::from(cell);
            entry = earlier;
            if self.costs[cell] == cost {
                let through = cost.saturating_add(tolls[cell]);
                for (next, step) in map.sites[cell].next.into_iter().zip(steps[cell]) {
                    if step != CLOSED {
                        self.reach(next.into(), through.saturating_add(step));
                    }
                }
            }
        }
        self.settled += 1;
    }
}
