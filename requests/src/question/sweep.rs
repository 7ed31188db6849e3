use serde::{Deserialize, Serialize};
use vaward_analysis::Target;
use vaward_analysis::sweep::{Vary, sweep};

use super::shared::{Play, Setup, measured_side, parsed};
use crate::session::Session;
use crate::{Answer, Response, Result};

/// What do one or two numbers do to the win rate?
///
/// ```
/// use vaward_requests::{Answer, Control, execute, question::Sweep};
///
/// let mut question = Sweep::new("first-st-albans", "rules.timed-engagement.start=6..8");
/// question.play.games = Some(5);
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(response.answer, Answer::Sweep(found) if found.cells.len() == 3));
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Sweep {
    /// One or two of `PATH=LOW..HIGH`, `PATH=LOW..HIGH:STEP` and `PATH=A,B,C`.
    pub vary: Vec<String>,
    /// Find the value that gives a side this share of the decided games, as in `york=0.5`.
    pub target: Option<String>,
    /// The scenario, its options and its settings.
    #[serde(flatten)]
    pub setup: Setup,
    /// The number of games, and the seed.
    #[serde(flatten)]
    pub play: Play,
    /// Each `SPEC`, or `SIDE=SPEC`. A side with none gets the scenario's default bot.
    pub bots: Vec<String>,
    /// The id of the side whose win rate is measured. By default, the first in the file.
    pub side: Option<String>,
}

impl Sweep {
    /// Varies one number.
    pub fn new(scenario: &str, vary: &str) -> Sweep {
        Sweep { setup: Setup::new(scenario), vary: vec![vary.to_owned()], ..Sweep::default() }
    }

    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let vary = self.vary.iter().map(|text| parsed("vary", text.as_str(), str::parse::<Vary>));
        let vary = vary.collect::<Result<Vec<_>>>()?;
        let target =
            self.target.as_deref().map(|text| parsed("target", text, str::parse::<Target>)).transpose()?;
        let side = measured_side(self.side.as_deref(), target.as_ref())?;
        let lab = session.lab()?;
        let bases = [lab.prepare(&self.setup.case(&self.bots))?];
        session.experiment(&lab, &self.play, side, &bases, |plan| {
            sweep(plan, &bases[0], &vary, target.as_ref().map(|target| target.share)).map(Answer::Sweep)
        })
    }
}
