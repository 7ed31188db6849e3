//! The page of `flight`.

use vaward_analysis::flight::{Flight, Levels, Played};
use vaward_analysis::stats::Rate;
use vaward_analysis::stats::words::{count, counted, percent, points, whole_percent};
use vaward_analysis::time::{change_in_words, in_words};

use crate::chart::{Axis, Heat, Interval, Intervals, Key, Mark, Shape, Swatch};
use crate::page::{Figure, Page, Section, Table};
use crate::sides::Sides;
use crate::{Error, format, palette};

pub(super) fn fill(page: &mut Page, result: &Flight) -> Result<(), Error> {
    let sides = Sides::named(&result.subject.side_names);
    let side = sides.get(&result.subject.side);
    page.facts.push(format!("Target: {} for {}", whole_percent(result.target), side.name));
    page.verdict = result.sentence();
    page.caveat = advice(result);

    let mut found = vec![("Printed", &result.printed.levels, result.printed.record.share)];
    found.extend(result.recommended.iter().map(|best| ("Recommended", &best.levels, best.share)));
    found.extend(result.nearest.iter().map(|near| ("Nearest", &near.levels, near.record.share)));
    for &(what, levels, share) in &found {
        let label = format!("{what}: {}", result.levels_in_words(levels));
        let note = format!("of decided games to {}; {}", side.name, format::interval(&share));
        page.figures.push(Figure::new(label, percent(share.rate), note).coloured(side.colour));
    }
    if let Some(best) = result.recommended.as_ref().filter(|best| best.change > 0) {
        let note = format!("on average, {}", change_in_words(best.extra_minutes));
        page.figures.push(Figure::new("Playing time", in_words(best.confirmed.time.all.mean), note));
    }

    grid(page.section("Every pair of Flight Levels"), result)?;

    let row = |&(what, levels, share): &(&str, &Levels, Rate)| Interval {
        label: format!("{what}: {}", result.levels_in_words(levels)),
        text: share.to_string(),
        colour: side.colour,
        shapes: Shape::estimate(share.rate, share.low, share.high),
    };
    let chart = Intervals {
        axis: Axis::shares(format!("Share of decided games won by {}", side.name)),
        rows: found.iter().map(row).collect(),
        band: Some((result.target - result.tolerance, result.target + result.tolerance)),
        reference: Some(result.target),
        keys: vec![Key::new(Swatch::Block, palette::BAND, "Target")],
    };
    let section = page.section("Checked with real games");
    section.chart("win-rate", "Win rate against the target", &chart)?;
    if let Some(best) = &result.recommended {
        section.note(format!(
            "The recommended pair was measured again with {} on a seed that played no part in choosing it.",
            counted(best.confirmed.games, "game")
        ));
    }
    section.folded("Every pair tried with real games", played(result, &result.refined));
    section.folded("The audit of the screen", played(result, &result.audit));
    Ok(())
}

pub(crate) fn grid(section: &mut Section, result: &Flight) -> Result<(), Error> {
    let title = format!("Percentage of decided games won by {}", result.subject.name());
    section.chart("flight-levels", &title, &heat(result))?.note(format!(
        "The grid is a screen: it reads every pair off the same {}, played with the bots minding the printed levels. \
         Only real games at a pair are used to recommend it.",
        counted(result.screen.games, "game")
    ));
    Ok(())
}

fn heat(result: &Flight) -> Heat {
    let sides = Sides::named(&result.subject.side_names);
    let place =
        |levels: &Levels| sides.0.each_ref().map(|side| levels.get(&side.id).map_or(0.0, |&it| it.into()));
    let cells: Vec<_> = result.grid.iter().map(|cell| (place(&cell.levels), cell.share)).collect();
    let mark = |what: &str, levels: &Levels, round| Mark {
        at: place(levels),
        round,
        text: format!("{what}: {}", result.levels_in_words(levels)),
    };
    let mut marks = vec![mark("Printed", &result.printed.levels, false)];
    marks.extend(result.recommended.iter().map(|best| mark("Recommended", &best.levels, true)));
    marks.extend(result.nearest.iter().map(|near| mark("Nearest", &near.levels, true)));
    Heat {
        titles: sides.0.each_ref().map(|side| format!("Flight Level of {}", side.name)),
        cells,
        sides: sides.starting_with(&result.subject.side).map(|side| (side.name.clone(), side.colour)),
        marks,
    }
}

fn played(result: &Flight, pairs: &[Played]) -> Table {
    let rows = pairs.iter().map(|pair| {
        vec![
            result.levels_in_words(&pair.levels),
            count(pair.record.games),
            pair.record.share.to_string(),
            pair.screen_error().map(points).unwrap_or_default(),
            in_words(pair.record.minutes),
        ]
    });
    let share = format!("Decided games won by {}", result.subject.name());
    Table::new(&["Flight Levels", "Games", &share, "Screen's error, in points", "Mean time"], rows)
}

/// The advice without the backticks that mark a command in a terminal.
pub(crate) fn advice(result: &Flight) -> Option<String> {
    result.advice().map(|advice| advice.replace('`', ""))
}
