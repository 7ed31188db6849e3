//! What `sensitivity` finds, in sentences.

use super::{AssumedValue, Estimate, Group, Sensitivity};
use crate::stats::format::{counted, list, percent, points, whole_percent};
use crate::stats::wilson;
use crate::{names, warning};

/// The most groups that are named as mattering most.
const MAX_LEADING: usize = 3;
const BUNDLED: &str = "bundled:";

impl Sensitivity {
    /// A value of the quantity: `43%`, or `+4.3` (points) for an effect.
    pub fn in_words(&self, value: f64) -> String {
        if self.variant.is_some() { points(value) } else { whole_percent(value) }
    }

    /// What is studied, for a heading.
    #[doc(hidden)]
    pub fn quantity(&self) -> String {
        let side = self.subject.name();
        match self.variant_name.as_ref().or(self.variant.as_ref()) {
            Some(variant) => format!("Effect of {variant} on the share of all games won by {side}"),
            None => format!("Share of all games won by {side}"),
        }
    }

    /// The most that the standard deviation could be, in points. Games that all went one way show no spread, but
    /// leave room for some.
    fn most_spread(&self) -> f64 {
        let unseen = wilson(0, self.games_per_draw * self.draws.len() as u64).high;
        100.0 * self.spread_at_most.max(unseen)
    }

    fn is_too_few(&self) -> bool {
        !self.draws.is_empty() && self.most_spread() > 150.0 * self.spread + 1.0
    }

    /// Whether the games show a range that can be quoted.
    pub fn has_range(&self) -> bool {
        !self.is_too_few() && self.in_words(self.range.from) != self.in_words(self.range.to)
    }

    /// `43% to 51%`, or why there is no range.
    #[doc(hidden)]
    pub fn range_in_words(&self) -> String {
        if self.has_range() {
            format!("{} to {}", self.in_words(self.range.from), self.in_words(self.range.to))
        } else if self.is_too_few() {
            "too few games".to_owned()
        } else {
            "none seen".to_owned()
        }
    }

    /// A warning if there were too few games to tell the assumptions' spread from luck.
    pub fn caution(&self) -> Option<String> {
        self.is_too_few().then(|| {
            format!(
                "The assumptions' spread cannot be told from luck: its standard deviation could be as much as {:.1} \
                 points. Raise --games or --draws.",
                self.most_spread()
            )
        })
    }

    /// Reasons to doubt the headline, most often none.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.setup_warnings.clone();
        warnings.extend(warning::unfinished(self.unfinished, self.games));
        warnings.extend(self.caution());
        warnings
    }

    /// The groups that clearly matter and cannot be told from the first, which are the ones to look up.
    #[doc(hidden)]
    pub fn leading_groups(&self) -> Vec<&Group> {
        let Some(first) = self.groups.first().filter(|first| first.low > 0.0) else { return Vec::new() };
        self.groups
            .iter()
            .filter(|group| group.low > 0.0 && group.effect >= first.low)
            .take(MAX_LEADING)
            .collect()
    }

    /// The headline.
    pub fn sentence(&self) -> String {
        if self.games > 0 && self.unfinished == self.games {
            return "No game was finished, so nothing can be said of the assumed values.".to_owned();
        }
        let (side, printed) = (self.subject.name(), self.in_words(self.printed.value));
        let now = match self.variant_name.as_ref().or(self.variant.as_ref()) {
            Some(variant) => {
                format!("{variant} changes the share of all games won by {side} by {printed} points")
            }
            None => format!("{side} won {printed} of all games"),
        };
        if self.draws.is_empty() {
            return format!("{now}, and no assumed value was redrawn.");
        }
        let leading = match &self.leading_groups()[..] {
            _ if self.groups.is_empty() => String::new(),
            [] => "; no one group stands out".to_owned(),
            [only] => format!("; the group that matters most is {}", names::words(&only.name)),
            several => {
                format!(
                    "; the groups that matter most are {}",
                    list(several.iter().map(|it| names::words(&it.name)))
                )
            }
        };
        if self.has_range() {
            format!(
                "{now} as the values stand, and {} under our assumptions{leading}.",
                self.range_in_words()
            )
        } else if self.is_too_few() {
            format!(
                "These games are too few to give a range under our assumptions. As the values stand, {now}{leading}."
            )
        } else {
            format!("{now} as the values stand, and our assumptions hardly move that{leading}.")
        }
    }

    /// A sentence on the draws that were drawn again, if any were.
    #[doc(hidden)]
    pub fn unplayable_note(&self) -> Option<String> {
        (self.unplayable_draws > 0).then(|| {
            format!(
                "Besides these, {} could not be played, as when two units share a hex, and had to be drawn again.",
                counted(self.unplayable_draws, "draw")
            )
        })
    }

    /// For each alternative, after the values as they stand: its group, its name, the quantity and its interval.
    #[doc(hidden)]
    pub fn alternative_rows(&self) -> Vec<[String; 4]> {
        let exact = if self.variant.is_some() { points } else { percent };
        let row = |group: &str, name: &str, Estimate { value, low, high }| {
            [
                names::heading(group),
                name.to_owned(),
                exact(value),
                format!("{} to {}", exact(low), exact(high)),
            ]
        };
        let ours = self.alternatives.first().map(|_| row("", "as the values stand", self.printed));
        ours.into_iter()
            .chain(self.alternatives.iter().map(|it| row(&it.group, &it.name, it.estimate)))
            .collect()
    }

    /// How to go about typing in the printed values.
    #[doc(hidden)]
    pub fn remedy(&self) -> &'static str {
        let mut files =
            self.groups.iter().flat_map(|group| &group.values).filter_map(|value| value.file.as_ref());
        if files.any(|file| file.starts_with(BUNDLED)) {
            "If you own the game, type in its printed values from the top down. A bundled file cannot be edited: \
             vaward new makes a copy that can, and a study of the copy gives its own lines."
        } else {
            "If you own the game, type in its printed values from the top down."
        }
    }
}

impl Group {
    /// The heading of [`Group::rows`].
    #[doc(hidden)]
    pub const HEADER: [&str; 3] = ["Key", "Now", "Where"];

    /// A row for each value to look up.
    #[doc(hidden)]
    pub fn rows(&self) -> Vec<Vec<String>> {
        // The first release stored only the paths.
        if self.values.is_empty() {
            return self.paths.iter().map(|path| vec![path.clone()]).collect();
        }
        self.values.iter().map(|value| vec![value.path.clone(), value.value.clone(), value.place()]).collect()
    }
}

impl AssumedValue {
    fn place(&self) -> String {
        match self.file.as_ref().zip(self.line) {
            Some((file, line)) => format!("{}, line {line}", file.replace(BUNDLED, "the bundled ")),
            None => "in no file".to_owned(),
        }
    }
}
