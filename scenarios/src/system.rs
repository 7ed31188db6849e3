//! The rule systems that a file can name.

use crate::document::node::Node;
use crate::sheet::{Layout, Row};
use crate::{Document, Fault, Field, Section, suggest};

/// What the document layer needs to know of a rule system.
pub(crate) struct System {
    pub id: &'static str,
    /// Reads all of a scenario but the keys that every system shares, reporting its faults.
    pub check: fn(&Document, &Field),
    /// Top-level keys that may name a file, a bundled id or a table with `extends`, each with its folder
    /// under `data/`.
    pub parts: &'static [(&'static str, &'static str)],
    /// The bundled id that stands under a part whose file names no other.
    pub defaults: &'static [(&'static str, &'static str)],
    /// The set-up in a few tables.
    pub outline: fn(&Document) -> Vec<Section>,
    /// Keys that may name a CSV file.
    pub sheets: &'static [Sheet],
    /// The proper name of a `type`, so that a path finds an entry however the file abbreviates it.
    pub type_name: fn(&str) -> Option<&'static str>,
    /// Does the same for the types that the scenario itself defines, once its files are joined.
    pub name_own_types: fn(&mut Node),
    /// A path with its types spelt as the tree has them, if they are not already.
    pub respell: fn(&Node, &str) -> Option<String>,
}

impl System {
    pub const fn new(id: &'static str, check: fn(&Document, &Field)) -> System {
        System {
            id,
            check,
            parts: &[],
            defaults: &[],
            outline: |_| Vec::new(),
            sheets: &[],
            type_name: |_| None,
            name_own_types: |_| {},
            respell: |_, _| None,
        }
    }
}

/// A key that may name a CSV file, and how its rows become keys.
pub(crate) struct Sheet {
    pub path: &'static str,
    /// The table that its keys are laid over.
    pub gives: &'static str,
    pub layout: Layout,
    pub read: fn(&[Row], &mut Filling),
}

impl Sheet {
    /// A sheet that stands for the table at `path`.
    pub const fn in_place(path: &'static str, layout: Layout, read: fn(&[Row], &mut Filling)) -> Sheet {
        Sheet { path, gives: path, layout, read }
    }
}

/// The keys that a sheet has given so far.
pub(crate) struct Filling<'a> {
    pub tree: Node,
    pub faults: Vec<Fault>,
    pub warnings: Vec<Fault>,
    /// The scenario, map or charts that name the sheet.
    pub file: &'a Node,
    /// What that extends.
    pub below: &'a Node,
    /// The parts of the scenario that are assembled before this one, each under its key.
    pub earlier: Option<&'a Node>,
}

impl Filling<'_> {
    /// Every table that may hold the scenario's charts, the uppermost first.
    pub fn charts(&self) -> impl Iterator<Item = &Node> {
        let scenarios = [Some(self.below), self.earlier].into_iter().flatten();
        [self.file, self.below].into_iter().chain(scenarios.filter_map(|scenario| scenario.get("charts")))
    }
}

pub(crate) const SYSTEMS: &[System] = &[
    crate::men_of_iron::SYSTEM,
    crate::coat_of_steel::SYSTEM,
    crate::dbr::SYSTEM,
    crate::allegiance::SYSTEM,
];

/// A game's row has a bit for each rule and option in force. Warns of any past those, which are played but
/// are missing from the results.
pub(crate) fn warn_of_uncounted<'r>(ids: impl Iterator<Item = &'r str>, root: &Field) {
    const COUNTED: usize = u64::BITS as usize;
    let uncounted: Vec<&str> = ids.skip(COUNTED).collect();
    if !uncounted.is_empty() {
        root.get("rules").given().unwrap_or(root.clone()).warn(
            format!(
                "results count only {COUNTED} rules and options, so they leave out {}, though play does not",
                suggest::listed(&uncounted)
            ),
            "choose fewer options, or remove some rules",
        );
    }
}
