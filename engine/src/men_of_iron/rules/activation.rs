//! 6: the phases of one activation, and 5: who is in command.

use std::mem::take;

use super::{Referee, ask};
use crate::Side;
use crate::men_of_iron::charts::Counter;
use crate::men_of_iron::position::Mark;
use crate::men_of_iron::{Action, BattleId, Event, Grant, Status};

impl Referee<'_, '_> {
    pub(super) fn begin_activation(&mut self, side: Side, grant: Grant, action: Action) {
        let tracks = self.tracks();
        tracks.activation += 1;
        tracks.quiet += 1;
        let count =
            if action == Action::Pass { &mut tracks.tally.passes } else { &mut tracks.tally.activations };
        count[side] += 1;
        self.emit(Event::Activation { side, grant, action });
        self.offer_turncoat();
    }

    pub(super) fn end_activation(&mut self, side: Side) {
        self.check_battle_flight();
        self.check_message(side);
        self.count_down(side);
        self.check_withdrawal();
        self.check_survivors();
    }

    pub(super) fn activate_battle(&mut self, side: Side, battle: BattleId, grant: Grant) {
        self.tracks().run.last = Some(battle);
        self.note_obedience(battle);
        self.offer_counters(side, battle);
        self.muster(side, [battle].into_iter());
        let sprung = grant == Grant::Free && self.offer_ambush(side, battle);
        self.move_units(side, Some(battle), grant);
        if sprung {
            self.enlist_ambushers(battle);
        }
        self.move_leader(side, battle);
        self.move_roaming_leader(side);
        self.shock_phase(side);
        self.rally_at_rest(grant);
    }

    pub(super) fn activate_army(&mut self, side: Side) {
        let (position, scratch) = (&self.game.position, &mut self.game.scratch);
        scratch.keep_out.clear();
        for enemy in position.units().iter().filter(|unit| unit.on_map() && unit.side == Some(side.enemy())) {
            scratch.keep_out.insert_within(enemy.hex, self.scenario.charts().activation.army_distance);
        }
        let moving = position
            .battles_of(side)
            .filter(|&id| position.moves_with_army(id) && position.battle(id).entered);
        let moving = moving.fold(0u32, |all, id| all | 1 << id.0);
        let battles = self.scenario.battle_ids().filter(|id| moving >> id.0 & 1 == 1);
        self.muster(side, battles.clone());
        self.move_units(side, None, Grant::Free);
        battles.for_each(|battle| self.move_leader(side, battle));
        self.move_roaming_leader(side);
    }

    fn offer_counters(&mut self, side: Side, battle: BattleId) {
        if self.holds(side, Counter::BattleCry)
            && self.position().battles_of(side).any(|id| self.position().battle(id).retired > 0)
            && let Some(id) = ask!(self, side, battle_cry(battle))
        {
            if !self.exists(id)
                || self.position().unit(id).side != Some(side)
                || !self.position().may_leave_retirement(id)
            {
                return self.foul(side, format_args!("may not rally {id:?} with Battle Cry"));
            }
            self.play_counter(side, Counter::BattleCry);
            self.rally_retired(id);
        }
        if self.holds(side, Counter::UnsteadyTroops)
            && let Some(id) = ask!(self, side, unsteady_troops(battle))
        {
            let steady = |unit: &crate::men_of_iron::Unit| {
                unit.side == Some(side.enemy()) && unit.status == Status::InOrder
            };
            if !self.exists(id) || !steady(self.position().unit(id)) {
                return self.foul(side, format_args!("may not Disorder {id:?} with Unsteady Troops"));
            }
            self.play_counter(side, Counter::UnsteadyTroops);
            self.disorder(id);
        }
    }

    /// Lists the units that take part, and marks those in command.
    fn muster(&mut self, side: Side, battles: impl Iterator<Item = BattleId>) {
        let mut active = take(&mut self.game.scratch.active);
        active.clear();
        let position = &mut self.game.position;
        for battle in battles {
            let range = self.scenario.leader(battle).map_or(0, |leader| leader.range);
            let (leader, entering) = (position.battle(battle).leader, position.may_enter(battle));
            let (first, now) = (active.len(), position.state.tracks.activation);
            let mut strays = false;
            for id in self.scenario.units_of(battle) {
                let unit = &mut position.state.units[id.index()];
                let waiting = entering && unit.status == Status::Waiting && !unit.hidden;
                if waiting || unit.can_act() {
                    let commanded =
                        waiting || leader.is_some_and(|leader| leader.distance(unit.hex) <= range);
                    unit.marks = Mark::Active as u16
                        | Mark::Ready as u16
                        | if commanded { Mark::InCommand as u16 } else { 0 };
                    unit.marked_in = now;
                    strays |= !commanded;
                    active.push(id);
                }
            }
            // Command spreads along a line, so sweeping each way in turn settles it in a pass or two.
            let mut backward = false;
            while take(&mut strays) && leader.is_some() {
                let count = active.len() - first;
                for id in (0..count).map(|n| active[first + if backward { count - 1 - n } else { n }]) {
                    let hex = position.unit(id).hex;
                    let links = |way| {
                        let next = position.unit_at(hex.neighbour(way));
                        next.is_some_and(|next| {
                            position.in_command(next) && position.unit(next).battle == battle
                        })
                    };
                    if !position.in_command(id) && position.neighbours(hex, side).any_of(links) {
                        position.mark(id, Mark::InCommand);
                        strays = true;
                    }
                }
                backward = !backward;
            }
        }
        let scratch = &mut self.game.scratch;
        (scratch.active, scratch.leaders_moved) = (active, 0);
        scratch.entered.clear();
        self.list_points(side);
    }
}
