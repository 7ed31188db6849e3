//! What `compare` finds.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::Subject;
use crate::Table;
use crate::names::Names;
use crate::stats::{Difference, Pairs, Rate};
use crate::summary::Summary;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison {
    #[serde(flatten)]
    pub subject: Subject,
    /// The share of decided games that is wanted for the side. It decides which variant is called the fairest.
    #[serde(default = "even")]
    pub target: f64,
    /// An effect wholly inside plus or minus this share is negligible.
    pub margin: f64,
    /// How many intervals there are. They hold together with 95% confidence.
    pub comparisons: usize,
    pub base: Summary,
    /// The side's share of the base's decided games.
    #[serde(default)]
    pub base_share: Option<Rate>,
    /// The name of the variant that [`Comparison::fairest`] gives.
    #[serde(default)]
    pub fairest: Option<String>,
    pub variants: Vec<Variant>,
    /// With `--factorial`: each factor's main effect, then the interaction of each two.
    pub effects: Vec<Effect>,
    /// Options that `--each-option` could not add to the base.
    pub skipped: Vec<Skipped>,
    /// The printed names of the scenario's options.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Names::is_empty")]
    pub names: Names,
    /// What was known to be amiss before play.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setup_warnings: Vec<String>,
}

pub(super) fn even() -> f64 {
    0.5
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Variant {
    pub name: String,
    pub run: Summary,
    /// The side's share of its decided games.
    #[serde(default)]
    pub share: Option<Rate>,
    /// The side's win rate in the variant less that in the base.
    #[serde(flatten)]
    pub difference: Difference,
    /// The same with the luck taken out, if that was asked for. The verdict then rests on this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjusted: Option<Difference>,
    pub verdict: Verdict,
    pub pairs: Pairs,
    /// The side that the source says this variant favours.
    pub favours: Option<String>,
    /// Whether the games bear that out, by however little; `None` with no claim, or no decision.
    pub agrees: Option<bool>,
    /// Whether every value in play is as it is in the base.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub same_as_base: bool,
    /// What its options do, and which others they include.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub about: String,
}

/// A main effect (one factor) or an interaction (two), averaged over the other factors.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Effect {
    pub factors: Vec<String>,
    #[serde(flatten)]
    pub difference: Difference,
    /// The same with the luck taken out, if that was asked for. The verdict then rests on this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjusted: Option<Difference>,
    pub verdict: Verdict,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Skipped {
    pub name: String,
    pub reason: String,
}

/// What a change does for the measured side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Helps,
    Hurts,
    Negligible,
    Undecided,
    /// The option took effect in no game, so the games say nothing of what it would do.
    NeverFired,
}

impl Verdict {
    /// Negligible comes first: an effect can be certain and still too small to matter.
    pub(crate) fn of(difference: &Difference, margin: f64) -> Verdict {
        if -margin <= difference.low && difference.high <= margin {
            Verdict::Negligible
        } else if difference.low > 0.0 {
            Verdict::Helps
        } else if difference.high < 0.0 {
            Verdict::Hurts
        } else {
            Verdict::Undecided
        }
    }

    /// The name in results.
    pub fn id(self) -> &'static str {
        match self {
            Verdict::Helps => "helps",
            Verdict::Hurts => "hurts",
            Verdict::Negligible => "negligible",
            Verdict::Undecided => "undecided",
            Verdict::NeverFired => "never-fired",
        }
    }
}

impl Variant {
    /// The difference: adjusted for luck if that was asked for.
    pub fn best(&self) -> Difference {
        self.adjusted.unwrap_or(self.difference)
    }
}

impl Effect {
    /// The difference: adjusted for luck if that was asked for.
    pub fn best(&self) -> Difference {
        self.adjusted.unwrap_or(self.difference)
    }

    /// `a`, or `a × b`.
    pub fn name(&self) -> String {
        self.factors.join(" × ")
    }
}

impl Comparison {
    /// The main one comes first.
    pub fn tables(&self) -> Vec<Table> {
        let run = |name: &str, run: &Summary| {
            let side = &run.sides[&self.subject.side];
            json!({"variant": name, "side": self.subject.side, "games": run.games, "wins": side.wins,
                "rate": side.won.rate, "draws": run.draws, "unfinished": run.unfinished, "minutes": run.means.minutes})
        };
        let adjusted = |it: Option<Difference>| {
            it.map_or(
                json!({}),
                |it| json!({"adjusted_delta": it.delta, "adjusted_low": it.low, "adjusted_high": it.high}),
            )
        };
        let variant = |v: &Variant| json!([run(&v.name, &v.run), v.difference, {"verdict": v.verdict, "favours": v.favours, "agrees": v.agrees}, adjusted(v.adjusted)]);
        let effect = |e: &Effect| json!([{"effect": e.name()}, e.difference, {"verdict": e.verdict}, adjusted(e.adjusted)]);
        vec![
            Table::new(
                "variants",
                [run("base", &self.base)].into_iter().chain(self.variants.iter().map(variant)),
            ),
            Table::new("effects", self.effects.iter().map(effect)),
        ]
    }
}
