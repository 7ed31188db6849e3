//! What `compare` finds.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::Subject;
use crate::Table;
use crate::stats::words::{counted, list, percent, points};
use crate::stats::{Difference, Pairs};
use crate::summary::Summary;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison {
    #[serde(flatten)]
    pub subject: Subject,
    /// An effect wholly inside plus or minus this share is negligible.
    pub margin: f64,
    /// How many intervals there are. They hold together with 95% confidence.
    pub comparisons: usize,
    pub base: Summary,
    pub variants: Vec<Variant>,
    /// With `--factorial`: each factor's main effect, then the interaction of each two.
    pub effects: Vec<Effect>,
    /// Options that `--each-option` could not add to the base.
    pub skipped: Vec<Skipped>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Variant {
    pub name: String,
    pub run: Summary,
    /// The side's win rate in the variant less that in the base.
    #[serde(flatten)]
    pub difference: Difference,
    pub verdict: Verdict,
    pub pairs: Pairs,
    /// The side that the source says this variant favours.
    pub favours: Option<String>,
    /// Whether the games bear that out, by however little; `None` with no claim, or no decision.
    pub agrees: Option<bool>,
}

/// A main effect (one factor) or an interaction (two), averaged over the other factors.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Effect {
    pub factors: Vec<String>,
    #[serde(flatten)]
    pub difference: Difference,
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

impl Effect {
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
        let variant = |v: &Variant| json!([run(&v.name, &v.run), v.difference, {"verdict": v.verdict, "favours": v.favours, "agrees": v.agrees}]);
        let effect = |e: &Effect| json!([{"effect": e.name()}, e.difference, {"verdict": e.verdict}]);
        vec![
            Table::new(
                "variants",
                [run("base", &self.base)].into_iter().chain(self.variants.iter().map(variant)),
            ),
            Table::new("effects", self.effects.iter().map(effect)),
        ]
    }

    /// The answer in one sentence.
    pub fn sentence(&self) -> String {
        let side = self.subject.name();
        if let [only] = self.variants.as_slice() {
            return self.sentence_for(only);
        }
        let moving = || self.variants.iter().filter(|v| matches!(v.verdict, Verdict::Helps | Verdict::Hurts));
        let all = counted(self.variants.len() as u64, "variant");
        let Some(most) =
            moving().max_by(|a, b| a.difference.delta.abs().total_cmp(&b.difference.delta.abs()))
        else {
            return if self.variants.iter().any(|variant| variant.verdict == Verdict::Undecided) {
                format!("None of the {all} clearly changes the win rate of {side}; more games would tell.")
            } else {
                format!(
                    "None of the {all} moves the win rate of {side} by over {} points.",
                    self.margin_points()
                )
            };
        };
        let interactions = self.effects.iter().filter(|effect| {
            effect.factors.len() > 1 && matches!(effect.verdict, Verdict::Helps | Verdict::Hurts)
        });
        let interactions = match list(interactions.map(Effect::name)) {
            none if none.is_empty() => none,
            some => format!("; the effects do not simply add for {some}"),
        };
        format!(
            "{} of the {all} {} the win rate of {side}, and {} does most: {}{interactions}.",
            moving().count(),
            if moving().count() == 1 { "changes" } else { "change" },
            most.name,
            most.difference
        )
    }

    fn sentence_for(&self, variant: &Variant) -> String {
        let (name, side, difference) = (&variant.name, self.subject.name(), variant.difference);
        let rate =
            |run: &Summary| percent(run.sides.get(&self.subject.side).map_or(0.0, |side| side.won.rate));
        match variant.verdict {
            Verdict::Helps | Verdict::Hurts => format!(
                "{name} {} {side}: the win rate goes from {} to {}, {difference}.",
                variant.verdict.id(),
                rate(&self.base),
                rate(&variant.run)
            ),
            Verdict::Negligible => {
                format!("{name} makes no difference that matters to {side}: {difference}.")
            }
            Verdict::Undecided => {
                format!("These games cannot tell whether {name} helps or hurts {side}: {difference}.")
            }
            Verdict::NeverFired => {
                format!("{name} never took effect in {}.", counted(variant.pairs.games, "game"))
            }
        }
    }

    fn margin_points(&self) -> String {
        points(self.margin).trim_start_matches('+').to_owned()
    }
}
