//! Live odds. Each call plays a few more games, so they stop by themselves when no page is asking.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use vaward_analysis::compare::RunningChange;
use vaward_analysis::summary::Tally;
use vaward_analysis::{Case, Lab, Trial};
use vaward_runner::{Row, Runner};
use vaward_scenarios::Document;

use crate::refusal::Result;

pub(crate) const SEED: u64 = 1;
/// Always the same number, since stopping on what the games show would spoil the interval.
const GAMES: usize = 2_000;
const FIRST_GAMES: usize = 16;
/// How long a call should take, once it is known how long a game does.
const SLICE: Duration = Duration::from_millis(400);
/// Enough for the saved scenario, and a few steps of undo.
const KEPT: usize = 4;

/// The games so far of one version of a scenario.
struct Series {
    trial: Trial,
    rows: Vec<Row>,
    spent: Duration,
}

#[derive(Default)]
pub(crate) struct Odds {
    /// The most lately used last.
    series: Vec<Series>,
}

pub(crate) fn trial(document: Document, bot: &str) -> Result<Trial> {
    Ok(Trial::new(&Case { bots: vec![bot.to_owned()], ..Case::of(document.id()) }, document)?)
}

impl Odds {
    fn take(&mut self, document: Document, bot: &str) -> Result<Series> {
        let is_it = |Series { trial, .. }: &Series| {
            trial.case().bots == [bot] && trial.document().map(Document::inputs) == Some(document.inputs())
        };
        match self.series.iter().position(is_it) {
            Some(place) => Ok(self.series.remove(place)),
            None => Ok(Series {
                trial: trial(document, bot)?.adjusting_luck(),
                rows: Vec::new(),
                spent: Duration::ZERO,
            }),
        }
    }

    /// The estimate after a few more games. `saved` is given if it differs, and is played on the same seeds.
    /// It is null if `stop` cut the games short.
    pub fn advance(
        &mut self,
        (now, saved): (Document, Option<Document>),
        bot: &str,
        threads: usize,
        stop: Arc<AtomicBool>,
    ) -> Result<Value> {
        let saved = saved
            .filter(|saved| saved.sides().iter().map(|it| &it.id).eq(now.sides().iter().map(|it| &it.id)));
        let mut both = vec![self.take(now, bot)?];
        both.extend(saved.map(|saved| self.take(saved, bot)).transpose()?);

        let games = both.iter().map(|series| series.rows.len()).min().unwrap_or(0);
        let a_game: Duration = both.iter().map(|it| it.spent / it.rows.len().max(1) as u32).sum();
        let fit = (SLICE.as_micros() / a_game.as_micros().max(1)) as usize;
        let games =
            GAMES.min(games + if games == 0 { FIRST_GAMES } else { fit.clamp(threads, 4 * games + threads) });
        let lab = Lab::new(Runner::new(Some(threads))?.with_stop(stop));
        let played = both.iter_mut().try_for_each(|series| series.play_to(&lab, games));
        let estimate = played.map(|()| estimate(&both[0], both.get(1), games));

        self.series.extend(both);
        self.series.drain(..self.series.len().saturating_sub(KEPT));
        match estimate {
            Err(error) if error.is_interruption() => Ok(Value::Null),
            other => Ok(other?),
        }
    }
}

impl Series {
    fn play_to(&mut self, lab: &Lab, games: usize) -> vaward_analysis::Result<()> {
        if self.rows.len() >= games {
            return Ok(());
        }
        let (began, wanted) = (Instant::now(), self.rows.len() as u64..games as u64);
        let played = lab.rows(&self.trial, SEED, wanted, |row| self.rows.push(*row));
        self.spent += began.elapsed();
        played
    }
}

fn estimate(now: &Series, saved: Option<&Series>, games: usize) -> Value {
    let mut tally = Tally::new(&now.trial);
    now.rows.iter().for_each(|row| tally.add(row));
    let summary = tally.summary(&now.trial, SEED);
    let change = saved.map(|saved| {
        let mut change = RunningChange::default();
        saved.rows.iter().zip(&now.rows).for_each(|(before, after)| change.add(before, after));
        change.difference()
    });
    let caveats: Vec<String> =
        [summary.bots_caveat()].into_iter().chain(summary.standings_caveat()).collect();
    json!({
        "games": summary.games,
        "of": GAMES,
        "done": games == GAMES,
        "rates": summary.sides.values().map(|side| side.best()).collect::<Vec<_>>(),
        "change": change,
        "headline": summary.sentence(),
        "warnings": summary.warnings(),
        "caveats": caveats,
    })
}
