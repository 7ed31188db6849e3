//! A proposal as an option to paste into the scenario's file.

use indexmap::IndexMap;
use vaward_scenarios::{Document, Scalar};

/// The option that turns the file into `changed`, the scenario as it was confirmed. `number` counts from 1.
pub(super) fn option(changed: &Document, asked: &[String], number: usize, about: &str) -> String {
    let text = |text: &str| Scalar::Text(text.to_owned()).to_string();
    let is_free = |id: &String| changed.options().iter().all(|option| option.id != *id);
    let id =
        (number..).step_by(10).map(|number| format!("balance-{number}")).find(is_free).unwrap_or_default();
    let mut lines = vec![format!("[options.{id}]"), format!("about = {}", text(about))];
    if !asked.is_empty() {
        lines
            .push(format!("includes = [{}]", asked.iter().map(|id| text(id)).collect::<Vec<_>>().join(", ")));
    }
    // An option cannot change another, and a later setting of a path replaces an earlier one.
    let (of_options, sets): (Vec<_>, Vec<_>) =
        changed.sets().iter().partition(|set| set.trim_start().starts_with("options."));
    let sets: IndexMap<&str, &str> = sets
        .iter()
        .filter_map(|set| set.split_once('='))
        .map(|(path, value)| (path.trim(), value.trim()))
        .collect();
    for (path, typed) in sets {
        let value = match changed.parameter(path) {
            Some(parameter) => parameter.value.to_string(),
            None if typed.starts_with(['[', '{', '"', '\'']) => typed.to_owned(),
            None if typed.parse::<f64>().is_ok() || typed.parse::<bool>().is_ok() => typed.to_owned(),
            None => text(typed),
        };
        lines.push(format!("set.{} = {value}", text(path)));
    }
    lines.extend(
        of_options
            .iter()
            .map(|set| format!("# Also make this change: {}", set.replace(char::is_control, " "))),
    );
    lines.join("\n")
}
