//! A counter's values, which come from its type, its side and the unit itself, each laid over the last.

use vaward_engine::men_of_iron::charts::{Faces, MAX_DRM, MAX_MOVEMENT, UnitValues};
use vaward_engine::men_of_iron::own::UnitType;
use vaward_engine::men_of_iron::{ByKind, Charts, Kind, Kinds};

use super::charts::{DRM, FLIGHT_POINTS, MOVEMENT};
use super::names;
use super::own::Own;
use crate::Field;

/// The values that one table gives.
#[derive(Clone, Copy, Default)]
pub(super) struct Overrides {
    movement: Faces<Option<i8>>,
    defence: Faces<Option<i8>>,
    flight_points: Option<u8>,
    pub all_round: Option<bool>,
}

impl Overrides {
    pub fn read(table: &Field) -> Overrides {
        let movement = |key| table.get(key).given().map(|value| value.int(MOVEMENT) as i8);
        let defence = |key| table.get(key).given().map(|value| value.int(DRM));
        Overrides {
            movement: Faces { in_order: movement("movement"), disordered: movement("disordered_movement") },
            defence: Faces { in_order: defence("defence"), disordered: defence("disordered_defence") },
            flight_points: table.get("flight_points").given().map(|points| points.int(FLIGHT_POINTS)),
            all_round: table.get("all_round").given().map(|flag| flag.flag()),
        }
    }

    pub fn over(&self, base: UnitValues) -> UnitValues {
        let movement =
            Faces { in_order: base.movement.in_order as i8, disordered: base.movement.disordered as i8 };
        let movement = shifted(movement, self.movement, 0, MAX_MOVEMENT as i8);
        UnitValues {
            movement: Faces { in_order: movement.in_order as u8, disordered: movement.disordered as u8 },
            defence: shifted(base.defence, self.defence, -MAX_DRM, MAX_DRM),
            flight_points: self.flight_points.unwrap_or(base.flight_points),
        }
    }
}

/// An in-order value takes the Disordered one with it.
fn shifted(base: Faces<i8>, given: Faces<Option<i8>>, low: i8, high: i8) -> Faces<i8> {
    let in_order = given.in_order.unwrap_or(base.in_order);
    let following = (base.disordered + in_order - base.in_order).clamp(low, high);
    Faces { in_order, disordered: given.disordered.unwrap_or(following) }
}

/// A counter as each kind, since men-at-arms change kind.
#[derive(Clone, Copy)]
pub(super) struct Counter {
    pub values: ByKind<UnitValues>,
    pub all_round: Kinds,
}

impl Counter {
    fn lay(&mut self, kind: Kind, given: &Overrides) {
        self.values[kind] = given.over(self.values[kind]);
        if let Some(all_round) = given.all_round {
            self.all_round = self.all_round.with(kind.into(), all_round);
        }
    }
}

/// The counters of one army.
pub(super) struct Counters {
    built_in: Counter,
    /// What the army's `values` give its own types.
    own: Vec<(UnitType, Overrides)>,
}

impl Counters {
    pub fn read(values: &Field, charts: &Charts, own: &Own) -> Counters {
        let built_in = Counter { values: charts.units, all_round: own.charts.all_round };
        let mut counters = Counters { built_in, own: Vec::new() };
        values.suggests_keys(Kind::ALL.map(Kind::id));
        for (name, field) in values.entries() {
            match names::type_at(name, &field, &own.charts) {
                Some(UnitType { kind, own: None }) => counters.built_in.lay(kind, &Overrides::read(&field)),
                Some(unit_type) => counters.own.push((unit_type, Overrides::read(&field))),
                None => {}
            }
        }
        counters
    }

    /// The counter of the units in one entry of a Battle's `units`.
    pub fn of(&self, unit_type: UnitType, entry: &Field, own: &Own) -> Counter {
        let of_type = unit_type.own.map(|id| own.overrides[id.index()]);
        let of_side = self.own.iter().filter(|given| given.0 == unit_type).map(|given| given.1);
        let mut counter = self.built_in;
        for given in of_type.into_iter().chain(of_side).chain([Overrides::read(entry)]) {
            counter.lay(unit_type.kind, &given);
            // Men-at-arms are worth the same whether they ride, dismount or are unhorsed.
            if let Some(points) = given.flight_points.filter(|_| unit_type.kind.is_men_at_arms()) {
                let kinds = Kind::ALL.into_iter().filter(|kind| kind.is_men_at_arms());
                kinds.for_each(|kind| counter.values[kind].flight_points = points);
            }
        }
        counter
    }
}
