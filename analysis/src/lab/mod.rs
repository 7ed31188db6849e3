//! The one place where commands play games.

mod amount;
mod batch;
mod case;
mod progress;
mod trial;

use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use amount::Amount;
pub use case::Case;
pub use progress::Progress;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use trial::Trial;
use vaward_runner::{BLOCK_GAMES, BotRegistry, Layout, Row, Runner, Shard, Worker};
use vaward_scenarios::Document;

use self::batch::Batch;
use crate::folder::{Journal, Json, Played, Store};
use crate::summary::{Summary, Tally};
use crate::{Result, Table};

/// Plays games, and with a [`Store`] saves them as they finish.
///
/// A stopped command is resumed by running it again on the same store: games that were saved come back
/// without being played. Shards are merged the same way, from the games that they all saved.
///
/// Several threads may use one lab at once.
///
/// ```
/// use vaward_analysis::{Amount, Lab, Trial};
/// use vaward_runner::{Runner, toy::Toy};
///
/// let lab = Lab::new(Runner::new(None)?);
/// let summary = lab.run(&Trial::of("toy", Toy::new(0.75)), 1, Amount::Games(1_000))?;
/// assert!(summary.sides["red"].won.covers(0.75));
/// # Ok::<(), vaward_analysis::Error>(())
/// ```
pub struct Lab {
    runner: Runner,
    progress: Arc<Progress>,
    shard: Shard,
    directory: PathBuf,
    registry: BotRegistry,
    store: Option<Mutex<Store>>,
    before_play: Option<Box<BeforePlay>>,
}

type BeforePlay = dyn Fn(&Layout) + Send + Sync;

impl Lab {
    /// A lab that writes nothing to disk.
    pub fn new(runner: Runner) -> Lab {
        let progress = Arc::<Progress>::default();
        let counter = Arc::clone(&progress);
        let runner = runner.with_progress(move |games| _ = counter.played.fetch_add(games, Relaxed));
        let (directory, registry) = (PathBuf::new(), BotRegistry::new());
        Lab { runner, progress, shard: Shard::WHOLE, directory, registry, store: None, before_play: None }
    }

    /// Plays only this part of every range of games.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Lab {
        Lab { shard, ..self }
    }

    /// Saves games in `store`, and plays only its shard.
    #[must_use]
    pub fn with_store(self, store: Store) -> Lab {
        Lab { shard: store.shard(), store: Some(Mutex::new(store)), ..self }
    }

    /// Lets cases and experiments name the bots of `registry`.
    #[must_use]
    pub fn with_bots(self, registry: BotRegistry) -> Lab {
        Lab { registry, ..self }
    }

    /// Shows `listener` who is about to play, whenever games are wanted that the store does not hold.
    #[doc(hidden)]
    #[must_use]
    pub fn before_play(self, listener: impl Fn(&Layout) + Send + Sync + 'static) -> Lab {
        Lab { before_play: Some(Box::new(listener)), ..self }
    }

    pub fn bots(&self) -> &BotRegistry {
        &self.registry
    }

    /// Makes the relative paths of scenarios and other inputs start from `directory`.
    #[must_use]
    pub fn with_directory(self, directory: &Path) -> Lab {
        Lab { directory: directory.to_owned(), ..self }
    }

    pub fn directory(&self) -> &Path {
        &self.directory
    }

    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// For games that need not be saved.
    pub fn runner(&self) -> &Runner {
        &self.runner
    }

    pub fn progress(&self) -> Arc<Progress> {
        Arc::clone(&self.progress)
    }

    /// Says that about this many more games are to come.
    pub fn expect(&self, games: u64) {
        let share = self.shard.games(games);
        self.progress.expected.store(self.progress.done().saturating_add(share.end - share.start), Relaxed);
    }

    /// Loads a case's scenario. A resumed command gets the stored copy.
    pub fn load(&self, case: &Case) -> Result<Document> {
        let stored = self.store().map(|store| store.stored(case, &self.directory)).transpose()?;
        stored.flatten().map_or_else(|| case.load_in(&self.directory), Ok)
    }

    /// Before play, names a file other than a scenario that `resume` must find unchanged.
    pub fn depend_on(&self, file: &Path) -> Result<()> {
        self.store().map_or(Ok(()), |mut store| store.depend_on(&self.directory, file))
    }

    /// Loads and compiles a case.
    pub fn prepare(&self, case: &Case) -> Result<Trial> {
        Trial::with_bots(case, self.load(case)?, &self.registry)
    }

    /// Plays games from 0 and sums them up.
    pub fn run(&self, trial: &Trial, seed: u64, amount: Amount) -> Result<Summary> {
        let mut tally = Tally::new(trial);
        self.tally(trial, seed, amount, &mut tally)?;
        Ok(tally.summary(trial, seed))
    }

    /// The same into an empty `tally`, which keeps the games so far if play is interrupted.
    pub fn tally(&self, trial: &Trial, seed: u64, amount: Amount, tally: &mut Tally) -> Result<()> {
        if self.progress.expected() <= self.progress.done() {
            self.expect(amount.most_games());
        }
        // A shard cannot know where the whole run would stop, so it plays on and the merge stops.
        let may_stop = self.shard == Shard::WHOLE;
        let mut next_look = BLOCK_GAMES;
        self.each_row(trial, seed, 0..amount.most_games(), |row| {
            tally.add(&row);
            if may_stop && amount.met_by(tally, &mut next_look) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })
    }

    /// Shows `each` the rows of `games`, in order.
    pub fn rows(
        &self,
        trial: &Trial,
        seed: u64,
        games: Range<u64>,
        mut each: impl FnMut(&Row),
    ) -> Result<()> {
        self.each_row(trial, seed, games, |row| {
            each(&row);
            ControlFlow::Continue(())
        })
    }

    /// Shows `each` the blocks of `games` in order, until it breaks. Only the ends of the range cut a block,
    /// so a rule that stops between blocks stops at the same game whatever the threads or interruptions.
    pub fn blocks(
        &self,
        trial: &Trial,
        seed: u64,
        games: Range<u64>,
        each: impl FnMut(&[Row]) -> ControlFlow<()>,
    ) -> Result<()> {
        self.each_row(trial, seed, games.clone(), in_blocks(self.own(games), each))
    }

    /// [`Lab::blocks`] for callers who want more of a game than its row. Each thread makes a worker and
    /// `play`s games on it. `label` must name everything but the trial and seed that decides the results.
    #[allow(clippy::too_many_arguments)]
    pub fn map<W, T: Serialize + DeserializeOwned + Send>(
        &self,
        trial: &Trial,
        label: &str,
        seed: u64,
        games: Range<u64>,
        make_worker: impl Fn() -> std::result::Result<W, vaward_runner::Error> + Sync,
        play: impl Fn(&mut W, u64) -> std::result::Result<T, vaward_runner::Error> + Sync,
        each: impl FnMut(&[T]) -> ControlFlow<()>,
    ) -> Result<()> {
        let (key, games) = (self.key(trial, Some(label), seed)?, self.own(games));
        let play = |worker: &mut W, game| play(worker, game).map(Json);
        let mut each = in_blocks(games.clone(), each);
        Batch { lab: self, trial, key, seed, make_worker, play }.deliver(games, |Json(result)| each(result))
    }

    /// Saves a command's result as `summary.json` and `summary.csv`. Gives the folder, if there is one.
    pub fn save(&self, result: &impl Serialize, table: &[Vec<String>]) -> Result<Option<PathBuf>> {
        self.store().map(|mut store| store.finish(result, table)).transpose()
    }

    /// Saves an experiment's result with its tables, the first of which is also `summary.csv`.
    pub fn save_tables(&self, result: &impl Serialize, tables: &[Table]) -> Result<Option<PathBuf>> {
        self.store().map_or(Ok(()), |mut store| store.write_tables(tables))?;
        self.save(result, &tables.first().map(Table::text).unwrap_or_default())
    }

    /// Saves a run with a row for each of its games. One that was interrupted stays open to `resume`.
    pub fn save_run(&self, summary: &Summary, amount: Amount) -> Result<Option<PathBuf>> {
        let first = self.own(0..amount.most_games()).start;
        self.store().map(|mut store| store.finish_run(summary, first)).transpose()
    }

    /// The folder that games are saved in.
    #[doc(hidden)]
    pub fn folder(&self) -> Option<PathBuf> {
        self.store().map(|store| store.dir().to_owned())
    }

    /// Records a trial in the folder before it is played, for trials that are then played in no fixed order.
    pub(crate) fn enter(&self, trial: &Trial, seed: u64) -> Result<()> {
        self.key(trial, None, seed).map(drop)
    }

    /// Shows `each` the rows of `games` of the trial that `vary` makes from `base`, and that `label` names.
    /// If they are all saved, it is never made. A shard plays them all, so callers deal such batches out.
    pub(crate) fn varied_rows(
        &self,
        base: &Trial,
        label: &str,
        vary: impl FnOnce() -> Result<Trial>,
        seed: u64,
        games: Range<u64>,
        mut each: impl FnMut(&Row),
    ) -> Result<()> {
        let each = |row: Row| {
            each(&row);
            ControlFlow::Continue(())
        };
        // The first release saved these games under the varied trial.
        if self.store().is_some_and(|store| store.is_of_first_release()) {
            let trial = vary()?;
            return self.deliver_rows(&trial, self.key(&trial, None, seed)?, seed, games, each);
        }
        match self.key(base, Some(label), seed)? {
            Some(key) if self.journal(|journal| Ok(journal.holds(key, games.clone())))? => {
                batch::read_saved(self, key, games, each)
            }
            key => self.deliver_rows(&vary()?, key, seed, games, each),
        }
    }

    fn each_row(
        &self,
        trial: &Trial,
        seed: u64,
        games: Range<u64>,
        each: impl FnMut(Row) -> ControlFlow<()>,
    ) -> Result<()> {
        self.deliver_rows(trial, self.key(trial, None, seed)?, seed, self.own(games), each)
    }

    fn deliver_rows(
        &self,
        trial: &Trial,
        key: Option<u64>,
        seed: u64,
        games: Range<u64>,
        mut each: impl FnMut(Row) -> ControlFlow<()>,
    ) -> Result<()> {
        let matchup = trial.matchup();
        let play = |worker: &mut Box<dyn Worker + '_>, game| {
            let row =
                if trial.adjusts_luck { worker.play_with_luck(seed, game) } else { worker.play(seed, game) };
            Ok(Played { row: row?, moves: worker.take_moves() })
        };
        Batch { lab: self, trial, key, seed, make_worker: || matchup.worker(), play }
            .deliver(games, |played| each(played.row))
    }

    /// This shard's part of a range.
    fn own(&self, games: Range<u64>) -> Range<u64> {
        let part = self.shard.games(games.end.saturating_sub(games.start));
        games.start + part.start..games.start + part.end
    }

    fn key(&self, trial: &Trial, label: Option<&str>, seed: u64) -> Result<Option<u64>> {
        let first_release = self.store().map(|store| store.is_of_first_release());
        // A fingerprint plays games, which must not hold up the threads that are saving theirs.
        first_release.map(|first_release| trial.fingerprint(first_release)).transpose()?;
        self.store().map(|mut store| store.enter(trial, label, seed)).transpose()
    }

    fn store(&self) -> Option<MutexGuard<'_, Store>> {
        self.store.as_ref().map(|store| store.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn journal<T>(&self, act: impl FnOnce(&mut Journal) -> Result<T>) -> Result<T> {
        act(self.store().expect("only a store gives keys").journal()?)
    }
}

/// Gathers the results of `games`, which come in order, into blocks.
fn in_blocks<T>(
    games: Range<u64>,
    mut each: impl FnMut(&[T]) -> ControlFlow<()>,
) -> impl FnMut(T) -> ControlFlow<()> {
    let (mut block, mut next) = (Vec::new(), games.start);
    move |result| {
        block.push(result);
        next += 1;
        if !next.is_multiple_of(BLOCK_GAMES) && next < games.end {
            return ControlFlow::Continue(());
        }
        let flow = each(&block);
        block.clear();
        flow
    }
}
