//! The sequence of play.

use super::{Amendments, CommandId, ElementId, Event, Order, Position, Scenario};
use crate::dice::{Dice, Purpose, Stream};
use crate::{BySide, Side};

/// Makes one side's choices. Shooting, close combat and their outcomes need none.
pub trait Player {
    /// Called before each game, with the player's own random numbers.
    fn begin(&mut self, _rng: Stream) {}

    /// Whether an element that may dismount, or mounted infantry, deploys on foot. This costs nothing.
    fn deploys_on_foot(&mut self, _position: &Position, _element: ElementId) -> bool {
        false
    }

    /// The command's next order, which [`Position::allows`] must accept, or `None` to give no more.
    /// `pips` is always enough for one.
    fn order(&mut self, position: &Position, command: CommandId, pips: u8) -> Option<Order>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    ArmyBroken {
        loser: Side,
    },
    BothBroken,
    /// Our limit on bounds was reached.
    Unfinished,
    IllegalOrder {
        side: Side,
        order: Order,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    pub ending: Ending,
    pub winner: Option<Side>,
}

/// Counts of one game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    pub first: Option<Side>,
    /// PIP dice: a command's share of a bound is its activation.
    pub activations: BySide<u32>,
    /// Activations in which no PIP was spent.
    pub passes: BySide<u32>,
    /// Elements that were ordered, shot or fought in their own bound, each counted once a bound.
    pub orders: BySide<u32>,
    /// Orders paid for with PIPs.
    pub decisions: BySide<u32>,
    pub rolls: BySide<u32>,
    /// The furthest that each side trailed, in percent of its break point.
    pub worst_deficit: BySide<i32>,
    /// Bit `n` is set if command `n` shot, was shot at or fought.
    pub fought: u32,
    pub changed_sides: u32,
    /// The amendments that made a difference.
    pub fired: Amendments,
}

/// A table to play at. It can be used for game after game, and then allocates nothing.
#[derive(Clone, Debug)]
pub struct Game<'s> {
    pub(super) position: Position<'s>,
    pub(super) dice: Dice,
    pub(super) tally: Tally,
    /// Pairs of elements awaiting their dice: a shooter and its target, or two opponents.
    pub(super) pending: Vec<(ElementId, ElementId)>,
    log: Option<Vec<Event>>,
}

impl<'s> Game<'s> {
    pub fn new(scenario: &'s Scenario) -> Game<'s> {
        Game {
            position: Position::new(scenario),
            dice: Dice::new(0, 0),
            tally: Tally::default(),
            pending: Vec::with_capacity(scenario.listed.len()),
            log: None,
        }
    }

    /// A table that keeps each game's events.
    pub fn logged(scenario: &'s Scenario) -> Game<'s> {
        Game { log: Some(Vec::new()), ..Game::new(scenario) }
    }

    pub fn position(&self) -> &Position<'s> {
        &self.position
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn log(&self) -> &[Event] {
        self.log.as_deref().unwrap_or_default()
    }

    pub fn dice(&self) -> &Dice {
        &self.dice
    }

    /// Plays a whole game.
    pub fn play(&mut self, dice: Dice, mut players: BySide<&mut dyn Player>) -> Outcome {
        self.deploy(dice, &mut players);
        loop {
            if let Some(outcome) = self.play_bound(&mut players) {
                return outcome;
            }
        }
    }

    /// Starts a game, to be played bound by bound.
    pub fn deploy(&mut self, dice: Dice, players: &mut BySide<&mut dyn Player>) {
        self.position.reset();
        self.dice = dice;
        if let Some(log) = &mut self.log {
            log.clear();
        }
        let chosen = self.position.scenario.setup().first;
        let first = chosen.unwrap_or_else(|| Side::BOTH[usize::from(self.dice.d6(Purpose::SetUp) > 3)]);
        self.tally = Tally { first: Some(first), ..Tally::default() };
        self.position.active = first.enemy();
        for side in [first, first.enemy()] {
            self.dismount_at_deployment(side, players[side]);
        }
    }

    /// Plays the next bound: PIPs and moves, shooting, close combat, then demoralisation.
    pub fn play_bound(&mut self, players: &mut BySide<&mut dyn Player>) -> Option<Outcome> {
        let position = &mut self.position;
        let (scenario, side, number) = (position.scenario, position.active.enemy(), position.bound + 1);
        (position.active, position.bound) = (side, number);
        for element in &mut position.elements {
            (element.ordered, element.changing) = (false, false);
        }
        self.note(Event::Bound { number, side });
        for command in scenario.commands() {
            if self.position.command(command).side == side
                && let Err(order) = self.spend_pips(command, players[side])
            {
                return Some(Outcome { ending: Ending::IllegalOrder { side, order }, winner: None });
            }
        }
        self.commit_allies_in_contact();
        self.shoot();
        self.fight();
        self.demoralise();
        let unfinished = Outcome { ending: Ending::Unfinished, winner: None };
        self.victory().or((number >= scenario.setup().most_bounds).then_some(unfinished))
    }

    #[inline]
    pub(super) fn note(&mut self, event: Event) {
        if let Some(log) = &mut self.log {
            log.push(event);
        }
    }

    #[inline]
    pub(super) fn roll(&mut self, side: Side, purpose: Purpose) -> u8 {
        self.tally.rolls[side] += 1;
        self.dice.d6(purpose)
    }

    /// Marks an element as having acted this bound.
    #[inline]
    pub(super) fn act(&mut self, id: ElementId) {
        let element = self.position.element_mut(id);
        self.tally.orders[element.side] += u32::from(!element.ordered);
        element.ordered = true;
    }
}
