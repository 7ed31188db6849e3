//! Finding a scenario by its name, which may ask for an earlier edition of the bundled battles.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Document;
use crate::bundled::{self, BATTLES, EDITIONS, bundled_ids, is_bundled, split_edition};
use crate::fault::Fault;
use crate::files::{BUNDLED, Files, bundled_key};
use crate::suggest;

/// The files around a bundled id or a path, and its key among them. A relative path starts from `directory`.
pub(super) fn locate(directory: &Path, scenario: &str) -> Result<(Files, String), Fault> {
    let path = &directory.join(scenario);
    if is_bundled(scenario) {
        return Ok((Files::new(Some(PathBuf::new()), BTreeMap::new()), bundled_key(BATTLES, scenario)));
    }
    if path.exists() {
        return Ok(Files::around(path));
    }
    if let Some((file, edition)) = split_edition(scenario) {
        let (mut files, key) = locate(directory, file)?;
        files.edition = Some(edition);
        return Ok((files, key));
    }
    if let Some((id, edition)) = scenario.rsplit_once('@').filter(|(id, _)| is_bundled(id)) {
        let help =
            format!("its editions are {}", EDITIONS.map(|edition| format!("{id}@{edition}")).join(" and "));
        return Err(Fault::new(format!("`{id}` has no edition `{edition}`"), help));
    }
    if scenario.contains(['.', '/', '\\']) {
        return Ok(Files::around(path));
    }
    let message = format!("`{scenario}` is neither a bundled scenario nor a file");
    Err(Fault::new(message, suggest::advice(scenario, bundled_ids())))
}

impl Document {
    /// Whether it is, or extends, a bundled scenario that was different in this edition.
    #[doc(hidden)]
    pub fn has_changed_since(&self, edition: &str) -> bool {
        let mut names = self.inputs.files.keys().filter_map(|key| key.strip_prefix(BUNDLED));
        names.any(|name| bundled::superseded_text(name, edition).is_some())
    }
}
