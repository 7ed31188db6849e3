//! The flags that commands share.

use std::path::PathBuf;

use vaward_analysis::stats::Precision;
use vaward_analysis::{Amount, Case};
use vaward_runner::Shard;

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

impl ScenarioFlags {
    pub fn case(&self, bots: &BotFlags) -> Case {
        let ScenarioFlags { scenario, options, sets } = self.clone();
        Case { scenario, options, sets, bots: bots.bots.clone() }
    }

    pub fn load(&self) -> vaward_analysis::Result<vaward_scenarios::Document> {
        self.case(&BotFlags::default()).load()
    }
}

#[derive(Clone, Default, clap::Args)]
pub struct BotFlags {
    /// The bot for both sides, or SIDE=SPEC for one: random, captain:style=bold, marshal:effort=4 [default: captain]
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
    pub precision: Option<Precision>,

    /// The same seed gives the same games on any machine
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    pub seed: u64,
}

impl PlayFlags {
    /// What was asked for, or else enough for ±1 point.
    pub fn amount(&self) -> Amount {
        self.games.map(Amount::Games).or(self.precision.map(Amount::Precision)).unwrap_or_default()
    }
}

#[derive(Clone, clap::Args)]
pub struct SideFlag {
    /// The side whose win rate is measured [default: the first in the file]
    #[arg(long, value_name = "SIDE")]
    pub side: Option<String>,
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

/// A number of games, which may be written `1,000,000` or `1_000_000`.
pub fn games(text: &str) -> Result<u64, String> {
    let mut groups = text.trim().split([',', '_']);
    let first = groups.next().unwrap_or_default().to_owned();
    let digits = groups.try_fold(first, |digits, group| (group.len() == 3).then(|| digits + group));
    digits
        .and_then(|digits| digits.parse().ok())
        .filter(|games| (1..=Amount::MOST_GAMES).contains(games))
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
