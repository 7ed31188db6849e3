//! One battle in progress, and its sequence of play. Each chapter of the rules adds its own methods.

use super::charts::Charts;
use super::cup::Chit;
use super::deck::Deck;
use super::event::{Event, Observer};
use super::game::{Outcome, Tally};
use super::names::Ending;
use super::player::{Action, Player};
use super::scenario::Scenario;
use super::set::{Member, Set, WardId};
use super::state::{State, Status};
use super::view::View;
use crate::dice::{Dice, Purpose};
use crate::{BySide, Side};

pub(crate) struct Battle<'a> {
    pub scenario: &'a Scenario,
    pub charts: &'a Charts,
    pub state: &'a mut State,
    pub deck: &'a mut Deck,
    pub tally: &'a mut Tally,
    pub cup: &'a mut Vec<Chit>,
    pub offered: &'a mut Vec<Action>,
    pub fault: &'a mut Option<&'static str>,
    pub dice: Dice,
    pub players: BySide<&'a mut dyn Player>,
    pub observer: Option<&'a mut dyn Observer>,
}

impl Battle<'_> {
    pub fn fight(&mut self) -> Outcome {
        self.open();
        let outcome = loop {
            self.play_turn();
            if let Some(outcome) = self.outcome() {
                break outcome;
            }
        };
        self.tally.verses = self.state.verses.map(|verses| verses as u32);
        self.emit(Event::Decided(outcome));
        if let Some(winner) = outcome.winner {
            self.chase_from_the_field(winner.enemy());
            self.hold_the_block(winner);
        }
        outcome
    }

    pub fn play_turn(&mut self) {
        self.begin_turn();
        self.fill_cup();
        self.day_of_battle();
        self.move_routers_and_pursuers();
        self.empty_cup();
        self.fire_guns();
        self.resolve_handstrokes();
        self.assay();
    }

    pub fn begin_turn(&mut self) {
        self.state.turn += 1;
        self.emit(Event::Turn(self.state.turn));
    }

    /// A host is beaten once it has no ward on the table that is not withdrawing or in rout.
    pub fn outcome(&self) -> Option<Outcome> {
        let state = &*self.state;
        let any = |side, status| state.wards.iter().any(|ward| ward.side == side && ward.status == status);
        let stands = |side| !state.in_play(side).is_empty() || any(side, Status::Hidden);
        let won = |winner: Side| {
            let withdrew = any(winner.enemy(), Status::Withdrawing);
            (Some(winner), if withdrew { Ending::Withdrawal } else { Ending::Rout })
        };
        let (winner, ending) = match Side::BOTH.map(stands) {
            [true, true] if state.turn < self.charts.limits.turns => return None,
            [true, true] => (None, Ending::TurnLimit),
            [true, false] => won(Side::First),
            [false, true] => won(Side::Second),
            [false, false] => (None, Ending::MutualRuin),
        };
        Some(Outcome { winner, ending, turn: state.turn })
    }

    #[inline]
    pub fn emit(&mut self, event: Event) {
        if let Some(observer) = &mut self.observer {
            observer.event(event);
        }
    }

    #[inline]
    pub fn view(&self, side: Side) -> View<'_> {
        View { scenario: self.scenario, state: self.state, side }
    }

    #[inline]
    pub fn ask<T>(&mut self, side: Side, question: impl FnOnce(&mut dyn Player, &View) -> T) -> T {
        self.tally.decisions[side] += 1;
        question(self.players[side], &View { scenario: self.scenario, state: self.state, side })
    }

    /// Asks for one of `offered`, which must not be empty. `fault` is recorded if the answer is another.
    #[inline]
    pub fn ask_among<T: Member>(
        &mut self,
        side: Side,
        offered: Set<T>,
        fault: &'static str,
        question: impl FnOnce(&mut dyn Player, &View) -> T,
    ) -> T {
        let answer = self.ask(side, question);
        if offered.has(answer) {
            return answer;
        }
        self.fault.get_or_insert(fault);
        offered.first().unwrap_or(answer)
    }

    #[inline]
    pub fn side_by_lot(&mut self, purpose: Purpose) -> Side {
        Side::BOTH[self.dice.stream(purpose).below(2) as usize]
    }

    /// Takes one of the wards by lot. Phases go through wards this way so that neither host is always first.
    #[inline]
    pub fn next_by_lot(&mut self, wards: &mut Set<WardId>) -> Option<WardId> {
        let count = wards.len() as u32;
        let place = if count > 1 { self.dice.stream(Purpose::Lots).below(count) } else { 0 };
        let ward = wards.clone().nth(place as usize)?;
        wards.remove(ward);
        Some(ward)
    }

    #[inline]
    pub fn each_by_lot(&mut self, mut wards: Set<WardId>, mut rule: impl FnMut(&mut Self, WardId)) {
        while let Some(ward) = self.next_by_lot(&mut wards) {
            rule(self, ward);
        }
    }
}
