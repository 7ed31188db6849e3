//! What `flight` finds, in sentences.

use super::{Flight, Recommendation};
use crate::stats::Rate;
use crate::stats::format::{as_given, percent, whole_percent};
use crate::time::change_in_words;
use crate::warning;

/// A share that is known no better than this cannot be called balanced, unless the tolerance is wider still.
const ROUGH: f64 = 0.05;

impl Flight {
    /// The headline.
    pub fn sentence(&self) -> String {
        match &self.recommended {
            Some(best) if best.change == 0 => self.keep(),
            Some(best) => self.change(best),
            None => format!(
                "No pair of Flight Levels in the range searched gives {} {}% of the decided games: {}.",
                self.subject.name(),
                as_given(self.target),
                self.reason.as_deref().unwrap_or("none came near")
            ),
        }
    }

    /// Reasons to doubt the headline, or to think before acting on it.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.setup_warnings.clone();
        let batches = self.reported().into_iter().map(|(levels, record)| {
            (format!("at {}", self.levels_in_words(levels)), record.unfinished, record.games)
        });
        warnings.extend(warning::unfinished_in(batches));
        if self.recommended.as_ref().is_some_and(|best| best.change > 0 && self.is_rough(&best.share)) {
            warnings.push("These games are too few to place the levels closely: raise --games.".to_owned());
        }
        warnings.extend(self.advice());
        warnings
    }

    /// What else the designer should know before acting on the answer.
    pub fn advice(&self) -> Option<String> {
        const NOTICEABLE: f64 = 0.01;
        const NEAR: f64 = 0.05;
        let Some(best) = &self.recommended else {
            let decided = self.reported().iter().any(|(_, record)| record.decided() > 0);
            return decided.then(|| {
                "Try other levels with --levels, or another number with vaward sweep --target.".to_owned()
            });
        };
        let unhurt = (best.unhurt_losers >= NOTICEABLE).then(|| {
            let share = whole_percent(best.unhurt_losers);
            format!("At those levels, {share} of the decided games end in the flight of a side that has lost nothing.")
        });
        let mut levels = best.levels.values().zip(self.printed.levels.values());
        let drastic = levels.any(|(&new, &old)| u32::from(new.max(old)) > 2 * u32::from(new.min(old)));
        let gentler = drastic.then(|| {
            let instead = if self.printed.record.miss(self.target) <= NEAR {
                "the present ones are within 5 points, and may be better kept"
            } else {
                "an option, or another number from vaward sweep, may get there more gently"
            };
            format!("That more than doubles or halves a level: {instead}.")
        });
        [gentler, unhurt].into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
    }

    fn is_rough(&self, share: &Rate) -> bool {
        share.error() > ROUGH.max(self.tolerance)
    }

    fn clearly_misses(&self, share: &Rate) -> bool {
        share.distance_from(self.target).0 > self.tolerance
    }

    /// `2 points from 50%`.
    fn limit(&self) -> String {
        let points = as_given(self.tolerance);
        let unit = if points == "1" { "point" } else { "points" };
        format!("{points} {unit} from {}%", as_given(self.target))
    }

    fn keep(&self) -> String {
        let (levels, record) = (self.levels_in_words(&self.printed.levels), self.printed.record);
        let measured = format!("{} won {} of the decided games", self.subject.name(), record.share);
        if self.clearly_misses(&record.share) {
            format!(
                "No change to the Flight Levels was confirmed to help. At {levels}, {measured}, which is over {}.",
                self.limit()
            )
        } else if self.is_rough(&record.share) {
            format!(
                "These are too few games to tell whether the Flight Levels need changing. At {levels}, {measured}."
            )
        } else if record.miss(self.target) > self.tolerance {
            format!(
                "Keep the Flight Levels at {levels}: {measured}, which is not clearly over {}.",
                self.limit()
            )
        } else {
            format!("Keep the Flight Levels at {levels}: {measured}.")
        }
    }

    fn change(&self, best: &Recommendation) -> String {
        let advice =
            if self.is_rough(&best.share) { "Try Flight Levels of" } else { "Set the Flight Levels to" };
        let doubt = if self.clearly_misses(&best.share) {
            format!(" That is still over {}.", self.limit())
        } else {
            String::new()
        };
        format!(
            "{advice} {} (now {}): {} then won {} of the decided games, against {} now, and a game takes {}.{doubt}",
            self.levels_in_words(&best.levels),
            self.levels_in_words(&self.printed.levels),
            self.subject.name(),
            best.share,
            self.printed.record.decided_share().map_or("no decided game".to_owned(), percent),
            change_in_words(best.extra_minutes)
        )
    }
}
