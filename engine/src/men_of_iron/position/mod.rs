//! The position: what both players can see, and the questions that the rules ask of it.

mod actions;
mod board;
mod charge;
mod check;
mod conditions;
mod fire;
mod foresight;
mod opening;
mod reach;
mod shock;
mod state;

pub use fire::Shot;
pub(crate) use reach::{Mover, Reach};
pub use shock::{Assailant, Assault};
pub(crate) use state::{Absence, Arrival, Dispatch, Flag, Mark, Run, State, Step, Tracks, Weather};
pub use state::{Battle, Caltrop, Status, Unit};

use super::charts::{Counter, UnitValues};
use super::ground::{Gait, Going};
use super::{BattleId, Kind, Reason, Scenario, Tally, UnitId};
use crate::Side;
use crate::hex::{Direction, Directions, Facing, Hex, HexSet};
use board::Board;

/// Takes the DRMs of a roll: to add them up, or to list them.
pub trait Drms {
    fn add(&mut self, reason: Reason, drm: i8);
}

impl Drms for i16 {
    #[inline]
    fn add(&mut self, _: Reason, drm: i8) {
        *self += i16::from(drm);
    }
}

impl Drms for Vec<(Reason, i8)> {
    #[inline]
    fn add(&mut self, reason: Reason, drm: i8) {
        if drm != 0 {
            self.push((reason, drm));
        }
    }
}

#[derive(Debug)]
pub struct Position<'s> {
    pub(crate) scenario: &'s Scenario,
    pub(crate) state: State,
    pub(crate) board: Board,
}

impl<'s> Position<'s> {
    /// The set-up, before any free placement.
    pub fn new(scenario: &'s Scenario) -> Position<'s> {
        let state =
            State { caltrops: Vec::with_capacity(32), netting: Vec::with_capacity(8), ..State::default() };
        let mut position = Position { scenario, state, board: Board::default() };
        position.restore(&scenario.start);
        position
    }

    pub(crate) fn restore(&mut self, state: &State) {
        let board = &mut self.board;
        self.state.units.iter().filter(|unit| unit.on_map()).for_each(|unit| board.lift(unit));
        self.state.caltrops.iter().for_each(|marker| board.set_caltrops(marker.hex, false));
        self.state.copy_from(state);
        for (id, unit) in (0..).zip(state.units.iter()).filter(|(_, unit)| unit.on_map()) {
            board.put(&self.scenario.ground, UnitId(id), unit);
        }
        state.caltrops.iter().for_each(|marker| board.set_caltrops(marker.hex, true));
    }

    #[inline]
    pub fn scenario(&self) -> &'s Scenario {
        self.scenario
    }

    #[inline]
    pub fn unit(&self, id: UnitId) -> &Unit {
        &self.state.units[id.index()]
    }

    /// Every unit, in the order of their ids.
    #[inline]
    pub fn units(&self) -> &[Unit] {
        &self.state.units
    }

    #[inline]
    pub fn unit_ids(&self) -> impl ExactSizeIterator<Item = UnitId> + Clone + use<> {
        self.scenario.unit_ids()
    }

    #[inline]
    pub fn unit_at(&self, hex: Hex) -> Option<UnitId> {
        self.board.cells[hex].unit()
    }

    #[inline]
    pub fn values(&self, id: UnitId) -> &'s UnitValues {
        self.scenario.values(id, self.unit(id).kind)
    }

    #[inline]
    pub fn battle(&self, id: BattleId) -> &Battle {
        &self.state.battles[id.index()]
    }

    #[inline]
    pub fn battles_of(&self, side: Side) -> impl Iterator<Item = BattleId> + Clone {
        (0..)
            .zip(&self.state.battles)
            .filter(move |(_, battle)| battle.side == Some(side))
            .map(|(id, _)| BattleId(id))
    }

    /// The hexes that hold a side's units.
    #[inline]
    pub fn held_by(&self, side: Side) -> &HexSet {
        &self.board.units[side]
    }

    /// A count that changes whenever one of a side's units moves, Retires, rallies from that, comes or goes.
    #[doc(hidden)]
    #[inline]
    pub fn moves_of(&self, side: Side) -> u32 {
        self.board.moves[side]
    }

    /// The hexes next to a side's units.
    #[inline]
    pub fn beside(&self, side: Side) -> &HexSet {
        &self.board.beside[side]
    }

    /// The ways from `hex` to a side's neighbouring units.
    #[inline]
    pub fn neighbours(&self, hex: Hex, side: Side) -> Directions {
        self.board.cells[hex].beside[side]
    }

    /// The ways from `hex` to a side's units whose zones of control it is in.
    #[inline]
    pub fn controllers(&self, hex: Hex, side: Side) -> Directions {
        self.board.cells[hex].controlled[side]
    }

    #[inline]
    pub fn in_contact(&self, unit: &Unit) -> bool {
        self.neighbours(unit.hex, unit.owner().enemy()).any()
    }

    #[inline]
    pub fn flight_points(&self, side: Side) -> u16 {
        self.state.tracks.flight_points[side]
    }

    #[inline]
    pub fn flight_level(&self, side: Side) -> u16 {
        self.state.tracks.flight_levels[side]
    }

    #[inline]
    pub fn clock(&self) -> Option<u8> {
        self.state.tracks.clock
    }

    /// The side that loses when the clock runs out.
    #[inline]
    pub fn timed_side(&self) -> Option<Side> {
        self.scenario.specials.clock.as_ref().map(|clock| clock.timed)
    }

    /// Activations and passes since the last shot, attack or tick of the clock.
    #[inline]
    pub fn quiet(&self) -> u16 {
        self.state.tracks.quiet
    }

    #[inline]
    pub fn in_fog(&self) -> bool {
        self.state.tracks.weather != Weather::Clear
    }

    pub fn caltrops(&self) -> &[Caltrop] {
        &self.state.caltrops
    }

    #[inline]
    pub fn has_caltrops(&self, hex: Hex) -> bool {
        self.board.cells[hex].caltrops
    }

    /// Each counter's outer hex, and the way from it to the hex that is sheltered.
    pub fn netting(&self) -> &[(Hex, Direction)] {
        &self.state.netting
    }

    /// Whether this entry of [`Scenario::prizes`] has been taken.
    #[inline]
    pub fn prize_taken(&self, prize: usize) -> bool {
        self.state.tracks.prizes_taken >> prize & 1 == 1
    }

    #[inline]
    pub fn tally(&self) -> &Tally {
        &self.state.tracks.tally
    }

    /// The Seizure counters that a side has played.
    pub fn counters_played(&self, side: Side) -> impl Iterator<Item = Counter> + use<'s> {
        self.counters_in(self.state.tracks.counters_played[side])
    }

    pub(crate) fn counters_in(&self, mask: u8) -> impl Iterator<Item = Counter> + use<'s> {
        let counters = &self.scenario.charts().activation.counters;
        (0..8).filter(move |n| mask >> n & 1 == 1).map(|n| counters[n])
    }

    /// Whether a unit of the activation was in command as it began.
    #[inline]
    pub fn in_command(&self, id: UnitId) -> bool {
        self.is_marked(id, Mark::InCommand)
    }

    /// Whether a unit of the activation may still be given its order.
    #[inline]
    pub fn awaits_order(&self, id: UnitId) -> bool {
        self.is_marked(id, Mark::Ready)
            && (self.unit(id).can_act() || self.unit(id).status == Status::Waiting)
    }

    /// Whether a unit has moved, turned, fired or attacked in this activation.
    #[inline]
    pub fn has_acted(&self, id: UnitId) -> bool {
        self.is_marked(id, Mark::Acted)
    }

    /// Whether a unit has used its one return fire of this activation.
    #[inline]
    pub fn has_returned_fire(&self, id: UnitId) -> bool {
        self.is_marked(id, Mark::ReturnedFire)
    }

    /// The Battles of `side` whose leaders are in `hex`.
    #[inline]
    pub fn leaders_at(&self, hex: Hex, side: Side) -> impl Iterator<Item = BattleId> {
        let here = move |battle: &Battle| battle.leader == Some(hex) && battle.side == Some(side);
        (0..).zip(&self.state.battles).filter(move |(_, battle)| here(battle)).map(|(id, _)| BattleId(id))
    }

    /// A replacement has none.
    #[inline]
    pub fn charisma(&self, battle: BattleId) -> i8 {
        self.scenario
            .leader(battle)
            .filter(|_| !self.battle(battle).replaced)
            .map_or(0, |leader| leader.charisma)
    }

    /// The best Charisma of a side's leaders in `hex`.
    #[inline]
    pub fn charisma_at(&self, hex: Hex, side: Side) -> Option<i8> {
        self.leaders_at(hex, side).map(|battle| self.charisma(battle)).max()
    }

    /// 3: what a side pays if this Battle's present leader dies.
    pub fn leader_points(&self, battle: BattleId) -> u8 {
        if self.battle(battle).replaced {
            self.scenario.charts().victory.replacement
        } else {
            self.scenario.battles[battle.index()].leader_points
        }
    }

    /// Where a Battle's units Retire to.
    #[inline]
    pub fn standard_for(&self, battle: BattleId) -> Option<Hex> {
        self.battle(self.standard_of(battle)?).standard
    }

    #[inline]
    pub(crate) fn going(&self, kind: Kind) -> &'s Going {
        self.scenario.ground.going(Gait::of(kind), self.in_fog())
    }

    #[inline]
    pub(crate) fn is_marked(&self, id: UnitId, mark: Mark) -> bool {
        let unit = self.unit(id);
        unit.marked_in == self.state.tracks.activation && unit.marks & mark as u16 != 0
    }

    #[inline]
    pub(crate) fn mark(&mut self, id: UnitId, mark: Mark) {
        let (unit, now) = (&mut self.state.units[id.index()], self.state.tracks.activation);
        unit.marks = if unit.marked_in == now { unit.marks } else { 0 } | mark as u16;
        unit.marked_in = now;
    }

    #[inline]
    pub(crate) fn unmark(&mut self, id: UnitId, mark: Mark) {
        self.state.units[id.index()].marks &= !(mark as u16);
    }

    /// Changes a unit in any way that the board must know of.
    #[inline]
    pub(crate) fn alter(&mut self, id: UnitId, change: impl FnOnce(&mut Unit)) {
        let unit = &mut self.state.units[id.index()];
        if unit.on_map() {
            self.board.lift(unit);
        }
        change(unit);
        if unit.on_map() {
            self.board.put(&self.scenario.ground, id, unit);
        }
    }

    /// Changes men-at-arms' kind, and their type with it.
    pub(crate) fn change_kind(&mut self, id: UnitId, kind: Kind) {
        let scenario = self.scenario;
        self.alter(id, |unit| *unit = scenario.unit_as(id, unit, kind));
    }

    #[inline]
    pub(crate) fn turn(&mut self, id: UnitId, facing: Facing) {
        let unit = &mut self.state.units[id.index()];
        self.board.release(unit.owner(), unit);
        unit.facing = facing;
        self.board.exert(&self.scenario.ground, unit.owner(), unit);
    }

    #[inline]
    pub(crate) fn battle_mut(&mut self, id: BattleId) -> &mut Battle {
        &mut self.state.battles[id.index()]
    }
}
