//! What `validate` adds to loading: every option is tried, alone and in pairs.

use std::path::Path;

use super::reading::Findings;
use super::{Document, Parameter, path};
use crate::fault::{Fault, Faults, merged};

/// Past this many options, pairs of them are not tried.
const MAX_PAIRED: usize = 12;
/// Larger files that are at fault are refused at once, without being read again for each option.
const MAX_RETRIED_BYTES: usize = 128 << 10;

impl Document {
    /// As [`Document::load`], but also finds the faults of options that are not chosen, and gives warnings.
    pub fn validate(
        scenario: &str,
        options: &[String],
        sets: &[String],
    ) -> Result<(Document, Vec<Fault>), Faults> {
        Document::validate_in(Path::new(""), scenario, options, sets)
    }

    /// The same, with relative paths starting from `directory`.
    #[doc(hidden)]
    pub fn validate_in(
        directory: &Path,
        scenario: &str,
        options: &[String],
        sets: &[String],
    ) -> Result<(Document, Vec<Fault>), Faults> {
        let (document, faults) = Document::draft(directory, scenario, options, sets)?;
        document.reviewed(faults)
    }

    /// `faults` are those that loading it found.
    pub(super) fn reviewed(self, mut faults: Vec<Fault>) -> Result<(Document, Vec<Fault>), Faults> {
        let document = self;
        if faults.is_empty() {
            faults = document.unplayable_alternatives();
        }
        if !faults.is_empty()
            && document.inputs.files.values().map(String::len).sum::<usize>() > MAX_RETRIED_BYTES
        {
            return Err(Faults::new(faults));
        }
        let mut warnings = document.review();
        let mut known = warnings.clone();
        let ids: Vec<&str> = document.options().iter().map(|option| option.id.as_str()).collect();
        for id in &ids {
            let needed = document.with_required(id);
            let (with, found) = document.only(&needed)?;
            let place = document.offer.place(id);
            if found.is_empty() && same_play(&with, &document.only(&needed[1..])?.0) {
                let help = "give it `set`, `remove`, `deployments`, `rules` or `modifiers` that differ from the scenario's";
                warnings.push(Fault::new(format!("option `{id}` changes nothing"), help).or_at(place));
            }
            let new = found.into_iter().filter(|fault| !faults.iter().any(|known| known.is(fault)));
            faults.extend(new.map(|fault| fault.or_at(place).with_option(id)).collect::<Vec<_>>());
            let new =
                with.review().into_iter().filter(|warning| !known.iter().any(|known| known.is(warning)));
            let new: Vec<Fault> = new.collect();
            warnings.extend(new.iter().map(|warning| warning.clone().seen_with_option(id)));
            known.extend(new);
        }
        Faults::or(faults, ())?;
        for (index, one) in ids.iter().enumerate().filter(|_| ids.len() <= MAX_PAIRED) {
            for other in &ids[..index] {
                let both = [document.with_required(one), document.with_required(other)].concat();
                if !document.offer.conflicts(&both).is_empty() {
                    continue;
                }
                warnings.extend(document.offer.overrides(&both));
                if let Some(fault) = document.only(&both)?.1.first() {
                    let message =
                        format!("options `{other}` and `{one}` do not work together: {}", fault.message());
                    let help = format!("add `excludes = [\"{other}\"]`");
                    warnings.push(Fault::new(message, help).or_at(document.offer.place(one)));
                }
            }
        }
        Ok((document, merged(warnings)))
    }

    /// The files with these options and no settings.
    fn only(&self, options: &[String]) -> Result<(Document, Vec<Fault>), Faults> {
        self.rebuild(options.to_vec(), &[])
    }

    /// Its warnings, with those that take too long to look for at every load.
    #[doc(hidden)]
    pub fn review(&self) -> Vec<Fault> {
        let ((), findings) = self.pass(Findings { review: true, ..Findings::default() }, self.system.check);
        [&self.draft_warnings[..], &findings.warnings].concat()
    }

    /// Whether the two have the same values and rules in play.
    #[doc(hidden)]
    pub fn plays_as(&self, other: &Document) -> bool {
        same_play(self, other)
    }
}

fn same_play(one: &Document, other: &Document) -> bool {
    let values = |document: &Document| {
        let in_play = document.parameters.iter().filter(|parameter| !parameter.path.ends_with("about"));
        in_play.map(|Parameter { path, value, .. }| (path.clone(), value.clone())).collect::<Vec<_>>()
    };
    // Naming a rule is all that it takes to switch it on in some systems.
    let rules = |document: &Document| document.root.get("rules").map(path::names).unwrap_or_default();
    values(one) == values(other) && rules(one) == rules(other)
}
