//! Questions about what a unit could do later, for bots that look ahead.

use super::{Mover, Position, Reach};
use crate::hex::{Area, Direction, Hex};
use crate::men_of_iron::ground::CLOSED;
use crate::men_of_iron::{Kind, UnitId};

impl Position<'_> {
    /// Where a unit on the map could move if its Battle were activated now, with it in command or not.
    #[doc(hidden)]
    pub fn reach_if_activated(&self, id: UnitId, in_command: bool) -> Area {
        let (unit, mut reach) = (self.unit(id), Reach::default());
        let leaving = self.controllers(unit.hex, unit.owner().enemy()).any();
        reach.find(self, &Mover { shy: leaving || !in_command, ..self.mover(id) });
        reach.area
    }

    /// What terrain alone makes one step cost, or `None` if it is closed.
    #[doc(hidden)]
    #[inline]
    pub fn ground_cost(&self, kind: Kind, from: Hex, way: Direction) -> Option<u8> {
        Some(self.going(kind).cost(from, way)).filter(|&cost| cost != CLOSED)
    }

    /// Whether terrain allows the last step of a Charge, from `from` at its neighbour.
    #[doc(hidden)]
    pub fn may_charge_into(&self, from: Hex, way: Direction) -> bool {
        self.bears_charge(from) && self.bears_charge(from.neighbour(way)) && self.may_charge_across(from, way)
    }

    /// Whether the timed side has Retired or eliminated a unit since the other's last Free Activation.
    #[doc(hidden)]
    pub fn timed_side_has_scored(&self) -> bool {
        self.state.tracks.timed_side_scored
    }
}
