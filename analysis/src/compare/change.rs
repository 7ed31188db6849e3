//! What a variant is: options, `PATH=VALUE` settings and at most one other scenario, joined by `+`.

use std::path::Path;

use vaward_scenarios::{Document, bundled_ids};

use crate::experiment::{document, same_bots, varied};
use crate::{Error, Lab, Result, Trial};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Change {
    pub name: String,
    pub(super) scenario: Option<String>,
    pub(super) options: Vec<String>,
    pub(super) sets: Vec<String>,
}

impl Change {
    /// `directory` is where the path of a scenario file starts.
    pub fn parse(text: &str, base: &Document, directory: &Path) -> Result<Change> {
        let mut change = Change { name: text.to_owned(), ..Change::default() };
        let parts = if directory.join(text).is_file() { vec![text] } else { split(text, '+') };
        for part in parts {
            let offered = base.options().iter().any(|option| option.id == part);
            if part.is_empty() {
                let help = "join options, PATH=VALUE settings or a scenario file with +";
                return Err(Error::input(format!("the variant `{text}` has an empty part"), help));
            } else if part.contains('=') && !directory.join(part).is_file() {
                change.sets.push(part.to_owned());
            } else if offered || !(part.contains(['.', '/', '\\']) || bundled_ids().contains(&part)) {
                change.options.push(part.to_owned());
            } else if change.scenario.replace(part.to_owned()).is_some() {
                return Err(Error::input(
                    format!("the variant `{text}` names two scenarios"),
                    "name one at most",
                ));
            }
        }
        Ok(change)
    }

    /// The base's own options and settings apply to another scenario too.
    pub fn apply(&self, lab: &Lab, base: &Trial) -> Result<Trial> {
        let Some(scenario) = &self.scenario else { return varied(base, &self.options, &self.sets) };
        let mut case = base.case().clone();
        case.scenario.clone_from(scenario);
        case.options.extend_from_slice(&self.options);
        case.sets.extend_from_slice(&self.sets);
        let other = lab.load(&case)?;
        case.bots = same_bots(base, case.bots, &other)?;
        let trial = Trial::with_bots(&case, other, &base.registry)?.measured_as(base);
        let (ours, theirs) = (&base.layout().sides, &trial.layout().sides);
        if !ours.iter().all(|side| theirs.contains(side)) {
            return Err(Error::input(
                format!("`{scenario}` has the sides {}, so it cannot be compared", theirs.join(" and ")),
                format!(
                    "give its sides the ids of those in {}: {}",
                    document(base)?.id(),
                    ours.join(" and ")
                ),
            ));
        }
        Ok(trial)
    }
}

/// Splits at each `mark` that is not inside a value's quotes or brackets, nor the sign of a number.
pub(crate) fn split(text: &str, mark: char) -> Vec<&str> {
    let (mut parts, mut start, mut depth, mut quote) = (Vec::new(), 0, 0, None);
    for (at, letter) in text.char_indices() {
        let opens_a_value = text[..at].trim_end().ends_with('=');
        match (quote, letter) {
            (Some(open), _) => quote = quote.filter(|_| letter != open),
            (None, '"' | '\'') if opens_a_value || depth > 0 => quote = Some(letter),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth -= 1,
            _ if letter == mark && depth == 0 && !opens_a_value => {
                parts.push(text[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(text[start..].trim());
    parts
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn values_keep_their_own_signs_and_commas() {
        assert_eq!(split("fog+a.drm=+1+b=\"x+y\"", '+'), ["fog", "a.drm=+1", "b=\"x+y\""]);
        assert_eq!(split("a=[1,2], name=Devil's Ditch,c", ','), ["a=[1,2]", "name=Devil's Ditch", "c"]);
    }
}
