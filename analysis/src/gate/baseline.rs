//! The stored figures that drift is measured from.

use std::path::Path;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use vaward_scenarios::EDITIONS;
use vaward_scenarios::text::{MAX_MEBIBYTES, read_text};

use super::measure::{Limit, Sample};
use super::{Check, Gate, Measure, RISK};
use crate::output::Kind;
use crate::stats::format::counted;
use crate::time::{Fit, Model};
use crate::{Case, Error, FORMAT, Lab, Result, Trial};

const REMEDY: &str = "store today's figures by adding --update-baseline";
/// A stored figure is pinned down to this share of its drift, so that its own error fails no check.
const SHARPNESS: f64 = 0.25;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Baseline {
    format: u32,
    /// The edition of the bundled battles that was measured. Vaward 0.1.0 did not record it.
    #[serde(default)]
    battles: Option<String>,
    checks: IndexMap<String, Figures>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Figures {
    games: u64,
    win_rate: f64,
    minutes: f64,
    /// The model that gave those minutes. Vaward 0.1.0 did not record its own.
    #[serde(default)]
    model: Option<Model>,
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Baseline> {
        if !path.exists() {
            return Err(Error::input(
                format!("drift needs the baseline {}, which does not exist", path.display()),
                REMEDY,
            ));
        }
        let text =
            read_text(path, MAX_MEBIBYTES).map_err(|fault| Error::input(fault.message(), fault.help()))?;
        let baseline: Baseline = serde_json::from_str(&text)
            .map_err(|error| Error::input(format!("cannot read {}: {error}", path.display()), REMEDY))?;
        if baseline.format != FORMAT {
            return Err(Error::input(
                format!("{} is of format {}, not {FORMAT}", path.display(), baseline.format),
                REMEDY,
            ));
        }
        if !EDITIONS.contains(&baseline.edition()) {
            let problem = format!("{} is of a newer edition of the bundled battles", path.display());
            return Err(Error::input(problem, format!("install a newer Vaward, or {REMEDY}")));
        }
        Ok(baseline)
    }

    fn edition(&self) -> &str {
        self.battles.as_deref().unwrap_or(EDITIONS[0])
    }

    /// The games to hold against the stored figures, and a note if they are of an earlier edition.
    pub fn trial(&self, check: &Check, lab: &Lab) -> Result<(Trial, Option<String>)> {
        let (trial, edition) = (lab.prepare(&check.case)?, self.edition());
        if check.drifts.is_empty() || !trial.document().is_some_and(|it| it.has_changed_since(edition)) {
            return Ok((trial, None));
        }
        let case = Case { scenario: format!("{}@{edition}", check.case.scenario), ..check.case.clone() };
        let note = format!(
            "played as {}@{edition}, the edition that the baseline measured. To check today's, add --update-baseline.",
            check.scenario
        );
        Ok((lab.prepare(&case)?, Some(note)))
    }

    pub fn limit(&self, identity: &str, measure: Measure, drift: f64, path: &Path) -> Result<Limit> {
        let missing = || Error::input(format!("{} has no figures for `{identity}`", path.display()), REMEDY);
        let figures = self.checks.get(identity).ok_or_else(missing)?;
        let stored = if measure == Measure::Minutes { figures.minutes } else { figures.win_rate };
        let model = figures.model.as_ref().unwrap_or(&Fit::of_first_release().model);
        Ok(Limit::around(measure, stored, model.clone(), drift))
    }
}

impl Gate {
    /// Measures every check that limits drift, and stores the figures. Says what it did.
    pub fn update_baseline(&self, lab: &Lab) -> Result<String> {
        let mut files = IndexMap::<&Path, Vec<&Check>>::new();
        for check in self.checks.iter().filter(|check| !check.drifts.is_empty()) {
            Kind::Baseline.check_path(&check.baseline)?;
            files.entry(&check.baseline).or_default().push(check);
        }
        if files.is_empty() {
            return Err(Error::input(
                "no check limits drift, so no baseline is needed",
                "give a check `drift = 0.05`",
            ));
        }
        let done = files.iter().map(|(path, checks)| store(path, checks, lab));
        Ok(done.collect::<Result<Vec<_>>>()?.join("\n"))
    }
}

fn store(path: &Path, all: &[&Check], lab: &Lab) -> Result<String> {
    let mut checks = IndexMap::<String, Figures>::new();
    for check in all {
        let trial = lab.prepare(&check.case)?;
        let (identity, figures) = (check.identity(&trial)?, measure(check, lab, &trial)?);
        if checks.get(&identity).is_none_or(|other| other.games < figures.games) {
            checks.insert(identity, figures);
        }
    }
    let done =
        format!("Stored the figures of {} in {}.", counted(checks.len() as u64, "check"), path.display());
    let baseline = Baseline { format: FORMAT, battles: EDITIONS.last().map(|&it| it.to_owned()), checks };
    let json = serde_json::to_string_pretty(&baseline).map_err(|error| Error::write(path, error))?;
    Kind::Baseline.write(path, &(json + "\n"))?;
    Ok(done)
}

fn measure(check: &Check, lab: &Lab, trial: &Trial) -> Result<Figures> {
    let mut sample = Sample::new(trial.layout(), trial.side(check.side.as_deref())?);
    let model = Model::of(trial);
    for games in check.looks() {
        lab.rows(trial, check.seed, sample.games..games, |row| sample.add(row))?;
        let sharp = |&(measure, drift): &(Measure, f64)| {
            let [value, low, high] = sample.estimate(measure, &model, RISK);
            (high - low) / 2.0 <= SHARPNESS * measure.reach(value, drift)
        };
        if check.drifts.iter().all(sharp) {
            break;
        }
    }
    let rounded = |measure, scale: f64| (sample.estimate(measure, &model, RISK)[0] * scale).round() / scale;
    Ok(Figures {
        games: sample.games,
        win_rate: rounded(Measure::WinRate, 1e5),
        minutes: rounded(Measure::Minutes, 1e2),
        model: Some(model),
    })
}
