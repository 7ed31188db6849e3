//! Games that people play. Each is kept on disk with its scenario as it then was, its seed and its moves.
//!
//! The seed would tell every die and every hidden counter, so it never goes to the page.

use std::sync::Mutex;

use oxhttp::model::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use vaward_analysis::sample::ReplayData;
use vaward_analysis::stats::wilson;
use vaward_analysis::time::PlaytestLog;
use vaward_engine::BySide;
use vaward_runner::men_of_iron::Match;
use vaward_runner::men_of_iron::play::{Move, Played, Question, Turn};
use vaward_runner::{BotSpec, Matchup, Runner, Verdict};
use vaward_scenarios::Document;
use vaward_scenarios::edit::{Draft, Opened, position_file};
use vaward_scenarios::men_of_iron::compile;

use crate::folder::{Folder, beside};
use crate::guard::built_in_bot;
use crate::refusal::{Refusal, Result};
use crate::session::Session;
use crate::{locked, secret, view};

const LOG: &str = "playtests.csv";
const PLAY_OUTS: u64 = 400;
const PLAY_OUTS_A_CALL: u64 = 20;

#[derive(Serialize, Deserialize)]
struct Saved {
    file: String,
    draft: Draft,
    options: Vec<String>,
    people: [bool; 2],
    bot: String,
    seed: u64,
    turns: Vec<Turn>,
    /// For the list of games.
    state: String,
    is_over: bool,
    /// The playtest log that it has gone into.
    logged: Option<String>,
}

/// The game that was last asked about, ready to be played again.
struct Game {
    id: u32,
    saved: Saved,
    opened: Opened,
    document: Document,
    matchup: Match,
    question: Option<Question>,
    may_take_back: bool,
    /// The games played out from here, and each side's wins.
    played_out: (u64, [u64; 2]),
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Action {
    Look,
    Choose(usize),
    LeaveToBot,
    TakeBack,
}

#[derive(Default)]
pub(crate) struct Games(Mutex<Option<Game>>);

fn name_of(id: u32) -> String {
    format!("games/{id}.json")
}

fn ids(folder: &Folder) -> Result<Vec<u32>> {
    let entries = folder.own("games")?.read_dir().into_iter().flatten().flatten();
    let mut ids: Vec<u32> =
        entries.filter_map(|it| it.file_name().to_str()?.strip_suffix(".json")?.parse().ok()).collect();
    ids.sort_unstable_by(|a, b| b.cmp(a));
    Ok(ids)
}

/// A scenario's games, the newest first.
pub(crate) fn list(folder: &Folder, file: &str) -> Result<Value> {
    let entry = |id| {
        let it: Saved = folder.stored(&name_of(id)).ok()?.filter(|it: &Saved| it.file == file)?;
        Some(json!({ "id": id, "people": it.people, "bot": it.bot, "state": it.state, "over": it.is_over }))
    };
    Ok(ids(folder)?.into_iter().filter_map(entry).collect())
}

impl Games {
    /// Gives the new game's number.
    pub fn start(&self, folder: &Folder, session: &Session, people: [bool; 2], bot: &str) -> Result<u32> {
        let mut latest = locked(&self.0);
        let saved = Saved {
            file: session.file.clone(),
            draft: session.opened.draft().clone(),
            options: session.options.clone(),
            bot: bot.to_owned(),
            // With no person it would be a replay.
            people: [people[0] || !people[1], people[1]],
            seed: secret(),
            turns: Vec::new(),
            state: "Not begun".to_owned(),
            is_over: false,
            logged: None,
        };
        let game =
            latest.insert(Game::new(ids(folder)?.first().map_or(1, |last| last.saturating_add(1)), saved)?);
        folder.store(&name_of(game.id), &game.saved)?;
        Ok(game.id)
    }

    fn with<T>(&self, folder: &Folder, id: u32, act: impl FnOnce(&mut Game) -> Result<T>) -> Result<T> {
        let mut latest = locked(&self.0);
        let mut game = match latest.take().filter(|game| game.id == id) {
            Some(game) => game,
            None => {
                let missing = || Refusal::new(format!("there is no game {id}"), "choose one from the list");
                Game::new(id, folder.stored(&name_of(id))?.ok_or_else(missing)?)?
            }
        };
        // After a failure it is read again from disk, which has the last move that stood.
        let done = act(&mut game)?;
        *latest = Some(game);
        Ok(done)
    }

    /// `turn` is how many moves the page has seen, and `known` how many lines of the log.
    pub fn act(
        &self,
        folder: &Folder,
        id: u32,
        action: &Action,
        (turn, known): (usize, usize),
    ) -> Result<Value> {
        self.with(folder, id, |game| {
            if !matches!(action, Action::Look) {
                game.change(action, turn)?;
            }
            game.show(folder, known)
        })
    }

    /// The estimate after a few more games from the present position.
    pub fn play_out(&self, folder: &Folder, id: u32, threads: Option<usize>) -> Result<Value> {
        self.with(folder, id, |game| {
            let (games, mut wins) = game.played_out;
            let end = PLAY_OUTS.min(games + PLAY_OUTS_A_CALL);
            let more = game.play()?.play_out(&Runner::new(threads)?, &BotSpec::named("general"), games..end)?;
            wins.iter_mut().zip(more.ok_or_else(between_activations)?).for_each(|(wins, more)| *wins += more);
            game.played_out = (end, wins);
            Ok(json!({ "games": end, "of": PLAY_OUTS, "done": end == PLAY_OUTS, "rates": wins.map(|it| wilson(it, end)) }))
        })
    }

    /// Writes the position as a scenario beside the game's own. Gives its file.
    pub fn save_position(&self, folder: &Folder, id: u32) -> Result<String> {
        self.with(folder, id, |game| {
            let played = game.play()?;
            let is_free = played.question.as_ref().is_some_and(|it| it.question == "free-activation");
            let view = played.view().filter(|_| is_free).ok_or_else(between_activations)?;
            let (number, file) = (view.activations(None), &game.saved.file);
            let name = format!("{}, after {number} activations", game.document.name());
            let position =
                folder.unused(&format!("{}-after-{number}", file.trim_end_matches(".toml")), ".toml")?;
            let text = position_file(&game.opened, &game.document, &view, &name)?;
            // A rule may name a Battle that has been wiped out, and a file cannot have an empty one.
            let mut draft = game.saved.draft.clone();
            draft.texts.insert(draft.scenario.clone(), text.clone());
            if let Some(fault) = open(draft).playable(&[]).err().as_ref().and_then(|it| it.all().first()) {
                return Err(Refusal::new(
                    format!("a file cannot hold this position, as {}", fault.message()),
                    "play it out from here instead",
                ));
            }
            folder.write(&position, &text, &position)?;
            Ok(position)
        })
    }

    pub fn discard(&self, folder: &Folder, id: u32) -> Result<()> {
        locked(&self.0).take_if(|game| game.id == id);
        folder.discard(&name_of(id))
    }
}

/// A game keeps every file that its scenario names.
fn open(draft: Draft) -> Opened {
    draft.open(|key| Err((format!("the game lacks {key}"), "start another".to_owned())))
}

fn between_activations() -> Refusal {
    Refusal::new("this cannot be done in the middle of an activation", "wait for your next Free Activation")
}

impl Game {
    fn new(id: u32, saved: Saved) -> Result<Game> {
        let opened = open(saved.draft.clone());
        let document = opened.playable(&saved.options)?;
        let bot = BotSpec::named(built_in_bot(document.system(), &saved.bot)?);
        let matchup = Match::compile(&document, &BySide([bot.clone(), bot]))?;
        let (question, may_take_back, played_out) = (None, false, Default::default());
        Ok(Game { id, saved, opened, document, matchup, question, may_take_back, played_out })
    }

    fn play(&self) -> Result<Played<'_>> {
        Ok(self.matchup.play_with(BySide(self.saved.people), self.saved.seed, &self.saved.turns)?)
    }

    fn change(&mut self, action: &Action, turn: usize) -> Result<()> {
        if turn != self.saved.turns.len() {
            let problem = "this game has moved on in another window";
            return Err(Refusal::new(problem, "look at it as it is now").with_status(StatusCode::CONFLICT));
        }
        if self.question.is_none() {
            let Played { question, may_take_back, .. } = self.play()?;
            (self.question, self.may_take_back) = (question, may_take_back);
        }
        self.played_out = Default::default();
        let choice = match *action {
            Action::TakeBack if self.may_take_back => {
                self.saved.turns.pop();
                return Ok(());
            }
            Action::TakeBack => {
                return Err(Refusal::new("a die has been rolled, so that move stands", "play on"));
            }
            Action::Choose(place) => Some(place),
            Action::LeaveToBot | Action::Look => None,
        };
        let turn = self.question.as_ref().and_then(|question| question.answer(choice));
        self.saved
            .turns
            .push(turn.ok_or_else(|| Refusal::new("that move is not on offer", "choose one that is lit"))?);
        Ok(())
    }

    fn show(&mut self, folder: &Folder, known: usize) -> Result<Value> {
        let Played { replay, question, may_take_back, .. } = self.play()?;
        let activations = replay.events.iter().filter(|entry| entry.kind == "activation").count();
        let mut data = ReplayData::new("", self.matchup.layout(), &replay);
        data.about.clear();
        self.saved.is_over = question.is_none();
        self.saved.state = match replay.events.last().filter(|_| self.saved.is_over) {
            Some(end) => end.text.clone(),
            None => format!("In play, at activation {activations}"),
        };
        let mut log_refusal = None;
        if self.saved.is_over && self.saved.logged.is_none() && replay.row.verdict != Verdict::Unfinished {
            // The result stands even if the log is locked, and is logged at the next look.
            log_refusal = self.log(folder, &replay.row).err();
        }
        folder.store(&name_of(self.id), &self.saved)?;
        let battle = (known == 0).then(|| compile(&self.document)).transpose()?;
        let shown = json!({
            "id": self.id,
            "turn": self.saved.turns.len(),
            "people": self.saved.people,
            "bot": self.saved.bot,
            "stage": battle.as_ref().map(|battle| view::stage(&self.document, Some(battle), false)),
            "victories": battle.as_ref().map(view::victories),
            "battles": self.matchup.layout().battles,
            "from": data.skip(known),
            "replay": data,
            "question": question,
            "mayTakeBack": may_take_back,
            "logged": self.saved.logged,
            "logRefusal": log_refusal,
        });
        (self.question, self.may_take_back) = (question, may_take_back);
        Ok(shown)
    }

    /// The time is left blank, since time at a screen says nothing of time at a table.
    fn log(&mut self, folder: &Folder, row: &vaward_runner::Row) -> Result<()> {
        let (layout, saved) = (self.matchup.layout(), &self.saved);
        let player = |side: usize| {
            let was_helped = saved.turns.iter().any(|turn| turn.side == side && turn.made == Move::Bot);
            let person = if was_helped { "a person with general's help" } else { "a person" };
            format!("{}: {}", layout.sides[side], if saved.people[side] { person } else { &saved.bot })
        };
        let options = saved.options.iter().map(|id| format!("option {id}"));
        let players = [player(0), player(1)].into_iter().chain(options).collect::<Vec<_>>().join(" / ");
        let file = folder.name(&beside(&saved.file, LOG))?;
        let log = (LOG, &*folder.read(&file)?.unwrap_or_default());
        let text =
            PlaytestLog::with_game(log, self.document.id(), layout.winner(row), row.activations, &players)?;
        folder.write(&file, &text, &file)?;
        self.saved.logged = Some(file);
        Ok(())
    }
}
