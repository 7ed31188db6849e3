//! A results folder while a command writes it.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::Serialize;
use vaward_runner::Shard;
use vaward_scenarios::Document;
use xxhash_rust::xxh3::xxh3_64;

use super::files::hash_of;
use super::inputs::stored_document;
use super::journal::Frames;
use super::replace::earlier_files;
use super::{
    BLOCKS, CHARTS, FORMAT, GAMES, Inputs, Job, Journal, LOCK, MOVES, Played, SPREADSHEET, SUMMARY, TABLE,
};
use super::{files, parquet, quoted};
use crate::summary::Summary;
use crate::{Case, Error, Result, Table, Trial, output};

/// The right to write one folder. Give it to a [`Lab`](crate::Lab).
pub struct Store {
    dir: PathBuf,
    job: Job,
    request: Option<serde_json::Value>,
    force: bool,
    /// `None` until the first game, so that bad input leaves the disk as it was.
    open: Option<Open>,
    /// Whether the fingerprint in the inputs is known to be that of this program.
    vouched: bool,
    other_files: IndexMap<String, String>,
}

struct Open {
    inputs: Inputs,
    journal: Journal,
    _lock: File,
}

impl Store {
    /// Refuses a folder that holds results, unless `force` is set, and one in which a file of the user's would
    /// be replaced.
    pub fn create(dir: &Path, job: Job, force: bool) -> Result<Store> {
        let store = Store {
            dir: dir.to_owned(),
            job,
            request: None,
            force,
            open: None,
            vouched: true,
            other_files: IndexMap::new(),
        };
        if dir.exists() && !dir.is_dir() {
            return Err(Error::input(format!("{} is a file", dir.display()), "give --out a folder"));
        }
        if dir.join(LOCK).exists() {
            lock(dir)?;
        }
        earlier_files(dir, &store.job.command, force)?;
        Ok(store)
    }

    /// Takes up an unfinished folder. Refuses if a scenario file has changed since; one that is gone is
    /// read from the folder's copy.
    pub fn resume(dir: &Path) -> Result<Store> {
        Inputs::read(dir)?;
        let lock = lock(dir)?;
        let inputs = Inputs::read(dir)?;
        inputs
            .scenarios
            .iter()
            .try_for_each(|(name, stored)| stored_document(dir, name, stored).map(drop))?;
        output::remove_drafts(dir)?;
        if let Some(name) = changed_file(&inputs) {
            let problem =
                format!("`{name}`, or a file that it names, has changed since {} was started", dir.display());
            return Err(Error::input(problem, "undo the change, or run the command again with --force"));
        }
        let (job, request) = (inputs.job.clone(), inputs.request.clone());
        let open = Open { inputs, journal: Journal::open(&dir.join(BLOCKS))?, _lock: lock };
        Ok(Store {
            dir: dir.to_owned(),
            job,
            request,
            force: false,
            open: Some(open),
            vouched: false,
            other_files: IndexMap::new(),
        })
    }

    /// A new folder that starts with the games saved in others.
    pub(super) fn gather(dir: &Path, inputs: Inputs, sources: &[&Path], force: bool) -> Result<Store> {
        let mut store = Store::create(dir, inputs.job.clone(), force)?;
        store.request.clone_from(&inputs.request);
        let open = store.begin(inputs)?;
        for source in sources {
            let mut frames = Frames::open(&source.join(BLOCKS))?;
            while let Some(frame) = frames.next()? {
                vaward_runner::heed_stop()?;
                open.journal.append(&frame)?;
            }
        }
        open.journal = Journal::open(&dir.join(BLOCKS))?;
        store.vouched = false;
        Ok(store)
    }

    /// Keeps the request that the job stands for, which is what `resume` and `merge` then ask again.
    #[doc(hidden)]
    #[must_use]
    pub fn with_request(self, request: serde_json::Value) -> Store {
        Store { request: Some(request), ..self }
    }

    #[doc(hidden)]
    pub fn request(&self) -> Option<&serde_json::Value> {
        self.request.as_ref()
    }

    pub fn job(&self) -> &Job {
        &self.job
    }

    pub(crate) fn shard(&self) -> Shard {
        self.job.shard
    }

    /// The case's scenario from the folder's copy, if it has one.
    pub(crate) fn stored(&self, case: &Case, directory: &Path) -> Result<Option<Document>> {
        let stored = self.open.as_ref().and_then(|open| open.inputs.scenarios.get(&case.scenario));
        let Some(stored) = stored else { return Ok(None) };
        let faults = match Document::from_inputs(&stored.with(&case.options, &case.sets)) {
            Ok(document) => return Ok(Some(document)),
            Err(faults) => faults,
        };
        stored_document(&self.dir, &case.scenario, stored)?;
        // A setting may name a file that had not been needed when the copy was made.
        if stored.matches_in(directory, &case.scenario) { Ok(None) } else { Err(faults.into()) }
    }

    pub(crate) fn depend_on(&mut self, directory: &Path, file: &Path) -> Result<()> {
        let (name, hash) = (file.to_string_lossy().into_owned(), hash_of(&directory.join(file))?);
        let stored = self.open.as_ref().and_then(|open| open.inputs.other_files.get(&name));
        if stored.is_some_and(|stored| *stored != hash) {
            let problem =
                format!("`{name}` has changed since the games in {} were played", self.dir.display());
            let help =
                format!("undo the change, then `vaward resume {}`", quoted(&self.dir.to_string_lossy()));
            return Err(Error::input(problem, help));
        }
        self.other_files.insert(name, hash);
        Ok(())
    }

    pub(crate) fn dir(&self) -> &Path {
        &self.dir
    }

    pub(crate) fn is_of_first_release(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.inputs.fingerprint.is_of_first_release())
    }

    /// Records a trial that is about to be played, and gives the key of its games in the journal.
    pub(crate) fn enter(&mut self, trial: &Trial, label: Option<&str>, seed: u64) -> Result<u64> {
        let (fingerprint, case) = (trial.fingerprint(self.is_of_first_release())?, trial.case());
        let files = trial.document().map(Document::inputs);
        let key = if fingerprint.is_of_first_release() {
            serde_json::json!([case, files, fingerprint, label, seed])
        } else {
            serde_json::json!([case, files, fingerprint.hash, trial.layout().columns, label, seed])
        };
        let key = if trial.adjusts_luck { serde_json::json!([key, vaward_runner::Luck::LABEL]) } else { key };
        let entry = files.map(|files| (case.scenario.clone(), files.clone()));
        match &mut self.open {
            None => {
                self.begin(Inputs {
                    format: FORMAT,
                    job: self.job.clone(),
                    request: self.request.clone(),
                    finished: false,
                    fingerprint,
                    seed,
                    case: case.clone(),
                    layout: trial.layout().clone(),
                    games_hash: None,
                    other_files: self.other_files.clone(),
                    scenarios: IndexMap::from_iter(entry),
                })?;
            }
            Some(Open { inputs, journal, .. }) => {
                if !self.vouched {
                    inputs.fingerprint.check(trial.matchup())?;
                    // Saved rows that lack a column are played again, as they cannot be summed with new ones.
                    if inputs.layout.columns != trial.layout().columns {
                        journal.clear()?;
                        inputs.layout = trial.layout().clone();
                        inputs.write(&self.dir)?;
                    }
                    self.vouched = true;
                }
                if let Some((name, files)) = entry.filter(|(name, _)| !inputs.scenarios.contains_key(name)) {
                    inputs.scenarios.insert(name, files);
                    inputs.write(&self.dir)?;
                }
            }
        }
        Ok(xxh3_64(key.to_string().as_bytes()))
    }

    pub(crate) fn journal(&mut self) -> Result<&mut Journal> {
        Ok(&mut self.opened()?.journal)
    }

    pub(crate) fn finish(&mut self, result: &impl Serialize, table: &[Vec<String>]) -> Result<PathBuf> {
        self.write_summaries(result, table)?;
        let dir = self.dir.clone();
        let Open { inputs, journal, .. } = self.opened()?;
        if inputs.job.shard != Shard::WHOLE {
            journal.sync()?;
        }
        inputs.finished = true;
        inputs.write(&dir)?;
        // A shard's blocks are what `merge` reads.
        if self.job.shard == Shard::WHOLE {
            output::remove(&dir.join(BLOCKS))?;
        }
        Ok(dir)
    }

    pub(crate) fn finish_run(&mut self, summary: &Summary, first: u64) -> Result<PathBuf> {
        let (games, path) = (first..first + summary.games, self.dir.join(GAMES));
        // The games of an earlier sitting must not pass for those of this summary.
        output::remove(&path)?;
        if self.opened()?.inputs.games_hash.is_some() {
            self.note_games_hash(None)?;
        }
        if summary.interrupted {
            // Millions of games take seconds to copy, and whatever stopped us may not wait for that.
            self.opened()?.journal.sync()?;
            self.write_summaries(summary, &summary.table())?;
            self.write_games(games, || Ok(()))?;
            self.note_games_hash(Some(hash_of(&path)?))?;
            return Ok(self.dir.clone());
        }
        let written = self.write_games(games, vaward_runner::heed_stop);
        if written.is_err()
            && let Err(stop) = vaward_runner::heed_stop()
        {
            self.write_summaries(summary, &summary.table())?;
            return Err(stop.into());
        }
        written?;
        self.opened()?.inputs.games_hash = Some(hash_of(&path)?);
        self.finish(summary, &summary.table())
    }

    fn note_games_hash(&mut self, hash: Option<String>) -> Result<()> {
        let dir = self.dir.clone();
        let inputs = &mut self.opened()?.inputs;
        inputs.games_hash = hash;
        inputs.write(&dir)
    }

    pub(crate) fn write_tables(&mut self, tables: &[Table]) -> Result<()> {
        self.opened()?;
        tables.iter().try_for_each(|table| table.save_in(&self.dir))
    }

    fn write_summaries(&mut self, result: &impl Serialize, table: &[Vec<String>]) -> Result<()> {
        self.opened()?;
        files::write_csv(&self.dir.join(TABLE), table)?;
        files::write_spreadsheet(&self.dir.join(SPREADSHEET), table)?;
        files::write_json(&self.dir.join(SUMMARY), result)
    }

    /// Copies a run's games out of the journal, for as long as `go_on` allows.
    fn write_games(
        &mut self,
        games: Range<u64>,
        go_on: fn() -> std::result::Result<(), vaward_runner::Error>,
    ) -> Result<()> {
        let (dir, mut has_moves) = (self.dir.clone(), false);
        let layout = &self.opened()?.inputs.layout;
        files::write_whole(&dir.join(GAMES), |file| {
            let mut writer = parquet::Writer::new(file, layout)?;
            each_saved(&dir, games.clone(), |played| {
                go_on().map_err(io::Error::other)?;
                has_moves |= played.moves.is_some();
                writer.add(&played.row)
            })?;
            writer.finish()
        })?;
        if !has_moves {
            return Ok(());
        }
        files::write_whole(&dir.join(MOVES), |file| {
            each_saved(&dir, games, |played| {
                go_on().map_err(io::Error::other)?;
                played.moves.iter().try_for_each(|moves| writeln!(file, "{}", serde_json::to_string(moves)?))
            })
        })
    }

    fn opened(&mut self) -> Result<&mut Open> {
        self.open
            .as_mut()
            .ok_or_else(|| Error::input("no game was played, so there is nothing to save", "leave out --out"))
    }

    fn begin(&mut self, inputs: Inputs) -> Result<&mut Open> {
        fs::create_dir_all(&self.dir).map_err(|error| Error::write(&self.dir, error))?;
        let lock = lock(&self.dir)?;
        let earlier = earlier_files(&self.dir, &self.job.command, self.force)?;
        if !earlier.is_empty() {
            output::remove_charts(&self.dir.join(CHARTS), &[])?;
        }
        earlier.iter().try_for_each(|path| output::remove(path))?;
        output::remove_drafts(&self.dir)?;
        inputs.write(&self.dir)?;
        let journal = Journal::open(&self.dir.join(BLOCKS))?;
        Ok(self.open.insert(Open { inputs, journal, _lock: lock }))
    }
}

fn changed_file(inputs: &Inputs) -> Option<&String> {
    let on_disk = |name: &str| Some(inputs.job.directory.join(name)).filter(|path| path.is_file());
    let own = inputs.scenarios.iter().filter(|(name, _)| !vaward_scenarios::is_bundled(name));
    let scenarios = own
        .map(|(name, stored)| (name, on_disk(name).map(|_| stored.matches_in(&inputs.job.directory, name))));
    let others = inputs
        .other_files
        .iter()
        .map(|(name, hash)| (name, on_disk(name).map(|path| hash_of(&path).is_ok_and(|now| now == *hash))));
    scenarios.chain(others).find(|&(_, same)| same == Some(false)).map(|(name, _)| name)
}

/// The system frees the lock when the process ends, however it ends.
fn lock(dir: &Path) -> Result<File> {
    let path = dir.join(LOCK);
    // Windows cannot lock a file that is open only for appending.
    let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
    let file = file.map_err(|error| Error::write(dir, error))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::input(
            format!("another command is writing {}", dir.display()),
            "wait for it to end, or choose another folder",
        )),
        // Some network file systems have no locks, and clusters run on those.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

/// A run's frames lie in order, unless a merge had to play games that a damaged shard had lost.
fn each_saved(
    dir: &Path,
    mut left: Range<u64>,
    mut each: impl FnMut(Played) -> io::Result<()>,
) -> io::Result<()> {
    while !left.is_empty() {
        let (before, mut frames) = (left.start, Frames::open(&dir.join(BLOCKS)).map_err(io::Error::other)?);
        while let Some(frame) = frames.next().map_err(io::Error::other)? {
            if frame.games.contains(&left.start) {
                let rows = frame.unpack::<Played>().map_err(io::Error::other)?;
                rows.into_iter().filter(|played| left.contains(&played.row.game)).try_for_each(&mut each)?;
                left.start = frame.games.end;
            }
        }
        if left.start == before {
            return Err(io::Error::other(format!("{BLOCKS} has lost games since they were played")));
        }
    }
    Ok(())
}
