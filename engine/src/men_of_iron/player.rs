//! The choices that the rules leave to a player.

use super::charts::Counter;
use super::{Action, BattleId, Grant, Offer, Order, UnitId, View};
use crate::dice::Stream;
use crate::hex::{Direction, Facing, Hex};

/// One unit's attack on one defender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    pub attacker: UnitId,
    pub defender: UnitId,
    /// For a Charge, the way from the defender to the hex where the charger arrives.
    pub charge: Option<Direction>,
}

/// A roll that is about to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    pub defender: UnitId,
    pub drm: i16,
    /// Whether the Charge table is used.
    pub charge: bool,
}

/// One side's commander. The referee asks, and checks each answer: an illegal one ends the game with
/// [`Ending::Fault`](super::Ending). Only the first four methods need be written.
#[allow(unused_variables)]
pub trait Player {
    /// 6: any action that [`may_take`](super::Position::may_take) allows.
    fn free_activation(&mut self, view: &View) -> Action;

    /// 6.2: a Battle that [`may_continue_with`](super::Position::may_continue_with) allows, or `None` to decline.
    fn continuation(&mut self, view: &View) -> Option<BattleId>;

    /// What one unit does.
    fn order(&mut self, view: &View, offer: &mut Offer) -> Order;

    /// 12: adds this activation's attacks. The referee adds those that they oblige, and drops unsupported levy.
    fn declare(&mut self, view: &View, units: &[UnitId], attacks: &mut Vec<Attack>);

    /// Called before each game with the stream to draw lots from, so that the game can be played again.
    fn seed(&mut self, rng: Stream) {}

    /// Called as each game begins, before any placement.
    fn begin(&mut self, view: &View) {}

    /// Called only for a player who is handed some of another's decisions: before the first that it is handed in
    /// each activation, and before each between activations. It has not been told of the others.
    fn catch_up(&mut self, view: &View) {}

    /// Why the player cannot go on, if it cannot. The game then ends.
    fn fault(&self) -> Option<&str> {
        None
    }

    /// One of [`standard_sites`](super::Scenario::standard_sites), or `None` to draw lots.
    fn place_standard(&mut self, view: &View, battle: BattleId) -> Option<Hex> {
        None
    }

    /// Which of the free hexes of its zone a unit is set up in, or `None` to draw lots.
    fn place_unit(&mut self, view: &View, unit: UnitId, free: &[Hex]) -> Option<Hex> {
        None
    }

    /// A free hex of [`caltrop_sites`](super::Scenario::caltrop_sites), or `None` to draw lots.
    fn place_caltrop(&mut self, view: &View, real: bool) -> Option<Hex> {
        None
    }

    /// A free one of [`netting_sites`](super::Scenario::netting_sites), or `None` to draw lots.
    fn place_netting(&mut self, view: &View) -> Option<(Hex, Direction)> {
        None
    }

    /// Whether men-at-arms who may deploy mounted do so.
    fn deploy_mounted(&mut self, view: &View, unit: UnitId) -> bool {
        false
    }

    /// 6.3: an Opportunity in hand, and a Battle that [`may_seize_with`](super::Position::may_seize_with) allows.
    fn seize(&mut self, view: &View, named: BattleId) -> Option<(Counter, BattleId)> {
        None
    }

    /// Whether to cancel the enemy's Opportunity with the Negation in hand.
    fn negate(&mut self, view: &View, named: BattleId, opportunity: Counter) -> bool {
        false
    }

    /// The Retired unit to rally with the Battle Cry in hand.
    fn battle_cry(&mut self, view: &View, battle: BattleId) -> Option<UnitId> {
        None
    }

    /// The enemy unit in order to Disorder with the Unsteady Troops in hand.
    fn unsteady_troops(&mut self, view: &View, battle: BattleId) -> Option<UnitId> {
        None
    }

    /// The defender whose roll gets the Into the Breach in hand.
    fn breach(&mut self, view: &View, rolls: &[Odds]) -> Option<UnitId> {
        None
    }

    /// Sorts the units of an activation into the order in which they are offered. Those taken out stand idle.
    /// `battle` is `None` in an Army Activation.
    fn activated(&mut self, view: &View, battle: Option<BattleId>, grant: Grant, units: &mut Vec<UnitId>) {}

    /// Whether a unit gives up its pavise before it moves.
    fn drop_pavise(&mut self, view: &View, unit: UnitId) -> bool {
        false
    }

    /// 7.5: which of the open hexes a unit comes on by, or `None` for the least used.
    fn entry_hex(&mut self, view: &View, unit: UnitId, open: &[Hex]) -> Option<Hex> {
        None
    }

    /// 11: an enemy at which the unit has an [`aimed_shot`](super::Position::aimed_shot), after its move.
    fn target(&mut self, view: &View, firer: UnitId) -> Option<UnitId> {
        None
    }

    /// 5: a hex that [`leader_can_reach`](super::Position::leader_can_reach) allows, once his units have moved.
    fn move_leader(&mut self, view: &View, battle: BattleId) -> Option<Hex> {
        None
    }

    /// 13: which of these enemies to counter-charge.
    fn counter_charge(&mut self, view: &View, unit: UnitId, attacks: &[Attack]) -> Option<UnitId> {
        attacks.first().map(|attack| attack.attacker)
    }

    /// 13: whether to try to Charge a unit that has just shot at this one.
    fn charge_firer(&mut self, view: &View, unit: UnitId, firer: UnitId) -> bool {
        false
    }

    /// 14: given "Disordered or Retreat", whether the unit Retreats.
    fn retreats(&mut self, view: &View, unit: UnitId) -> bool {
        true
    }

    /// 14: the facing of a unit that has advanced, within one corner of its own.
    fn face(&mut self, view: &View, unit: UnitId) -> Facing {
        view.unit(unit).facing
    }

    /// 16.1: whether to roll for the Battle's ambush.
    fn spring_ambush(&mut self, view: &View, battle: BattleId) -> bool {
        true
    }

    /// An enemy unit that [`may_turn_coat`](super::Position::may_turn_coat) allows, as any activation begins.
    fn turncoat(&mut self, view: &View, battle: BattleId) -> Option<UnitId> {
        None
    }

    /// Whether to play the ally counter just drawn.
    fn play_drawn(&mut self, view: &View, number: u8) -> bool {
        true
    }

    /// Which of the Battles that have just joined acts at once.
    fn activate_ally(&mut self, view: &View, allies: &[BattleId]) -> Option<BattleId> {
        allies.first().copied()
    }
}
