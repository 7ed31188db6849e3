//! 6: what a side may activate, and on what roll.

use super::{Absence, Arrival, Dispatch, Drms, Position, Status};
use crate::Side;
use crate::hex::Hex;
use crate::men_of_iron::setup::Trigger;
use crate::men_of_iron::{Action, BattleId, Grant, Kind, Reason, Rules, UnitId};

impl<'s> Position<'s> {
    /// Whether a Battle has units off the map that may come on now.
    #[inline]
    pub fn may_enter(&self, id: BattleId) -> bool {
        let battle = self.battle(id);
        battle.waiting > 0 && battle.arrival == Arrival::Free && self.way_is_clear(id)
    }

    fn way_is_clear(&self, id: BattleId) -> bool {
        let after = self.scenario.rules_of(id).reinforcements.as_ref().and_then(|rule| rule.after);
        self.battle(id).returning || after.is_none_or(|ahead| self.battle(ahead).waiting == 0)
    }

    /// Whether a Battle is still on the road, and arrives only by a Continuation.
    #[inline]
    pub fn is_marching(&self, id: BattleId) -> bool {
        matches!(self.battle(id).arrival, Arrival::Marching(_)) && self.way_is_clear(id)
    }

    /// Where a waiting unit may come on.
    pub fn entries(&self, id: UnitId) -> &'s [Hex] {
        let unit = self.unit(id);
        let rules = self.scenario.rules_of(unit.battle);
        if unit.hidden {
            &rules.ambush_hexes
        } else if self.battle(unit.battle).returning {
            &self.scenario.edges[unit.owner().enemy()]
        } else {
            &rules.entries
        }
    }

    #[inline]
    fn has_troops(&self, id: BattleId) -> bool {
        self.battle(id).on_map > 0 || self.may_enter(id)
    }

    #[inline]
    fn may_activate(&self, side: Side, id: BattleId) -> bool {
        let battle = self.battle(id);
        let lone_leader = || battle.leader.is_some() && self.roaming_leader() != Some(id);
        battle.side == Some(side) && (self.has_troops(id) || lone_leader())
    }

    /// A leader with no units of his own, who may move in each of his side's activations.
    #[inline]
    pub fn roaming_leader(&self) -> Option<BattleId> {
        self.scenario.specials.roaming_leader.as_ref().map(|rule| rule.battle)
    }

    /// The Battle that a side must activate first, if it has not yet acted.
    #[inline]
    pub fn opening_battle(&self, side: Side) -> Option<BattleId> {
        let battle = self.scenario.specials.opening.as_ref()?.battle;
        (self.tally().activations[side] == 0 && self.may_activate(side, battle)).then_some(battle)
    }

    /// The Activation rating of a Battle's leader, if it has one on the map or about to enter.
    #[inline]
    pub fn rating(&self, id: BattleId) -> Option<u8> {
        self.is_led(id).then(|| self.own_rating(id).saturating_add(self.inspiration(id).0))
    }

    #[inline]
    fn is_led(&self, id: BattleId) -> bool {
        let battle = self.battle(id);
        battle.leader.is_some() || battle.absence == Absence::Entering && battle.pursuing == 0
    }

    #[inline]
    pub(crate) fn own_rating(&self, id: BattleId) -> u8 {
        let rating = self.scenario.leader(id).map_or(0, |leader| leader.activation);
        let penalty = self.scenario.charts().leaders.replacement_penalty;
        if self.battle(id).replaced { rating.saturating_sub(penalty).max(1) } else { rating }
    }

    #[inline]
    pub(crate) fn inspiration(&self, id: BattleId) -> (u8, Rules) {
        let battle = self.battle(id);
        let inspires = |by: BattleId| {
            let other = self.battle(by);
            let near = || other.leader.zip(battle.leader).is_some_and(|(a, b)| a.distance(b) <= 1);
            other.side == battle.side && by != id && !other.replaced && near()
        };
        let rule = self.scenario.specials.inspirations.iter().find(|rule| inspires(rule.battle));
        rule.map_or((0, Rules::NONE), |rule| (rule.bonus, rule.rules))
    }

    /// The DRMs to the roll that activates a Battle. A Free Activation needs one only for a reluctant Battle.
    #[inline]
    pub fn activation_drms(&self, side: Side, id: BattleId, grant: Grant, drms: &mut impl Drms) {
        if grant == Grant::Continuation {
            let each = self.scenario.charts().activation.continuation_drm;
            drms.add(
                Reason::Continuations,
                each.saturating_mul(self.state.tracks.run.continuations.min(127) as i8),
            );
            for modifier in self.scenario.modifiers.continuity.iter().filter(|it| it.is_for(side, id)) {
                if self.modifier_in_force(modifier.index) {
                    drms.add(modifier.reason, modifier.drm);
                }
            }
        }
        if let Some(rule) = self.scenario.rules_of(id).reluctance.as_ref().filter(|_| grant != Grant::Seized)
        {
            let lost = &self.state.tracks.lost;
            let ahead = lost[side.enemy()].saturating_sub(lost[side]) / u16::from(rule.losses_per_drm.max(1));
            let bonus = (ahead + u16::from(self.battle(id).obeyed)).min(rule.most_drm.into());
            drms.add(Reason::Reluctance, -(bonus.min(127) as i8));
        }
    }

    /// The chance in ten that naming a Battle activates it, Seizure aside.
    #[inline]
    pub fn activation_chance(&self, side: Side, id: BattleId, grant: Grant) -> u8 {
        if grant == Grant::Free && self.scenario.rules_of(id).reluctance.is_none() {
            return 10;
        }
        let mut drm = 0;
        self.activation_drms(side, id, grant, &mut drm);
        (i16::from(self.rating(id).unwrap_or(0)) - drm + 1).clamp(0, 10) as u8
    }

    /// 6.3: whether a side may name this Battle to Seize.
    #[inline]
    pub fn may_seize_with(&self, side: Side, id: BattleId) -> bool {
        let rule = self.scenario.rules_of(id).reinforcements.as_ref();
        self.may_activate(side, id)
            && (self.battle(id).entered || rule.is_none_or(|it| it.trigger != Trigger::FreeActivation))
            && self.is_led(id)
            && self.opening_battle(side).is_none_or(|it| it == id)
    }

    /// 6.2: whether a side that has just acted may name this Battle.
    #[inline]
    pub fn may_continue_with(&self, side: Side, id: BattleId) -> bool {
        let run = &self.state.tracks.run;
        let other = |other: BattleId| other != id && self.has_troops(other) && self.is_led(other);
        if self.is_marching(id) {
            return self.battle(id).side == Some(side) && self.is_led(id);
        }
        self.may_seize_with(side, id)
            && (run.last != Some(id) || run.flank_attack == Some(id) || !self.battles_of(side).any(other))
    }

    /// Whether a side may take this action with a Free Activation.
    pub fn may_take(&self, side: Side, action: Action) -> bool {
        if let Some(battle) = self.opening_battle(side) {
            return action == Action::Battle(battle);
        }
        let own =
            |id: BattleId| self.state.battles.get(id.index()).filter(|battle| battle.side == Some(side));
        let cup = self.scenario.specials.ally_cups[side].is_some() && self.allies_wait();
        match action {
            Action::Pass => true,
            Action::Battle(id) => own(id).is_some() && self.may_activate(side, id),
            Action::Army => self.may_move_army(side),
            Action::Rally(id) => own(id).is_some_and(|battle| battle.standard.is_some()),
            Action::MoveStandard(id, hex) => {
                own(id).is_some_and(|battle| battle.standard.is_some()) && self.may_move_standard(id, hex)
            }
            Action::Recall(id) => own(id).is_some_and(|battle| battle.pursuing > 0),
            Action::DrawAllyCounter => cup && !self.state.tracks.holds_ally_counter[side],
            Action::PlayAllyCounter | Action::ReturnAllyCounter => {
                cup && self.state.tracks.holds_ally_counter[side]
            }
        }
    }

    /// Whether any Battle is still neutral.
    #[inline]
    pub fn allies_wait(&self) -> bool {
        self.state.battles.iter().any(|battle| battle.side.is_none())
    }

    /// The DRMs to a side's roll to bring the neutral Battles over.
    pub fn ally_drms(&self, side: Side, drms: &mut impl Drms) {
        let neutrals = self.state.battles.iter().filter(|battle| battle.side.is_none());
        for influence in self.scenario.specials.ally_cups[side].iter().flat_map(|cup| &cup.influences) {
            let battle = self.battle(influence.battle);
            let near = |hex: Hex| {
                neutrals.clone().filter_map(|it| it.leader).any(|it| it.distance(hex) <= influence.within)
            };
            if !battle.replaced && battle.leader.is_some_and(near) {
                drms.add(Reason::Influence(influence.battle), influence.drm);
            }
        }
    }

    fn may_move_army(&self, side: Side) -> bool {
        let commands = |id: BattleId| {
            let overall = self.scenario.leader(id).is_some_and(|leader| leader.overall);
            overall && !self.battle(id).replaced && self.battle(id).leader.is_some()
        };
        let (enemies, distance) =
            (self.held_by(side.enemy()), self.scenario.charts().activation.army_distance);
        let own = || self.units().iter().filter(|unit| unit.side == Some(side) && unit.on_map());
        self.scenario.setup().sides[side].army_activation
            && self.battles_of(side).any(commands)
            && !own().any(|unit| self.in_contact(unit))
            && !own().any(|unit| enemies.any_within(unit.hex, distance))
    }

    /// Whether Army Activation moves this Battle.
    #[inline]
    pub fn moves_with_army(&self, id: BattleId) -> bool {
        self.scenario.setup().battles[id.index()].army_activation
            && self.scenario.rules_of(id).reluctance.is_none()
    }

    fn may_move_standard(&self, id: BattleId, hex: Hex) -> bool {
        let serves = |unit: UnitId| self.standard_of(self.unit(unit).battle) == Some(id);
        self.scenario.can_stand(Kind::Infantry, hex)
            && !self.board.cells[hex].barred
            && self.unit_at(hex).is_none_or(|unit| self.unit(unit).side == self.battle(id).side)
            && hex.neighbours().into_iter().chain([hex]).filter_map(|hex| self.unit_at(hex)).any(serves)
    }

    /// 15: whether activating its Standard would rally this unit.
    #[inline]
    pub fn rallies_at_standard(&self, id: UnitId) -> bool {
        let unit = self.unit(id);
        let range = self.scenario.charts().rally_range;
        self.may_leave_retirement(id)
            && self.standard_for(unit.battle).is_some_and(|hex| hex.distance(unit.hex) <= range)
            && !self.in_contact(unit)
    }

    /// Whether a unit is Retired, and of a side that can rally such units.
    #[inline]
    pub fn may_leave_retirement(&self, id: UnitId) -> bool {
        self.unit(id).status == Status::Retired && !self.is_undisciplined(self.unit(id).owner())
    }

    /// 15: whether a unit that does nothing in this kind of activation returns to order.
    #[inline]
    pub fn rallies_at_rest(&self, id: UnitId, grant: Grant) -> bool {
        let unit = self.unit(id);
        unit.status == Status::Disordered
            && !self.in_contact(unit)
            && !self.never_rallies(id)
            && (grant != Grant::Free || !self.is_undisciplined(unit.owner()))
    }

    #[inline]
    pub fn never_rallies(&self, id: UnitId) -> bool {
        let (unit, rule) = (self.unit(id), self.scenario.specials.no_rally.as_ref());
        rule.is_some_and(|rule| unit.side == Some(rule.side) && rule.kinds.covers(unit.unit_type()))
    }

    #[inline]
    pub(crate) fn is_undisciplined(&self, side: Side) -> bool {
        self.scenario.specials.indiscipline.as_ref().is_some_and(|rule| rule.side == side)
    }

    /// Whether reinforcements wait on a message whose way is not yet open.
    #[inline]
    pub fn message_is_blocked(&self) -> bool {
        self.scenario.specials.message.is_some() && self.state.tracks.message == Dispatch::Blocked
    }

    /// The Battle whose leader should now ride with the message, and the hex that he must reach.
    pub fn errand(&self) -> Option<(BattleId, Hex)> {
        let message = self
            .scenario
            .specials
            .message
            .as_ref()
            .filter(|_| self.state.tracks.message == Dispatch::Ready)?;
        Some((message.messenger, self.scenario.grid().hex(message.hex)?))
    }

    /// The hexes by which a Battle may now withdraw.
    #[inline]
    pub fn exits(&self, id: BattleId) -> &'s [Hex] {
        let specials = &self.scenario.specials;
        let open = self.state.tracks.withdrawal_open
            && specials.withdrawal.as_ref().is_some_and(|it| it.battle == id);
        if open { &specials.exits } else { &[] }
    }

    /// Whether a Battle has an ambush still to spring.
    #[inline]
    pub fn has_ambush(&self, id: BattleId) -> bool {
        self.battle(id).hidden > 0 && self.scenario.rules_of(id).ambush.is_some()
    }

    /// Whether a side may still make this enemy unit defect.
    pub fn may_turn_coat(&self, side: Side, id: UnitId) -> bool {
        let (unit, rule) = (self.unit(id), self.scenario.specials.turncoat.as_ref());
        !self.state.tracks.turncoat_used
            && rule.is_some_and(|rule| rule.battle == unit.battle && rule.kinds.covers(unit.unit_type()))
            && unit.on_map()
            && unit.side == Some(side.enemy())
    }
}
