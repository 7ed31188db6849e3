//! The page of `balance`, whose proposals are on the page of `assess` too.

use vaward_analysis::balance::{Balance, Lever, Proposal};
use vaward_analysis::players::{is_rough, marked};
use vaward_analysis::stats::Rate;
use vaward_analysis::stats::format::{as_given, count, counted, percent};
use vaward_analysis::time::{exactly, in_words};

use super::shares::against_target;
use crate::chart::{Interval, Shape};
use crate::page::{Block, Figure, Page, Section, Table};
use crate::palette::{self, Colour};
use crate::sides::{Side, Sides};
use crate::{Error, format};

pub(super) fn fill(page: &mut Page, result: &Balance) -> Result<(), Error> {
    let sides = Sides::named(&result.subject.side_names);
    let side = sides.get(&result.subject.side);
    page.facts.extend(facts(result));
    page.verdict = result.sentence();
    page.warnings = result.warnings();
    page.figures.extend(result.share.map(|share| figure("As it stands", share, side)));
    let first = result.proposals.first();
    page.figures.extend(first.and_then(|first| Some(figure("With proposal 1", first.share?, side))));
    let (run, label) =
        first.map_or((&result.base, "A typical game"), |it| (&it.confirmed, "A typical game with it"));
    page.figures.push(Figure::new(
        label,
        in_words(run.time.all.median),
        run.time.at_most().unwrap_or_default(),
    ));

    proposals(page.section("The proposals"), result)?;
    let tried = result.tried.iter().map(|it| {
        vec![it.change.replace('+', " + "), format!("{:.1}", it.cost), count(it.games), marked(it.share)]
    });
    let head = ["Change", "Cost", "Games", &format!("Decided games won by {}", side.name)];
    page.section("What was searched")
        .table(&Lever::HEADER, result.levers.iter().map(Lever::row))
        .folded("Every change that was tried", Table::new(&head, tried));
    Ok(())
}

pub(super) fn facts(result: &Balance) -> impl Iterator<Item = String> {
    let target = format!("Target: {}% for {}", as_given(result.target), result.subject.name());
    [target].into_iter().chain(result.slot.map(|slot| format!("Slot: {}", exactly(slot))))
}

pub(super) fn figure(label: &str, share: Rate, side: &Side) -> Figure {
    let mark = if is_rough(share.error()) { "; rough" } else { "" };
    let note = format!("of decided games to {}; {}{mark}", side.name, format::interval(&share));
    Figure::new(label, percent(share.rate), note).coloured(side.colour)
}

pub(super) fn row(label: String, share: Option<Rate>, colour: Colour) -> Interval {
    let shapes = share.map(|share| Shape::estimate(share.rate, share.low, share.high)).unwrap_or_default();
    Interval { label, text: marked(share), colour, shapes }
}

/// The table, the chart of how each holds with other bots, and the options to paste.
pub(super) fn proposals(section: &mut Section, result: &Balance) -> Result<(), Error> {
    let (head, rows) = result.proposal_rows();
    section.table(&head, rows).note(result.method());
    if !result.tried.is_empty() {
        let rounding =
            "Times are rounded to the quarter or half hour, so a small difference can look larger.";
        section.note(format!("{} {rounding}", Balance::COST_NOTE));
    }
    let side = Sides::named(&result.subject.side_names).get(&result.subject.side).clone();
    let mut rows = vec![row("As it stands".to_owned(), result.share, palette::NEUTRAL)];
    for (proposal, number) in result.proposals.iter().zip(1..) {
        rows.push(row(format!("Proposal {number}"), proposal.share, side.colour));
        let pale = side.colour.towards(palette::WHITE, 0.45);
        rows.extend(
            proposal.players.iter().map(|it| row(format!("{number}, with {}", it.name()), it.share, pale)),
        );
    }
    let chart = against_target(
        format!("Share of decided games won by {}", side.name),
        rows,
        result.target,
        result.tolerance,
    );
    section.chart("proposals", "Against the target, with each bot", &chart)?;
    if let Some(others) = result.proposals.first().and_then(|first| first.players.first()) {
        section.note(format!("Each other bot played both sides, for {}.", counted(others.games, "game")));
    }
    if !result.proposals.is_empty() {
        section.text("To print a proposal as an option, paste it at the end of the scenario's file.");
    }
    for Proposal { toml, .. } in &result.proposals {
        section.add(Block::Toml(toml.clone()));
    }
    Ok(())
}
