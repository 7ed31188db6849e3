use serde::{Deserialize, Serialize};
use vaward_analysis::campaign::forecast;

use super::shared::{Play, Setup};
use crate::session::Session;
use crate::{Answer, Response, Result};

/// Who lands on which side at the club, in the next game and over a season?
///
/// ```
/// use vaward_requests::{Answer, Control, execute, question::Campaign};
///
/// let mut question = Campaign::new("centurions");
/// question.play.games = Some(100);
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(response.answer, Answer::Campaign(found) if found.games == 100));
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Campaign {
    /// The scenario, its options and its settings.
    #[serde(flatten)]
    pub setup: Setup,
    /// The number of games, and the seed.
    #[serde(flatten)]
    pub play: Play,
}

impl Campaign {
    /// The campaign file as it stands.
    pub fn new(scenario: &str) -> Campaign {
        Campaign { setup: Setup::new(scenario), ..Campaign::default() }
    }

    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let seasons = self.play.amount()?.most_games();
        let (document, lab) = (self.setup.load(&session.directory)?, session.unsaved_lab()?);
        lab.expect(seasons);
        Ok(Response::new(Answer::Campaign(forecast(lab.runner(), &document, self.play.seed, seasons)?)))
    }
}
