//! What one or two numbers do to the win rate.

mod headline;
mod result;
mod vary;

pub use result::{Axis, Cell, Found, Sweep};
pub use vary::Vary;
use vaward_scenarios::Scalar;

use crate::experiment::{document, varied};
use crate::stats::format::counted;
use crate::{Error, Plan, Result, Target, Trial, warning};

const MAX_CELLS: usize = 10_000;

/// Plays every combination of the values on the same seeds. `target` is a share of the decided games.
pub fn sweep(plan: &Plan, base: &Trial, vary: &[Vary], target: Option<f64>) -> Result<Sweep> {
    let (subject, _) = plan.subject(base)?;
    let axes = axes(base, vary)?;
    let combinations = axes.iter().fold(vec![Vec::new()], |combinations, axis| {
        let extend = |start: &Vec<f64>| {
            axis.values.iter().map(|&value| [&start[..], &[value]].concat()).collect::<Vec<_>>()
        };
        combinations.iter().flat_map(extend).collect()
    });
    let sets = |values: &[f64]| -> Vec<String> {
        axes.iter().zip(values).map(|(axis, value)| format!("{}={value}", axis.path)).collect()
    };
    // A value that the scenario refuses must not turn up an hour into the job.
    plan.map(&combinations, |_, values| Ok(document(base)?.vary(&[], &sets(values)).map(drop)?))?;

    let batches = combinations.len() as u64 + u64::from(target.is_some() && !plan.is_shard());
    plan.begin(&counted(combinations.len() as u64, "cell"), batches * plan.amount.most_games());
    plan.lab.enter(base, plan.seed)?;
    let cells = plan.map(&combinations, |plan, values| {
        let record = plan.cell(&varied(base, &[], &sets(values))?, |_| (), |_| false)?;
        Ok(Cell { values: values.clone(), record })
    })?;

    let confirm = |target| {
        let values = choose(&axes, &cells, target).values.clone();
        let (confirmed, record) = plan.confirm(&varied(base, &[], &sets(&values))?, 1)?;
        let reached = record.miss(target) <= Target::TOLERANCE;
        Ok::<_, Error>(Found { values, confirmed, share: record.share, reached })
    };
    if let Some(target) = target.filter(|_| plan.is_shard()) {
        // Only the merge can choose, so a shard plays its part of the confirmation of each cell that it might.
        let candidates = candidates(&cells, target);
        plan.begin(
            &format!("{} again", counted(candidates.len() as u64, "likely cell")),
            candidates.len() as u64 * plan.amount.most_games(),
        );
        plan.map(&candidates, |plan, cell| {
            plan.confirm(&varied(base, &[], &sets(&cell.values))?, 1).map(drop)
        })?;
    }
    let is_decided = cells.iter().any(|cell| cell.record.decided() > 0);
    let found = target.filter(|_| is_decided && !plan.is_shard()).map(confirm).transpose()?;
    Ok(Sweep { subject, axes, cells, target, found, setup_warnings: warning::of_setup(plan, base) })
}

fn axes(base: &Trial, vary: &[Vary]) -> Result<Vec<Axis>> {
    match vary {
        [_] => {}
        [first, second] if first.path != second.path => {}
        _ => {
            return Err(Error::input(
                "a sweep varies one number, or two different ones",
                "give --vary once or twice",
            ));
        }
    }
    let cells: usize = vary.iter().map(|vary| vary.values.len()).product();
    if cells > MAX_CELLS {
        let problem =
            format!("that is {}, and a sweep has at most {MAX_CELLS}", counted(cells as u64, "cell"));
        return Err(Error::input(problem, "give a step, as in PATH=0..100:5"));
    }
    let document = document(base)?;
    let axis = |Vary { path, values }: &Vary| {
        let printed = document.parameter(path).and_then(|parameter| match parameter.value {
            Scalar::Int(number) => Some(number as f64),
            Scalar::Number(number) => Some(number),
            Scalar::Flag(_) | Scalar::Text(_) => None,
        });
        Axis { path: path.clone(), printed, values: values.clone() }
    };
    Ok(vary.iter().map(axis).collect())
}

/// Of the cells that are surely on target, the least changed; or else the nearest. Changes to unlike numbers
/// are added as shares of their ranges.
fn choose<'a>(axes: &[Axis], cells: &'a [Cell], target: f64) -> &'a Cell {
    let change = |(axis, value): (&Axis, &f64)| {
        let span = axis.values[axis.values.len() - 1] - axis.values[0];
        axis.printed.filter(|_| span > 0.0).map_or(0.0, |printed| (value - printed).abs() / span)
    };
    let cost = |cell: &Cell| {
        let miss = cell.record.miss(target);
        let sure = miss + cell.record.share.error() <= Target::TOLERANCE;
        (if sure { -1.0 } else { miss }, axes.iter().zip(&cell.values).map(change).sum::<f64>(), miss)
    };
    let cheaper = |a: &&Cell, b: &&Cell| cost(a).partial_cmp(&cost(b)).expect("no cost is NaN");
    cells.iter().min_by(cheaper).expect("every axis has a value")
}

/// The cells that [`choose`] could still pick, once all the shards' games are in.
fn candidates(cells: &[Cell], target: f64) -> Vec<&Cell> {
    // Twice the 95% interval, since every shard must agree.
    let doubt = |cell: &Cell| 2.0 * cell.record.share.error();
    let nearest =
        cells.iter().map(|cell| cell.record.miss(target) + doubt(cell)).fold(f64::INFINITY, f64::min);
    cells
        .iter()
        .filter(|cell| cell.record.miss(target) - doubt(cell) <= nearest.max(Target::TOLERANCE))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Record;

    fn chosen(wins: [u64; 4]) -> f64 {
        let axis = Axis { path: "a".to_owned(), printed: Some(0.0), values: vec![0.0, 1.0, 2.0, 3.0] };
        let cell = |(&value, wins)| Cell {
            values: vec![value],
            record: Record::new([wins, 100_000 - wins, 0, 0], 0.0),
        };
        let cells: Vec<_> = axis.values.iter().zip(wins).map(cell).collect();
        choose(&[axis], &cells, 0.5).values[0]
    }

    #[test]
    fn the_least_change_on_target_is_chosen_or_else_the_nearest() {
        assert_eq!(chosen([40_000, 49_000, 50_000, 60_000]), 1.0);
        assert_eq!(chosen([10_000, 20_000, 30_000, 29_000]), 2.0);
    }
}
