//! Other plausible values that no range can give, such as the places where a hedge may have run.

use serde::{Deserialize, Serialize};

use super::node::Value;
use super::standing::Mark;
use super::{Document, Field, Parameter, Scalar, Setting, path};
use crate::fault::Fault;

/// `sensitivity` plays a whole batch with each.
const MAX_ALTERNATIVES: usize = 16;

/// One of the `alternatives` of a line under `[standings]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Alternative {
    /// What the file calls it, if anything.
    pub name: Option<String>,
    pub value: Scalar,
}

/// Reads an array of values, or a table of names and values.
pub(super) fn read(list: &Field) -> Vec<Alternative> {
    let entries: Vec<_> = if list.is_table() {
        list.entries().into_iter().map(|(name, field)| (Some(name.to_owned()), field)).collect()
    } else {
        list.one_or_more().into_iter().map(|field| (None, field)).collect()
    };
    if entries.len() > MAX_ALTERNATIVES {
        list.fault(format!("a value can have at most {MAX_ALTERNATIVES} alternatives"), "remove some");
    }
    let alternative = |(name, field): (Option<String>, Field)| {
        if let Some(name) = name.as_ref().filter(|name| name.contains(char::is_control)) {
            field.fault(format!("the name {name:?} holds a control character"), "type it again, plainly");
        }
        let text = field.try_text("the other value in quotes, such as \"0305-0309\"")?;
        Some(Alternative { name, value: Scalar::Text(text.to_owned()) })
    };
    entries.into_iter().filter_map(alternative).collect()
}

/// As [`read`] takes them.
pub(super) fn written(alternatives: &[Alternative]) -> String {
    let entry = |it: &Alternative| match &it.name {
        Some(name) => format!("{} = {}", Scalar::Text(name.clone()), it.value),
        None => it.value.to_string(),
    };
    let entries = alternatives.iter().map(entry).collect::<Vec<_>>().join(", ");
    if alternatives.iter().any(|it| it.name.is_some()) {
        format!("{{ {entries} }}")
    } else {
        format!("[{entries}]")
    }
}

impl<'a> Field<'a> {
    /// The lines under `[standings]` that cover this text, or each text of this array.
    pub(crate) fn marks(&self) -> Vec<Option<&'a Mark>> {
        match self.value() {
            Some(Value::List(items)) => items.iter().map(|item| item.mark.as_deref()).collect(),
            _ => self.node.map(|node| node.mark.as_deref()).into_iter().collect(),
        }
    }

    /// Lists a key that the file leaves out as `default`, to be redrawn among `others` in the group of `mark`.
    pub(crate) fn offer_to_redraw(&self, default: i64, others: impl Iterator<Item = i64>, mark: &Mark) {
        self.reading.record_parameter(Parameter {
            standing: mark.standing,
            group: mark.group.clone(),
            alternatives: others.map(|value| Alternative { name: None, value: Scalar::Int(value) }).collect(),
            ..Parameter::new(&self.path, Scalar::Int(default), None, None)
        });
    }
}

impl Document {
    /// Each alternative that the file lists, and the value that it stands in for.
    pub fn alternatives(&self) -> impl Iterator<Item = (&Parameter, &Alternative)> {
        let given = self.parameters.iter().filter(|parameter| !parameter.default);
        given.flat_map(|parameter| parameter.alternatives.iter().map(move |other| (parameter, other)))
    }

    /// A fault for each alternative that cannot be played with every other value as it stands.
    #[doc(hidden)]
    pub fn unplayable_alternatives(&self) -> Vec<Fault> {
        let fault = |(parameter, other): (&Parameter, &Alternative)| {
            let faults = self.with_settings(&[Setting::new(&parameter.path, other.value.clone())]).err()?;
            let first = faults.all().first()?;
            let found = path::find(&self.root, &parameter.path, &self.root.place).ok()?;
            let mark = path::at(&self.root, &found.first()?.address)?.mark.as_ref()?;
            let message = format!("`{}` cannot be {}: {}", parameter.path, other.value, first.message());
            Some(mark.place.as_ref()?.narrowed(&other.value.to_string()).fault(message, first.help()))
        };
        self.alternatives().filter_map(fault).collect()
    }
}
