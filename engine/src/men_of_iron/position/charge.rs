//! 13: who can Charge whom.

use super::{Position, Status, Unit};
use crate::hex::{Direction, Directions, Hex};
use crate::men_of_iron::{Kind, UnitId};

impl Position<'_> {
    /// Whether a unit of the active Battle is fit to Charge.
    #[inline]
    pub fn may_charge(&self, id: UnitId) -> bool {
        self.is_fit_to_charge(self.unit(id))
            && self.may_attack(id)
            && self.in_command(id)
            && !self.in_contact(self.unit(id))
    }

    #[inline]
    pub fn is_fit_to_charge(&self, unit: &Unit) -> bool {
        unit.kind == Kind::MountedMenAtArms && unit.status == Status::InOrder && !self.in_fog()
    }

    /// The ways from `target` to the hexes where a Charge at it from `from` could arrive, facing aside.
    /// A unit in `vacated` is ignored.
    pub fn charge_lanes(&self, from: Hex, vacated: Hex, target: &Unit) -> Directions {
        let range = from.distance(target.hex);
        if !(2..=3).contains(&range) || !self.bears_charge(from) || !self.bears_charge(target.hex) {
            return Directions::NONE;
        }
        let empty = |hex: Hex| (self.board.cells[hex].is_free() || hex == vacated) && self.bears_charge(hex);
        let open = |a: Hex, b: Hex| a.direction_to(b).is_some_and(|way| self.may_charge_across(a, way));
        Directions::ALL.keep(|way| {
            let last = target.hex.neighbour(way);
            let by = |first: Hex| {
                first.distance(last) == 1
                    && empty(first)
                    && !self.controllers(first, target.owner()).any()
                    && open(from, first)
                    && open(first, last)
            };
            from.distance(last) == range - 1
                && empty(last)
                && self.may_charge_across(last, way.opposite())
                && if range == 2 { open(from, last) } else { from.neighbours().into_iter().any(by) }
        })
    }

    #[inline]
    pub(crate) fn bears_charge(&self, hex: Hex) -> bool {
        !self.scenario.terrain_effects(hex).no_charge && !self.has_caltrops(hex)
    }

    #[inline]
    pub(crate) fn may_charge_across(&self, from: Hex, way: Direction) -> bool {
        let ground = &self.scenario.ground;
        let clear = || !ground.lines().hexsides(ground.hexside(from, way)).any(|line| line.effects.no_charge);
        self.terrain_cost(Kind::MountedMenAtArms, from, way).is_some()
            && (!ground.tiles[from].edged.contains(way) || clear())
    }
}
