use serde::{Deserialize, Serialize};
use vaward_analysis::assess::assess;
use vaward_analysis::players;
use vaward_analysis::sample::Sample;

use super::Goal;
use super::shared::{Play, Setup};
use crate::session::Session;
use crate::{Answer, Response, Result};

/// Tell me all that I should know about this battle, on one page.
///
/// ```
/// use vaward_requests::{Answer, Control, execute, question::Assess};
///
/// let mut question = Assess::new("first-st-albans");
/// question.play.games = Some(20);
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(&response.answer, Answer::Assess(found) if found.favourite() == Some("Yorkists")));
/// assert!(response.html()?.contains("Order of battle"));
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Assess {
    /// The target, the slot, the levers and the effort.
    #[serde(flatten)]
    pub goal: Goal,
    /// The scenario, its options and its settings.
    #[serde(flatten)]
    pub setup: Setup,
    /// The games of the main run, and the seed. The whole plays about fifteen times as many.
    #[serde(flatten)]
    pub play: Play,
    /// Each `SPEC`, or `SIDE=SPEC`. A side with none gets `general`, in a system that has it.
    pub bots: Vec<String>,
    /// The id of the side whose win rate is measured. By default, the first in the file.
    pub side: Option<String>,
}

impl Assess {
    /// The scenario as it stands, against an even game.
    pub fn new(scenario: &str) -> Assess {
        Assess { setup: Setup::new(scenario), ..Assess::default() }
    }

    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let (goal, side) = self.goal.read(self.side.as_deref())?;
        let play = self.play.or_games(self.goal.effort.games());
        let lab = session.lab()?;
        let bases = [players::prepare(&lab, &self.setup.case(&self.bots))?];
        let mut watched = Sample::default();
        let response = session.experiment(&lab, &play, side.as_deref(), &bases, |plan| {
            let (assessment, sample) = assess(plan, &bases[0], &goal)?;
            // The page is drawn from the folder alone.
            lab.folder().map_or(Ok(()), |folder| sample.save_in(&folder))?;
            watched = sample;
            Ok(Answer::Assess(assessment))
        })?;
        Ok(Response { sample: Ok(watched), ..response })
    }
}
