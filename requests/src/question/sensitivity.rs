use serde::{Deserialize, Serialize};
use vaward_analysis::sensitivity::{Study, sensitivity};

use super::shared::{Play, Setup, parsed};
use crate::session::Session;
use crate::{Answer, Response, Result};

const MAX_DRAWS: u64 = 1_000_000;

/// How much of the answer rests on assumed values, and which should I look up first?
///
/// ```
/// use vaward_requests::{Answer, Control, execute, question::Sensitivity};
///
/// let mut question = Sensitivity::new("dbr-mirror");
/// question.draws = 2;
/// question.play.games = Some(2);
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(response.answer, Answer::Sensitivity(found) if found.draws.len() == 2));
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Sensitivity {
    /// Study this variant's effect in place of the win rate. It is written as for [`Compare`](super::Compare).
    pub variant: Option<String>,
    /// How often to redraw the assumed values. By default 200.
    pub draws: u64,
    /// Give only the range, for a fraction of the games.
    pub no_ranking: bool,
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

impl Default for Sensitivity {
    fn default() -> Sensitivity {
        Sensitivity {
            variant: None,
            draws: 200,
            no_ranking: false,
            setup: Setup::default(),
            play: Play::default(),
            bots: Vec::new(),
            side: None,
        }
    }
}

impl Sensitivity {
    /// Studies the win rate.
    pub fn new(scenario: &str) -> Sensitivity {
        Sensitivity { setup: Setup::new(scenario), ..Sensitivity::default() }
    }

    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let mut study = parsed("draws", self.draws, |draws| {
            (2..=MAX_DRAWS)
                .contains(&draws)
                .then(|| Study::new(draws))
                .ok_or("write a number from 2 to a million")
        })?;
        study.variant.clone_from(&self.variant);
        if self.no_ranking {
            study.ranking_draws = 0;
        }
        let lab = session.lab()?;
        let bases = [lab.prepare(&self.setup.case(&self.bots))?];
        session.experiment(&lab, &self.play, self.side.as_deref(), &bases, |plan| {
            sensitivity(plan, &bases[0], &study).map(Answer::Sensitivity)
        })
    }
}
