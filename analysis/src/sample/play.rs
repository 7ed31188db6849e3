//! Playing a run's games again, from its folder or from memory.

use std::ops::ControlFlow;

use vaward_runner::{BotRegistry, BotSpec, Layout, Matchup, Replay, Row, Runner};

use super::{Picker, ReplayData, Sample};
use crate::summary::{Summary, Tally};
use crate::{Error, Folder, Result, Trial};

impl Sample {
    /// A sample of the run in `folder`, whose summary is `run`.
    pub fn of_folder(
        runner: &Runner,
        registry: &BotRegistry,
        folder: &Folder,
        run: &Summary,
    ) -> Result<Sample> {
        let (trial, inputs) = (folder.trial_with(registry)?, folder.inputs());
        let (mut picker, mut first) = (Picker::new(&inputs.layout), vec![]);
        folder.rows(|row| {
            picker.add(row);
            if (first.len() as u64) < Sample::size(run.games) {
                first.push(*row);
            }
            ControlFlow::Continue(())
        })?;
        let start = first.first().map_or(0, |row| row.game);
        let replay = |game: u64, is_shown: bool| {
            let held = game.checked_sub(start).and_then(|place| first.get(place as usize));
            let row = held.map_or_else(|| folder.row(game), |&row| Ok(Some(row)))?;
            folder.replay_with(
                &trial,
                is_shown,
                &row.ok_or_else(|| Error::read(folder.dir(), format!("game {game} is missing")))?,
            )
        };
        let sample = Sample::watch(runner, &trial, inputs.seed, start..start + first.len() as u64, |game| {
            replay(game, false)
        })?;
        sample.with_picks(runner, inputs.seed, &picker, &inputs.layout, run, |game| replay(game, true))
    }

    /// Whether a trial's games can be played again only from a folder, which keeps an outside program's moves.
    #[doc(hidden)]
    pub fn needs_folder(trial: &Trial) -> bool {
        has_outside_bot(trial.layout())
    }

    /// A sample of the games in `tally`, which began with the game `first`.
    pub fn of_tally(
        runner: &Runner,
        trial: &Trial,
        seed: u64,
        first: u64,
        tally: &Tally,
        run: &Summary,
    ) -> Result<Sample> {
        if has_outside_bot(trial.layout()) {
            return Err(Error::input("an outside program's moves are kept only in a folder", "add --out"));
        }
        let replay = |game| Ok(trial.matchup().replay(seed, game, None)?);
        let sample = Sample::watch(runner, trial, seed, first..first + Sample::size(run.games), replay)?;
        let shown = |game| Ok(trial.matchup().replay_with_chances(seed, game, None)?);
        sample.with_picks(runner, seed, tally.picker(), trial.layout(), run, shown)
    }

    fn with_picks(
        mut self,
        runner: &Runner,
        seed: u64,
        picker: &Picker,
        layout: &Layout,
        run: &Summary,
        replay: impl Fn(u64) -> Result<Replay> + Sync,
    ) -> Result<Sample> {
        let (picks, mut replays) = (picker.picks(), vec![]);
        let play = |(): &mut (), pick: u64| {
            let (title, game) = picks[pick as usize];
            Ok(replay(game).map(|replay| ReplayData::new(title, layout, &replay)))
        };
        let _ = runner.map(
            seed,
            0..picks.len() as u64,
            || Ok(()),
            play,
            |replay| {
                replays.push(replay);
                ControlFlow::<()>::Continue(())
            },
        )?;
        self.replays = replays.into_iter().collect::<Result<_>>()?;
        self.signature.clone_from(&run.signature);
        Ok(self)
    }
}

impl Folder {
    /// Plays the game of one of its rows again, with the trial that [`Folder::trial`] gave.
    #[doc(hidden)]
    pub fn replay(&self, trial: &Trial, row: &Row) -> Result<Replay> {
        self.replay_with(trial, false, row)
    }

    /// The same, with the chances of winning if it is to be shown on a page.
    #[doc(hidden)]
    pub fn replay_with(&self, trial: &Trial, chances: bool, row: &Row) -> Result<Replay> {
        let (inputs, game) = (self.inputs(), row.game);
        let moves = self.moves(game)?;
        // A folder may have come from anyone, so replaying it never runs a program that it names.
        if moves.is_none() && has_outside_bot(trial.layout()) {
            let problem = format!("an outside program played game {game}, but the folder has lost its moves");
            return Err(Error::input(problem, "restore moves.jsonl, or replay the scenario with --bot"));
        }
        let play = if chances { Matchup::replay_with_chances } else { Matchup::replay };
        let replay = play(trial.matchup(), inputs.seed, game, moves.as_ref())?;
        // A later version may have columns that the folder lacks.
        let mut replayed = replay.row;
        replayed.columns.iter_mut().skip(inputs.layout.columns.len()).for_each(|value| *value = 0);
        if replayed != *row {
            let help =
                format!("unless the folder was edited, its rules or bots differ: use {}", inputs.fingerprint);
            return Err(Error::input(
                format!("game {game} does not end as its row in the folder says"),
                help,
            ));
        }
        Ok(replay)
    }
}

fn has_outside_bot(layout: &Layout) -> bool {
    layout.bots.iter().any(|bot| bot.parse::<BotSpec>().is_ok_and(|spec| spec.command().is_some()))
}
