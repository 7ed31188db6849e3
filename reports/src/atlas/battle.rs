//! One battle's page of the atlas.

use vaward_analysis::stats::format::{count, counted};
use vaward_scenarios::Document;

use super::Entry;
use crate::Error;
use crate::map::Ground;
use crate::page::{Block, Page, Table};
use crate::view::{compare, flight, run, scenario, sensitivity};

pub(super) fn page(entry: &Entry, document: &Document, command: String) -> Result<Page, Error> {
    let summary = &entry.run;
    let mut page = Page { kind: "Atlas".to_owned(), ..Page::default() };
    scenario::introduce(&mut page, document);
    run::open(&mut page, summary);
    page.warnings = entry.warnings();
    scenario::set_up(page.section("The battle").text(document.about()), document);

    let section = page.section("Who wins");
    run::win_rate(section, summary)?;
    let levels = [summary].into_iter().chain(&entry.skilled).map(|run| {
        let bot = run.bots.values().next().cloned().unwrap_or_default();
        let rates = run.sides.values().map(|side| side.won.to_string());
        [bot, count(run.games)]
            .into_iter()
            .chain(rates)
            .chain([run.draws, run.unfinished].map(count))
            .collect()
    });
    let [first, second] = run::sides(summary).0.map(|side| side.name);
    section.table(&["Bots", "Games", &first, &second, "Drawn", "Unfinished"], levels);
    section.note("Shares are of all games.");
    scenario::claim(section, document);

    if let Some(options) = &entry.options {
        let (options, section) =
            (&compare::described(options, Some(document)), page.section("What each option changes"));
        section
            .text(options.sentence())
            .note(format!("Each played {}.", counted(options.base.games, "game")));
        compare::evidence(section, options)?;
        let about = document
            .options()
            .iter()
            .map(|option| vec![options.names.get(&option.id), option.id.clone(), option.about.clone()]);
        section.folded("What the options are", Table::new(&["Option", "Id", "What it is"], about));
    }
    if let Some(result) = &entry.flight {
        let advice = result.advice().filter(|_| result.recommended.is_some()).unwrap_or_default();
        flight::grid(page.section("Flight Levels").text(result.sentence()).text(advice), result)?;
    }
    run::how_long(page.section("How it ends, and how long it takes"), summary, Some(document))?;
    run::course(page.section("How the battle goes"), summary, &entry.sample, Ground::of(document).as_ref())?;
    let section = page.section("How much rests on assumed values");
    sensitivity::tornado(section.text(entry.assumptions.sentence()), &entry.assumptions)?;
    scenario::assumed(&mut page, Some(document));
    page.section("Reproduce it").add(Block::Command(command));
    Ok(page)
}
