//! What the experiments share: a plan, changed trials, targets and cells.

use std::ops::ControlFlow;
use std::str::FromStr;
use std::sync::Arc;

use vaward_engine::{BySide, Side};
use vaward_runner::{BotSpec, Row, Shard, default_bot};
use vaward_scenarios::Document;

use crate::record::Counts;
use crate::stats::format::count;
use crate::stats::{LuckTally, wilson};
use crate::summary::Summary;
use crate::time::Model;
use crate::{Amount, Case, Error, Lab, Record, Result, Subject, Trial};

/// Smaller jobs start without a word.
pub(crate) const LARGE_JOB: u64 = 1_000;

/// How an experiment is to be played.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Plan<'a> {
    pub lab: &'a Lab,
    pub seed: u64,
    /// For each variant or cell.
    pub amount: Amount,
    /// The id of the side whose win rate is measured; by default the first.
    pub side: Option<&'a str>,
    /// Is told the size of a large job, in a sentence, before the first game.
    pub announce: &'a dyn Fn(&str),
    /// Whether it is one part of a larger job, which announces and counts the whole.
    pub(crate) is_part: bool,
}

impl<'a> Plan<'a> {
    pub fn new(lab: &'a Lab, seed: u64, amount: Amount) -> Plan<'a> {
        Plan { lab, seed, amount, side: None, announce: &|_| (), is_part: false }
    }

    /// A shard cannot know where the whole would stop, so it plays on, and the merge stops.
    pub(crate) fn is_shard(&self) -> bool {
        self.lab.shard() != Shard::WHOLE
    }

    pub(crate) fn subject(&self, trial: &Trial) -> Result<(Subject, Side)> {
        Ok((trial.subject(self.seed, self.side)?, trial.side(self.side)?))
    }

    /// `what` is the job, as in `3 variants and the base`.
    pub(crate) fn begin(&self, what: &str, most_games: u64) {
        if self.is_part {
            return;
        }
        if most_games >= LARGE_JOB {
            (self.announce)(&format!("Playing {what}: up to {} games.", count(most_games)));
        }
        self.lab.expect(most_games);
    }

    /// Does a job for each number below `count`, several at once, and shows `each` their results in order.
    /// Compiling a trial inside the job keeps every thread at work.
    ///
    /// A folder takes its first trial for the base, so that must be played or [entered](Lab::enter) already.
    pub(crate) fn jobs<T: Send>(
        &self,
        count: u64,
        job: impl Fn(&Plan, u64) -> Result<T> + Sync,
        each: impl FnMut(T),
    ) -> Result<()> {
        let Plan { lab, seed, amount, side, .. } = *self;
        let job = |number| job(&Plan { lab, seed, amount, side, announce: &|_| (), is_part: true }, number);
        lab.runner().jobs(count, job, each)
    }

    /// The same with a job for each item.
    pub(crate) fn map<I: Sync, T: Send>(
        &self,
        items: &[I],
        job: impl Fn(&Plan, &I) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let mut results = Vec::with_capacity(items.len());
        let job = |plan: &Plan, number| job(plan, &items[number as usize]);
        self.jobs(items.len() as u64, job, |result| results.push(result))?;
        Ok(results)
    }

    /// Plays one cell, showing `each` its rows, until the plan is met or `enough` says so.
    pub(crate) fn cell(
        &self,
        trial: &Trial,
        each: impl FnMut(&Row),
        enough: impl Fn(&Record) -> bool,
    ) -> Result<Record> {
        self.batch(trial, 0, each, enough)
    }

    /// The same on other games for each `number`. The first is 0.
    pub(crate) fn batch(
        &self,
        trial: &Trial,
        number: u64,
        mut each: impl FnMut(&Row),
        enough: impl Fn(&Record) -> bool,
    ) -> Result<Record> {
        let (side, model) = (trial.side(self.side)?, Model::of(trial));
        let mut counts = Counts::default();
        let mut luck = trial.adjusts_luck.then(LuckTally::default);
        let mut record = counts.record(side, &model);
        let size = self.amount.most_games();
        self.lab.blocks(trial, self.seed, number * size..(number + 1) * size, |rows| {
            for row in rows {
                each(row);
                counts.add(row);
                luck.iter_mut().for_each(|luck| luck.add(row));
            }
            record = counts.record(side, &model);
            let mut won = [record.won, wilson(record.losses, record.games)];
            if let Some(rates) = luck.as_ref().map(LuckTally::rates) {
                record.adjusted = Some(rates.share[side.index()]);
                won = rates.won;
            }
            let precise = matches!(self.amount, Amount::Precision(precision)
                if won.iter().all(|rate| rate.error() <= precision.share()));
            if !self.is_shard() && (precise || enough(&record)) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        Ok(record)
    }

    /// Plays a choice again on a seed that had no part in making it. `attempt` counts from 1.
    pub(crate) fn confirm(&self, trial: &Trial, attempt: u64) -> Result<(Summary, Record)> {
        let mut summary = self.lab.run(trial, self.seed.wrapping_add(attempt * 1_000_000), self.amount)?;
        // The experiment has the scenario's warnings, and its own settings are meant to override the user's.
        summary.setup_warnings.clear();
        let record = Record::of_run(&summary, trial.layout().side_id(trial.side(self.side)?));
        Ok((summary, record))
    }
}

/// A share of the decided games that is wanted for a side: `SIDE=0.5`, `SIDE=50%`, or the share alone.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    pub side: Option<String>,
    pub share: f64,
}

impl Target {
    /// A share this near a target reaches it.
    pub const TOLERANCE: f64 = 0.02;
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Target, String> {
        let (side, share) = text.split_once('=').map_or((None, text), |(side, share)| (Some(side), share));
        let (number, whole) = share.trim().strip_suffix('%').map_or((share, 1.0), |number| (number, 100.0));
        let share = number.trim().parse::<f64>().ok().map(|number| number / whole);
        let share = share.filter(|&share| 0.0 < share && share < 1.0);
        let share = share.ok_or("a target is a share between 0 and 1: write SIDE=0.5 or SIDE=50%")?;
        Ok(Target { side: side.map(|side| side.trim().to_owned()), share })
    }
}

pub(crate) fn document(trial: &Trial) -> Result<&Document> {
    trial.document().ok_or_else(|| Error::input("this game has no scenario file to change", "use a scenario"))
}

/// The trial with further options and settings, from the files as they were when it was loaded.
pub(crate) fn varied(trial: &Trial, options: &[String], sets: &[String]) -> Result<Trial> {
    varied_for(trial.case().bots.clone(), trial, options, sets)
}

/// The same with other bots.
pub(crate) fn varied_for(
    bots: Vec<String>,
    trial: &Trial,
    options: &[String],
    sets: &[String],
) -> Result<Trial> {
    varied_to(Arc::new(document(trial)?.vary(options, sets)?), bots, trial, options, sets)
}

/// The same, where `changed` is the trial's scenario with these options and settings already.
pub(crate) fn varied_to(
    changed: Arc<Document>,
    bots: Vec<String>,
    trial: &Trial,
    options: &[String],
    sets: &[String],
) -> Result<Trial> {
    let mut case = Case { bots: same_bots(trial, bots, &changed)?, ..trial.case().clone() };
    case.options.extend_from_slice(options);
    case.sets.extend_from_slice(sets);
    Ok(Trial::sharing(&case, changed, &trial.registry)?.measured_as(trial))
}

/// `bots` as they would be seated in the trial. A change that adds a victory condition would otherwise change the
/// default bot too, and be credited with the difference.
pub(crate) fn same_bots(trial: &Trial, bots: Vec<String>, changed: &Document) -> Result<Vec<String>> {
    let usual = default_bot(document(trial)?);
    if usual == default_bot(changed) {
        return Ok(bots);
    }
    let sides = BySide(trial.layout().sides.each_ref().map(String::as_str));
    Ok(seating(trial, BotSpec::seat_or(&bots, sides, &usual)?.0))
}

/// The `--bot` values that give each side its own bot.
pub(crate) fn seating(trial: &Trial, bots: [impl std::fmt::Display; 2]) -> Vec<String> {
    trial.layout().sides.iter().zip(bots).map(|(side, bot)| format!("{side}={bot}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_is_a_share_or_a_percentage() {
        for text in ["york=0.25", "york = 25%"] {
            assert_eq!(text.parse(), Ok(Target { side: Some("york".to_owned()), share: 0.25 }));
        }
        assert!(
            ["york=50", "york", "0", "1", "nan", "york=", "-5%"].iter().all(|t| t.parse::<Target>().is_err())
        );
    }
}
