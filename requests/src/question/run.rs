use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use vaward_analysis::Subject;
use vaward_analysis::sample::Sample;
use vaward_analysis::summary::Tally;
use vaward_analysis::time::{PlaytestLog, parse_slot};
use vaward_runner::Shard;

use super::shared::{Play, Setup, parsed};
use crate::session::{Sampler, Session};
use crate::{Answer, Error, Response, Result};

/// Who wins a scenario, how often, how, and how long does it take?
///
/// ```
/// use vaward_requests::{Answer, Control, execute, question::Run};
///
/// let mut question = Run::new("barnet");
/// question.setup.options.push("no-fog".to_owned());
/// question.play.games = Some(2);
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(response.answer, Answer::Run(run) if run.games == 2));
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Run {
    /// The scenario, its options and its settings.
    #[serde(flatten)]
    pub setup: Setup,
    /// The number of games, and the seed.
    #[serde(flatten)]
    pub play: Play,
    /// Whether to take the luck of the dice out of the rates. A precision then applies to those.
    pub adjust_luck: bool,
    /// Each `SPEC`, or `SIDE=SPEC`. A side with none gets the scenario's default bot.
    pub bots: Vec<String>,
    /// A time at the table, as in `2h30m`, for the chance that a game overruns it.
    pub slot: Option<String>,
    /// A CSV log of people's own games.
    pub playtests: Option<PathBuf>,
    /// Whether to play some games again, for the page's maps and replays. A saved run always does.
    pub replays: bool,
    /// Whether to keep a row for each game in memory, as the response's table `games`.
    pub keep_games: bool,
}

impl Run {
    /// The scenario as it stands.
    pub fn new(scenario: &str) -> Run {
        Run { setup: Setup::new(scenario), ..Run::default() }
    }

    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let (seed, amount) = (self.play.seed, self.play.amount()?);
        let slot = self.slot.as_deref().map(|slot| parsed("slot", slot, parse_slot)).transpose()?;
        let lab = session.lab()?;
        let trial = lab.prepare(&self.setup.case(&self.bots))?;
        let trial = if self.adjust_luck { trial.adjusting_luck() } else { trial };
        let mut log = None;
        if let Some(path) = &self.playtests {
            let Subject { scenario, title, .. } = trial.subject(seed, None)?;
            log = Some(PlaytestLog::read_titled(&session.path(path), &scenario, &title, trial.layout())?);
            lab.depend_on(path)?;
        }

        let mut tally = Tally::new(&trial);
        if self.keep_games {
            tally.keep_games();
        }
        let mut interruption = match lab.tally(&trial, seed, amount, &mut tally) {
            Err(error) if !error.is_interruption() => return Err(error.into()),
            played => played.err(),
        };
        let mut summary = tally.summary_with(&trial, seed, tally.playing_time(slot, log.as_ref()));
        summary.shard = Some(lab.shard()).filter(|&shard| shard != Shard::WHOLE);
        if summary.shard.is_none() && interruption.is_none() {
            match summary.watch_style(&session.runner()?, &trial, seed) {
                Err(error) if !error.is_interruption() => return Err(error.into()),
                watched => interruption = watched.err(),
            }
        }
        summary.interrupted = interruption.is_some();

        let saved = lab.save_run(&summary, amount);
        let mut response = session.respond(Answer::Run(summary.clone()), &lab, &trial, seed);
        response.games = tally.take_games(&trial);
        if let Some(error) = saved.err().or(interruption) {
            return Err(Error::from(error).after(response));
        }
        let first = lab.shard().games(amount.most_games()).start;
        let sampler: Sampler = &|runner| Sample::of_tally(runner, &trial, seed, first, &tally, &summary);
        if self.replays && response.folder.is_none() {
            response.sample = match sampler(&session.runner()?) {
                Err(error) if error.is_interruption() => return Err(Error::from(error).after(response)),
                taken => taken.map_err(|error| error.to_string()),
            };
        }
        session.with_page(response, (!Sample::needs_folder(&trial)).then_some(sampler))
    }
}
