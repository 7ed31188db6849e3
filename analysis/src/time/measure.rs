//! Playing the battles whose playing time is published, to fit the model to them.

use super::{Fit, Timed};
use crate::stats::format::counted;
use crate::{Error, Plan, Result, Trial};

const FEWEST_BATTLES: usize = 3;

/// Fits the model to those scenarios that claim a playing time and are of the commonest system among them.
pub fn fit(plan: &Plan, scenarios: &[Trial]) -> Result<Fit> {
    let claim = |trial: &Trial| trial.document()?.claims().minutes;
    let mut timed: Vec<_> = scenarios.iter().filter_map(|trial| Some((trial, claim(trial)?))).collect();
    let systems = || timed.iter().map(|(trial, _)| &trial.layout().system);
    let commonest = systems().max_by_key(|&system| systems().filter(|&other| other == system).count());
    let system = commonest.cloned().unwrap_or_default();
    timed.retain(|(trial, _)| trial.layout().system == system);
    if timed.len() < FEWEST_BATTLES {
        let problem = format!(
            "a fit needs {FEWEST_BATTLES} scenarios of one system with a playing time, not {}",
            timed.len()
        );
        return Err(Error::input(problem, "give each its `minutes` under [claims]"));
    }
    plan.begin(&counted(timed.len() as u64, "scenario"), timed.len() as u64 * plan.amount.most_games());
    let mut warnings = Vec::new();
    let measure = |(trial, reported): (&Trial, u32)| {
        let run = plan.lab.run(trial, plan.seed, plan.amount)?;
        if run.means.orders == 0.0 {
            return Err(Error::input(format!("no order was given in {}", run.title), "leave it out"));
        }
        warnings.extend(run.warnings().iter().map(|warning| format!("{}: {warning}", run.title)));
        Ok(Timed {
            scenario: run.scenario,
            reported: reported.into(),
            orders: run.means.orders,
            predicted: 0.0,
        })
    };
    let battles = timed.into_iter().map(measure).collect::<Result<_>>()?;
    Ok(Fit { warnings, ..Fit::new(&system, battles) })
}
