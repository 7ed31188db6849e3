//! Finding a scenario by its name, which may ask for an earlier edition: the bundled battles, and our limits
//! on a game's length, as an earlier release had them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Document, Inputs, checked};
use crate::bundled::{self, BATTLES, EDITIONS, bundled_ids, is_bundled, split_edition};
use crate::fault::Fault;
use crate::files::{BUNDLED, Files, bundled_key};
use crate::suggest;

/// The files around a bundled id or a path, and its key among them. A relative path starts from `directory`.
pub(super) fn locate(directory: &Path, scenario: &str) -> Result<(Files, String), Fault> {
    let path = &directory.join(scenario);
    if is_bundled(scenario) {
        let mut files = Files::new(Some(PathBuf::new()), BTreeMap::new());
        files.edition = split_edition(scenario).map(|(_, edition)| edition);
        return Ok((files, bundled_key(BATTLES, scenario)));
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

pub(super) fn first() -> String {
    EDITIONS[0].to_owned()
}

pub(super) fn is_first(edition: &str) -> bool {
    edition == EDITIONS[0]
}

impl Inputs {
    pub(super) fn edition(&self) -> Result<&'static str, Fault> {
        EDITIONS.into_iter().find(|known| *known == self.edition).ok_or_else(|| {
            let message = format!("these inputs are of edition {}, which this version lacks", self.edition);
            Fault::new(message, "install a newer Vaward")
        })
    }

    #[doc(hidden)]
    pub fn is_of_first_edition(&self) -> bool {
        is_first(&self.edition)
    }

    /// Whether the user's `files` give these inputs, beside the bundled files as they were stored.
    pub(super) fn are_read_from(&self, mut files: Files, key: &str) -> bool {
        let bundled = self.files.iter().filter(|(key, _)| key.starts_with(BUNDLED));
        files.texts.extend(bundled.map(|(key, text)| (key.clone(), text.clone())));
        files.edition = self.edition().ok();
        let document = Document::build(files, key, self.options.clone(), &self.sets).and_then(checked);
        document.is_ok_and(|document| document.inputs == *self)
    }
}

impl Document {
    /// Whether it is, or extends, a bundled scenario that was different in this edition.
    #[doc(hidden)]
    pub fn has_changed_since(&self, edition: &str) -> bool {
        let mut names = self.inputs.files.keys().filter_map(|key| key.strip_prefix(BUNDLED));
        names.any(|name| bundled::superseded_text(name, edition).is_some())
    }
}
