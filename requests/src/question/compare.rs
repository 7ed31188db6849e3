use serde::{Deserialize, Serialize};
use vaward_analysis::Target;
use vaward_analysis::compare::{Design, compare};

use super::shared::{Play, Setup, measured_side, parsed, share};
use crate::session::Session;
use crate::{Answer, Error, Response, Result};

/// What does an option, or any other change, do to the win rate?
///
/// ```
/// use vaward_requests::{Answer, Control, execute, question::Compare};
///
/// let mut question = Compare::new("dbr-mirror");
/// question.variants.push("spearmen".to_owned());
/// question.play.games = Some(10);
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(response.answer, Answer::Compare(found) if found.variants.len() == 1));
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Compare {
    /// Each is options, `PATH=VALUE` settings or another scenario file, joined by `+`.
    pub variants: Vec<String>,
    /// In place of `variants`: each of the scenario's options, with any that it requires.
    pub each_option: bool,
    /// In place of `variants`: every combination of these, which are separated by commas.
    pub factorial: Option<String>,
    /// An effect that is surely smaller than this many percentage points is negligible. By default 2.
    pub margin: f64,
    /// The share of decided games wanted for a side, which decides the fairest variant. By default `0.5`.
    pub target: String,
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
    /// The id of the side whose win rate is measured. By default, the first in the file.
    pub side: Option<String>,
}

impl Default for Compare {
    fn default() -> Compare {
        Compare {
            variants: Vec::new(),
            each_option: false,
            factorial: None,
            margin: 2.0,
            target: "0.5".to_owned(),
            setup: Setup::default(),
            play: Play::default(),
            adjust_luck: false,
            bots: Vec::new(),
            side: None,
        }
    }
}

impl Compare {
    /// It still needs one of `variants`, `each_option` and `factorial`.
    pub fn new(scenario: &str) -> Compare {
        Compare { setup: Setup::new(scenario), ..Compare::default() }
    }

    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let design = match (&self.variants[..], self.each_option, &self.factorial) {
            ([_, ..], false, None) => Design::Variants(self.variants.clone()),
            ([], true, None) => Design::EachOption,
            ([], false, Some(factors)) => Design::Factorial(factors.clone()),
            _ => {
                let help = "give just one of --variant, --each-option and --factorial";
                return Err(Error::input("it is not clear what to compare", help));
            }
        };
        let margin = share("margin", self.margin)?;
        let target: Target = parsed("target", self.target.as_str(), str::parse)?;
        let side = measured_side(self.side.as_deref(), Some(&target))?;
        let lab = session.lab()?;
        let base = lab.prepare(&self.setup.case(&self.bots))?;
        let bases = [if self.adjust_luck { base.adjusting_luck() } else { base }];
        session.experiment(&lab, &self.play, side, &bases, |plan| {
            let mut comparison = compare(plan, &bases[0], &design, margin)?;
            comparison.aim_at(target.share);
            Ok(Answer::Compare(comparison))
        })
    }
}
