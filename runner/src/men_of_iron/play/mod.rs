//! A game with people in it. It is its seed and their moves so far, and is played again from the start to reach
//! the next question. So a move is taken back by forgetting it, and a game is kept by keeping its moves.

mod odds;
mod script;

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};
use std::rc::Rc;

use vaward_bots::men_of_iron::general::WinChance;
use vaward_bots::men_of_iron::{Bot, bot};
use vaward_engine::dice::{Dice, Stream};
use vaward_engine::men_of_iron::conditions::ScenarioEvent;
use vaward_engine::men_of_iron::{Event, Game, Observer, Position, UnitId, View};
use vaward_engine::{BySide, Side};

pub(super) use self::odds::{add_attack_odds, add_fire_odds};
pub use self::script::{Move, Question, Turn};
pub(super) use self::script::{Person, Script};
use super::log::Log;
use super::outside::ExternalBot;
use super::{Match, SeatedPlayer};
use crate::{BotSpec, Entry, Error, Replay, Row, Runner};

/// A game as far as it has got. Nothing public in it tells a person what only his enemy may know.
pub struct Played<'s> {
    /// Its row is blank until the game is over.
    pub replay: Replay,
    /// `None` once the game is over.
    pub question: Option<Question>,
    pub may_take_back: bool,
    /// Between activations, the game as the side that is asked imagines it.
    imagined: Option<Game<'s>>,
}

impl Match {
    /// Plays until a person has a choice that `turns` do not make. `people` take the seats of their sides' bots.
    pub fn play_with(&self, people: BySide<bool>, seed: u64, turns: &[Turn]) -> Result<Played<'_>, Error> {
        let script = Rc::new(RefCell::new(Script::new(turns)));
        let mut worker = self.worker_with(|side| match people[side] {
            true => Ok(SeatedPlayer::Outside(Box::new(ExternalBot::person(&self.scenario, &script)))),
            false => self.seated_player(side, None),
        })?;
        let mut recorder = Recorder { log: Log::new(&self.scenario), script: &script };
        recorder.log.win_chance = Some(WinChance::new(&self.scenario));
        recorder.log.open(&Position::new(&self.scenario));
        script.borrow_mut().entries = recorder.log.len();
        let outcome = worker.watch(seed, 0, &mut recorder);
        let (question, imagined) = script.borrow_mut().take_question();
        let row = if question.is_some() { Row::default() } else { outcome? };
        let mut replay = recorder.log.into_replay(row);
        let since = |turn: &Turn| replay.events.get(turn.entries..).unwrap_or_default();
        let may_take_back = question.as_ref().zip(turns.last()).is_some_and(|(question, turn)| {
            let is_bots = |entry: &Entry| self.side_of(entry).is_some_and(|side| !people[side]);
            let tells = |entry: &Entry| reveals(entry) || (entry.depth == 0 && is_bots(entry));
            question.side == turn.side && !since(turn).iter().any(tells)
        });
        if question.is_some() {
            replay.chances.clear();
            replay.events.iter_mut().for_each(|entry| self.hide_secret(entry, people));
        }
        Ok(Played { replay, question, may_take_back, imagined })
    }

    fn side_of(&self, entry: &Entry) -> Option<Side> {
        self.layout.side(entry.facts.get("side")?.as_str()?)
    }

    /// Only a person who has the screen to himself is told which ally counter he drew.
    fn hide_secret(&self, entry: &mut Entry, people: BySide<bool>) {
        if entry.kind == "ally-counter"
            && let Some(side) = self.side_of(entry).filter(|side| people[side.enemy()])
        {
            let text = format!("{}: an ally counter is drawn.", self.layout.side_names[side.index()]);
            *entry = Entry::new(entry.kind, entry.depth, text);
        }
    }
}

/// Whether a die was rolled, or something was turned over.
fn reveals(entry: &Entry) -> bool {
    entry.facts.get("die").is_some_and(|die| !die.is_null())
        || matches!(entry.kind, "caltrops" | "ally-counter" | "counter" | "gun-burst")
}

impl Played<'_> {
    /// The position, if play stands between two activations. The enemy's secrets in it are guesses.
    pub fn view(&self) -> Option<View<'_>> {
        Some(self.imagined.as_ref()?.view(Side::BOTH[self.question.as_ref()?.side]))
    }

    /// Has a bot play both sides on from here, guessing the enemy's secrets afresh each time. Gives each side's
    /// wins, or `None` in the middle of an activation.
    pub fn play_out(
        &self,
        runner: &Runner,
        spec: &BotSpec,
        games: Range<u64>,
    ) -> Result<Option<[u64; 2]>, Error> {
        const SEED: u64 = 1;
        let Some(view) = self.view() else { return Ok(None) };
        let scenario = view.scenario();
        let worker = || Ok((Game::new(scenario), [bot(spec, scenario)?, bot(spec, scenario)?]));
        let play = |(game, bots): &mut (Game, [Bot; 2]), number| {
            game.imagine(&view, Dice::new(SEED, number));
            for (side, bot) in Side::BOTH.into_iter().zip(bots.iter_mut()) {
                bot.player().seed(Stream::for_bot(SEED, number, side));
                bot.player().begin(&game.view(side));
            }
            let [first, second] = bots;
            loop {
                let Some(outcome) = game.step(BySide([first.player(), second.player()]), None) else {
                    continue;
                };
                return match game.fault() {
                    Some(problem) => {
                        Err(Error::Game { seed: SEED, game: number, problem: problem.to_owned() })
                    }
                    None => Ok(outcome.winner),
                };
            }
        };
        let mut wins = [0; 2];
        let _ = runner.map(SEED, games, worker, play, |winner| {
            winner.into_iter().for_each(|side| wins[side.index()] += 1);
            ControlFlow::<()>::Continue(())
        })?;
        Ok(Some(wins))
    }
}

/// Keeps the log until the first question that has no answer. The engine runs on a little past that.
struct Recorder<'a, 's> {
    log: Log<'s>,
    script: &'a RefCell<Script<'s>>,
}

impl<'s> Recorder<'_, 's> {
    fn record(&mut self, write: impl FnOnce(&mut Log<'s>)) {
        let mut script = self.script.borrow_mut();
        if !script.is_waiting() {
            write(&mut self.log);
            script.entries = self.log.len();
        }
    }
}

impl Observer for Recorder<'_, '_> {
    fn event(&mut self, event: &Event, position: &Position) {
        self.record(|log| log.event(event, position));
    }

    fn scenario_event(&mut self, event: &ScenarioEvent, position: &Position) {
        self.record(|log| log.scenario_event(event, position));
    }

    fn gun_may_burst(&mut self, gun: UnitId, die: Option<u8>, chance: u8, position: &Position) {
        self.record(|log| log.gun_may_burst(gun, die, chance, position));
    }
}
