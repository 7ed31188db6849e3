//! Results folders: [`Store`] writes one, and [`Folder`] reads it.

mod codec;
mod damage;
mod files;
mod filter;
mod inputs;
mod journal;
mod merge;
mod parquet;
mod replace;
mod store;

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub(crate) use codec::{Json, Packed, Played};
pub use files::read_json;
pub use filter::Filter;
pub use inputs::{Inputs, Job, quoted};
pub(crate) use journal::{Frame, Journal};
pub(crate) use parquet::{to_frame, write_frame};
use serde::de::DeserializeOwned;
pub use store::Store;
use vaward_runner::{BotRegistry, Moves, Row};
use vaward_scenarios::Document;

use crate::{Error, Result, Trial};

/// The version of the folder, and of every command's JSON.
pub const FORMAT: u32 = 1;

const INPUTS: &str = "inputs.json";
const SUMMARY: &str = "summary.json";
const TABLE: &str = "summary.csv";
const SPREADSHEET: &str = "summary-spreadsheet.csv";
pub(crate) const GAMES: &str = "games.parquet";
const MOVES: &str = "moves.jsonl";
const REPORT: &str = "report.html";
pub(crate) const SAMPLE: &str = "sample.json";
const CHARTS: &str = "charts";
const JUNIT: &str = "junit.xml";
const CHECK_SUMMARY: &str = "summary.md";
const BLOCKS: &str = "blocks.bin";
const LOCK: &str = ".lock";

/// A results folder of this or an earlier version. Only [`Folder::trial`] needs the same rules and bots.
#[derive(Clone, Debug)]
pub struct Folder {
    dir: PathBuf,
    inputs: Inputs,
    /// Set once `games.parquet` has been checked for damage.
    games_are_sound: OnceLock<()>,
}

impl Folder {
    pub fn open(dir: &Path) -> Result<Folder> {
        Ok(Folder { dir: dir.to_owned(), inputs: Inputs::read(dir)?, games_are_sound: OnceLock::new() })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    pub fn has_report(&self) -> bool {
        self.dir.join(REPORT).is_file()
    }

    /// The command's result: a [`Summary`](crate::summary::Summary) for `run`.
    pub fn summary<T: DeserializeOwned>(&self) -> Result<T> {
        files::read_json(&self.file(SUMMARY)?)
    }

    /// The scenario with its options and settings, from the folder's own copy.
    pub fn document(&self) -> Result<Document> {
        let Inputs { case, scenarios, .. } = &self.inputs;
        let stored = scenarios.get(&case.scenario);
        let stored = stored.ok_or_else(|| Error::read(&self.dir.join(INPUTS), "it holds no scenario"))?;
        inputs::stored_document(&self.dir, &case.scenario, stored)
    }

    /// What plays the folder's games again. Refuses, naming the version needed, if rules or bots have changed.
    pub fn trial(&self) -> Result<Trial> {
        self.trial_with(&BotRegistry::new())
    }

    /// The same, for games that a bot of your own played.
    pub fn trial_with(&self, registry: &BotRegistry) -> Result<Trial> {
        let trial = Trial::with_bots(&self.inputs.case, self.document()?, registry)?;
        self.inputs.fingerprint.check(trial.matchup())?;
        Ok(trial)
    }

    /// Shows `each` a run's rows in order, until it breaks.
    pub fn rows(&self, mut each: impl FnMut(&Row) -> ControlFlow<()>) -> Result<()> {
        for offset in (0..).step_by(parquet::GROUP_ROWS) {
            vaward_runner::heed_stop()?;
            let rows = self.slice(offset, parquet::GROUP_ROWS)?;
            if rows.is_empty() || rows.iter().try_for_each(&mut each).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// `None` if the run does not hold that game.
    pub fn row(&self, game: u64) -> Result<Option<Row>> {
        let first = self.slice(0, 1)?.pop();
        let Some(offset) = first.and_then(|first| usize::try_from(game.checked_sub(first.game)?).ok()) else {
            return Ok(None);
        };
        Ok(self.slice(offset, 1)?.pop().filter(|row| row.game == game))
    }

    /// What outside programs answered in a game, if any played.
    pub fn moves(&self, game: u64) -> Result<Option<Moves>> {
        let path = self.dir.join(MOVES);
        if !path.exists() {
            return Ok(None);
        }
        let failed = |error| Error::read(&path, error);
        let (mut file, mut line) = (BufReader::new(File::open(&path).map_err(failed)?), String::new());
        let limit = files::MAX_STORED_MEBIBYTES << 20;
        while file.by_ref().take(limit).read_line(&mut line).map_err(failed)? > 0 {
            vaward_runner::heed_stop()?;
            if line.len() as u64 == limit {
                let problem = format!("a line is over the limit of {} MiB", files::MAX_STORED_MEBIBYTES);
                return Err(Error::read(&path, problem));
            }
            let moves: Moves = serde_json::from_str(&line).map_err(|error| Error::read(&path, error))?;
            if moves.game == game {
                return Ok(Some(moves));
            }
            line.clear();
        }
        Ok(None)
    }

    fn slice(&self, offset: usize, length: usize) -> Result<Vec<Row>> {
        let command = &self.inputs.job.command;
        if command != "run" {
            let problem = format!(
                "{} holds the results of `{command}`, which keeps no row for each game",
                self.dir.display()
            );
            return Err(Error::input(problem, "name a folder written by `vaward run`, or a scenario"));
        }
        let path = self.file(GAMES)?;
        if self.games_are_sound.get().is_none() {
            damage::check(&path, self.inputs.games_hash.as_deref())?;
            self.games_are_sound.get_or_init(|| ());
        }
        parquet::read(&path, &self.inputs.layout, offset, length)
    }

    /// The path of a file that is written once play ends.
    fn file(&self, name: &str) -> Result<PathBuf> {
        let (path, dir) = (self.dir.join(name), self.dir.display().to_string());
        if !self.inputs.finished && !path.exists() {
            let help = format!("finish it with `vaward resume {}`", quoted(&dir));
            return Err(Error::input(format!("{dir} is unfinished, and has no {name} yet"), help));
        }
        Ok(path)
    }
}
