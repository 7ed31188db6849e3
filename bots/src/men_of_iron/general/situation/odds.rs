//! What each roll is expected to cost each party, worked out once from the results tables.

use std::array::from_fn;

use vaward_engine::men_of_iron::charts::{FireResult, Harm};
use vaward_engine::men_of_iron::{Charts, Kind, Position, Status, Unit};

/// A share of a unit's worth is out of this.
pub const WHOLE: i32 = 1024;
/// The percentage of its worth that a unit has lost once it is Disordered, and once it is Retired.
pub const DISORDERED: i32 = 28;
pub const RETIRED: i32 = 75;
const RETREAT: i32 = 4;
const UNHORSED: i32 = 15;
const CONTINUED: i32 = 8;

const DRMS: usize = 32;
const LOWEST: i32 = -14;

/// What a unit stands to lose by a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    #[default]
    InOrder,
    Disordered,
    /// Disordered, with nowhere to Retire to.
    Doomed,
    Retired,
}

impl State {
    const ALL: [State; 4] = [State::InOrder, State::Disordered, State::Doomed, State::Retired];

    #[inline]
    pub fn of(position: &Position, id: vaward_engine::men_of_iron::UnitId) -> State {
        let unit = position.unit(id);
        let can_retire = || {
            position.standard_for(unit.battle).is_some()
                && unit.kind != Kind::Artillery
                && !position.never_rallies(id)
        };
        match unit.status {
            Status::Disordered if can_retire() => State::Disordered,
            Status::Disordered => State::Doomed,
            Status::Retired => State::Retired,
            _ => State::InOrder,
        }
    }

    /// The percentage of its worth that a result costs a unit.
    fn loss(self, harm: Harm) -> i32 {
        let before = match self {
            State::InOrder => 0,
            State::Disordered | State::Doomed => DISORDERED,
            State::Retired => RETIRED,
        };
        match (harm, self) {
            (Harm::None, _) => 0,
            (Harm::Eliminated, _) | (_, State::Retired) | (Harm::Retired, State::Doomed) => 100 - before,
            (Harm::Retired, _) => RETIRED - before,
            (Harm::Disordered, State::InOrder) => DISORDERED,
            (Harm::DisorderedOrRetreat, State::InOrder) => 2 * RETREAT,
            (Harm::Disordered | Harm::DisorderedOrRetreat, _) => RETREAT,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Losses {
    pub defender: i16,
    /// If it is in order, and if it is Disordered.
    pub attacker: [i16; 2],
}

#[derive(Debug)]
pub struct Odds {
    /// By Shock or Charge, then the defender's state.
    shock: [[[Losses; DRMS]; 4]; 2],
    /// By foot, cavalry or mounted men-at-arms, then state.
    fire: [[[i16; DRMS]; 4]; 3],
}

impl Odds {
    pub fn new(charts: &Charts) -> Odds {
        let mean = |column: usize, percent: &dyn Fn(i16) -> i32| {
            let drm = (column as i32 + LOWEST) as i16;
            ((0..10).map(|die| percent(die + drm)).sum::<i32>() * WHOLE / 1000) as i16
        };
        let shock = |charge: bool, state: State, column: usize| {
            let result = |roll| charts.shock_result(charge, state != State::InOrder, roll);
            let continued = |roll| if result(roll).continues { CONTINUED } else { 0 };
            Losses {
                defender: mean(column, &|roll| state.loss(result(roll).defender) + continued(roll)),
                attacker: [State::InOrder, State::Disordered]
                    .map(|own| mean(column, &|roll| own.loss(result(roll).attacker))),
            }
        };
        let fire = |kind: Kind, state: State, column: usize| {
            mean(column, &|roll| match charts.fire_result(kind, state != State::InOrder, roll) {
                FireResult::NoEffect => 0,
                FireResult::Disordered => state.loss(Harm::Disordered),
                FireResult::Unhorsed => state.loss(Harm::Disordered) + UNHORSED,
                FireResult::Retreat => state.loss(Harm::DisorderedOrRetreat),
                FireResult::Retired => state.loss(Harm::Retired),
                FireResult::Eliminated => state.loss(Harm::Eliminated),
            })
        };
        Odds {
            shock: [false, true]
                .map(|charge| State::ALL.map(|state| from_fn(|column| shock(charge, state, column)))),
            fire: [Kind::Infantry, Kind::Cavalry, Kind::MountedMenAtArms]
                .map(|kind| State::ALL.map(|state| from_fn(|column| fire(kind, state, column)))),
        }
    }

    #[inline]
    pub fn shock(&self, charge: bool, defender: State, drm: i32) -> Losses {
        self.shock[usize::from(charge)][defender as usize][column(drm)]
    }

    #[inline]
    pub fn fire(&self, target: &Unit, state: State, drm: i32) -> i32 {
        let table =
            usize::from(target.kind.is_mounted()) + usize::from(target.kind == Kind::MountedMenAtArms);
        self.fire[table][state as usize][column(drm)].into()
    }
}

#[inline]
fn column(drm: i32) -> usize {
    (drm - LOWEST).clamp(0, DRMS as i32 - 1) as usize
}
