//! What each command's page says: the verdict, the evidence, what is assumed, and how to reproduce it.

pub(crate) mod compare;
pub(crate) mod flight;
mod ladder;
pub(crate) mod replay;
pub(crate) mod run;
pub(crate) mod scenario;
pub(crate) mod sensitivity;
mod sweep;

use indexmap::IndexMap;
use vaward_analysis::Folder;
use vaward_analysis::ladder::Ladder;
use vaward_analysis::stats::words::list;
use vaward_analysis::summary::Summary;
use vaward_scenarios::Document;

use crate::Error;
use crate::page::{Block, Page};
use crate::sample::Sample;

/// The page of a results folder. `watch` is asked for a run's sample.
pub(crate) fn of_folder(
    folder: &Folder,
    watch: impl FnOnce(&Summary) -> Result<Sample, Error>,
) -> Result<Page, Error> {
    let inputs = folder.inputs();
    // A later version may no longer read the scenario, and must still report its figures.
    let document = folder.document().ok();
    let (document, names) = (document.as_ref(), Names::of(document.as_ref()));
    let mut page = Page { title: inputs.case.scenario.clone(), ..Page::default() };
    if let Some(document) = document {
        scenario::introduce(&mut page, document);
    }
    let (mut bots, mut several) = (vec![bots(&inputs.layout)], false);
    page.kind = match inputs.job.command.as_str() {
        "run" => {
            let summary = folder.summary()?;
            run::fill(&mut page, &summary, watch(&summary), document)?;
            "Balance report"
        }
        "compare" => compare::fill(&mut page, &folder.summary()?, &names).map(|()| "Comparison")?,
        "flight" => flight::fill(&mut page, &folder.summary()?).map(|()| "Flight Levels")?,
        "sweep" => sweep::fill(&mut page, &folder.summary()?).map(|()| "Sweep")?,
        "sensitivity" => sensitivity::fill(&mut page, &folder.summary()?).map(|()| "Sensitivity")?,
        "ladder" => {
            let result: Ladder = folder.summary()?;
            several = result.scenarios.len() > 1;
            if several {
                page.facts.clear();
            }
            bots.clear();
            ladder::fill(&mut page, &result).map(|()| "Ladder")?
        }
        other => return Err(Error::NoPage { dir: folder.dir().to_owned(), command: other.to_owned() }),
    }
    .to_owned();
    page.facts.extend(bots);
    if several {
        scenario::assumed_by_several(&mut page);
    } else {
        scenario::assumed(&mut page, document);
    }
    let version = &inputs.fingerprint.version;
    page.section("Reproduce it").add(Block::Command(inputs.job.command_line())).note(format!(
        "With seed {}, Vaward {version} gives these figures on any machine. They are all in the folder's summary.json.",
        inputs.seed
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

/// The printed names of a scenario's options.
pub(crate) struct Names(IndexMap<String, String>);

impl Names {
    pub fn of(document: Option<&Document>) -> Names {
        let options = document.into_iter().flat_map(Document::options);
        Names(options.map(|option| (option.id.clone(), option.name.clone())).collect())
    }

    /// A variant's name, with each option id in it replaced by its printed name.
    pub fn variant(&self, name: &str) -> String {
        let parts: Option<Vec<_>> = name.split('+').map(|id| self.0.get(id).map(String::as_str)).collect();
        parts.map_or_else(|| name.to_owned(), |parts| parts.join(" + "))
    }
}
