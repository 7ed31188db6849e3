//! The cost of the cheapest route between any two hexes of an empty map.

use super::{CLOSED, Going, Tile};
use crate::hex::{Directions, Hex, HexMap};

/// The number of each neighbour of a hex, and the cost of the step from it.
type WaysIn = [(usize, u8); 6];

#[derive(Debug)]
pub(super) struct RouteTable {
    numbers: HexMap<u16>,
    width: usize,
    costs: Vec<u8>,
}

/// The movement points that it takes to reach one goal from anywhere, in clear weather and with no units
/// in the way. The goal's own hex may be closed, and then its neighbours are one point from it.
#[derive(Clone, Copy, Debug)]
pub struct Routes<'a> {
    numbers: &'a HexMap<u16>,
    costs: &'a [u8],
}

impl Routes<'_> {
    /// What [`Routes::from`] gives when there is no route, or none this short.
    pub const NONE: u8 = u8::MAX;

    #[inline]
    pub fn from(&self, hex: Hex) -> u8 {
        self.costs.get(usize::from(self.numbers[hex])).copied().unwrap_or(Self::NONE)
    }
}

impl RouteTable {
    pub fn new(going: &Going, tiles: &HexMap<Tile>, hexes: &[Hex]) -> RouteTable {
        let width = hexes.len() + 1;
        let mut numbers = HexMap::filled(0);
        let mut ways_in = vec![[(0, CLOSED); 6]; width];
        for &hex in hexes {
            numbers[hex] = tiles[hex].number;
            for way in Directions::ALL {
                let from = hex.neighbour(way);
                ways_in[usize::from(numbers[hex])][way.index()] =
                    (usize::from(tiles[from].number), going.cost(from, way.opposite()));
            }
        }
        let mut table = RouteTable { numbers, width, costs: vec![Routes::NONE; width * width] };
        for goal in 1..width {
            table.costs[goal * width + goal] = 0;
        }
        table.relax(&ways_in);
        table.approach_closed_goals(&ways_in);
        table
    }

    /// Bellman-Ford for every start at once. The routes to a goal are those to a neighbour and one step more,
    /// so a whole row is lowered at a time, in vector instructions. Passes run each way by turns.
    fn relax(&mut self, ways_in: &[WaysIn]) {
        // When each row last fell, and when it was last lowered from its neighbours' rows.
        let mut fell = vec![1_usize; self.width];
        let mut lowered = vec![0_usize; self.width];
        let mut order: Vec<usize> = (1..self.width).collect();
        let mut now = 1;
        loop {
            let pass_began = now;
            for &goal in &order {
                let since = lowered[goal];
                for (from, step) in ways_in[goal] {
                    if step != CLOSED && fell[from] > since && self.lower(goal, from, step) {
                        now += 1;
                        fell[goal] = now;
                    }
                }
                lowered[goal] = now;
            }
            if now == pass_began {
                return;
            }
            order.reverse();
        }
    }

    /// A goal that cannot be entered is one point from its neighbours. No route goes on through it.
    fn approach_closed_goals(&mut self, ways_in: &[WaysIn]) {
        let is_closed = |hex: usize| ways_in[hex].iter().all(|&(_, step)| step == CLOSED);
        for goal in (1..self.width).filter(|&goal| is_closed(goal)) {
            for (from, _) in ways_in[goal].into_iter().filter(|&(from, _)| from != 0) {
                if is_closed(from) {
                    self.costs[goal * self.width + from] = 1;
                } else {
                    self.lower(goal, from, 1);
                }
            }
            self.costs[goal * self.width + goal] = 0;
        }
    }

    /// Lowers the routes to `goal` to those by way of `from`. Gives whether any fell.
    fn lower(&mut self, goal: usize, from: usize, step: u8) -> bool {
        let row = |hex: usize| hex * self.width..(hex + 1) * self.width;
        let [costs, by_way] = self.costs.get_disjoint_mut([row(goal), row(from)]).expect("two hexes");
        let mut fallen = 0;
        for (cost, other) in costs.iter_mut().zip(&*by_way) {
            let lowest = (*cost).min(other.saturating_add(step));
            fallen |= *cost ^ lowest;
            *cost = lowest;
        }
        fallen != 0
    }

    #[inline]
    pub fn to(&self, goal: Hex) -> Routes<'_> {
        Routes {
            numbers: &self.numbers,
            costs: &self.costs[usize::from(self.numbers[goal]) * self.width..][..self.width],
        }
    }
}
