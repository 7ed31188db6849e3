//! One battle's page of the atlas.

use vaward_scenarios::Document;

use super::Entry;
use crate::Error;
use crate::page::{Block, Page};
use crate::view::{assess, flight, scenario};

pub(super) fn page(entry: &Entry, document: &Document, command: String) -> Result<Page, Error> {
    let mut page = Page { kind: "Atlas".to_owned(), ..Page::default() };
    scenario::introduce(&mut page, document);
    page.facts.push(format!("Played by {}", entry.assessment.main_players()));
    assess::fill(&mut page, &entry.assessment, Some(&entry.sample), Some(document))?;
    page.section("Options under our assumptions")
        .list(entry.option_ranges.iter().map(super::front::option_range));
    if let Some(result) = &entry.flight {
        let advice = result.advice().filter(|_| result.recommended.is_some()).unwrap_or_default();
        flight::grid(page.section("Flight Levels").text(result.sentence()).text(advice), result)?;
    }
    scenario::assumed(&mut page, Some(document));
    page.section("Reproduce it").add(Block::Command(command));
    Ok(page)
}
