//! The exact odds of every roll, worked out once from the results tables.

use std::array::from_fn;

use vaward_engine::men_of_iron::charts::{FireResult, Harm};
use vaward_engine::men_of_iron::{ByKind, Charts, Kind, Status, Unit};

use super::weights::Weights;

/// Shares are thousandths of a unit's worth.
pub(super) const WHOLE: i32 = 1024;
const DRMS: usize = 32;
const LOWEST: i16 = -14;

/// How a unit stands to lose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Footing {
    InOrder,
    Disordered,
    /// Disordered, with nowhere to Retire to.
    Doomed,
    Retired,
}

const FOOTINGS: [Footing; 4] = [Footing::InOrder, Footing::Disordered, Footing::Doomed, Footing::Retired];

impl Footing {
    #[inline]
    pub fn of(unit: &Unit, can_retire: impl FnOnce() -> bool) -> Footing {
        match unit.status {
            Status::Disordered if can_retire() => Footing::Disordered,
            Status::Disordered => Footing::Doomed,
            Status::Retired => Footing::Retired,
            _ => Footing::InOrder,
        }
    }
}

/// The share of its worth that each party can expect to lose.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Losses {
    pub defender: i16,
    /// If it is in order, and if it is Disordered.
    pub attacker: [i16; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Odds {
    /// By Shock or Charge, then the defender's footing.
    shock: [[[Losses; DRMS]; 4]; 2],
    /// By foot, cavalry or mounted men-at-arms, then footing.
    fire: [[[i16; DRMS]; 4]; 3],
    /// The DRM for a longbow at each type.
    marks: ByKind<i8>,
}

impl Odds {
    pub fn new(charts: &Charts, weights: &Weights) -> Odds {
        let mean = |drm: usize, percent: &dyn Fn(i16) -> i32| {
            ((0..10).map(|die| percent(die + drm as i16 + LOWEST)).sum::<i32>() * WHOLE / 1000) as i16
        };
        let shock = |charge: bool, footing: Footing, drm: usize| {
            let result = |roll| charts.shock_result(charge, footing != Footing::InOrder, roll);
            let follow_up = |roll| if result(roll).continues { weights.retreat } else { 0 };
            Losses {
                defender: mean(drm, &|roll| lost(weights, footing, result(roll).defender) + follow_up(roll)),
                attacker: [Footing::InOrder, Footing::Disordered]
                    .map(|own| mean(drm, &|roll| lost(weights, own, result(roll).attacker))),
            }
        };
        let fire = |kind: Kind, footing: Footing, drm: usize| {
            mean(drm, &|roll| match charts.fire_result(kind, footing != Footing::InOrder, roll) {
                FireResult::NoEffect => 0,
                FireResult::Disordered => lost(weights, footing, Harm::Disordered),
                FireResult::Unhorsed => lost(weights, footing, Harm::Disordered) + weights.retreat,
                FireResult::Retreat => lost(weights, footing, Harm::DisorderedOrRetreat),
                FireResult::Retired => lost(weights, footing, Harm::Retired),
                FireResult::Eliminated => lost(weights, footing, Harm::Eliminated),
            })
        };
        let mark = |kind: Kind| match kind {
            _ if kind.is_mounted() => charts.fire.longbow_at_horse_drm,
            _ if kind.is_men_at_arms() => charts.fire.bows_at_armour_drm,
            _ => 0,
        };
        Odds {
            marks: ByKind::from_fn(mark),
            shock: [false, true]
                .map(|charge| FOOTINGS.map(|footing| from_fn(|drm| shock(charge, footing, drm)))),
            fire: [Kind::Infantry, Kind::Cavalry, Kind::MountedMenAtArms]
                .map(|kind| FOOTINGS.map(|footing| from_fn(|drm| fire(kind, footing, drm)))),
        }
    }

    #[inline]
    pub fn shock(&self, charge: bool, defender: Footing, drm: i16) -> Losses {
        self.shock[usize::from(charge)][defender as usize][column(drm)]
    }

    #[inline]
    pub fn mark(&self, target: Kind) -> i16 {
        self.marks[target].into()
    }

    #[inline]
    pub fn fire(&self, kind: Kind, target: Footing, drm: i16) -> i32 {
        let table = usize::from(kind.is_mounted()) + usize::from(kind == Kind::MountedMenAtArms);
        self.fire[table][target as usize][column(drm)].into()
    }
}

#[inline]
fn column(drm: i16) -> usize {
    (drm - LOWEST).clamp(0, DRMS as i16 - 1) as usize
}

/// The percentage of its worth that a result costs a unit.
fn lost(weights: &Weights, footing: Footing, harm: Harm) -> i32 {
    let before = match footing {
        Footing::InOrder => 0,
        Footing::Disordered | Footing::Doomed => weights.disorder,
        Footing::Retired => weights.retired,
    };
    let after = match (harm, footing) {
        (Harm::None, _) => before,
        (Harm::Eliminated, _) | (_, Footing::Retired) | (Harm::Retired, Footing::Doomed) => 100,
        (Harm::Retired, _) => weights.retired,
        (Harm::Disordered, Footing::InOrder) => weights.disorder,
        (Harm::Disordered | Harm::DisorderedOrRetreat, _) => before + weights.retreat,
    };
    (after - before).max(0)
}
