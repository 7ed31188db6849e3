//! The `--precision` stopping rule.

use serde::{Deserialize, Serialize};

use super::{Confidence, Difference, wilson};

/// How near to its estimate both ends of an interval must lie before play stops.
///
/// The rule looks only at the width, never at which side of a threshold the answer falls, and the
/// caller applies it to whole blocks in block order. So stopping favours no answer and no quick game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Precision {
    points: f64,
}

impl Precision {
    pub const ONE_POINT: Precision = Precision { points: 1.0 };
    /// Finer than this takes over a hundred million games.
    const FINEST: f64 = 0.01;
    const COARSEST: f64 = 50.0;

    pub fn points(self) -> f64 {
        self.points
    }

    /// The same as a fraction: 0.01 for one point.
    pub fn share(self) -> f64 {
        self.points / 100.0
    }

    /// Whether `wins` in `games` pins the rate down. Ask for each side.
    pub fn reached(self, wins: u64, games: u64) -> bool {
        wilson(wins, games).error() <= self.share()
    }

    pub fn reached_by(self, difference: &Difference) -> bool {
        difference.error() <= self.share()
    }

    /// Games that reach this precision whatever the rate: 9,604 for one point.
    pub fn most_games(self) -> u64 {
        self.games_for(0.25, Confidence::USUAL)
    }

    /// Games needed for the mean of something with this variance a game.
    pub(crate) fn games_for(self, variance: f64, confidence: Confidence) -> u64 {
        (variance * (confidence.z() / self.share()).powi(2)).ceil().max(1.0) as u64
    }
}

impl TryFrom<f64> for Precision {
    type Error = String;

    fn try_from(points: f64) -> Result<Self, String> {
        if (Self::FINEST..=Self::COARSEST).contains(&points) {
            return Ok(Precision { points });
        }
        Err(format!(
            "a precision is in percentage points, from {} to {}: write 1 for ±1 point",
            Self::FINEST,
            Self::COARSEST
        ))
    }
}

impl From<Precision> for f64 {
    fn from(precision: Precision) -> f64 {
        precision.points
    }
}

impl std::str::FromStr for Precision {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.trim().trim_end_matches('%').parse().unwrap_or(f64::NAN).try_into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_games_suffice_at_every_rate() {
        let games = Precision::ONE_POINT.most_games();
        assert_eq!(games, 9_604);
        assert!((0..=games).all(|wins| Precision::ONE_POINT.reached(wins, games)));
        assert!(!Precision::ONE_POINT.reached(4_500, 9_000));
        assert!(!Precision::ONE_POINT.reached(0, 0));
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["0", "-1", "nan", "inf", "51", "one", ""] {
            assert!(text.parse::<Precision>().is_err(), "{text}");
        }
        assert_eq!("0.5".parse::<Precision>().map(Precision::points), Ok(0.5));
    }
}
