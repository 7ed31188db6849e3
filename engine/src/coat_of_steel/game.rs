//! A table at which one scenario is played again and again.

use super::battle::Battle;
use super::cup::Chit;
use super::deck::Deck;
use super::event::Observer;
use super::names::{Ending, Incident};
use super::player::{Action, Player};
use super::scenario::Scenario;
use super::set::{Set, WardId};
use super::state::State;
use crate::dice::Dice;
use crate::{BySide, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub winner: Option<Side>,
    pub ending: Ending,
    /// The turn of the decision. The pursuit may go on longer.
    pub turn: i32,
}

/// Counts kept in every game. Losses are charged to the host that the company was in at the time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    pub activations: BySide<u32>,
    /// Companies that moved, shot or attacked, once for each activation.
    pub orders: BySide<u32>,
    pub decisions: BySide<u32>,
    pub cards: u32,
    pub first_mover: Option<Side>,
    /// On each Chronicle when the battle was decided.
    pub verses: BySide<u32>,
    pub bands_lost: BySide<u32>,
    pub companies_broken: BySide<u32>,
    pub commanders_slain: BySide<u32>,
    pub commanders_captured: BySide<u32>,
    pub commanders_executed: BySide<u32>,
    /// The wards that shot, were shot at or came to handstrokes.
    pub fought: Set<WardId>,
    pub incidents: Set<Incident>,
}

/// Once warm, it plays without allocating.
#[derive(Clone, Debug)]
pub struct Game<'s> {
    pub(crate) scenario: &'s Scenario,
    pub(crate) state: State,
    pub(crate) deck: Deck,
    tally: Tally,
    cup: Vec<Chit>,
    offered: Vec<Action>,
    fault: Option<&'static str>,
}

impl<'s> Game<'s> {
    pub fn new(scenario: &'s Scenario) -> Game<'s> {
        let mut deck = Deck::default();
        deck.reset(scenario.charts());
        Game {
            scenario,
            state: scenario.start.clone(),
            deck,
            tally: Tally::default(),
            cup: Vec::with_capacity(128),
            offered: Vec::with_capacity(64),
            fault: None,
        }
    }

    /// Plays a whole battle, from the weather to the Block.
    pub fn play(
        &mut self,
        dice: Dice,
        players: BySide<&mut dyn Player>,
        observer: Option<&mut dyn Observer>,
    ) -> Outcome {
        self.state.reset(&self.scenario.start);
        self.deck.reset(self.scenario.charts());
        (self.tally, self.fault) = (Tally::default(), None);
        let [first, second] = players.0;
        self.battle(dice, BySide([first, second]), observer.map(|it| it as _)).fight()
    }

    pub(crate) fn battle<'a>(
        &'a mut self,
        dice: Dice,
        players: BySide<&'a mut dyn Player>,
        observer: Option<&'a mut dyn Observer>,
    ) -> Battle<'a> {
        Battle {
            scenario: self.scenario,
            charts: self.scenario.charts(),
            state: &mut self.state,
            deck: &mut self.deck,
            tally: &mut self.tally,
            cup: &mut self.cup,
            offered: &mut self.offered,
            fault: &mut self.fault,
            dice,
            players,
            observer,
        }
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// The first illegal answer that a player gave in the last game, whose outcome then means nothing.
    pub fn fault(&self) -> Option<&str> {
        self.fault
    }
}
