//! A case that is ready to play.

use std::sync::{Arc, OnceLock};

use vaward_engine::Side;
use vaward_runner::{BotRegistry, Fingerprint, Layout, Matchup};
use vaward_scenarios::Document;

use super::Case;
use super::case::About;
use crate::{Error, FORMAT, Result, Subject};

/// A compiled scenario with its bots seated.
pub struct Trial {
    case: Case,
    pub(crate) about: About,
    document: Option<Arc<Document>>,
    matchup: Box<dyn Matchup>,
    /// Where the trials that experiments make from this one find their bots.
    pub(crate) registry: BotRegistry,
    pub(crate) adjusts_luck: bool,
    fingerprint: OnceLock<Fingerprint>,
    first_release_fingerprint: OnceLock<Fingerprint>,
}

impl Trial {
    /// `document` must be the case's scenario, with its options and settings.
    pub fn new(case: &Case, document: Document) -> Result<Trial> {
        Trial::with_bots(case, document, &BotRegistry::new())
    }

    /// The same, where the case, or an experiment on the trial, may name a bot of your own.
    pub fn with_bots(case: &Case, document: Document, registry: &BotRegistry) -> Result<Trial> {
        Trial::sharing(case, Arc::new(document), registry)
    }

    pub(crate) fn sharing(case: &Case, document: Arc<Document>, registry: &BotRegistry) -> Result<Trial> {
        let (about, matchup) = (About::of(&document), case.compile(&document, registry)?);
        Ok(Trial {
            case: case.clone(),
            about,
            document: Some(document),
            matchup,
            registry: registry.clone(),
            adjusts_luck: false,
            fingerprint: OnceLock::new(),
            first_release_fingerprint: OnceLock::new(),
        })
    }

    /// A trial of a game that has no scenario file, such as the runner's toy. `name` must tell it from any
    /// other that is saved in the same folder.
    pub fn of(name: &str, matchup: impl Matchup + 'static) -> Trial {
        Trial {
            case: Case::of(name),
            about: About { id: name.to_owned(), title: name.to_owned(), ..About::default() },
            document: None,
            matchup: Box::new(matchup),
            registry: BotRegistry::new(),
            adjusts_luck: false,
            fingerprint: OnceLock::new(),
            first_release_fingerprint: OnceLock::new(),
        }
    }

    /// The same games, whose results also give rates with the luck of the dice taken out. A precision then applies
    /// to those. The trials that experiments make from this one do the same.
    #[must_use]
    pub fn adjusting_luck(self) -> Trial {
        Trial { adjusts_luck: true, ..self }
    }

    /// Adjusts for luck if `base` does.
    pub(crate) fn measured_as(self, base: &Trial) -> Trial {
        Trial { adjusts_luck: base.adjusts_luck, ..self }
    }

    pub fn case(&self) -> &Case {
        &self.case
    }

    pub fn document(&self) -> Option<&Document> {
        self.document.as_deref()
    }

    pub fn matchup(&self) -> &dyn Matchup {
        self.matchup.as_ref()
    }

    pub fn layout(&self) -> &Layout {
        self.matchup.layout()
    }

    /// Whether any of its values is not from the published game.
    pub fn rests_on_assumptions(&self) -> bool {
        !self.about.standings.is_empty()
    }

    /// The side with this id, or else the first in the file.
    pub fn side(&self, id: Option<&str>) -> Result<Side> {
        let Some(id) = id else { return Ok(Side::First) };
        let [first, second] = &self.layout().sides;
        self.layout().side(id).ok_or_else(|| {
            Error::input(
                format!("{} has no side `{id}`", self.about.id),
                format!("its sides are `{first}` and `{second}`"),
            )
        })
    }

    /// The opening of an experiment's JSON.
    pub fn subject(&self, seed: u64, side: Option<&str>) -> Result<Subject> {
        let layout = self.layout();
        Ok(Subject {
            format: FORMAT,
            scenario: self.about.id.clone(),
            title: self.about.title.clone(),
            options: self.about.options.clone(),
            seed: seed.to_string(),
            side: layout.side_id(self.side(side)?).to_owned(),
            side_names: layout.sides.iter().cloned().zip(layout.side_names.iter().cloned()).collect(),
        })
    }

    /// For a folder that was started today, or by the first release.
    pub(crate) fn fingerprint(&self, first_release: bool) -> Result<Fingerprint> {
        let kept = if first_release { &self.first_release_fingerprint } else { &self.fingerprint };
        if let Some(known) = kept.get() {
            return Ok(known.clone());
        }
        let take = if first_release { Fingerprint::as_first_release } else { Fingerprint::of };
        let fingerprint = take(self.matchup())?;
        Ok(kept.get_or_init(|| fingerprint).clone())
    }
}
