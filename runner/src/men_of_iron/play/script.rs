//! People's moves so far, given to the engine as it asks for them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use vaward_engine::dice::Dice;
use vaward_engine::men_of_iron::{Game, Scenario, UnitId, View};

use crate::men_of_iron::names::{self, Names};

/// The questions that come outside the asked side's own activation.
const BETWEEN_ACTIVATIONS: [&str; 4] = ["free-activation", "continuation", "seize", "negation"];
/// Those that may open a unit's turn to move.
const OF_A_MOVE: [&str; 4] = ["drop-pavise", "entry-hex", "order", "fire"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Move {
    /// A place among the question's choices.
    Choice(usize),
    /// This unit is the next to move, in the activation of this number.
    Unit { unit: u16, activation: u32 },
    /// The activation's other units stand.
    Done,
    /// A bot chooses, and makes the rest of the activation's choices.
    Bot,
}

/// A move, who made it, and how long the log then was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    pub made: Move,
    pub side: usize,
    pub entries: usize,
}

/// As `docs/own-bots.md` describes it. But `next-unit` is asked before each unit moves, and an attack has `odds`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Question {
    pub side: usize,
    pub question: String,
    pub about: Value,
    pub choices: Vec<Value>,
    /// The secrets of the side that is asked.
    pub hand: Value,
    #[serde(skip)]
    moves: Vec<Move>,
    #[serde(skip)]
    entries: usize,
}

impl Question {
    /// The turn that makes a choice, or with `None` leaves it to a bot. There is none for a choice not on offer.
    pub fn answer(&self, choice: Option<usize>) -> Option<Turn> {
        let made = choice.map_or(Some(Move::Bot), |place| self.moves.get(place).copied())?;
        Some(Turn { made, side: self.side, entries: self.entries })
    }
}

/// What both seats share.
pub(in crate::men_of_iron) struct Script<'s> {
    /// The engine wants an activation's units in order before any moves, so these are looked up ahead.
    picks: Vec<(u32, UnitId)>,
    moves: VecDeque<Move>,
    /// The length of the log.
    pub entries: usize,
    question: Option<Question>,
    imagined: Option<Game<'s>>,
}

impl<'s> Script<'s> {
    pub fn new(turns: &[Turn]) -> Script<'s> {
        let (mut picks, mut moves) = (Vec::new(), VecDeque::new());
        for turn in turns {
            match turn.made {
                Move::Unit { unit, activation } => picks.push((activation, UnitId(unit))),
                other => moves.push_back(other),
            }
        }
        Script { picks, moves, entries: 0, question: None, imagined: None }
    }

    pub fn is_waiting(&self) -> bool {
        self.question.is_some()
    }

    pub fn take_question(&mut self) -> (Option<Question>, Option<Game<'s>>) {
        (self.question.take(), self.imagined.take())
    }
}

/// One side's seat.
pub(in crate::men_of_iron) struct Person<'s> {
    scenario: &'s Scenario,
    script: Rc<RefCell<Script<'s>>>,
    /// The units of the activation that he has not picked, in the order in which the engine will offer them.
    unpicked: Vec<UnitId>,
    /// The last activations whose other units he has told to stand, and that he has left to a bot.
    done: Option<u32>,
    delegated: Option<u32>,
}

impl<'s> Person<'s> {
    pub fn new(scenario: &'s Scenario, script: &Rc<RefCell<Script<'s>>>) -> Person<'s> {
        Person { scenario, script: Rc::clone(script), unpicked: Vec::new(), done: None, delegated: None }
    }

    /// Puts the units that he will pick first. Says whether a bot is to move them all.
    pub fn sort(&mut self, view: &View, queue: &mut [UnitId]) -> bool {
        let (script, now) = (self.script.borrow(), view.activations(None));
        let picks: Vec<UnitId> =
            script.picks.iter().filter(|pick| pick.0 == now).map(|pick| pick.1).collect();
        queue.sort_by_key(|id| picks.iter().position(|pick| pick == id).unwrap_or(picks.len()));
        self.unpicked = queue.iter().copied().filter(|id| !picks.contains(id)).collect();
        self.delegated == Some(now) || (picks.is_empty() && script.moves.front() == Some(&Move::Bot))
    }

    /// His choice, or `None` if a bot is to choose. An error means that he has yet to answer.
    pub fn answer(
        &mut self,
        view: &View,
        question: &str,
        about: Value,
        choices: Vec<Value>,
    ) -> Result<Option<usize>, String> {
        let (now, is_between) = (view.activations(None), BETWEEN_ACTIVATIONS.contains(&question));
        if is_between {
            self.unpicked.clear();
        } else if self.delegated == Some(now) {
            return Ok(None);
        }
        let unit = about["unit"].as_u64().filter(|_| OF_A_MOVE.contains(&question));
        let unpicked = self.unpicked.iter().position(|id| Some(id.0.into()) == unit);
        if unpicked.is_some() && self.done == Some(now) {
            return Ok(Some(0));
        }
        let next = self.script.borrow_mut().moves.pop_front();
        match (next, unpicked) {
            (Some(Move::Bot), _) => {
                self.delegated = (!is_between).then_some(now);
                return Ok(None);
            }
            (Some(Move::Done), Some(_)) => {
                self.done = Some(now);
                return Ok(Some(0));
            }
            (Some(Move::Choice(place)), None) if place < choices.len() => return Ok(Some(place)),
            (Some(_), _) => return Err("its saved move does not fit".to_owned()),
            (None, Some(place)) => {
                let waits = |&(later, &id): &(usize, &UnitId)| later == 0 || view.awaits_order(id);
                let units = self.unpicked[place..].iter().enumerate().filter(waits);
                let pick = |(_, id): (_, &UnitId)| {
                    (json!({ "unit": id.0 }), Move::Unit { unit: id.0, activation: now })
                };
                let offered = [(json!({}), Move::Done)].into_iter().chain(units.map(pick));
                self.ask(view, "next-unit", json!({}), offered.unzip());
            }
            (None, None) => {
                let moves = (0..choices.len()).map(Move::Choice).collect();
                self.ask(view, question, about, (choices, moves));
            }
        }
        Err("has yet to answer".to_owned())
    }

    fn ask(&self, view: &View, question: &str, about: Value, (choices, moves): (Vec<Value>, Vec<Move>)) {
        let mut script = self.script.borrow_mut();
        if script.is_waiting() {
            return;
        }
        if matches!(question, "free-activation" | "continuation") {
            script.imagined.insert(Game::new(self.scenario)).imagine(view, Dice::new(0, 0));
        }
        let real = view.caltrops().iter().filter(|marker| view.caltrop_is_real(marker) == Some(true));
        let hand = json!({
            "counters": view.counters().map(names::counter).collect::<Value>(),
            "ally_counter": view.ally_counter(),
            "real_caltrops": real.map(|marker| Names(self.scenario).hex(marker.hex)).collect::<Value>(),
        });
        let (side, question, entries) = (view.side().index(), question.to_owned(), script.entries);
        script.question = Some(Question { side, question, about, choices, hand, moves, entries });
    }
}
