//! 6: Free Activations, Continuity and Seizure.

use super::{Referee, ask};
use crate::Side;
use crate::men_of_iron::charts::Counter;
use crate::men_of_iron::position::{Run, Step};
use crate::men_of_iron::{Action, BattleId, Event, Grant, Needs, Outcome, Test};

impl Referee<'_, '_> {
    pub fn step(&mut self) -> Option<Outcome> {
        match self.tracks().step {
            Step::BeginFree(side) => self.begin_free_activation(side),
            Step::Free(side) => self.free_activation(side),
            Step::Continue(side) => self.name_continuation(side),
            Step::Seize(side, named) => self.contest(side, named),
            Step::Over(outcome) => return Some(outcome),
        }
        for side in Side::BOTH {
            if self.players[side].fault().is_some() {
                self.foul(side, format_args!("gave up"));
            }
        }
        self.check_limits();
        let Step::Over(outcome) = self.tracks().step else { return None };
        self.emit(Event::Ended(outcome));
        Some(outcome)
    }

    fn begin_free_activation(&mut self, side: Side) {
        self.tracks().free_activations[side] += 1;
        self.replace_leaders(side);
        self.lift_fog(side);
        self.go_to(Step::Free(side));
        self.free_activation(side);
    }

    fn free_activation(&mut self, side: Side) {
        let action = ask!(self, side, free_activation());
        self.decided(side);
        if !self.position().may_take(side, action) {
            return self.foul(side, format_args!("may not use a Free Activation for {action:?}"));
        }
        let flank_attack = self.tracks().run.flank_attack.filter(|&battle| action == Action::Battle(battle));
        self.tracks().run = Run { flank_attack, ..Run::default() };
        self.begin_activation(side, Grant::Free, action);
        match action {
            Action::Battle(battle) if self.obeys(side, battle) => {
                self.open_flank_attack(battle, false);
                self.activate_battle(side, battle, Grant::Free);
            }
            Action::Battle(battle) => self.tracks().run.last = Some(battle),
            Action::Army => self.activate_army(side),
            Action::Rally(battle) => self.rally_standard(battle),
            Action::MoveStandard(battle, hex) => self.put_standard(battle, hex),
            Action::Recall(battle) => self.recall(side, battle),
            Action::DrawAllyCounter => self.draw_ally_counter(side),
            Action::PlayAllyCounter => self.play_ally_counter(side),
            Action::ReturnAllyCounter => self.return_ally_counter(side),
            Action::Pass => self.tick_clock(side),
        }
        if matches!(action, Action::Rally(_) | Action::MoveStandard(..)) {
            self.game.scratch.leaders_moved = 0;
            self.move_roaming_leader(side);
        }
        if self.position().timed_side() != Some(side) {
            self.tracks().timed_side_scored = false;
        }
        self.end_activation(side);
        if action == Action::Pass {
            self.hand_over(side);
        } else {
            self.loss_check();
            self.go_to(Step::Continue(side));
        }
        self.test_conditions();
    }

    fn hand_over(&mut self, from: Side) {
        self.tracks().run = Run::default();
        self.go_to(Step::BeginFree(from.enemy()));
    }

    fn name_continuation(&mut self, side: Side) {
        let Some(named) = ask!(self, side, continuation()) else {
            self.emit(Event::Declined { side });
            if self.scenario.charts().switches.declining_moves_clock {
                self.tick_clock(side);
            }
            return self.hand_over(side);
        };
        self.decided(side);
        if named.index() >= self.scenario.battles.len() || !self.position().may_continue_with(side, named) {
            return self.foul(side, format_args!("may not Continue with {named:?}"));
        }
        self.press_flank_attack(named);
        self.go_to(Step::Seize(side, named));
        self.contest(side, named);
    }

    fn contest(&mut self, side: Side, named: BattleId) {
        let marching = self.position().is_marching(named);
        if !marching && self.try_to_seize(side.enemy(), named) {
            return;
        }
        let needs = Needs::AtMost(self.position().rating(named).unwrap_or(0).into());
        self.fired(self.position().inspiration(named).1);
        let test = Test::Continuation(named);
        if !self.test_with(side, test, needs, |at, drms| {
            at.activation_drms(side, named, Grant::Continuation, drms)
        }) {
            return self.hand_over(side);
        }
        self.tracks().run.continuations = self.tracks().run.continuations.saturating_add(1);
        self.tracks().run.last = Some(named);
        if !marching || self.arrives(side, named) {
            self.act(side, named, Grant::Continuation);
        }
        self.go_to(Step::Continue(side));
    }

    /// Whether a Seizure was rolled for, which settles who acts next either way.
    fn try_to_seize(&mut self, side: Side, named: BattleId) -> bool {
        if !self.game.view(side).counters().any(|counter| matches!(counter, Counter::Opportunity(_))) {
            return false;
        }
        let Some((counter, battle)) = ask!(self, side, seize(named)) else { return false };
        self.decided(side);
        let legal =
            battle.index() < self.scenario.battles.len() && self.position().may_seize_with(side, battle);
        let (Counter::Opportunity(most), true) = (counter, legal && self.holds(side, counter)) else {
            self.foul(side, format_args!("may not Seize with {counter:?} and {battle:?}"));
            return true;
        };
        self.play_counter(side, counter);
        if self.holds(side.enemy(), Counter::Negation) && ask!(self, side.enemy(), negate(named, counter)) {
            self.play_counter(side.enemy(), Counter::Negation);
            return false;
        }
        if self.test(side, Test::Seizure(battle), Needs::AtMost(most.into()), &[]) {
            self.tracks().run = Run::default();
            self.act(side, battle, Grant::Seized);
            self.go_to(Step::Continue(side));
        } else {
            self.go_to(Step::BeginFree(side.enemy()));
        }
        true
    }

    fn act(&mut self, side: Side, battle: BattleId, grant: Grant) {
        self.replace_leaders(side);
        self.begin_activation(side, grant, Action::Battle(battle));
        self.activate_battle(side, battle, grant);
        self.end_activation(side);
        self.test_conditions();
    }

    #[inline]
    fn place_in_hand(&self, side: Side, counter: Counter) -> Option<usize> {
        let (hand, counters) = (self.game.secrets.hands[side], &self.scenario.charts().activation.counters);
        (hand != 0).then(|| (0..8).find(|&n| hand >> n & 1 == 1 && counters[n] == counter))?
    }

    #[inline]
    pub(super) fn holds(&self, side: Side, counter: Counter) -> bool {
        self.place_in_hand(side, counter).is_some()
    }

    pub(super) fn play_counter(&mut self, side: Side, counter: Counter) {
        let played = self.place_in_hand(side, counter).map_or(0, |place| 1 << place);
        self.game.secrets.hands[side] ^= played;
        self.tracks().counters_played[side] |= played;
        self.emit(Event::CounterPlayed { side, counter });
    }
}
