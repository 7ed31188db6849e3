//! A scenario of any rule system: its files joined, its options and settings applied, its values checked.

mod alternatives;
mod assemble;
mod build;
mod copy;
pub mod edit;
mod edition;
mod field;
mod header;
mod levers;
pub(crate) mod node;
mod options;
mod parameter;
pub(crate) mod path;
mod pinned;
mod places;
mod reading;
mod redraw;
mod review;
mod schema;
mod settings;
mod space;
pub(crate) mod standing;

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

pub use alternatives::Alternative;
pub use field::Field;
pub use header::{Claims, Section, SideName};
pub use levers::LeverLine;
pub(crate) use options::Applied;
pub use options::OptionInfo;
pub use parameter::{Parameter, Scalar};
pub use redraw::Group;
pub use schema::schema;
pub use settings::Setting;
pub use space::{Dimension, Space};
pub use standing::Standing;

use crate::fault::{Fault, Faults, merged};
use crate::files::Files;
use crate::system::System;
use build::Assembled;
use header::Header;
use node::Node;
use options::Offer;

/// The version of scenario files, and of [`Inputs`].
const FORMAT: i64 = 1;

/// All that it takes to load a scenario again, with no other file and wherever it was first kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs {
    format: i64,
    /// The scenario's own file among `files`.
    scenario: String,
    options: Vec<String>,
    sets: Vec<String>,
    files: BTreeMap<String, String>,
    /// The edition that is played. 0.1.0 stored none, and its games are found by these inputs' exact text.
    #[serde(default = "edition::first", skip_serializing_if = "edition::is_first")]
    edition: String,
}

impl Inputs {
    /// The same files, with other options and settings in place of these.
    #[must_use]
    pub fn with(&self, options: &[String], sets: &[String]) -> Inputs {
        Inputs { options: options.to_vec(), sets: sets.to_vec(), ..self.clone() }
    }

    /// Whether the scenario at `path` still reads as these inputs. Our changes to bundled files do not count.
    pub fn matches(&self, path: &str) -> bool {
        self.matches_in(Path::new(""), path)
    }

    /// The same, with relative paths starting from `directory`.
    #[doc(hidden)]
    pub fn matches_in(&self, directory: &Path, path: &str) -> bool {
        edition::locate(directory, path).is_ok_and(|(mut files, key)| {
            files.directory = directory.to_owned();
            self.are_read_from(files, &key)
        })
    }
}

/// A checked scenario.
#[derive(Clone)]
pub struct Document {
    inputs: Inputs,
    folder: Option<PathBuf>,
    directory: PathBuf,
    system: &'static System,
    /// The files joined, before any option or setting.
    assembled: Arc<Assembled>,
    root: Node,
    header: Header,
    offer: Arc<Offer>,
    applied: Vec<Applied>,
    chains: Vec<redraw::Chain>,
    parameters: Vec<Parameter>,
    /// Those that were found before the system read the tree.
    draft_warnings: Vec<Fault>,
    warnings: Vec<Fault>,
    assumed: OnceLock<Space>,
    kept: OnceLock<Arc<dyn Any + Send + Sync + RefUnwindSafe>>,
}

impl Document {
    /// Loads a bundled id or a file, then applies `options`, then `sets`, each `PATH=VALUE`.
    pub fn load(scenario: &str, options: &[String], sets: &[String]) -> Result<Document, Faults> {
        Document::load_in(Path::new(""), scenario, options, sets)
    }

    /// As [`Document::load`], with relative paths starting from `directory`.
    #[doc(hidden)]
    pub fn load_in(
        directory: &Path,
        scenario: &str,
        options: &[String],
        sets: &[String],
    ) -> Result<Document, Faults> {
        Document::draft(directory, scenario, options, sets).and_then(checked)
    }

    /// A scenario that is whole enough to read, and its faults.
    fn draft(
        directory: &Path,
        scenario: &str,
        options: &[String],
        sets: &[String],
    ) -> Result<(Document, Vec<Fault>), Faults> {
        let (mut files, key) = edition::locate(directory, scenario)?;
        files.directory = directory.to_owned();
        Document::build(files, &key, options.to_vec(), sets)
    }

    /// Loads a scenario from its text. It can name bundled files, but no others.
    pub fn from_text(id: &str, text: &str) -> Result<Document, Faults> {
        let key = format!("{id}.toml");
        Document::build(Files::new(None, BTreeMap::from([(key.clone(), text.to_owned())])), &key, vec![], &[])
            .and_then(checked)
    }

    /// Loads a scenario again from what [`Document::inputs`] gave.
    pub fn from_inputs(inputs: &Inputs) -> Result<Document, Faults> {
        if inputs.format != FORMAT {
            let message = format!("these inputs are of format {}, not {FORMAT}", inputs.format);
            return Err(Fault::new(message, "install a newer Vaward").into());
        }
        let mut files = Files::new(None, inputs.files.clone());
        files.edition = Some(inputs.edition()?);
        Document::build(files, &inputs.scenario, inputs.options.clone(), &inputs.sets).and_then(checked)
    }

    fn files(&self) -> Files {
        let mut files = Files::new(self.folder.clone(), self.inputs.files.clone());
        files.directory.clone_from(&self.directory);
        files.edition = self.inputs.edition().ok();
        files
    }

    fn pass<T>(
        &self,
        findings: reading::Findings,
        read: impl FnOnce(&Document, &Field) -> T,
    ) -> (T, reading::Findings) {
        reading::read_into(findings, &self.root, "", |root| {
            Header::read(root);
            for sheet in self.system.sheets.iter().filter(|sheet| sheet.gives.is_empty()) {
                if let Some(late) = root.get(sheet.path).given() {
                    late.fault("an option cannot name a sheet", "use `deployments`");
                }
            }
            read(self, root)
        })
    }

    /// Keeps what the system's reader made of it in checking it.
    pub(crate) fn keep<T: Any + Send + Sync + RefUnwindSafe>(&self, value: T) {
        self.kept.get_or_init(|| Arc::new(value));
    }

    /// What was kept, or else runs a system's reader, which must ask for every key but those that all
    /// systems share.
    pub(crate) fn read<T: Any + Clone>(
        &self,
        read: impl FnOnce(&Document, &Field) -> T,
    ) -> Result<T, Faults> {
        if let Some(kept) = self.kept.get().and_then(|kept| (&**kept as &dyn Any).downcast_ref::<T>()) {
            return Ok(kept.clone());
        }
        let (value, findings) = self.pass(reading::Findings::default(), read);
        Faults::or(findings.faults, value)
    }

    /// A fault unless the scenario is of this system.
    pub(crate) fn expect_system(&self, system: &str) -> Result<(), Faults> {
        if self.system() == system {
            return Ok(());
        }
        let message = format!("`{}` is of the {} system, and this needs {system}", self.id(), self.system());
        Err(Fault::new(message, "`vaward list` gives each scenario's system").into())
    }

    /// What was typed but is not read as it was probably meant. [`Document::validate`] looks for more.
    pub fn warnings(&self) -> &[Fault] {
        &self.warnings
    }

    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// The bundled id, or the file's name without its folder and extension.
    pub fn id(&self) -> &str {
        let name = self.inputs.scenario.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    pub fn system(&self) -> &'static str {
        self.system.id
    }

    pub fn name(&self) -> &str {
        self.header.name.as_deref().unwrap_or(self.id())
    }

    /// Empty if the file gives none, as are [`Document::date`] and [`Document::place`].
    pub fn about(&self) -> &str {
        &self.header.about
    }

    pub fn date(&self) -> &str {
        &self.header.date
    }

    pub fn place(&self) -> &str {
        &self.header.place
    }

    /// In the order of the file.
    pub fn sides(&self) -> &[SideName] {
        &self.header.sides
    }

    pub fn claims(&self) -> &Claims {
        &self.header.claims
    }

    pub fn credits(&self) -> &[(String, String)] {
        &self.header.credits
    }

    /// The designer's own notes, a paragraph each.
    pub fn notes(&self) -> &[String] {
        &self.header.notes
    }

    /// The lines of `[levers]`, in order.
    #[doc(hidden)]
    pub fn levers(&self) -> &[LeverLine] {
        &self.header.levers
    }

    /// The set-up in a few tables, for a reader.
    pub fn outline(&self) -> Vec<Section> {
        (self.system.outline)(self)
    }

    /// Every option on offer.
    pub fn options(&self) -> &[OptionInfo] {
        &self.offer.options
    }

    /// The options in force, with those that they include, in the order applied.
    pub fn chosen(&self) -> Vec<String> {
        self.applied.iter().map(|option| option.id.clone()).collect()
    }

    /// Its values, with its options and settings applied.
    pub(crate) fn tree(&self) -> &Node {
        &self.root
    }

    pub(crate) fn applied(&self) -> &[Applied] {
        &self.applied
    }

    /// The `PATH=VALUE` settings in force.
    pub fn sets(&self) -> &[String] {
        &self.inputs.sets
    }

    /// This option and all that it requires, directly or not: the least that can be chosen to play it.
    pub fn with_required(&self, option: &str) -> Vec<String> {
        let mut ids = vec![option.to_owned()];
        loop {
            let required = self.offer.with_included(&ids).into_iter().flat_map(|option| &option.requires);
            match required.into_iter().find(|id| !ids.contains(id)) {
                Some(id) => ids.push(id.clone()),
                None => return ids,
            }
        }
    }

    /// Every value that play or a report reads, defaults included.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    pub fn parameter(&self, path: &str) -> Option<&Parameter> {
        let named = |path: &str| self.parameters.iter().find(|parameter| parameter.path == path);
        named(path).or_else(|| named(&(self.system.respell)(&self.root, path)?))
    }

    /// The least sure standing of the values at or under `path`.
    pub fn standing(&self, path: &str) -> Standing {
        let under = |p: &&Parameter| {
            p.path.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        self.parameters.iter().filter(under).map(|p| p.standing).max().unwrap_or(Standing::Source)
    }
}

fn checked((document, faults): (Document, Vec<Fault>)) -> Result<Document, Faults> {
    Faults::or(faults, document)
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document")
            .field("id", &self.id())
            .field("options", &self.chosen())
            .finish_non_exhaustive()
    }
}

/// Reads any other TOML file, with the same encodings, limits and messages as a scenario.
pub fn read_file<T>(path: &Path, read: impl FnOnce(&Field) -> T) -> Result<T, Faults> {
    Ok(read_file_with_warnings(path, read)?.0)
}

#[doc(hidden)]
pub fn read_file_with_warnings<T>(
    path: &Path,
    read: impl FnOnce(&Field) -> T,
) -> Result<(T, Vec<Fault>), Faults> {
    let (mut files, key) = Files::around(path);
    let (value, findings) = reading::read(&Node::parse(&files.open(&key)?)?, "", read);
    Faults::or(findings.faults, (value, merged(findings.warnings)))
}
