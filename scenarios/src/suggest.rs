//! "Did you mean" for misspelt names.

const MAX_LISTED: usize = 24;
const LONGEST_NAME: usize = 200;

/// The name that `typed` is most likely a slip for.
pub(crate) fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |name: &str| {
        name.chars().take(LONGEST_NAME).collect::<String>().to_lowercase().replace(['_', ' '], "-")
    };
    let typed = plain(typed);
    let allowed = (typed.chars().count() / 3).clamp(1, 3);
    let scored = names.into_iter().map(|name| (strsim::osa_distance(&typed, &plain(name)), name));
    scored.filter(|&(slips, _)| slips <= allowed).min_by_key(|&(slips, _)| slips).map(|(_, name)| name)
}

/// Advice for a name that is none of `names`.
pub(crate) fn advice<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<&str> = names.into_iter().collect();
    let mut longer = names.iter().copied().filter(|name| typed.len() > 2 && name.contains(typed));
    let only_longer = longer.next().filter(|_| longer.next().is_none());
    match nearest(typed, names.iter().copied()).or(only_longer) {
        Some(name) => format!("did you mean `{name}`?"),
        None if names.is_empty() => "there are none to choose from here".to_owned(),
        None => format!("choose from {}", listed(&names)),
    }
}

pub(crate) fn listed(names: &[&str]) -> String {
    let shown = names[..names.len().min(MAX_LISTED)].join(", ");
    if names.len() > MAX_LISTED { format!("{shown}, …") } else { shown }
}
