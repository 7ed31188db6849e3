//! What each command's page says: the verdict, the evidence, what is assumed, and how to reproduce it.

pub(crate) mod assess;
mod balance;
mod battle;
pub(crate) mod compare;
mod fighting;
pub(crate) mod flight;
mod ladder;
pub(crate) mod replay;
pub(crate) mod run;
pub(crate) mod scenario;
pub(crate) mod sensitivity;
mod shares;
mod sweep;

use vaward_analysis::stats::format::list;

use crate::page::{Block, Page};
use crate::{Error, Origin, Study};

pub(crate) fn page(study: Study, origin: &Origin) -> Result<Page, Error> {
    let document = origin.document.as_ref();
    let mut page = Page { title: origin.scenario.clone(), ..Page::default() };
    if let Some(document) = document {
        scenario::introduce(&mut page, document);
    }
    let several = matches!(study, Study::Ladder(ladder) if ladder.scenarios.len() > 1);
    if several {
        page.facts.clear();
    }
    page.kind = match study {
        Study::Assess(result, sample) => {
            assess::fill(&mut page, result, sample, document).map(|()| "Assessment")
        }
        Study::Balance(result) => balance::fill(&mut page, result).map(|()| "What to change"),
        Study::Run(run, sample) => run::fill(&mut page, run, sample, document).map(|()| "Balance report"),
        Study::Compare(result) => compare::fill(&mut page, result, document).map(|()| "Comparison"),
        Study::Flight(result) => flight::fill(&mut page, result).map(|()| "Flight Levels"),
        Study::Sweep(result) => sweep::fill(&mut page, result).map(|()| "Sweep"),
        Study::Sensitivity(result) => sensitivity::fill(&mut page, result).map(|()| "Sensitivity"),
        Study::Ladder(result) => ladder::fill(&mut page, result).map(|()| "Ladder"),
    }?
    .to_owned();
    if !matches!(study, Study::Ladder(_)) {
        page.facts.push(bots(&origin.layout));
    }
    if several {
        scenario::assumed_by_several(&mut page);
    } else {
        scenario::assumed(&mut page, document);
    }
    page.section("Reproduce it").add(Block::Command(origin.command_line.clone())).note(format!(
        "With seed {}, Vaward {} gives these figures on any machine. Adding --json prints them all.",
        origin.seed, origin.version
    ));
    Ok(page)
}

/// `Bots: captain`, or each side's.
fn bots(layout: &vaward_runner::Layout) -> String {
    let [first, second] = &layout.bots;
    if first == second {
        return format!("Played by {first} bots");
    }
    let seats = layout.bots.iter().zip(&layout.side_names).map(|(bot, side)| format!("{bot} as {side}"));
    format!("Bots: {}", list(seats))
}
