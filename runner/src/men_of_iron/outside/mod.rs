//! A seat for an outside program, or a person. Every decision is put to it as a list of legal choices.

mod choices;
mod conditions;
mod delegates;
mod observation;
mod own;
mod questions;

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::{Value, json};
use vaward_engine::dice::Stream;
use vaward_engine::men_of_iron::{Outcome, Position, Scenario, Unit, UnitId, View};

use super::names::Names;
use super::play::{Person, Script};
use crate::program::{Launch, Program, excerpt};
use delegates::{Delegate, Delegates};

/// The bot that a person leaves a choice to.
const ADVISER: &str = "general";

pub(super) struct ExternalBot<'s> {
    source: Source<'s>,
    lots: Stream,
    /// This game's answers so far.
    answers: Vec<Value>,
    /// The units as the program last heard of them.
    told: Vec<Unit>,
    fault: Option<String>,
    delegates: Delegates<'s>,
}

enum Answer {
    Choice(usize),
    /// The spec of the built-in bot that is to choose.
    Bot(String),
}

enum Source<'s> {
    /// The program is started for the first game, and again after a fault.
    Live(Launch, Option<Program>),
    Recorded(Vec<Value>),
    Person(Person<'s>),
}

impl<'s> ExternalBot<'s> {
    pub fn live(scenario: &'s Scenario, launch: Launch) -> ExternalBot<'s> {
        ExternalBot::new(scenario, Source::Live(launch, None))
    }

    pub fn recorded(scenario: &'s Scenario, answers: &[Value]) -> ExternalBot<'s> {
        ExternalBot::new(scenario, Source::Recorded(answers.to_vec()))
    }

    pub fn person(scenario: &'s Scenario, script: &Rc<RefCell<Script<'s>>>) -> ExternalBot<'s> {
        ExternalBot::new(scenario, Source::Person(Person::new(scenario, script)))
    }

    fn is_person(&self) -> bool {
        matches!(self.source, Source::Person(_))
    }

    fn new(scenario: &'s Scenario, source: Source<'s>) -> ExternalBot<'s> {
        ExternalBot {
            source,
            lots: Stream::new(0, 0, 0),
            answers: Vec::new(),
            told: Vec::new(),
            fault: None,
            delegates: Delegates::new(scenario),
        }
    }

    pub fn take_answers(&mut self) -> Vec<Value> {
        std::mem::take(&mut self.answers)
    }

    pub fn end(&mut self, outcome: Outcome, position: &Position) -> Result<(), String> {
        let Source::Live(_, Some(program)) = &mut self.source else { return Ok(()) };
        let names = Names(position.scenario());
        let winner = outcome.winner.map(|side| names.side_id(side));
        program
            .end_game(&json!({ "type": "end", "winner": winner, "ending": names.ending(outcome, position) }))
            .inspect_err(|problem| self.give_up(problem.clone()))
    }

    fn start_game(&mut self, view: &View) {
        (self.answers, self.told, self.fault) = (Vec::new(), Vec::new(), None);
        if self.is_person() {
            self.delegates.begin(self.lots.clone());
        }
        let Source::Live(launch, running) = &mut self.source else { return };
        let mut program = match running.take().map_or_else(|| introduce(launch, view), Ok) {
            Ok(program) => program,
            Err(problem) => return self.fault = Some(problem),
        };
        let side = Names(view.scenario()).side_id(view.side());
        program.tell(&json!({ "type": "begin", "side": side, "seed": self.lots.bits() }));
        *running = Some(program);
        self.delegates.begin(self.lots.clone());
    }

    /// Puts a question, unless it has just one answer. `ask_bot` puts it to a built-in bot, if the program hands it
    /// to one. After a fault the first choice stands in, until the referee notices and ends the game.
    ///
    /// # Panics
    /// If there is no choice.
    fn choose<T: PartialEq>(
        &mut self,
        view: &View,
        question: &str,
        about: Value,
        choices: impl IntoIterator<Item = (T, Value)>,
        ask_bot: impl FnOnce(&mut Delegate) -> T,
    ) -> T {
        let (mut meanings, choices): (Vec<T>, Vec<Value>) = choices.into_iter().unzip();
        if choices.len() == 1 || self.fault.is_some() {
            return meanings.swap_remove(0);
        }
        let unit = about["unit"].as_u64().map(|id| UnitId(id as u16));
        let place = self.answer(view, question, about, choices).and_then(|answer| match answer {
            Answer::Choice(place) => Ok(place),
            Answer::Bot(name) => {
                let meant = ask_bot(self.delegates.ready(&name, view, unit)?);
                // The program's own moves may have spoilt the bot's plan.
                Ok(meanings.iter().position(|meaning| *meaning == meant).unwrap_or(0))
            }
        });
        match place {
            Ok(place) => {
                self.answers.push(place.into());
                meanings.swap_remove(place)
            }
            Err(problem) => {
                self.give_up(format!("was asked `{question}`, and {problem}"));
                meanings.swap_remove(0)
            }
        }
    }

    /// The same, where the first choice is to do nothing.
    fn choose_any<T: PartialEq>(
        &mut self,
        view: &View,
        question: &str,
        about: Value,
        choices: impl IntoIterator<Item = (T, Value)>,
        ask_bot: impl FnOnce(&mut Delegate) -> Option<T>,
    ) -> Option<T> {
        let choices = choices.into_iter().map(|(meaning, choice)| (Some(meaning), choice));
        self.choose(view, question, about, [(None, json!({}))].into_iter().chain(choices), ask_bot)
    }

    fn agrees(
        &mut self,
        view: &View,
        question: &str,
        about: Value,
        ask_bot: impl FnOnce(&mut Delegate) -> bool,
    ) -> bool {
        self.choose(view, question, about, [(false, json!({})), (true, json!({ "yes": true }))], ask_bot)
    }

    fn answer(
        &mut self,
        view: &View,
        question: &str,
        about: Value,
        choices: Vec<Value>,
    ) -> Result<Answer, String> {
        let count = choices.len();
        let (answer, place) = match &mut self.source {
            Source::Live(_, program) => {
                let position = observation::position(view, &mut self.told);
                let message = json!({
                    "type": "question", "question": question, "about": about, "choices": choices, "position": position,
                });
                let answer = program.as_mut().ok_or("is not running")?.ask(&message)?;
                if let (None, Some(name)) = (answer.get("choice"), answer.get("bot").and_then(Value::as_str))
                {
                    return Ok(Answer::Bot(name.to_owned()));
                }
                let place = answer.get("choice").and_then(Value::as_u64);
                (answer, place)
            }
            Source::Person(person) => {
                let choice = person.answer(view, question, about, choices)?;
                return Ok(choice.map_or_else(|| Answer::Bot(ADVISER.to_owned()), Answer::Choice));
            }
            Source::Recorded(answers) => {
                let answer = answers.get(self.answers.len()).ok_or("its recorded moves have run out")?;
                (answer.clone(), answer.as_u64())
            }
        };
        let place = place.filter(|&place| place < count as u64).ok_or_else(|| {
            format!(
                "answered `{}`; the answer must be {{\"choice\": N}}, with N from 0 to {}, or {{\"bot\": \"captain\"}}",
                excerpt(&answer.to_string()),
                count - 1
            )
        })?;
        Ok(Answer::Choice(place as usize))
    }

    fn give_up(&mut self, problem: String) {
        self.fault = Some(problem);
        if let Source::Live(_, program) = &mut self.source {
            *program = None;
        }
    }
}

fn introduce(launch: &Launch, view: &View) -> Result<Program, String> {
    let mut program = launch.start()?;
    program.tell(&observation::scenario(view.scenario()));
    Ok(program)
}
