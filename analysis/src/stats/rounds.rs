//! Playing in rounds until an interval is narrow enough.

use vaward_runner::BLOCK_GAMES;

use super::Precision;

/// The games to have played after the next round, or `None` once `error` is within the precision.
///
/// An interval narrows with the root of the games. A round covers most of the way that this predicts and
/// at most quadruples the games, so that a rough early estimate cannot cause a long overshoot.
pub(crate) fn next_round(precision: Precision, played: u64, error: f64) -> Option<u64> {
    if played == 0 {
        return Some(BLOCK_GAMES);
    }
    let wanted = played as f64 * (error / precision.share()).powi(2);
    let more = ((wanted - played as f64) * 0.9).clamp(1.0, 3.0 * played as f64) as u64;
    (error > precision.share()).then(|| (played + more).next_multiple_of(BLOCK_GAMES))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::wilson;

    #[test]
    fn it_stops_at_the_first_block_that_is_enough() {
        let (mut played, mut rounds) = (0, 0);
        while let Some(next) = next_round(Precision::ONE_POINT, played, wilson(played / 2, played).error()) {
            (played, rounds) = (next, rounds + 1);
        }
        assert_eq!(played, 9_600);
        assert!(rounds < 10, "{rounds} rounds");
    }
}
