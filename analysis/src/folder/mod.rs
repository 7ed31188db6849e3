//! Results folders: [`Store`] writes one, and [`Folder`] reads it.

mod codec;
mod files;
mod filter;
mod inputs;
mod journal;
mod merge;
mod parquet;
mod store;

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

pub(crate) use codec::{Json, Packed, Played};
pub(crate) use files::{read_json, write_json};
pub use filter::Filter;
pub use inputs::{Inputs, Job, quoted};
pub(crate) use journal::{Frame, Journal};
pub(crate) use parquet::write_frame;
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
const GAMES: &str = "games.parquet";
const MOVES: &str = "moves.jsonl";
const REPORT: &str = "report.html";
const BLOCKS: &str = "blocks.bin";
const LOCK: &str = ".lock";

/// A results folder of this or an earlier version. Only [`Folder::trial`] needs the same rules and bots.
#[derive(Clone, Debug)]
pub struct Folder {
    dir: PathBuf,
    inputs: Inputs,
}

impl Folder {
    pub fn open(dir: &Path) -> Result<Folder> {
        Ok(Folder { dir: dir.to_owned(), inputs: Inputs::read(dir)? })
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
        Ok(Document::from_inputs(
            stored.ok_or_else(|| Error::read(&self.dir.join(INPUTS), "it holds no scenario"))?,
        )?)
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
        let find = || {
            for line in BufReader::new(File::open(&path)?).lines() {
                let moves: Moves = serde_json::from_str(&line?)?;
                if moves.game == game {
                    return Ok(Some(moves));
                }
            }
            Ok(None)
        };
        find().map_err(|error: std::io::Error| Error::read(&path, error))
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
        parquet::read(&self.file(GAMES)?, &self.inputs.layout, offset, length)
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
