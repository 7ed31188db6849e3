//! What `check` finds.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::stats::format::{count, counted, list, percent, percent_to};
use crate::summary::Timing;
use crate::warning;

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Pass,
    Undecided,
    Fail,
}

impl Outcome {
    pub(super) fn worst(outcomes: impl Iterator<Item = Outcome>) -> Outcome {
        outcomes.max().unwrap_or(Outcome::Pass)
    }

    pub fn word(self) -> &'static str {
        match self {
            Outcome::Pass => "pass",
            Outcome::Undecided => "undecided",
            Outcome::Fail => "FAIL",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// The side's wins over all games.
    WinRate,
    /// The mean playing time.
    Minutes,
    /// The share of games stopped by one of our limits.
    Unfinished,
    /// The share of games that end in one way; see [`Finding::ending`].
    Ending,
    /// The share of games in which a rule comes into play; see [`Finding::rule`].
    Fired,
}

impl Measure {
    /// How far a value may move from `baseline`.
    pub(super) fn reach(self, baseline: f64, drift: f64) -> f64 {
        if self == Measure::Minutes { baseline * drift } else { drift }
    }

    fn name(self) -> &'static str {
        match self {
            Measure::WinRate => "win rate",
            Measure::Minutes => "playing time",
            Measure::Unfinished => "unfinished share",
            Measure::Ending | Measure::Fired => "share",
        }
    }

    fn show(self, value: f64) -> String {
        match self {
            Measure::WinRate | Measure::Ending | Measure::Fired => percent(value),
            Measure::Minutes => format!("{value:.0} min"),
            Measure::Unfinished => percent_to(2, value),
        }
    }

    fn span(self, [low, high]: [f64; 2]) -> String {
        format!("{} to {}", self.show(low), self.show(high))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    pub format: u32,
    /// The worst of the checks'.
    pub outcome: Outcome,
    /// The most that the chance can be of any wrong verdict among them.
    pub risk: f64,
    pub checks: Vec<Checked>,
    /// What the check file says that is probably not meant.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub input_warnings: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Checked {
    pub name: String,
    pub scenario: String,
    pub options: Vec<String>,
    pub side: String,
    pub seed: String,
    /// The printed name of `side`.
    #[serde(default)]
    pub side_name: String,
    pub games: u64,
    #[serde(default)]
    pub unfinished: u64,
    pub outcome: Outcome,
    pub findings: Vec<Finding>,
    /// Games by how they ended, if the check limits any ending.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub endings: IndexMap<String, u64>,
    /// The games in which each rule came into play, if the check limits any.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub fired: IndexMap<String, u64>,
    /// Says so, if it played an earlier edition of a bundled battle to suit the baseline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// What was known to be amiss before play.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setup_warnings: Vec<String>,
    pub timing: Timing,
}

/// One limit's verdict. `low` and `high` allow for every look and limit, so they are wider than a run's.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    pub measure: Measure,
    /// For [`Measure::Ending`], a place in [`Checked::endings`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<usize>,
    /// For [`Measure::Fired`], a place in [`Checked::fired`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<usize>,
    pub value: f64,
    pub low: f64,
    pub high: f64,
    pub allowed: [f64; 2],
    /// The stored value, if the limit is on drift.
    pub baseline: Option<f64>,
    pub outcome: Outcome,
}

impl Checked {
    /// A sentence for each limit that keeps the check from passing.
    pub fn complaints(&self) -> Vec<String> {
        let at_fault = |found: &&Finding| found.outcome == self.outcome && found.outcome != Outcome::Pass;
        self.findings.iter().filter(at_fault).map(|found| self.complaint(found)).collect()
    }

    /// What a finding is of, as in `win rate` and `share of nightfall`.
    pub(super) fn subject(&self, found: &Finding) -> String {
        if let Some((id, _)) = found.rule.and_then(|place| self.fired.get_index(place)) {
            return format!("share of games with {id} in play");
        }
        match found.ending.and_then(|place| self.endings.get_index(place)) {
            Some((id, _)) => format!("{} of {id}", found.measure.name()),
            None => found.measure.name().to_owned(),
        }
    }

    fn complaint(&self, found: &Finding) -> String {
        let measure = found.measure;
        let side = if self.side_name.is_empty() { &self.side } else { &self.side_name };
        let what = match measure {
            Measure::WinRate => format!("the win rate of {side}, over all games,"),
            _ => format!("the {}", self.subject(found)),
        };
        let now = format!("{} ({})", measure.show(found.value), measure.span([found.low, found.high]));
        let allowed = measure.span(found.allowed);
        match (found.outcome, found.baseline) {
            (Outcome::Fail, Some(was)) => {
                let moved = if found.value > was { "rose" } else { "fell" };
                format!("{what} {moved} from {} to {now}; allowed {allowed}.", measure.show(was))
            }
            (Outcome::Fail, None) => {
                format!(
                    "{what} is {now}, {} the allowed {allowed}.",
                    if found.value > found.allowed[1] { "above" } else { "below" }
                )
            }
            _ => format!(
                "{what} is {now} after {}, which cannot tell if it is within {allowed}; raise max_games or widen the limit.",
                counted(self.games, "game")
            ),
        }
    }
}

impl Report {
    /// The heading of [`Report::rows`].
    pub const HEADER: [&str; 7] = ["Check", "Measure", "Found", "Interval", "Allowed", "Games", "Result"];

    pub(super) fn count(&self, outcome: Outcome) -> u64 {
        self.checks.iter().filter(|check| check.outcome == outcome).count() as u64
    }

    /// The answer in one sentence.
    pub fn sentence(&self) -> String {
        let all = self.checks.len() as u64;
        let fates = [
            (Outcome::Fail, "failed"),
            (Outcome::Undecided, "could not be decided"),
            (Outcome::Pass, "passed"),
        ];
        let met: Vec<_> = fates.into_iter().filter(|&(outcome, _)| self.count(outcome) > 0).collect();
        match met[..] {
            [(_, fate)] if all == 1 => format!("The check {fate}."),
            [(_, fate)] => format!("All {} {fate}.", counted(all, "check")),
            _ => {
                let fates = met.into_iter().map(|(outcome, fate)| format!("{} {fate}", self.count(outcome)));
                format!("Of {}, {}.", counted(all, "check"), list(fates))
            }
        }
    }

    /// Each check's name with what it broke, failures first.
    pub fn complaints(&self) -> Vec<String> {
        let mut checks: Vec<&Checked> = self.checks.iter().collect();
        checks.sort_by_key(|check| std::cmp::Reverse(check.outcome));
        let named = |check: &Checked| {
            check.complaints().iter().map(|text| format!("{}: {text}", check.name)).collect::<Vec<_>>()
        };
        checks.into_iter().flat_map(named).collect()
    }

    /// The warnings about the check file, then each check's note with its name.
    pub fn notes(&self) -> Vec<String> {
        let named = |check: &Checked| Some(format!("{}: {}", check.name, check.note.as_ref()?));
        self.input_warnings.iter().cloned().chain(self.checks.iter().filter_map(named)).collect()
    }

    /// Reasons to doubt the verdicts, each with its check's name. The notes are among them.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.notes();
        for check in &self.checks {
            let own = check
                .setup_warnings
                .iter()
                .cloned()
                .chain(warning::unfinished(check.unfinished, check.games));
            warnings.extend(own.map(|own| format!("{}: {own}", check.name)));
        }
        warning::distinct(warnings)
    }

    /// What the intervals mean.
    pub fn caveat(&self) -> String {
        format!(
            "Rates are over all games. The intervals hold together with {:.0}% confidence, over every look at every limit.",
            100.0 * (1.0 - self.risk)
        )
    }

    /// A row for each limit, for people to read.
    pub fn rows(&self) -> Vec<[String; 7]> {
        self.each_finding(|check, found| {
            let measure = found.measure;
            [
                check.name.clone(),
                format!("{}{}", check.subject(found), if found.baseline.is_some() { " drift" } else { "" }),
                measure.show(found.value),
                measure.span([found.low, found.high]),
                measure.span(found.allowed),
                count(check.games),
                found.outcome.word().to_owned(),
            ]
        })
    }

    /// The rows of `summary.csv`.
    pub fn table(&self) -> Vec<Vec<String>> {
        let header =
            ["check", "measure", "result", "games", "value", "low", "high", "allowed_low", "allowed_high"];
        let rows = self.each_finding(|check, found| {
            let words = [&check.name, &check.subject(found), found.outcome.word(), &check.games.to_string()];
            let figures = [found.value, found.low, found.high].into_iter().chain(found.allowed);
            words.map(str::to_owned).into_iter().chain(figures.map(|figure| format!("{figure:.6}"))).collect()
        });
        [header.map(str::to_owned).to_vec()].into_iter().chain(rows).collect()
    }

    fn each_finding<T>(&self, row: impl Fn(&Checked, &Finding) -> T) -> Vec<T> {
        self.checks.iter().flat_map(|check| check.findings.iter().map(|found| row(check, found))).collect()
    }
}
