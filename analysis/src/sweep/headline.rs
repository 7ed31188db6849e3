//! A sweep in sentences.

use super::{Cell, Found, Sweep};
use crate::stats::format::{as_given, list, percent};
use crate::stats::{Confidence, Rate};
use crate::{Record, Target, warning};

impl Sweep {
    /// The headline.
    pub fn sentence(&self) -> String {
        if self.cells.iter().all(|cell| cell.record.decided() == 0) {
            return "No game was decided at any of the values swept.".to_owned();
        }
        match (&self.cells[..], self.target.zip(self.found.as_ref())) {
            ([only], _) => format!(
                "Only one value was played, so nothing was compared: with {}, {} won {} of all games.",
                self.values_in_words(&only.values),
                self.subject.name(),
                only.record.won
            ),
            (_, Some((target, found))) => self.nearest_to(target, found),
            (_, None) => self.extremes(),
        }
    }

    /// Reasons to doubt the headline, most often none.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.setup_warnings.clone();
        warnings.extend(self.axes.iter().filter(|axis| axis.values.len() == 1).map(|axis| {
            format!("--vary leaves one value of {}: give a wider range, or a smaller step.", axis.path)
        }));
        let batch = |Cell { values, record }: &Cell| {
            (format!("with {}", self.values_in_words(values)), record.unfinished, record.games)
        };
        warnings.extend(warning::unfinished_in(self.cells.iter().map(batch)));
        warnings
    }

    fn nearest_to(&self, target: f64, found: &Found) -> String {
        let (side, wanted, share) = (self.subject.name(), as_given(target), found.share);
        let values = self.values_in_words(&found.values);
        let may_reach = |share: &Rate| share.distance_from(target).0 <= Target::TOLERANCE;
        let measured = format!("With {values}, {side} won {share} of the decided games");
        if found.reached && share.error() <= Target::TOLERANCE {
            format!("{measured}, as near as matters to {wanted}%.")
        } else if may_reach(&share) {
            format!("{measured}; more games would tell if that is near enough to {wanted}%.")
        } else if self.cells.iter().any(|cell| cell.record.decided() > 0 && may_reach(&cell.record.share)) {
            format!("{measured}, which misses {wanted}%; more games may find a value that does not.")
        } else {
            format!(
                "Nothing swept gives {side} {wanted}% of the decided games; {values} came nearest, with {share}."
            )
        }
    }

    fn extremes(&self) -> String {
        let by_rate = |a: &&Cell, b: &&Cell| a.record.won.rate.total_cmp(&b.record.won.rate);
        let (Some(least), Some(most)) =
            (self.cells.iter().min_by(by_rate), self.cells.iter().max_by(by_rate))
        else {
            return "Nothing was swept.".to_owned();
        };
        // Among many cells, some two differ by luck alone.
        let confidence = Confidence::USUAL.shared_by(self.cells.len() - 1);
        let won = |record: &Record| Rate::at(record.wins, record.games, confidence);
        let (side, low, high) =
            (self.subject.name(), percent(least.record.won.rate), percent(most.record.won.rate));
        if won(&least.record).high >= won(&most.record).low {
            let paths = list(self.axes.iter().map(|axis| axis.path.as_str()));
            let rates = if low == high { low } else { format!("{low} to {high}") };
            return format!(
                "These games show no clear effect of {paths}: {side} won {rates} of all games throughout."
            );
        }
        format!(
            "{side} won from {low} of all games with {} to {high} with {}.",
            self.values_in_words(&least.values),
            self.values_in_words(&most.values)
        )
    }
}
