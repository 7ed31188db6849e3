//! The flags that commands share.

use std::path::PathBuf;

use vaward_analysis::Amount;
use vaward_requests::question::{Effort, Goal, Play, Setup};
use vaward_requests::{Request, Shard};

#[derive(Clone, clap::Args)]
#[command(about = None, long_about = None)]
pub struct ScenarioFlags {
    /// A bundled id (see `vaward list`), or the path of a scenario file
    pub scenario: String,

    /// Switch an option on; may be repeated
    #[arg(long = "option", value_name = "ID")]
    pub options: Vec<String>,

    /// Change any value of the scenario or its charts, as in sides.york.flight_level=12; may be repeated
    #[arg(long = "set", value_name = "PATH=VALUE")]
    pub sets: Vec<String>,
}

impl From<ScenarioFlags> for Setup {
    fn from(flags: ScenarioFlags) -> Setup {
        let mut setup = Setup::new(&flags.scenario);
        setup.options = flags.options;
        setup.sets = flags.sets;
        setup
    }
}

#[derive(Clone, Default, clap::Args)]
pub struct BotFlags {
    /// The bot for both sides, or SIDE=SPEC for one: random, captain:style=bold, marshal:effort=4 [default: the scenario's, most often captain]
    #[arg(long = "bot", value_name = "[SIDE=]SPEC")]
    pub bots: Vec<String>,
}

#[derive(Clone, clap::Args)]
pub struct PlayFlags {
    /// Games to play, for each variant or cell [default: enough for ±1 point]
    #[arg(long, value_name = "N", value_parser = games, conflicts_with = "precision", allow_negative_numbers = true)]
    pub games: Option<u64>,

    /// Play until the 95% interval reaches no further than this many percentage points either way
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    pub precision: Option<f64>,

    /// The same seed gives the same games on any machine
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    pub seed: u64,
}

impl From<PlayFlags> for Play {
    fn from(flags: PlayFlags) -> Play {
        let mut play = Play::default();
        play.games = flags.games;
        play.precision = flags.precision;
        play.seed = flags.seed;
        play
    }
}

#[derive(Clone, clap::Args)]
pub struct SideFlag {
    /// The side whose win rate is measured [default: the first in the file]
    #[arg(long, value_name = "SIDE")]
    pub side: Option<String>,
}

/// What `assess` and `balance` aim at, and may change.
#[derive(Clone, clap::Args)]
#[command(about = None, long_about = None)]
pub struct GoalFlags {
    /// The share of decided games wanted for a side
    #[arg(long, value_name = "SIDE=SHARE", default_value = "0.5")]
    target: String,

    /// The time at the table that a typical game must fit in, as in 3h
    #[arg(long, value_name = "TIME")]
    slot: Option<String>,

    /// Change only this number or option; `*` stands for any key; may be repeated [default: all that are found]
    #[arg(long = "lever", value_name = "PATH[=LOW..HIGH]")]
    levers: Vec<String>,

    /// What one step of a lever costs, where less is gentler and an option costs 1; may be repeated
    #[arg(long = "cost", value_name = "PATH=COST")]
    costs: Vec<String>,

    /// A share within this many percentage points of the target reaches it
    #[arg(long, value_name = "POINTS", default_value = "2")]
    tolerance: f64,

    /// How many games to spend: quick is rough, and takes a sixth of the time
    #[arg(long, value_name = "quick|normal|thorough", default_value = "normal")]
    effort: Effort,
}

impl From<GoalFlags> for Goal {
    fn from(flags: GoalFlags) -> Goal {
        let mut goal = Goal::default();
        goal.target = flags.target;
        goal.slot = flags.slot;
        goal.levers = flags.levers;
        goal.costs = flags.costs;
        goal.tolerance = flags.tolerance;
        goal.effort = flags.effort;
        goal
    }
}

#[derive(Clone, Default, clap::Args)]
pub struct OutFlags {
    /// Save the results and a report in this folder; a stopped command can then be resumed
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,

    /// Replace any results that the folder holds
    #[arg(long, requires = "out")]
    pub force: bool,

    /// Play only part I of N, counted from 1; `vaward merge` joins the parts
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

impl OutFlags {
    pub fn request(self, question: impl Into<Request>) -> Request {
        let mut request = question.into();
        request.out = self.out;
        request.force = self.force;
        request.shard = self.shard;
        request
    }
}

/// A number of games, which may be written `1,000,000` or `1_000_000`.
pub fn games(text: &str) -> Result<u64, String> {
    let mut groups = text.trim().split([',', '_']);
    let first = groups.next().unwrap_or_default().to_owned();
    let digits = groups.try_fold(first, |digits, group| (group.len() == 3).then(|| digits + group));
    digits
        .and_then(|digits| digits.parse().ok())
        .filter(|games| (1..=Amount::MAX_GAMES).contains(games))
        .ok_or_else(|| "write a whole number from 1 to a million million, as in 10000".to_owned())
}

#[cfg(test)]
mod tests {
    use super::games;

    #[test]
    fn games_may_be_grouped_in_threes() {
        assert_eq!(["7", "1,000,000", "10_000"].map(games), [Ok(7), Ok(1_000_000), Ok(10_000)]);
        assert!(
            ["0", "-5", "1,5", "1.5", "", "many", "99999999999999999"]
                .iter()
                .all(|text| games(text).is_err())
        );
    }
}

#[derive(clap::Args)]
pub struct LuckFlag {
    /// Take the luck of the dice out of the rates, so that about half the games give the same precision
    #[arg(long)]
    pub adjust_luck: bool,
}
