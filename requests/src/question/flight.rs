use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use vaward_analysis::Target;
use vaward_analysis::flight::{Goal, flight};

use super::shared::{Play, Setup, measured_side, parsed, share};
use crate::session::Session;
use crate::{Answer, Response, Result};

/// What is the smallest change to the Flight Levels that gives the odds I want?
///
/// ```
/// use vaward_requests::{Answer, Control, execute, question::Flight};
///
/// let mut question = Flight::new("first-st-albans");
/// question.target = "york=0.9".to_owned();
/// question.play.games = Some(10);
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(response.answer, Answer::Flight(found) if found.subject.side == "york"));
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Flight {
    /// The share of decided games wanted for a side: `SIDE=0.5`, `SIDE=50%` or the share alone. By default `0.5`.
    pub target: String,
    /// A share within this many percentage points of the target reaches it. By default 2.
    pub tolerance: f64,
    /// The levels to look at for a side, each `SIDE=LOW..HIGH`.
    pub levels: Vec<String>,
    /// Whether to measure the screen's error, with real games at nine cells.
    pub audit: bool,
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

impl Default for Flight {
    fn default() -> Flight {
        Flight {
            target: "0.5".to_owned(),
            tolerance: 2.0,
            levels: Vec::new(),
            audit: false,
            setup: Setup::default(),
            play: Play::default(),
            bots: Vec::new(),
            side: None,
        }
    }
}

impl Flight {
    /// Looks for an even game.
    pub fn new(scenario: &str) -> Flight {
        Flight { setup: Setup::new(scenario), ..Flight::default() }
    }

    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let target: Target = parsed("target", self.target.as_str(), str::parse)?;
        let side = measured_side(self.side.as_deref(), Some(&target))?;
        let mut goal = Goal::new(target.share);
        goal.tolerance = share("tolerance", self.tolerance)?;
        goal.audit = self.audit;
        goal.levels =
            self.levels.iter().map(|text| parsed("levels", text.as_str(), levels)).collect::<Result<_>>()?;
        let lab = session.lab()?;
        let bases = [lab.prepare(&self.setup.case(&self.bots))?];
        session.experiment(&lab, &self.play, side, &bases, |plan| {
            flight(plan, &bases[0], &goal).map(Answer::Flight)
        })
    }
}

fn levels(text: &str) -> std::result::Result<(String, RangeInclusive<u16>), &'static str> {
    let read = || {
        let (side, range) = text.split_once('=')?;
        let (low, high) = range.split_once("..")?;
        Some((side.trim().to_owned(), low.trim().parse().ok()?..=high.trim().parse().ok()?))
    };
    read().filter(|(_, range)| !range.is_empty()).ok_or("write SIDE=LOW..HIGH, as in york=10..40")
}
