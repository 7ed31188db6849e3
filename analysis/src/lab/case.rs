//! What is to be played, as the user names it.

use std::path::Path;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use vaward_engine::BySide;
use vaward_runner::{BotRegistry, BotSpec, Matchup, default_bot};
use vaward_scenarios::{Document, Parameter, Standing};

use crate::Result;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    /// A bundled id or a path.
    pub scenario: String,
    pub options: Vec<String>,
    /// Each `PATH=VALUE`.
    pub sets: Vec<String>,
    /// Each `SPEC` or `SIDE=SPEC`. A side with none gets the default bot.
    pub bots: Vec<String>,
}

impl Case {
    /// A scenario as it stands, played by the default bot.
    pub fn of(scenario: &str) -> Case {
        Case { scenario: scenario.to_owned(), ..Case::default() }
    }

    /// Reads the scenario from disk. Commands that can be resumed use [`Lab::load`](crate::Lab::load).
    pub fn load(&self) -> Result<Document> {
        self.load_in(Path::new(""))
    }

    pub(crate) fn load_in(&self, directory: &Path) -> Result<Document> {
        Ok(Document::load_in(directory, &self.scenario, &self.options, &self.sets)?)
    }

    pub(super) fn compile(&self, document: &Document, registry: &BotRegistry) -> Result<Box<dyn Matchup>> {
        let side = |place: usize| document.sides().get(place).map_or("", |side| side.id.as_str());
        let bots = BotSpec::seat_or(&self.bots, BySide([side(0), side(1)]), &default_bot(document))?;
        Ok(vaward_runner::compile_with(document, &bots, registry)?)
    }
}

/// What results say of their scenario.
#[derive(Clone, Debug, Default)]
pub(crate) struct About {
    pub id: String,
    pub title: String,
    pub options: Vec<String>,
    pub standings: IndexMap<String, Vec<String>>,
}

impl About {
    pub fn of(document: &Document) -> About {
        let groups = |standing: Standing| {
            let values =
                document.parameters().iter().filter(|value| value.standing == standing && !value.default);
            let names = values.map(|value| topic(value).to_owned());
            (
                standing.id().to_owned(),
                names.collect::<indexmap::IndexSet<_>>().into_iter().collect::<Vec<_>>(),
            )
        };
        let ours = Standing::ALL.into_iter().rev().filter(|&standing| standing != Standing::Source);
        About {
            id: document.id().to_owned(),
            title: document.name().to_owned(),
            options: document.chosen(),
            standings: ours.map(groups).filter(|(_, groups)| !groups.is_empty()).collect(),
        }
    }
}

/// A word for a value's kind, coarse enough that all of a scenario's fit in a sentence.
fn topic(value: &Parameter) -> &str {
    let top = value.path.split('.').next().unwrap_or_default();
    let last = value.path.rsplit('.').find(|key| key.parse::<u32>().is_err()).unwrap_or(top);
    match top {
        "charts" => top,
        "sides" => value.group.as_deref().unwrap_or(last),
        _ => value.group.as_deref().unwrap_or(top),
    }
}
