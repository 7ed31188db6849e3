//! The position indexed by hex, kept up to date as each unit is put down or picked up.

use super::{Status, Unit};
use crate::hex::{Aspect, Direction, Directions, Facing, Hex, HexMap, HexSet};
use crate::men_of_iron::ground::{Gait, Ground};
use crate::men_of_iron::{Kind, UnitId};
use crate::{BySide, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub(crate) struct Cell {
    /// The unit here, plus one.
    unit: u16,
    /// The ways to each side's neighbouring units.
    pub beside: BySide<Directions>,
    /// The ways to those of them whose zone of control this hex is in.
    pub controlled: BySide<Directions>,
    /// Holding or next to a neutral unit.
    pub barred: bool,
    pub caltrops: bool,
}

impl Cell {
    #[inline]
    pub fn unit(&self) -> Option<UnitId> {
        self.unit.checked_sub(1).map(UnitId)
    }

    /// Whether a unit may be put here.
    #[inline]
    pub fn is_free(&self) -> bool {
        self.unit == 0 && !self.barred
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Board {
    pub cells: HexMap<Cell>,
    /// Where no move may end.
    pub taken: HexSet,
    pub units: BySide<HexSet>,
    /// Units that friends may pass through.
    pub missile: BySide<HexSet>,
    pub beside: BySide<HexSet>,
    pub controlled: BySide<HexSet>,
    pub caltrops: HexSet,
    /// How often one of each side's units has been put down or picked up.
    pub moves: BySide<u32>,
}

/// The way to a front hex, and the way back from it.
#[derive(Clone, Copy)]
struct Front {
    way: Direction,
    back: Directions,
}

/// By facing.
const FRONTS: [[Front; 2]; 6] = {
    let (mut fronts, mut n) = ([[Front { way: Direction::Twelve, back: Directions::NONE }; 2]; 6], 0);
    while n < 12 {
        let way = Facing::ALL[n / 2].front()[n % 2];
        fronts[n / 2][n % 2] = Front { way, back: Directions::of(way.opposite()) };
        n += 1;
    }
    fronts
};

/// 8: the front hexes that a unit controls.
#[inline]
fn zone_of_control(ground: &Ground, unit: &Unit) -> Directions {
    if unit.status == Status::Retired || unit.kind == Kind::Artillery {
        return Directions::NONE;
    }
    unit.facing.hexes(Aspect::Front) & ground.tiles[unit.hex].exits[Gait::of(unit.kind) as usize]
}

impl Board {
    #[inline]
    pub fn put(&mut self, ground: &Ground, id: UnitId, &unit: &Unit) {
        self.cells[unit.hex].unit = id.0 + 1;
        self.taken.insert(unit.hex);
        let Some(side) = unit.side else { return self.bar(unit.hex, true) };
        self.moves[side] = self.moves[side].wrapping_add(1);
        self.units[side].insert(unit.hex);
        if unit.kind.is_missile() {
            self.missile[side].insert(unit.hex);
        }
        for way in Direction::ALL {
            let next = unit.hex.neighbour(way);
            self.cells[next].beside[side].0 |= Directions::of(way.opposite()).0;
            self.beside[side].insert(next);
        }
        self.exert(ground, side, &unit);
    }

    #[inline]
    pub fn lift(&mut self, &unit: &Unit) {
        self.cells[unit.hex].unit = 0;
        self.taken.remove_if(unit.hex, !self.cells[unit.hex].barred);
        let Some(side) = unit.side else { return self.bar(unit.hex, false) };
        self.moves[side] = self.moves[side].wrapping_add(1);
        self.units[side].remove(unit.hex);
        self.missile[side].remove(unit.hex);
        for way in Direction::ALL {
            let next = unit.hex.neighbour(way);
            let beside = &mut self.cells[next].beside[side];
            beside.0 &= !Directions::of(way.opposite()).0;
            self.beside[side].remove_if(next, beside.0 == 0);
        }
        self.release(side, &unit);
    }

    #[inline(always)]
    pub fn exert(&mut self, ground: &Ground, side: Side, unit: &Unit) {
        let zone = zone_of_control(ground, unit);
        for Front { way, back } in FRONTS[unit.facing.index()] {
            if zone.contains(way) {
                let next = unit.hex.neighbour(way);
                self.cells[next].controlled[side].0 |= back.0;
                self.controlled[side].insert(next);
            }
        }
    }

    #[inline]
    pub fn release(&mut self, side: Side, unit: &Unit) {
        for Front { way, back } in FRONTS[unit.facing.index()] {
            let next = unit.hex.neighbour(way);
            let controlled = &mut self.cells[next].controlled[side];
            controlled.0 &= !back.0;
            self.controlled[side].remove_if(next, controlled.0 == 0);
        }
    }

    /// Neutral units come and go all together, so their bars need no count.
    #[cold]
    fn bar(&mut self, centre: Hex, barred: bool) {
        for hex in centre.neighbours().into_iter().chain([centre]) {
            self.cells[hex].barred = barred;
            self.taken.insert(hex);
            self.taken.remove_if(hex, self.cells[hex].is_free());
        }
    }

    pub fn set_caltrops(&mut self, hex: Hex, present: bool) {
        self.cells[hex].caltrops = present;
        self.caltrops.insert(hex);
        self.caltrops.remove_if(hex, !present);
    }
}
