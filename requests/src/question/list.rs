use serde::{Deserialize, Serialize};
use vaward_runner::System;
use vaward_scenarios::{Document, bundled_ids};

use crate::session::Session;
use crate::{Answer, Response, Result};

/// What battles, options and bots are there?
///
/// ```
/// use vaward_requests::{Answer, Control, execute, question::List};
///
/// let question = List::default();
/// let response = execute(&question.into(), &Control::new())?;
/// assert!(matches!(response.answer, Answer::List(all) if all.scenarios.iter().any(|it| it.id == "barnet")));
/// # Ok::<(), vaward_requests::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct List {}

/// The bundled scenarios, and the bots.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// The battles, by rule system.
    pub scenarios: Vec<Listed>,
    /// Files for [`Campaign`](crate::question::Campaign), which have no battle to play.
    pub campaigns: Vec<Listed>,
    /// The bots of every system, and those in the request's registry.
    pub bots: Vec<String>,
}

/// One bundled scenario.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Listed {
    /// What a question calls it.
    pub id: &'static str,
    /// The id of its rule system.
    pub system: &'static str,
    /// Its printed name.
    pub name: String,
    /// The ids of its options.
    pub options: Vec<String>,
}

impl List {
    pub(super) fn answer(&self, session: &mut Session) -> Result<Response> {
        let mut listing = Listing { scenarios: Vec::new(), campaigns: Vec::new(), bots: Vec::new() };
        for id in bundled_ids() {
            let document = Document::load(id, &[], &[])?;
            let options = document.options().iter().map(|option| option.id.clone()).collect();
            let entries =
                if document.sides().is_empty() { &mut listing.campaigns } else { &mut listing.scenarios };
            entries.push(Listed { id, system: document.system(), name: document.name().to_owned(), options });
        }
        listing
            .scenarios
            .sort_by_key(|entry| System::ALL.iter().position(|system| system.id == entry.system));
        let built_in = System::ALL.iter().flat_map(|system| system.bots).copied();
        for bot in built_in.chain(session.request.registry.names()) {
            if !listing.bots.iter().any(|listed| listed == bot) {
                listing.bots.push(bot.to_owned());
            }
        }
        Ok(Response::new(Answer::List(listing)))
    }
}
