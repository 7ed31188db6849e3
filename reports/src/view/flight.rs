//! The page of `flight`.

use vaward_analysis::flight::{Flight, Levels};
use vaward_analysis::stats::format::{as_given, counted, percent};
use vaward_analysis::time::{change_in_words, in_words};

use super::shares::{against_target, decided_share};
use crate::chart::{Heat, Mark};
use crate::page::{Figure, Page, Section, Table};
use crate::sides::Sides;
use crate::{Error, format};

pub(super) fn fill(page: &mut Page, result: &Flight) -> Result<(), Error> {
    let sides = Sides::named(&result.subject.side_names);
    let side = sides.get(&result.subject.side);
    page.facts.push(format!("Target: {}% for {}", as_given(result.target), side.name));
    page.verdict = result.sentence();
    page.warnings = result.warnings();

    let (reported, mut rows) = (result.reported(), Vec::new());
    for (label, levels) in marked(result) {
        let Some((_, record)) = reported.iter().find(|(played, _)| *played == levels) else { continue };
        if record.decided() > 0 {
            let note = format!("of decided games to {}; {}", side.name, format::interval(&record.share));
            page.figures.push(Figure::new(&label, percent(record.share.rate), note).coloured(side.colour));
        }
        rows.push(decided_share(label, record, side.colour));
    }
    let change = result.recommended.as_ref().filter(|best| best.change > 0);
    if let Some(best) = change {
        let note = format!("on average, {}", change_in_words(best.extra_minutes));
        page.figures.push(Figure::new("Playing time", in_words(best.confirmed.time.all.mean), note));
    }

    grid(page.section("Every pair of Flight Levels"), result)?;

    let title = format!("Share of decided games won by {}", side.name);
    let chart = against_target(title, rows, result.target, result.tolerance);
    let section = page.section("Checked with real games");
    section.chart("win-rate", "Win rate against the target", &chart)?;
    if let Some(best) = change {
        section.text(format!(
            "The recommended pair's figure is from {} on a seed that played no part in choosing it.",
            counted(best.confirmed.games, "game")
        ));
    }
    let (head, rows) = result.real_games();
    section.folded("Every pair tried with real games", Table::new(&head, rows.into_iter().map(Vec::from)));
    Ok(())
}

/// The printed pair, then any other that is recommended or came nearest, each with its label.
fn marked(result: &Flight) -> Vec<(String, &Levels)> {
    let printed = &result.printed.levels;
    let recommended = result.recommended.iter().map(|best| ("Recommended", &best.levels));
    let others = recommended.chain(result.nearest.iter().map(|near| ("Nearest", &near.levels)));
    let all = [("Printed", printed)].into_iter().chain(others.filter(|(_, levels)| *levels != printed));
    all.map(|(what, levels)| (format!("{what}: {}", result.levels_in_words(levels)), levels)).collect()
}

pub(crate) fn grid(section: &mut Section, result: &Flight) -> Result<(), Error> {
    let title = format!("Percentage of decided games won by {}", result.subject.name());
    section.chart("flight-levels", &title, &heat(result))?.note(format!(
        "The grid is a screen: it reads every pair off the same {}, played with the bots minding the printed levels. \
         A pair that had real games shows their figure instead, and only those are used to recommend it.",
        counted(result.screen.games, "game")
    ));
    Ok(())
}

fn heat(result: &Flight) -> Heat {
    let sides = Sides::named(&result.subject.side_names);
    let place =
        |levels: &Levels| sides.0.each_ref().map(|side| levels.get(&side.id).map_or(0.0, |&it| it.into()));
    let cells = result.shares().into_iter().map(|(levels, share)| (place(levels), share)).collect();
    let mark = |(text, levels): (String, &Levels)| Mark {
        at: place(levels),
        round: *levels != result.printed.levels,
        text,
    };
    let marks = marked(result).into_iter().map(mark).collect();
    Heat {
        titles: sides.0.each_ref().map(|side| format!("Flight Level of {}", side.name)),
        cells,
        sides: sides.starting_with(&result.subject.side).map(|side| (side.name.clone(), side.colour)),
        marks,
    }
}
