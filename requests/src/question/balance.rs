use serde::{Deserialize, Serialize};
use vaward_analysis::balance::balance;
use vaward_analysis::players;

use super::Goal;
use super::shared::{Play, Setup};
use crate::session::Session;
use crate::{Answer, Response, Result};

/// What is the gentlest change that gives the odds I want?
///
/// ```
/// use vaward_requests::answer::Advice;
/// use vaward_requests::{Answer, Control, execute, question::Balance};
///
/// let mut question = Balance::new("first-st-albans");
/// question.goal.levers.push("sides.*.seizure_counters".to_owned());
/// question.play.games = Some(30);
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(response.answer, Answer::Balance(found) if found.advice == Advice::None));
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Balance {
    /// The target, the slot, the levers and the effort.
    #[serde(flatten)]
    pub goal: Goal,
    /// The scenario, its options and its settings.
    #[serde(flatten)]
    pub setup: Setup,
    /// The games that confirm each proposal, and the seed. The search plays about a dozen times as many.
    #[serde(flatten)]
    pub play: Play,
    /// Each `SPEC`, or `SIDE=SPEC`. A side with none gets `general`, in a system that has it.
    pub bots: Vec<String>,
    /// The id of the side whose win rate is measured. By default, the first in the file.
    pub side: Option<String>,
}

impl Balance {
    /// Looks for an even game.
    pub fn new(scenario: &str) -> Balance {
        Balance { setup: Setup::new(scenario), ..Balance::default() }
    }

    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let (goal, side) = self.goal.read(self.side.as_deref())?;
        let play = self.play.or_games(self.goal.effort.confirming_games());
        let lab = session.lab()?;
        let bases = [players::prepare(&lab, &self.setup.case(&self.bots))?];
        session.experiment(&lab, &play, side.as_deref(), &bases, |plan| {
            balance(plan, &bases[0], &goal).map(Answer::Balance)
        })
    }
}
