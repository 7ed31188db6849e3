//! A seat for an outside program. Every decision is put to it as a list of legal choices.

mod choices;
mod observation;
mod questions;

use serde_json::{Value, json};
use vaward_engine::dice::Stream;
use vaward_engine::men_of_iron::{Outcome, Position, Unit, View};

use super::names::Names;
use crate::program::{Launch, Program, excerpt};

pub(super) struct ExternalBot {
    source: Source,
    lots: Stream,
    /// This game's answers so far.
    answers: Vec<Value>,
    /// The units as the program last heard of them.
    told: Vec<Unit>,
    fault: Option<String>,
}

enum Source {
    /// The program is started for the first game, and again after a fault.
    Live(Launch, Option<Program>),
    Recorded(Vec<Value>),
}

impl ExternalBot {
    pub fn live(launch: Launch) -> ExternalBot {
        ExternalBot::new(Source::Live(launch, None))
    }

    pub fn recorded(answers: &[Value]) -> ExternalBot {
        ExternalBot::new(Source::Recorded(answers.to_vec()))
    }

    fn new(source: Source) -> ExternalBot {
        ExternalBot { source, lots: Stream::new(0, 0, 0), answers: Vec::new(), told: Vec::new(), fault: None }
    }

    pub fn take_answers(&mut self) -> Vec<Value> {
        std::mem::take(&mut self.answers)
    }

    pub fn end(&mut self, outcome: Outcome, position: &Position) {
        if let Source::Live(_, Some(program)) = &mut self.source {
            let winner = outcome.winner.map(|side| Names(position.scenario()).side_id(side));
            program.tell(&json!({ "type": "end", "winner": winner, "ending": outcome.ending.id() }));
        }
    }

    fn start_game(&mut self, view: &View) {
        (self.answers, self.told, self.fault) = (Vec::new(), Vec::new(), None);
        let Source::Live(launch, running) = &mut self.source else { return };
        let mut program = match running.take().map_or_else(|| introduce(launch, view), Ok) {
            Ok(program) => program,
            Err(problem) => return self.fault = Some(problem),
        };
        let side = Names(view.scenario()).side_id(view.side());
        program.tell(&json!({ "type": "begin", "side": side, "seed": self.lots.bits() }));
        *running = Some(program);
    }

    /// Puts a question, unless it has just one answer. After a fault the first choice stands in, until the
    /// referee notices and ends the game.
    ///
    /// # Panics
    /// If there is no choice.
    fn choose<T>(
        &mut self,
        view: &View,
        question: &str,
        about: Value,
        choices: impl IntoIterator<Item = (T, Value)>,
    ) -> T {
        let (mut meanings, choices): (Vec<T>, Vec<Value>) = choices.into_iter().unzip();
        let mut place = 0;
        if choices.len() > 1 && self.fault.is_none() {
            match self.answer(view, question, about, choices) {
                Ok(chosen) => place = chosen,
                Err(problem) => self.give_up(format!("was asked `{question}`, and {problem}")),
            }
        }
        meanings.swap_remove(place)
    }

    /// The same, where the first choice is to do nothing.
    fn choose_any<T>(
        &mut self,
        view: &View,
        question: &str,
        about: Value,
        choices: impl IntoIterator<Item = (T, Value)>,
    ) -> Option<T> {
        let choices = choices.into_iter().map(|(meaning, choice)| (Some(meaning), choice));
        self.choose(view, question, about, [(None, json!({}))].into_iter().chain(choices))
    }

    fn agrees(&mut self, view: &View, question: &str, about: Value) -> bool {
        self.choose_any(view, question, about, [((), json!({ "yes": true }))]).is_some()
    }

    fn answer(
        &mut self,
        view: &View,
        question: &str,
        about: Value,
        choices: Vec<Value>,
    ) -> Result<usize, String> {
        let count = choices.len();
        let (answer, place) = match &mut self.source {
            Source::Live(_, program) => {
                let position = observation::position(view, &mut self.told);
                let message = json!({
                    "type": "question", "question": question, "about": about, "choices": choices, "position": position,
                });
                let answer = program.as_mut().ok_or("is not running")?.ask(&message)?;
                let place = answer.get("choice").and_then(Value::as_u64);
                (answer, place)
            }
            Source::Recorded(answers) => {
                let answer = answers.get(self.answers.len()).ok_or("its recorded moves have run out")?;
                (answer.clone(), answer.as_u64())
            }
        };
        let place = place.filter(|&place| place < count as u64).ok_or_else(|| {
            let answer = excerpt(&answer.to_string());
            format!(
                "answered `{answer}`; the answer must be {{\"choice\": N}}, with N from 0 to {}",
                count - 1
            )
        })?;
        self.answers.push(place.into());
        Ok(place as usize)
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
