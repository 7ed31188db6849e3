//! What `sensitivity` finds.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Alternative;
use crate::Subject;
use crate::Table;
use crate::stats::words::{counted, list, percent, points, whole_percent};

/// The quantity studied is the side's win rate or, with `variant`, that variant's effect on it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sensitivity {
    #[serde(flatten)]
    pub subject: Subject,
    pub variant: Option<String>,
    /// The quantity with every value as it stands.
    pub printed: Estimate,
    pub games_per_draw: u64,
    /// The quantity in each draw of all the assumed values, sampling noise included.
    pub draws: Vec<f64>,
    pub mean: f64,
    /// Its standard deviation over the draws, with sampling variance taken out.
    pub spread: f64,
    /// The most that these games leave room for it to be.
    pub spread_at_most: f64,
    pub range: AssumedRange,
    /// How many draws could not be played, and were drawn again. They are not among `draws`.
    #[serde(default)]
    pub unplayable_draws: u64,
    /// In how many of the draws the groups were ranked.
    pub ranking_draws: u64,
    /// Largest effect first.
    pub groups: Vec<Group>,
    /// Each alternative that the scenario lists. Empty unless the groups were ranked.
    #[serde(default)]
    pub alternatives: Vec<Alternative>,
}

/// A measured value and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// Where nine draws in ten put the quantity, sampling variance taken out.
/// It is a range under our assumptions, and not a confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AssumedRange {
    pub from: f64,
    pub to: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    pub name: String,
    /// The keys redrawn.
    pub paths: Vec<String>,
    /// The standard deviation of the quantity that this group causes.
    pub effect: f64,
    /// The 95% interval of `effect`.
    pub low: f64,
    pub high: f64,
}

impl Sensitivity {
    /// The main one comes first.
    pub fn tables(&self) -> Vec<Table> {
        let group = |g: &Group| json!({"group": g.name, "values": g.paths.len(), "effect": g.effect, "low": g.low, "high": g.high});
        let draw = |(draw, value)| json!({"draw": draw, "games": self.games_per_draw, "value": value});
        let mut tables = vec![
            Table::new("groups", self.groups.iter().map(group)),
            Table::new("draws", self.draws.iter().enumerate().map(draw)),
        ];
        if !self.alternatives.is_empty() {
            tables.push(Table::new("alternatives", self.alternatives.iter().map(|it| json!(it))));
        }
        tables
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
            [group.to_owned(), name.to_owned(), exact(value), format!("{} to {}", exact(low), exact(high))]
        };
        let ours = self.alternatives.first().map(|_| row("", "as the values stand", self.printed));
        ours.into_iter()
            .chain(self.alternatives.iter().map(|it| row(&it.group, &it.name, it.estimate)))
            .collect()
    }

    /// A value of the quantity: `43%`, or `+4.3` (points) for an effect.
    pub fn in_words(&self, value: f64) -> String {
        if self.variant.is_some() { points(value) } else { whole_percent(value) }
    }

    /// A warning if there were too few games to tell the assumptions' spread from luck.
    pub fn caution(&self) -> Option<String> {
        (self.spread_at_most > 1.5 * self.spread + 0.01).then(|| {
            format!(
                "These games are too few to tell the range from luck: the standard deviation could be as much as {:.1} \
                 points. Raise --games or --draws.",
                self.spread_at_most * 100.0
            )
        })
    }

    /// The answer in one sentence.
    pub fn sentence(&self) -> String {
        let side = self.subject.name();
        let [printed, from, to] =
            [self.printed.value, self.range.from, self.range.to].map(|v| self.in_words(v));
        let now = match &self.variant {
            Some(variant) => format!("{variant} changes the win rate of {side} by {printed} points"),
            None => format!("{side} won {printed} of games"),
        };
        let most = match self.groups.first() {
            _ if self.draws.is_empty() => return format!("{now}, and no assumed value is left to redraw."),
            None => String::new(),
            Some(first) if first.low > 0.0 => {
                let level = self.groups.iter().filter(|group| group.low > 0.0 && group.effect >= first.low);
                match level.take(3).map(|group| group.name.as_str()).collect::<Vec<_>>()[..] {
                    [only] => format!("; the group that matters most is {only}"),
                    ref several => {
                        format!("; the groups that matter most are {}", list(several.iter().copied()))
                    }
                }
            }
            Some(_) => "; no one group stands out".to_owned(),
        };
        format!("{now} as the values stand, and {from} to {to} under our assumptions{most}.")
    }
}
