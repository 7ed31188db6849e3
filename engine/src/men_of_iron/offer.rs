//! One unit's turn to move: what it may do, and its player's answer.

use super::position::{Mover, Reach};
use super::{Kind, Position, Status, UnitId};
use crate::hex::{Area, Facing, Hex, HexSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// It stays as it is, and may still fire or attack. A reinforcement stays off the map.
    Stand,
    Turn(Facing),
    /// `with_leader` takes its Battle's leader along, if he is in its hex.
    Move {
        to: Hex,
        facing: Facing,
        with_leader: bool,
    },
    /// 7.4: men-at-arms dismount or remount.
    ChangeMount,
    /// Artillery limbers or unlimbers.
    ChangeLimber,
    Withdraw,
}

/// A bound on where a move ends, beyond the unit's own reach.
#[derive(Clone, Copy)]
pub(crate) enum Limit<'a> {
    None,
    Outside(&'a HexSet),
    /// In these hexes, if any is within reach.
    Inside(&'a HexSet),
    /// Nearer to one of the nearest enemies.
    Closer,
}

/// A unit, and the orders that it may be given.
pub struct Offer<'a> {
    unit: UnitId,
    pub(crate) mover: Mover,
    pub(crate) reach: &'a mut Reach,
    limit: Limit<'a>,
    /// Whether `reach` has been found, and whether the limit left it anything.
    found: Option<bool>,
}

impl<'a> Offer<'a> {
    #[inline]
    pub(crate) fn new(unit: UnitId, mover: Mover, reach: &'a mut Reach, limit: Limit<'a>) -> Offer<'a> {
        Offer { unit, mover, reach, limit, found: None }
    }

    #[inline]
    pub fn unit(&self) -> UnitId {
        self.unit
    }

    /// The hex that it stands in, or comes on by.
    #[inline]
    pub fn origin(&self) -> Hex {
        self.mover.from
    }

    /// Every hex that it may move to. It is worked out when first asked for.
    #[inline]
    pub fn reach(&mut self, position: &Position) -> &Area {
        if self.found.is_none() {
            self.reach.find(position, &self.mover);
            let area = &mut self.reach.area;
            let limited = match self.limit {
                Limit::None => None,
                Limit::Outside(hexes) => Some(area.split(hexes).1),
                Limit::Inside(hexes) => Some(area.split(hexes).0).filter(|inside| !inside.is_empty()),
                Limit::Closer => Some(closer(position, &self.mover, area)),
            };
            self.found = Some(limited.is_some_and(|limited| !limited.is_empty()));
            if let Some(limited) = limited {
                *area = limited;
            }
        }
        &self.reach.area
    }

    /// Whether a special rule obliges it to move. Under Indiscipline it may fire instead.
    #[inline]
    pub fn must_move(&mut self, position: &Position) -> bool {
        matches!(self.limit, Limit::Inside(_) | Limit::Closer) && {
            self.reach(position);
            self.found == Some(true)
        }
    }

    #[inline]
    pub fn allows(&mut self, position: &Position, order: Order) -> bool {
        let unit = position.unit(self.unit);
        match order {
            Order::Stand => true,
            Order::Move { to, .. } => self.reach(position).contains(to),
            _ if unit.status == Status::Waiting => false,
            Order::Turn(facing) => {
                !position.in_contact(unit) || unit.facing.within_one_corner().contains(&facing)
            }
            Order::ChangeLimber => unit.may_change_limber(),
            Order::ChangeMount => {
                let setup = position.scenario().unit_setup(self.unit);
                let horses = setup.kind == Kind::MountedMenAtArms || setup.may_mount;
                let room = unit.kind == Kind::MountedMenAtArms
                    || unit.kind == Kind::DismountedMenAtArms
                        && position.scenario().can_stand(Kind::Cavalry, unit.hex);
                horses
                    && room
                    && position.scenario().setup().sides[unit.owner()].may_dismount
                    && !position.in_contact(unit)
                    && !self.must_move(position)
            }
            Order::Withdraw => self.exit(position).is_some(),
        }
    }

    /// The exit that it can reach with a point to spare.
    pub(crate) fn exit(&mut self, position: &Position) -> Option<Hex> {
        let exits = position.exits(position.unit(self.unit).battle);
        if !exits.is_empty() {
            self.reach(position);
        }
        let spare = |exit: &Hex| {
            self.reach.cost_through(&self.mover, *exit).is_some_and(|cost| cost < self.mover.points)
        };
        exits.iter().copied().find(spare)
    }
}

fn closer(position: &Position, mover: &Mover, area: &Area) -> Area {
    let enemies =
        position.units().iter().filter(|unit| unit.on_map() && unit.side == Some(mover.side.enemy()));
    let least = enemies.clone().map(|enemy| enemy.hex.distance(mover.from)).min().unwrap_or(0);
    let nearest = enemies.filter(|enemy| enemy.hex.distance(mover.from) == least);
    area.filter(|hex| nearest.clone().any(|enemy| enemy.hex.distance(hex) < least))
}
