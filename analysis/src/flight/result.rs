//! What `flight` finds.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::Table;
use crate::stats::Rate;
use crate::stats::words::{list, percent, whole_percent};
use crate::summary::Summary;
use crate::time::change_in_words;
use crate::{Record, Subject};

/// A Flight Level for each side id, in the order of the file.
pub type Levels = IndexMap<String, u16>;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flight {
    #[serde(flatten)]
    pub subject: Subject,
    /// The share of decided games wanted for the side.
    pub target: f64,
    /// A share this near the target reaches it.
    pub tolerance: f64,
    /// Real games at the printed levels.
    pub printed: Played,
    pub screen: Screen,
    /// The screen's estimate for every pair of levels, the second side's changing fastest.
    pub grid: Vec<GridCell>,
    /// Every pair tried with real games, in order.
    pub refined: Vec<Played>,
    pub recommended: Option<Recommendation>,
    /// With no recommendation: why no pair gets there.
    pub reason: Option<String>,
    /// With no recommendation: the pair that came nearest in real games.
    pub nearest: Option<Played>,
    /// With `--audit`: real games at nine cells spread over the grid.
    pub audit: Vec<Played>,
}

/// What the screen cost.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Screen {
    pub games: u64,
    /// Its orders over those of playing as many games at every cell.
    pub cost: f64,
    /// The same with the refining and confirming games counted in.
    pub total_cost: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GridCell {
    pub levels: Levels,
    /// Wins over all games.
    pub rate: f64,
    /// Wins over the decided games; `None` if none was decided.
    pub share: Option<f64>,
    pub minutes: f64,
}

/// Real games at one pair of levels.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Played {
    pub levels: Levels,
    #[serde(flatten)]
    pub record: Record,
    /// The share that the screen gave this pair.
    pub screened: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recommendation {
    pub levels: Levels,
    /// Points changed from the printed pair, both sides together.
    pub change: u16,
    /// Games on a seed that played no part in the choice.
    pub confirmed: Summary,
    /// The side's share of the decided games among them.
    pub share: Rate,
    /// If not, the levels are too coarse: real games at its neighbours were no nearer.
    pub within_tolerance: bool,
    /// Mean playing time, less that at the printed levels.
    pub extra_minutes: f64,
    /// The share of decided games that a side fled with no Flight Point against it, as happens at very low levels.
    pub unhurt_losers: f64,
}

impl Played {
    /// The screen's share less the real one.
    pub fn screen_error(&self) -> Option<f64> {
        self.screened.filter(|_| self.record.decided() > 0).map(|screened| screened - self.record.share.rate)
    }
}

impl Flight {
    /// The main one comes first.
    pub fn tables(&self) -> Vec<Table> {
        let parts = [
            ("printed", std::slice::from_ref(&self.printed)),
            ("refining", &self.refined),
            ("audit", &self.audit),
        ];
        let played = parts
            .into_iter()
            .flat_map(|(purpose, all)| all.iter().map(move |one| json!([{"purpose": purpose}, one])));
        vec![Table::new("grid", &self.grid), Table::new("played", played)]
    }

    /// `York 12 and Lancaster 9`.
    pub fn levels_in_words(&self, levels: &Levels) -> String {
        list(levels.iter().map(|(side, level)| format!("{} {level}", self.subject.name_of(side))))
    }

    /// What else the designer should know before acting on the answer.
    pub fn advice(&self) -> Option<String> {
        const NOTICEABLE: f64 = 0.01;
        const NEAR: f64 = 0.05;
        let Some(best) = &self.recommended else {
            return Some(
                "Try other levels with --levels, or another number with `vaward sweep --target`.".to_owned(),
            );
        };
        let unhurt = (best.unhurt_losers >= NOTICEABLE).then(|| {
            let share = whole_percent(best.unhurt_losers);
            format!("At those levels, {share} of the decided games end in the flight of a side that has lost nothing.")
        });
        let drastic = best
            .levels
            .values()
            .zip(self.printed.levels.values())
            .any(|(&new, &old)| u32::from(new.max(old)) > 2 * u32::from(new.min(old)));
        let near = (self.printed.record.share.rate - self.target).abs() <= NEAR;
        let gentler = drastic.then(|| {
            let instead = if near {
                "the present ones are within 5 points, and may be better kept"
            } else {
                "an option, or another number from `vaward sweep`, may get there more gently"
            };
            format!("That more than doubles or halves a level: {instead}.")
        });
        [gentler, unhurt].into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
    }

    /// The answer in one sentence.
    pub fn sentence(&self) -> String {
        let (side, target) = (self.subject.name(), whole_percent(self.target));
        let printed = self.levels_in_words(&self.printed.levels);
        let Some(best) = &self.recommended else {
            let reason = self.reason.as_deref().unwrap_or("none came near");
            return format!("No pair of Flight Levels gives {side} {target} of the decided games: {reason}.");
        };
        let miss =
            if best.within_tolerance { String::new() } else { format!(", the nearest to {target} found") };
        if best.change == 0 {
            return format!(
                "Keep the Flight Levels at {printed}: {side} won {} of the decided games{miss}.",
                best.share
            );
        }
        format!(
            "Set the Flight Levels to {} (now {printed}): {side} then won {} of the decided games{miss}, against {} now, \
             and a game takes {}.",
            self.levels_in_words(&best.levels),
            best.share,
            percent(self.printed.record.share.rate),
            change_in_words(best.extra_minutes)
        )
    }
}
