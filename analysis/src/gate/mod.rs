//! `check`: a balance gate that plays only until it can decide.
//!
//! The games are looked at after 200, 400, 800 and so on, up to a check's `max_games`. [`RISK`] is split
//! evenly among every limit in the file, and each limit's part among its looks. So the chance that any
//! interval ever misses, and hence that any verdict is wrong, is at most `RISK`.

mod baseline;
mod file;
mod junit;
mod markdown;
mod measure;
mod result;

use std::path::PathBuf;
use std::time::Instant;

use self::baseline::Baseline;
use self::measure::{Limit, Sample};
pub use self::result::{Checked, Finding, Measure, Outcome, Report};
use crate::time::Model;
use crate::{Case, FORMAT, Lab, Result, Trial, warning};

const RISK: f64 = 0.01;
const FIRST_LOOK: u64 = 200;
const ANY_SHARE: [f64; 2] = [0.0, 1.0];

/// The contents of a check file, or of several.
#[derive(Clone, Debug)]
pub struct Gate {
    checks: Vec<Check>,
    warnings: Vec<String>,
}

#[derive(Clone, Debug, Default)]
struct Check {
    /// The file that it is in, if the gate has several.
    file: Option<String>,
    baseline: PathBuf,
    name: Option<String>,
    case: Case,
    /// The scenario as the file names it, which does not depend on where the command is run.
    scenario: String,
    side: Option<String>,
    seed: u64,
    max_games: u64,
    bands: Vec<(Measure, [f64; 2])>,
    /// The share of games that may have an ending, or a rule in play, by its place in the layout.
    shares: Vec<(Measure, usize, [f64; 2])>,
    /// How far each may move from the baseline: a win rate by this much, minutes by this share.
    drifts: Vec<(Measure, f64)>,
}

impl Gate {
    /// Plays every check with this seed and these bots, where given, in place of the file's.
    pub fn override_with(&mut self, seed: Option<u64>, bots: &[String]) {
        for check in &mut self.checks {
            check.seed = seed.unwrap_or(check.seed);
            if !bots.is_empty() {
                check.case.bots = bots.to_vec();
            }
        }
    }

    /// Decides every check. Bad input in any of them is found before a game is played.
    pub fn run(&self, lab: &Lab) -> Result<Report> {
        let mut ready = Vec::new();
        for check in &self.checks {
            let baseline =
                if check.drifts.is_empty() { Baseline::default() } else { Baseline::read(&check.baseline)? };
            let (trial, note) = baseline.trial(check, lab)?;
            let mut limits: Vec<Limit> =
                check.bands.iter().map(|&(measure, band)| Limit::band(measure, band)).collect();
            limits.extend(
                check.shares.iter().map(|&(measure, place, band)| Limit::on_share(measure, place, band)),
            );
            for &(measure, drift) in &check.drifts {
                limits.push(baseline.limit(&check.identity(&trial)?, measure, drift, &check.baseline)?);
            }
            ready.push((check, trial, note, limits));
        }
        let risk = RISK / ready.iter().map(|(.., limits)| limits.len()).sum::<usize>() as f64;
        let checks = ready.into_iter().map(|(check, trial, note, limits)| {
            Ok(Checked { note, ..check.decide(lab, &trial, &limits, risk)? })
        });
        let checks = checks.collect::<Result<Vec<_>>>()?;
        let outcome = Outcome::worst(checks.iter().map(|check| check.outcome));
        let mut input_warnings = self.warnings.clone();
        for check in &checks {
            let is_idle = |it: &Finding| {
                it.baseline.is_some() && it.measure == Measure::WinRate && it.allowed == ANY_SHARE
            };
            if check.findings.iter().any(is_idle) {
                input_warnings.push(format!(
                    "{}: its drift allows any win rate, so it can never fail; write 0.05 for 5 points.",
                    check.name
                ));
            }
        }
        Ok(Report { format: FORMAT, outcome, risk: RISK, checks, input_warnings })
    }

    /// Starts the lab's folder with no game in it, so that `resume` can take it up.
    #[doc(hidden)]
    pub fn start_folder(&self, lab: &Lab) -> Result<()> {
        let first = &self.checks[0];
        let uses_baseline = !first.drifts.is_empty() && first.baseline.exists();
        let baseline = if uses_baseline { Baseline::read(&first.baseline)? } else { Baseline::default() };
        lab.enter(&baseline.trial(first, lab)?.0, first.seed)
    }
}

impl Check {
    /// All that sets this check's games apart from another's, but for the seed.
    fn identity(&self, trial: &Trial) -> Result<String> {
        let Case { options, sets, bots, .. } = &self.case;
        let side = trial.layout().side_id(trial.side(self.side.as_deref())?);
        let parts: Vec<&str> =
            [&self.scenario].into_iter().chain(options).chain(sets).chain(bots).map(String::as_str).collect();
        Ok(format!("{} ({side})", parts.join(" + ")))
    }

    fn looks(&self) -> Vec<u64> {
        let doubling = std::iter::successors(Some(FIRST_LOOK), |games| Some(games * 2));
        doubling.take_while(|&games| games < self.max_games).chain([self.max_games]).collect()
    }

    /// `risk` is that of each limit, over all its looks.
    fn decide(&self, lab: &Lab, trial: &Trial, limits: &[Limit], risk: f64) -> Result<Checked> {
        let (began, looks, side) = (Instant::now(), self.looks(), trial.side(self.side.as_deref())?);
        let (mut sample, mut findings) = (Sample::new(trial.layout(), side), Vec::new());
        let outcome = |findings: &[Finding]| Outcome::worst(findings.iter().map(|finding| finding.outcome));
        let (model, risk) = (Model::of(trial), risk / looks.len() as f64);
        for &games in &looks {
            lab.rows(trial, self.seed, sample.games..games, |row| sample.add(row))?;
            findings = limits.iter().map(|limit| limit.judge(&sample, &model, risk)).collect();
            if outcome(&findings) != Outcome::Undecided {
                break;
            }
        }
        let limits = |measure: Measure| self.shares.iter().any(|share| share.0 == measure);
        let endings = trial.layout().endings.iter().map(|ending| ending.id.clone()).zip(sample.endings);
        let fired = trial.layout().rules.iter().cloned().zip(sample.fired);
        let name = self.name.clone().map_or_else(|| self.identity(trial), Ok)?;
        Ok(Checked {
            name: self.file.as_ref().map_or(name.clone(), |file| format!("{file}: {name}")),
            scenario: self.scenario.clone(),
            options: self.case.options.clone(),
            side: trial.layout().side_id(side).to_owned(),
            seed: self.seed.to_string(),
            side_name: trial.layout().side_names[side.index()].clone(),
            games: sample.games,
            unfinished: sample.unfinished,
            outcome: outcome(&findings),
            findings,
            endings: endings.filter(|_| limits(Measure::Ending)).collect(),
            fired: fired.filter(|_| limits(Measure::Fired)).collect(),
            note: None,
            setup_warnings: warning::of_trial(trial),
            timing: crate::summary::Timing { seconds: began.elapsed().as_secs_f64() },
        })
    }
}

#[cfg(test)]
mod tests {
    use vaward_runner::Runner;
    use vaward_runner::toy::Toy;

    use super::*;

    fn decide(lab: &Lab, toy: Toy, limits: &[Limit], seed: u64, risk: f64) -> Checked {
        let check = Check { seed, max_games: 3_200, ..Check::default() };
        check.decide(lab, &Trial::of("toy", toy), limits, risk).unwrap()
    }

    #[test]
    fn a_clear_case_stops_early_and_a_close_one_is_undecided() {
        let (lab, even) =
            (Lab::new(Runner::new(Some(1)).unwrap()), [Limit::band(Measure::WinRate, [0.4, 0.6])]);
        let found = [0.9, 0.5, 0.6].map(|rate| decide(&lab, Toy::new(rate), &even, 1, RISK));
        assert_eq!(
            found.each_ref().map(|check| check.outcome),
            [Outcome::Fail, Outcome::Pass, Outcome::Undecided]
        );
        assert!(found[0].games == 200 && found[1].games <= 800 && found[2].games == 3_200);
    }

    #[test]
    fn one_broken_limit_fails_the_check() {
        let lab = Lab::new(Runner::new(Some(1)).unwrap());
        let limits =
            [Limit::band(Measure::WinRate, [0.0, 1.0]), Limit::band(Measure::Unfinished, [0.0, 0.01])];
        let checked = decide(&lab, Toy::new(0.5).undecided(0.0, 0.2), &limits, 1, RISK);
        assert_eq!(
            checked.findings.iter().map(|found| found.outcome).collect::<Vec<_>>(),
            [Outcome::Pass, Outcome::Fail]
        );
        assert_eq!(checked.outcome, Outcome::Fail);
    }

    #[test]
    fn repeated_looks_keep_to_the_risk_on_the_very_edge() {
        // With the truth on the edge either verdict is an error. A fresh 80% interval at each look
        // would give one in about half the repeats.
        let (lab, edge) =
            (Lab::new(Runner::new(Some(1)).unwrap()), [Limit::band(Measure::WinRate, [0.0, 0.3])]);
        let decided = (0..200)
            .filter(|&seed| decide(&lab, Toy::new(0.3), &edge, seed, 0.2).outcome != Outcome::Undecided);
        assert!((5..=40).contains(&decided.count()));
    }
}
