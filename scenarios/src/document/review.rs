//! What `validate` adds to loading: every option is tried, alone and in pairs.

use super::{Document, Parameter, path};
use crate::fault::{Fault, Faults, in_order};

/// Past this many options, pairs of them are not tried.
const MOST_PAIRED: usize = 12;

impl Document {
    /// As [`Document::load`], but also finds the faults of options that are not chosen, and gives warnings.
    pub fn validate(
        scenario: &str,
        options: &[String],
        sets: &[String],
    ) -> Result<(Document, Vec<Fault>), Faults> {
        let (document, mut faults) = Document::draft(scenario, options, sets)?;
        let mut warnings = document.warnings.clone();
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
            warnings.extend(with.warnings);
        }
        Faults::or(faults, ())?;
        for (index, one) in ids.iter().enumerate().filter(|_| ids.len() <= MOST_PAIRED) {
            for other in &ids[..index] {
                let both = [document.with_required(one), document.with_required(other)].concat();
                if let Some(fault) =
                    document.only(&both)?.1.first().filter(|_| document.offer.conflicts(&both).is_empty())
                {
                    let message =
                        format!("options `{other}` and `{one}` do not work together: {}", fault.message());
                    let help = format!("add `excludes = [\"{other}\"]`");
                    warnings.push(Fault::new(message, help).or_at(document.offer.place(one)));
                }
            }
        }
        Ok((document, in_order(warnings)))
    }

    /// The files with these options and no settings.
    fn only(&self, options: &[String]) -> Result<(Document, Vec<Fault>), Faults> {
        Document::build(self.files(), &self.inputs.scenario, options.to_vec(), Vec::new())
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
