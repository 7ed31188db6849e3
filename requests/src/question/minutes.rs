use serde::{Deserialize, Serialize};
use vaward_analysis::time::fit;
use vaward_analysis::{Case, Plan};
use vaward_scenarios::bundled_ids;

use super::shared::Play;
use crate::session::Session;
use crate::{Answer, Response, Result};

/// Which model of playing time fits the times that the sources report?
///
/// ```
/// use vaward_requests::{Answer, Control, execute, question::Minutes};
///
/// let mut question = Minutes::default();
/// question.play.games = Some(1);
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(response.answer, Answer::Minutes(fit) if fit.battles.len() > 2));
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Minutes {
    /// Scenarios with `minutes` under `[claims]`. By default, the bundled ones.
    pub scenarios: Vec<String>,
    /// The number of games, and the seed.
    #[serde(flatten)]
    pub play: Play,
    /// Each `SPEC`, or `SIDE=SPEC`. By default, each scenario's own.
    pub bots: Vec<String>,
}

impl Minutes {
    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let lab = session.unsaved_lab()?;
        let mut cases: Vec<Case> = self.scenarios.iter().map(|scenario| Case::of(scenario)).collect();
        if cases.is_empty() {
            let is_timed =
                |case: &Case| case.load().is_ok_and(|document| document.claims().minutes.is_some());
            cases = bundled_ids().into_iter().map(Case::of).filter(is_timed).collect();
        }
        let prepare = |case: Case| lab.prepare(&Case { bots: self.bots.clone(), ..case });
        let trials = cases.into_iter().map(prepare).collect::<vaward_analysis::Result<Vec<_>>>()?;
        let announce = |size: &str| session.control.note(size);
        let mut plan = Plan::new(&lab, self.play.seed, self.play.amount()?);
        plan.announce = &announce;
        Ok(Response::new(Answer::Minutes(fit(&plan, &trials)?)))
    }
}
