use serde::{Deserialize, Serialize};
use vaward_analysis::Case;
use vaward_analysis::ladder::{EXPLOIT_BUDGET, Schedule, exploit, ladder};
use vaward_runner::BotSpec;

use super::shared::{Play, Setup};
use crate::session::Session;
use crate::{Answer, Error, Response, Result};

/// Does skill matter, and does the verdict survive it?
///
/// ```
/// use vaward_requests::{Answer, Control, execute, question::Ladder};
///
/// let mut question = Ladder::new("dbr-mirror");
/// question.bots = vec!["random".to_owned(), "captain".to_owned()];
/// question.play.games = Some(10);
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(response.answer, Answer::Ladder(found) if found.ratings[0].bot == "captain"));
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Ladder {
    /// The scenario, its options and its settings.
    #[serde(flatten)]
    pub setup: Setup,
    /// Further scenarios, for ratings over them all.
    pub others: Vec<String>,
    /// Each a `SPEC`. By default the scenario's default bot, its styles, the weaker bots and the spoilers.
    pub bots: Vec<String>,
    /// Whether each bot meets only normal play, and each level of skill itself.
    pub gauntlet: bool,
    /// Whether to search each seat, or only `side`'s, for a trick that beats normal play.
    pub exploit: bool,
    /// The games that the search may play in each seat.
    pub budget: Option<u64>,
    /// The number of games, and the seed.
    #[serde(flatten)]
    pub play: Play,
    /// The id of the side whose win rate is measured. By default, the first in the file.
    pub side: Option<String>,
}

impl Ladder {
    /// A round robin of the quick bots.
    pub fn new(scenario: &str) -> Ladder {
        Ladder { setup: Setup::new(scenario), ..Ladder::default() }
    }

    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let bots = self.bots.iter().map(|bot| bot.parse()).collect::<std::result::Result<Vec<BotSpec>, _>>();
        let bots = bots.map_err(vaward_analysis::Error::from)?;
        let schedule = if self.gauntlet { Schedule::Gauntlet } else { Schedule::RoundRobin };
        if self.budget.is_some() && !self.exploit {
            return Err(Error::input(
                "a budget is only for the search of --exploit",
                "add --exploit, or leave out --budget",
            ));
        }
        let lab = session.lab()?;
        let mut bases = Vec::new();
        for scenario in [&self.setup.scenario].into_iter().chain(&self.others) {
            bases.push(lab.prepare(&Case { scenario: scenario.clone(), ..self.setup.case(&[]) })?);
        }
        session.experiment(&lab, &self.play, self.side.as_deref(), &bases, |plan| {
            let found = if self.exploit {
                exploit(plan, &bases, &bots, schedule, self.budget.unwrap_or(EXPLOIT_BUDGET))
            } else {
                ladder(plan, &bases, &bots, schedule)
            };
            found.map(Answer::Ladder)
        })
    }
}
