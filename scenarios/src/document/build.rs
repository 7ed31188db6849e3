//! Lays options and settings over a scenario's files. A variant starts from the tree that is already
//! assembled, so no file is parsed twice.

use std::sync::{Arc, OnceLock};

use super::assemble::Assembler;
use super::header::Header;
use super::node::Node;
use super::options::{self, Applied, Offer};
use super::redraw::Chain;
use super::settings::{self, Change, Setting};
use super::{Document, FORMAT, Inputs, checked, reading};
use crate::bundled::EDITIONS;
use crate::fault::{Fault, Faults, merged};
use crate::files::Files;

/// A scenario's files joined into one tree, and what was found on the way.
pub(super) struct Assembled {
    pub root: Node,
    chains: Vec<Chain>,
    pub faults: Vec<Fault>,
    warnings: Vec<Fault>,
    opened: usize,
}

/// A scenario that is whole enough to read, and its faults.
type Drafted = Result<(Document, Vec<Fault>), Faults>;

/// A tree that its system has yet to read.
struct Draft {
    assembled: Arc<Assembled>,
    assembler: Assembler,
    scenario: String,
    root: Node,
    offer: Arc<Offer>,
    applied: Vec<Applied>,
    options: Vec<String>,
    sets: Vec<String>,
}

impl Document {
    /// This scenario with further options and settings.
    pub fn vary(&self, options: &[String], sets: &[String]) -> Result<Document, Faults> {
        self.changed(options, &Change::parse_all(sets)?)
    }

    /// This scenario with further settings: the same as [`Document::vary`] gives for their text.
    ///
    /// ```
    /// use vaward_scenarios::{Document, Scalar, Setting};
    ///
    /// let barnet = Document::load("barnet", &[], &[])?;
    /// let steadier = barnet.with_settings(&[Setting::new("sides.york.flight_level", Scalar::Int(30))])?;
    /// assert_eq!(steadier.sets(), ["sides.york.flight_level=30"]);
    /// # Ok::<(), vaward_scenarios::Faults>(())
    /// ```
    pub fn with_settings(&self, settings: &[Setting]) -> Result<Document, Faults> {
        self.changed(&[], &settings.iter().map(Change::from).collect::<Vec<_>>())
    }

    fn changed(&self, options: &[String], changes: &[Change]) -> Result<Document, Faults> {
        // Options come before every setting but those that change them, so these mean starting again.
        if !options.is_empty() || changes.iter().any(Change::is_to_an_option) {
            let changes = [&Change::parse_all(&self.inputs.sets)?, changes].concat();
            return self.rebuild([&self.inputs.options, options].concat(), &changes).and_then(checked);
        }
        let mut draft = Draft {
            assembled: Arc::clone(&self.assembled),
            assembler: self.assembler(),
            scenario: self.inputs.scenario.clone(),
            root: self.root.clone(),
            offer: Arc::clone(&self.offer),
            applied: self.applied.clone(),
            options: self.inputs.options.clone(),
            sets: self.inputs.sets.iter().cloned().chain(changes.iter().map(Change::text)).collect(),
        };
        draft.assembler.chains.clone_from(&self.chains);
        draft.assembler.warnings.clone_from(&self.draft_warnings);
        settings::apply_all(&mut draft.root, changes.iter(), &mut draft.assembler);
        checked(draft.read())
    }

    pub(super) fn build(files: Files, key: &str, options: Vec<String>, sets: &[String]) -> Drafted {
        let changes = Change::parse_all(sets)?;
        let (root, mut assembler) = Assembler::scenario(files, key, None)?;
        let assembled = Assembled {
            root,
            chains: std::mem::take(&mut assembler.chains),
            faults: std::mem::take(&mut assembler.faults),
            warnings: std::mem::take(&mut assembler.warnings),
            opened: assembler.files.opened,
        };
        Ok(Draft::new(Arc::new(assembled), assembler, key, &options, &changes).read())
    }

    /// The same files, with these options and settings in place of its own.
    pub(super) fn rebuild(&self, options: Vec<String>, changes: &[Change]) -> Drafted {
        let assembled = Arc::clone(&self.assembled);
        Ok(Draft::new(assembled, self.assembler(), &self.inputs.scenario, &options, changes).read())
    }

    /// For any file that a setting names.
    fn assembler(&self) -> Assembler {
        let files = Files { opened: self.assembled.opened, ..self.files() };
        Assembler::new(files, self.system, &self.inputs.scenario)
    }
}

impl Draft {
    fn new(
        assembled: Arc<Assembled>,
        mut assembler: Assembler,
        scenario: &str,
        options: &[String],
        changes: &[Change],
    ) -> Draft {
        let mut root = assembled.root.clone();
        assembler.chains.clone_from(&assembled.chains);
        assembler.faults.clone_from(&assembled.faults);
        assembler.warnings.clone_from(&assembled.warnings);
        let (early, late): (Vec<_>, Vec<_>) = changes.iter().partition(|change| change.is_to_an_option());

        options::adopt_offers(&mut root, &mut assembler.faults);
        settings::apply_all(&mut root, early.iter().copied(), &mut assembler);
        let offer = Offer::take(&mut root, &mut assembler.faults);
        let conflicts = offer.conflicts(options);
        let applied = offer.apply(
            &mut root,
            assembler.system,
            if conflicts.is_empty() { options } else { &[] },
            &mut assembler.faults,
        );
        assembler.faults.extend(conflicts);
        assembler.warnings.extend(offer.overrides(options));
        assembler.warnings.extend(early.iter().filter_map(|change| change.unchosen_option(&applied)));
        settings::apply_all(&mut root, late.iter().copied(), &mut assembler);

        let in_order = offer.options.iter().map(|option| option.id.clone());
        Draft {
            options: in_order.filter(|id| options.contains(id)).collect(),
            sets: changes.iter().map(Change::text).collect(),
            scenario: scenario.to_owned(),
            offer: Arc::new(offer),
            assembled,
            assembler,
            root,
            applied,
        }
    }

    fn read(self) -> (Document, Vec<Fault>) {
        let Draft { assembled, assembler, scenario, root, offer, applied, options, sets } = self;
        let Assembler { files, system, chains, mut faults, warnings, .. } = assembler;
        let edition = files.edition.unwrap_or(EDITIONS[EDITIONS.len() - 1]).to_owned();
        let mut document = Document {
            inputs: Inputs { format: FORMAT, scenario, options, sets, files: files.texts, edition },
            folder: files.folder,
            directory: files.directory,
            header: reading::peek(&root, Header::read),
            parameters: Vec::new(),
            draft_warnings: warnings,
            warnings: Vec::new(),
            assumed: OnceLock::new(),
            kept: OnceLock::new(),
            system,
            assembled,
            root,
            offer,
            applied,
            chains,
        };
        let ((), findings) = document.pass(reading::Findings::default(), system.check);
        faults.extend(findings.faults);
        document.parameters = findings.parameters.into_values().collect();
        document.warnings = merged([&document.draft_warnings[..], &findings.warnings].concat());
        (document, faults)
    }
}
