//! What `balance` finds, in sentences.

use super::{Advice, Balance, Proposal};
use crate::players::{Players, marked};
use crate::stats::format::{as_given, counted, list};
use crate::summary::Summary;
use crate::time::{exactly, in_words};
use crate::warning;

/// A proposal that other players clearly take this far from the target does not hold for them.
const FAR: f64 = 0.05;

impl Balance {
    /// The headline.
    pub fn sentence(&self) -> String {
        let (side, now) = (self.subject.name(), marked(self.share));
        let stands = format!("{side} won {now} of the decided games{}", self.taking(&self.base));
        match (self.advice, self.proposals.first()) {
            _ if self.share.is_none() => "No game was decided, so nothing can be balanced.".to_owned(),
            (Advice::Keep, _)
                if self.share.is_some_and(|it| (it.rate - self.target).abs() > self.tolerance) =>
            {
                format!("Keep it as it is: {stands}, which is not clearly over {}.", self.limit())
            }
            (Advice::Keep, _) => {
                format!("Keep it as it is: {stands}, against a target of {}%.", as_given(self.target))
            }
            (Advice::Change, Some(_)) => format!("{} As it stands, {stands}.", self.action()),
            _ => format!("{} As it stands, {stands}.{}", self.action(), self.most_promising()),
        }
    }

    /// What to do, without the figures of the scenario as it stands.
    #[doc(hidden)]
    pub fn action(&self) -> String {
        let (side, target) = (self.subject.name(), as_given(self.target));
        let slot = self.slot.map(|slot| format!(" within {}", exactly(slot))).unwrap_or_default();
        match (self.advice, self.proposals.first()) {
            (Advice::Keep, _) => format!("No change is needed for a target of {target}%{slot}."),
            (Advice::Change, Some(first)) => format!(
                "{} {}: {side} then won {}{}.",
                if first.rough { "A rough fix is to" } else { "The gentlest fix found is to" },
                list(&first.changes),
                marked(first.share),
                self.taking(&first.confirmed)
            ),
            (Advice::None, _) if self.levers.is_empty() => "There is no lever to move.".to_owned(),
            (Advice::None, _) => {
                format!(
                    "Nothing that was tried in these ranges gives {side} {target}% of the decided games{slot}."
                )
            }
            _ => "These are too few games to tell what to change, if anything.".to_owned(),
        }
    }

    /// A sentence on the nearest miss, with a space before it.
    #[doc(hidden)]
    pub fn most_promising(&self) -> String {
        let sentence = |it: &Proposal| {
            let (changes, share) = (list(&it.changes), marked(it.share));
            format!(" The most promising change, to {changes}, gave {share}{}.", self.taking(&it.confirmed))
        };
        self.nearest.as_ref().map(sentence).unwrap_or_default()
    }

    /// The playing time, where it bears on the answer.
    fn taking(&self, run: &Summary) -> String {
        let minutes = run.time.all.median;
        match self.slot {
            Some(slot) if minutes > slot => format!(", and a typical game overruns {}", exactly(slot)),
            Some(slot) => format!(", and a typical game fits in {}", exactly(slot)),
            None => String::new(),
        }
    }

    /// `2 points from 50%`.
    fn limit(&self) -> String {
        let points = as_given(self.tolerance);
        format!("{points} {} from {}%", if points == "1" { "point" } else { "points" }, as_given(self.target))
    }

    /// Reasons to doubt the headline, or to think before acting on it.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.setup_warnings.clone();
        warnings.extend(warning::unfinished(self.base.unfinished, self.base.games));
        warnings.extend(self.base.time.warnings());
        warnings.extend(self.cautions());
        warnings
    }

    /// Those of the warnings that are about what to change.
    pub(crate) fn cautions(&self) -> Vec<String> {
        let batch = |(it, number): (&Proposal, u32)| {
            (format!("with proposal {number}"), it.confirmed.unfinished, it.confirmed.games)
        };
        let mut warnings = Vec::from_iter(warning::unfinished_in(self.proposals.iter().zip(1..).map(batch)));
        if let Some(first) = self.proposals.first() {
            let is_far =
                |it: &&Players| it.share.is_some_and(|share| share.distance_from(self.target).0 > FAR);
            let far = list(
                first
                    .players
                    .iter()
                    .filter(is_far)
                    .map(|it| format!("{} between {}", marked(it.share), it.name())),
            );
            if !far.is_empty() {
                warnings.push(format!(
                    "That fix depends on who plays: with it, {} won {far}.",
                    self.subject.name()
                ));
            }
        }
        if self.advice == Advice::TooFewGames || self.proposals.iter().any(|it| it.rough) {
            warnings.push("These games are too few to place a change closely: raise the effort.".to_owned());
        }
        if self.advice == Advice::None && self.share.is_some() {
            warnings.push(
                "A wider range, or another number, may get there: name it with vaward balance --lever."
                    .to_owned(),
            );
        }
        warnings
    }

    /// The heading and the rows of the table of proposals, after the scenario as it stands.
    #[doc(hidden)]
    pub fn proposal_rows(&self) -> ([String; 4], Vec<Vec<String>>) {
        let head =
            ["Change", "Cost", &format!("Decided games won by {}", self.subject.name()), "Typical game"];
        let row = |change: String, cost: String, share, run: &Summary| {
            vec![change, cost, marked(share), in_words(run.time.all.median)]
        };
        let proposals = self.proposals.iter().zip(1..).map(|(it, number)| {
            let mark = if it.rough { " (a rough fix)" } else { "" };
            row(format!("{number}. {}{mark}", it.title()), format!("{:.1}", it.cost), it.share, &it.confirmed)
        });
        let base = row("As it stands".to_owned(), String::new(), self.share, &self.base);
        (head.map(str::to_owned), [base].into_iter().chain(proposals).collect())
    }

    /// How the figures were had.
    #[doc(hidden)]
    pub fn method(&self) -> String {
        let levers = counted(self.levers.len() as u64, "lever");
        if self.tried.is_empty() {
            return format!(
                "The figure is from {}, and no change was tried.",
                counted(self.base.games, "game")
            );
        }
        let search = format!(
            "The search tried {} of {levers}, in {} in all.",
            counted(self.tried.len() as u64, "setting"),
            counted(self.games, "game")
        );
        let Some(first) = self.proposals.first() else { return search };
        format!(
            "{search} A gentler one may have been missed. Each proposal's figure is from {} on a seed that had no part \
             in choosing it.",
            counted(first.confirmed.games, "game")
        )
    }

    /// What a cost is.
    #[doc(hidden)]
    pub const COST_NOTE: &str = "Cost says how much a change alters the game, and less is gentler. Unless --cost or \
        the file's [levers] says otherwise, an option, a Seizure counter, or a tenth of a Flight Level or of the clock \
        costs 1, and a unit or a point of a leader's rating costs 2.";
}
