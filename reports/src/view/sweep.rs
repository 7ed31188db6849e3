//! The page of `sweep`.

use vaward_analysis::stats::Rate;
use vaward_analysis::stats::format::{as_given, count, counted, percent};
use vaward_analysis::sweep::{Cell, Sweep};
use vaward_analysis::time::in_words;

use crate::chart::{Axis, Curve, Curves, Guide, Heat, Mark, Point, Scale};
use crate::page::{Block, Figure, Page, Table};
use crate::sides::{Side, Sides};
use crate::{Error, format, palette};

pub(super) fn fill(page: &mut Page, result: &Sweep) -> Result<(), Error> {
    let sides = Sides::named(&result.subject.side_names);
    let pair @ [side, _] = sides.starting_with(&result.subject.side);
    page.facts.push(counted(result.cells.len() as u64, "setting"));
    page.verdict = result.sentence();
    page.warnings = result.warnings();
    let games = if result.target.is_some() { "decided games" } else { "all games" };

    let figure = |what: &str, values: &[f64], rate: Rate| {
        let values: Vec<_> = values.iter().map(f64::to_string).collect();
        Figure::new(
            format!("{what}, at {}", values.join(" and ")),
            percent(rate.rate),
            format!("of {games} to {}; {}", side.name, format::interval(&rate)),
        )
        .coloured(side.colour)
    };
    let by_rate = |a: &&Cell, b: &&Cell| measure(result, a).rate.total_cmp(&measure(result, b).rate);
    let cells = [
        ("Lowest", result.cells.iter().min_by(by_rate)),
        ("As it stands", result.cells.iter().find(|cell| Some(&cell.values) == printed(result).as_ref())),
        ("Highest", result.cells.iter().max_by(by_rate)),
    ];
    if result.cells.len() > 1 && result.cells.iter().all(|cell| cell.record.decided() > 0) {
        // The chosen cell has one figure, which is that of its confirmation.
        let is_chosen = |cell: &Cell| result.found.as_ref().is_some_and(|found| found.values == cell.values);
        let others =
            cells.iter().filter_map(|&(what, cell)| Some((what, cell.filter(|cell| !is_chosen(cell))?)));
        page.figures.extend(others.map(|(what, cell)| figure(what, &cell.values, measure(result, cell))));
        page.figures.extend(result.found.iter().map(|found| figure("Confirmed", &found.values, found.share)));
    }

    let title = format!("Percentage of {games} won by {}", side.name);
    let section = page.section("What the number does");
    if result.axes.len() == 2 {
        section.chart("sweep-grid", &title, &heat(result, pair))?;
    }
    if !result.axes.is_empty() {
        section.chart("sweep", &format!("Win rate of {}", side.name), &curves(result, side, games))?;
        section.note("The shading is the 95% interval of each point.");
    }
    let rows = result.cells.iter().map(|Cell { values, record, .. }| {
        let figures =
            [count(record.games), record.won.to_string(), record.share_in_words(), in_words(record.minutes)];
        values.iter().map(f64::to_string).chain(figures).collect()
    });
    let wins = format!("All games won by {}", side.name);
    let head = result.axes.iter().map(|axis| axis.path.clone());
    let head: Vec<_> =
        head.chain(["Games", &wins, "Of decided games", "Mean time"].map(String::from)).collect();
    let table = Table::new(&head, rows);
    let long = result.cells.len() > 15;
    section.add(if long { Block::Folded("Every setting".to_owned(), table) } else { Block::Table(table) });
    Ok(())
}

/// A target is a share of the decided games; without one, rates are over all games.
fn measure(result: &Sweep, cell: &Cell) -> Rate {
    if result.target.is_some() { cell.record.share } else { cell.record.won }
}

fn is_measured(result: &Sweep, cell: &Cell) -> bool {
    result.target.is_none() || cell.record.decided() > 0
}

fn printed(result: &Sweep) -> Option<Vec<f64>> {
    result.axes.iter().map(|axis| axis.printed).collect()
}

/// The first axis runs across. A second gives a curve for each of a few of its values.
fn curves(result: &Sweep, side: &Side, games: &str) -> Curves {
    const MAX_CURVES: usize = 4;
    let across = &result.axes[0];
    let curve = |name: String, colour, second: Option<f64>| {
        let cells = result
            .cells
            .iter()
            .filter(|cell| cell.values.get(1).copied() == second && is_measured(result, cell));
        let points = cells.filter_map(|cell| {
            let Rate { rate, low, high } = measure(result, cell);
            Some(Point { x: *cell.values.first()?, y: rate, low, high })
        });
        Curve { name, colour, points: points.collect() }
    };
    let curves = match result.axes.get(1) {
        None => vec![curve(side.name.clone(), side.colour, None)],
        Some(second) => {
            let shown = second.values.len().min(MAX_CURVES);
            let gaps = shown.max(2) - 1;
            let shade = |place: usize| {
                let depth = place as f64 / gaps as f64;
                side.colour
                    .towards(palette::WHITE, 0.6 - 1.2 * depth)
                    .towards(palette::INK, 1.4 * depth - 0.7)
            };
            let value = |place: usize| second.values[place * (second.values.len() - 1) / gaps];
            (0..shown)
                .map(|at| curve(format!("{} = {}", second.path, value(at)), shade(at), Some(value(at))))
                .collect()
        }
    };
    let mut guides = vec![];
    guides.extend(across.printed.map(|at| Guide::Place(at, palette::MUTED, format!("As it stands: {at}"))));
    guides
        .extend(result.target.map(|it| Guide::Level(it, palette::INK, format!("Target: {}%", as_given(it)))));
    guides.extend(result.found.iter().filter_map(|found| {
        Some(Guide::Ring(
            *found.values.first()?,
            found.share.rate,
            palette::INK,
            "Confirmed on a fresh seed".into(),
        ))
    }));
    let scale =
        if across.values.iter().all(|value| value.fract() == 0.0) { Scale::Whole } else { Scale::Number };
    Curves {
        x: Axis::new(&across.path, scale, across.values.iter().copied().chain(across.printed)).padded(),
        y: Axis::shares(format!("Share of {games} won")),
        curves,
        guides,
    }
}

fn heat(result: &Sweep, pair: [&Side; 2]) -> Heat {
    let place = |values: &[f64]| <[f64; 2]>::try_from(values).ok();
    let mark =
        |values: &[f64], round, text: &str| Some(Mark { at: place(values)?, round, text: text.into() });
    let printed = printed(result).and_then(|values| mark(&values, false, "As it stands"));
    let found = result.found.as_ref().and_then(|found| mark(&found.values, true, "Nearest the target"));
    let cells = result.cells.iter().filter_map(|cell| {
        Some((place(&cell.values)?, is_measured(result, cell).then(|| measure(result, cell).rate)))
    });
    Heat {
        titles: [0, 1].map(|way| result.axes[way].path.clone()),
        cells: cells.collect(),
        sides: pair.map(|side| (side.name.clone(), side.colour)),
        marks: printed.into_iter().chain(found).collect(),
    }
}
