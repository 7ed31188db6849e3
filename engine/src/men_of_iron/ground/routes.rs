//! The cost of the cheapest route between any two hexes of an empty map.

use super::{CLOSED, Going, Tile};
use crate::hex::{Directions, Hex, HexMap};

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
                    (tiles[from].number, going.cost(from, way.opposite()));
            }
        }
        let mut costs = vec![Routes::NONE; width * width];
        let mut queues: Vec<Vec<u16>> = vec![Vec::new(); 256];
        for (goal, row) in costs.chunks_exact_mut(width).enumerate().skip(1) {
            row[goal] = 0;
            queues[0].push(goal as u16);
            let closed = ways_in[goal].iter().all(|&(_, cost)| cost == CLOSED);
            for cost in 0..Routes::NONE {
                while let Some(hex) = queues[usize::from(cost)].pop() {
                    for (from, step) in ways_in[usize::from(hex)] {
                        let total =
                            cost.saturating_add(if closed && cost == 0 && from != 0 { 1 } else { step });
                        if total < row[usize::from(from)] {
                            row[usize::from(from)] = total;
                            queues[usize::from(total)].push(from);
                        }
                    }
                }
            }
        }
        RouteTable { numbers, width, costs }
    }

    #[inline]
    pub fn to(&self, goal: Hex) -> Routes<'_> {
        Routes {
            numbers: &self.numbers,
            costs: &self.costs[usize::from(self.numbers[goal]) * self.width..][..self.width],
        }
    }
}
