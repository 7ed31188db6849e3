//! The rule systems that a file can name.

use crate::{Document, Field};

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
    /// The proper name of a `type`, so that a path finds an entry however the file abbreviates it.
    pub type_name: fn(&str) -> Option<&'static str>,
}

impl System {
    pub const fn new(id: &'static str, check: fn(&Document, &Field)) -> System {
        System { id, check, parts: &[], defaults: &[], type_name: |_| None }
    }
}

pub(crate) const SYSTEMS: &[System] =
    &[crate::men_of_iron::SYSTEM, crate::dbr::SYSTEM, crate::allegiance::SYSTEM];
