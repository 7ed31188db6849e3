//! A game, from set-up to its end.

use super::conditions::ScenarioEvent;
use super::position::Step;
use super::rules::{Referee, Scratch};
use super::view::Secrets;
use super::{Event, Outcome, Player, Position, Scenario, Tally, UnitId, View};
use crate::dice::{Dice, Purpose};
use crate::{BySide, Side};

/// Watches a game without changing it.
pub trait Observer {
    fn event(&mut self, event: &Event, position: &Position);

    /// What a scenario's zones and conditions bring about, for which [`Event`] has no variant.
    #[doc(hidden)]
    fn scenario_event(&mut self, _event: &ScenarioEvent, _position: &Position) {}

    /// A gun's firing die showed 0, so it may burst. `die` is the second roll, which bursts it if it is under
    /// `chance`; there is none if the chance in ten is 10. The shot or the gun's elimination follows.
    #[doc(hidden)]
    fn gun_may_burst(&mut self, _gun: UnitId, _die: Option<u8>, _chance: u8, _position: &Position) {}

    /// Whether it can do without [`Event::Unit`], the commonest.
    #[doc(hidden)]
    fn ignores_units(&self) -> bool {
        false
    }

    /// Whether it wants no event but [`Event::LossCheck`], which is much quicker.
    fn loss_checks_only(&self) -> bool {
        false
    }
}

/// A table with a scenario on it. It can play any number of games, and once warm allocates nothing.
pub struct Game<'s> {
    pub(crate) position: Position<'s>,
    pub(crate) secrets: Secrets,
    pub(crate) dice: Dice,
    pub(crate) scratch: Scratch,
    /// How far past its Flight Level each side plays on.
    pub(crate) grace: BySide<u16>,
    pub(crate) fault: Option<String>,
}

impl<'s> Game<'s> {
    pub fn new(scenario: &'s Scenario) -> Game<'s> {
        Game {
            position: Position::new(scenario),
            secrets: Secrets::default(),
            dice: Dice::new(0, 0),
            scratch: Scratch::new(scenario),
            grace: BySide::default(),
            fault: None,
        }
    }

    /// Makes Loss Checks fail only past these Flight Levels. Players still see the scenario's.
    pub fn play_on_to(&mut self, levels: BySide<u16>) {
        let sides = &self.position.scenario.setup().sides;
        self.grace = BySide::from_fn(|side| levels[side].saturating_sub(sides[side].flight_level));
    }

    /// Plays one whole game.
    pub fn play(
        &mut self,
        dice: Dice,
        players: BySide<&mut dyn Player>,
        observer: Option<&mut dyn Observer>,
    ) -> Outcome {
        self.reset(dice);
        let mut referee = Referee::new(self, players, observer);
        referee.deploy();
        loop {
            if let Some(outcome) = referee.step() {
                return outcome;
            }
        }
    }

    /// Sets up a game, to be played by [`Game::step`].
    pub fn begin(
        &mut self,
        dice: Dice,
        players: BySide<&mut dyn Player>,
        observer: Option<&mut dyn Observer>,
    ) {
        self.reset(dice);
        Referee::new(self, players, observer).deploy();
    }

    /// Plays one Free Activation, or one attempt to Continue with any Seizure and the activation that it wins.
    pub fn step(
        &mut self,
        players: BySide<&mut dyn Player>,
        observer: Option<&mut dyn Observer>,
    ) -> Option<Outcome> {
        Referee::new(self, players, observer).step()
    }

    /// Copies a game of the same scenario as a player sees it, and guesses what he cannot see. If he is being
    /// asked for a Free Activation, a Continuation or a Seizure, the next [`Game::step`] asks again.
    pub fn imagine(&mut self, view: &View, mut dice: Dice) {
        self.position.restore(&view.state);
        self.secrets = view.guess(dice.stream(Purpose::SetUp));
        (self.dice, self.fault) = (dice, None);
    }

    fn reset(&mut self, dice: Dice) {
        self.position.restore(&self.position.scenario.start);
        (self.dice, self.secrets, self.fault) = (dice, Secrets::default(), None);
    }

    pub fn position(&self) -> &Position<'s> {
        &self.position
    }

    #[inline]
    pub fn view(&self, side: Side) -> View<'_> {
        View { position: &self.position, secrets: &self.secrets, side }
    }

    pub fn tally(&self) -> &Tally {
        self.position.tally()
    }

    pub fn dice(&self) -> &Dice {
        &self.dice
    }

    /// Changes the dice between steps, to script one activation at a time.
    pub fn set_dice(&mut self, dice: Dice) {
        self.dice = dice;
    }

    /// The side whose turn it is to choose an activation or a Continuation.
    pub fn active_side(&self) -> Option<Side> {
        match self.position.state.tracks.step {
            Step::BeginFree(side) | Step::Free(side) | Step::Continue(side) | Step::Seize(side, _) => {
                Some(side)
            }
            Step::Over(_) => None,
        }
    }

    /// What a player did wrong, if the last game ended that way.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }
}
