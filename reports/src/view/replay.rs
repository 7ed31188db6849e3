//! The page of one game.

use vaward_analysis::sample::ReplayData;
use vaward_runner::{Layout, Replay};
use vaward_scenarios::Document;

use super::scenario;
use crate::Error;
use crate::map::Ground;
use crate::page::{Block, Page, Pictures};
use crate::player::player;
use crate::sides::Sides;

/// One game as a page that needs no other file: its map, its tracks and its log, to step through or play.
pub fn replay_html(
    document: &Document,
    layout: &Layout,
    replay: &Replay,
    seed: u64,
) -> Result<String, Error> {
    page(document, layout, replay, seed).html()
}

/// The words of that page.
pub fn replay_markdown(document: &Document, layout: &Layout, replay: &Replay, seed: u64) -> String {
    page(document, layout, replay, seed).markdown(Pictures::LeftOut)
}

fn page(document: &Document, layout: &Layout, replay: &Replay, seed: u64) -> Page {
    let mut page = Page { kind: "Replay".to_owned(), ..Page::default() };
    scenario::introduce(&mut page, document);
    page.facts.extend([super::bots(layout), format!("Seed {seed}")]);
    let mut game = ReplayData::new("", layout, replay);
    page.verdict = std::mem::take(&mut game.about);
    page.warnings = ReplayData::warnings(document, layout, &replay.row);
    if let Some(player) = player(&[game], &Sides::of(layout), Ground::of(document).as_ref()) {
        page.section("").add(Block::Player(player));
    }
    scenario::assumed(&mut page, Some(document));
    page
}
