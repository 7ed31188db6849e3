//! The answer with each of a value's listed alternatives, such as a hedge in each place where it may have run.

use serde::{Deserialize, Serialize};
use vaward_scenarios::Setting;

use super::{Estimate, as_it_stands};
use crate::experiment::{document, varied};
use crate::{Error, Plan, Result, Trial};

/// The quantity with one alternative in place, and every other value as it stands.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Alternative {
    pub group: String,
    /// What the file calls it, or else its value.
    pub name: String,
    /// As `--set` takes it.
    pub set: String,
    #[serde(flatten)]
    pub estimate: Estimate,
}

/// An alternative that is still to be played.
pub(super) struct Listed {
    group: String,
    name: String,
    set: String,
    /// Whether the base and the variant each have it. One may have moved the feature, or removed it.
    arms: [bool; 2],
}

/// One that cannot be played is an error here, since the draws would quietly leave it out.
pub(super) fn list(base: &Trial, variant: Option<&Trial>) -> Result<Vec<Listed>> {
    let mut all: Vec<Listed> = Vec::new();
    for (arm, trial) in [base].into_iter().chain(variant).enumerate() {
        if let Some(fault) = document(trial)?.unplayable_alternatives().first() {
            return Err(Error::input(fault.sentence(), "mend or remove that alternative under [standings]"));
        }
        for (parameter, other) in document(trial)?.alternatives() {
            let set = Setting::new(&parameter.path, other.value.clone()).to_string();
            let place = all.iter().position(|listed| listed.set == set).unwrap_or(all.len());
            if place == all.len() {
                let name = other.name.clone().unwrap_or_else(|| other.value.to_string());
                let group = parameter.group.clone().unwrap_or_default();
                all.push(Listed { group, name, set, arms: [false; 2] });
            }
            all[place].arms[arm] = true;
        }
    }
    Ok(all)
}

pub(super) fn play(
    plan: &Plan,
    base: &Trial,
    variant: Option<&Trial>,
    listed: &Listed,
) -> Result<Alternative> {
    let Listed { group, name, set, arms } = listed;
    let with = |trial, has_it: bool| varied(trial, &[], &Vec::from_iter(has_it.then(|| set.clone())));
    let variant = variant.map(|variant| with(variant, arms[1])).transpose()?;
    let estimate = as_it_stands(plan, &with(base, arms[0])?, variant.as_ref())?;
    Ok(Alternative { group: group.clone(), name: name.clone(), set: set.clone(), estimate })
}
