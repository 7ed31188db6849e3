//! From the screen's guess to a pair that real games bear out.

use vaward_engine::Side;

use super::grid::{Grid, Pair, distance};
use crate::Record;

/// Pairs tried on the screen's advice. After that only the neighbours of the best are.
const MAX_GUESSES: usize = 20;
const MAX_CONFIRMATIONS: usize = 3;
/// Pairs are alike if the screen rates them alike, and to this extent if they lie close.
const LOG_ODDS_A_LEVEL: f64 = 0.03;

/// Plays real games.
pub(super) trait Table {
    type Error;

    fn play(&mut self, pair: Pair) -> Result<Record, Self::Error>;

    /// On a seed never used before.
    fn confirm(&mut self, pair: Pair) -> Result<Record, Self::Error>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Finding {
    /// The pair that was confirmed last.
    Confirmed(Pair),
    /// Even this corner of the grid falls short.
    OutOfReach(Pair),
}

pub(super) struct Search<'a> {
    pub grid: &'a Grid,
    /// By cell.
    pub screen: &'a [Record],
    pub side: Side,
    pub target: f64,
    pub tolerance: f64,
    /// In the order of playing.
    pub played: Vec<(Pair, Record)>,
}

impl Search<'_> {
    pub fn run<T: Table>(&mut self, table: &mut T) -> Result<Finding, T::Error> {
        let mut refuted = Vec::new();
        loop {
            let on_target = self.least_change(&refuted).filter(|_| refuted.len() < MAX_CONFIRMATIONS);
            let corner = self.needed_corner().filter(|_| on_target.is_none() && refuted.is_empty());
            let best = on_target.or(corner).or_else(|| self.nearest()).unwrap_or(self.grid.printed);
            // A cheaper neighbour may reach the target too; and off target, any neighbour may be nearer.
            let worth_trying = |&other: &Pair| match on_target {
                Some(_) => {
                    self.grid.change(other) < self.grid.change(best)
                        && self.miss(other) <= 2.0 * self.tolerance
                }
                None => corner.is_none(),
            };
            let neighbours = self.grid.around(best).filter(worth_trying);
            let untried = [best].into_iter().chain(neighbours).find(|&pair| self.real(pair).is_none());
            if let Some(pair) = untried {
                self.played.push((pair, table.play(pair)?));
            } else if corner.is_some() {
                return Ok(Finding::OutOfReach(best));
            } else if table.confirm(best)?.miss(self.target) <= self.tolerance || on_target.is_none() {
                return Ok(Finding::Confirmed(best));
            } else {
                refuted.push(best);
            }
        }
    }

    fn real(&self, pair: Pair) -> Option<&Record> {
        self.played.iter().find(|(played, _)| *played == pair).map(|(_, record)| record)
    }

    /// The share in real games, or else the screen's, moved as the real games at like pairs were from theirs.
    fn share(&self, pair: Pair) -> Option<f64> {
        if let Some(real) = self.real(pair) {
            return real.decided_share();
        }
        let screened = |pair| self.screen[self.grid.cell(pair)].log_odds();
        let own = screened(pair).filter(|_| self.played.len() < MAX_GUESSES)?;
        let (mut errors, mut weights) = (0.0, f64::MIN_POSITIVE);
        for &(other, real) in &self.played {
            if let (Some(real), Some(screened)) = (real.log_odds(), screened(other)) {
                let unlike = (own - screened).abs() + LOG_ODDS_A_LEVEL * f64::from(distance(pair, other));
                let weight = unlike.powi(-3);
                errors += weight * (real - screened);
                weights += weight;
            }
        }
        let guess = own + errors / weights;
        Some(1.0 / (1.0 + (-guess).exp()))
    }

    fn miss(&self, pair: Pair) -> f64 {
        self.share(pair).map_or(f64::INFINITY, |share| (share - self.target).abs())
    }

    /// Each failed confirmation narrows the aim, or an equally poor neighbour would soon pass by luck.
    fn least_change(&self, refuted: &[Pair]) -> Option<Pair> {
        let aim = self.tolerance / (1 + refuted.len()) as f64;
        let on_target = self.grid.pairs().filter(|pair| self.miss(*pair) <= aim && !refuted.contains(pair));
        let cost = |&pair: &Pair| f64::from(self.grid.change(pair)) + self.miss(pair);
        on_target.min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    fn nearest(&self) -> Option<Pair> {
        let known = self.grid.pairs().filter(|&pair| self.miss(pair).is_finite());
        // A point of change is worth a tenth of a point of share, which settles near ties.
        let cost = |&pair: &Pair| self.miss(pair) + f64::from(self.grid.change(pair)) / 1_000.0;
        known.min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    /// If every pair seems to fall on one side of the target, the corner that leans the other way.
    fn needed_corner(&self) -> Option<Pair> {
        let shares = || self.grid.pairs().filter_map(|pair| self.share(pair));
        if shares().all(|share| share < self.target) {
            return Some(self.grid.best_for(self.side));
        }
        shares().all(|share| share > self.target).then(|| self.grid.best_for(self.side.enemy()))
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use vaward_engine::BySide;

    use super::*;

    /// A share for each lead of the first side's level over the second's.
    struct Known<F>(F);

    impl<F: Fn(f64) -> f64> Known<F> {
        fn record(&self, BySide([first, second]): Pair) -> Record {
            let wins = (self.0(f64::from(first) - f64::from(second)) * 10_000.0) as u64;
            Record::new([wins, 10_000 - wins, 0, 0], 0.0)
        }
    }

    impl<F: Fn(f64) -> f64> Table for Known<F> {
        type Error = Infallible;

        fn play(&mut self, pair: Pair) -> Result<Record, Infallible> {
            Ok(self.record(pair))
        }

        fn confirm(&mut self, pair: Pair) -> Result<Record, Infallible> {
            self.play(pair)
        }
    }

    fn curve(even_at: f64, slope: f64) -> impl Fn(f64) -> f64 {
        move |lead| 1.0 / (1.0 + ((even_at - lead) * slope).exp())
    }

    fn search(screen: impl Fn(f64) -> f64, real: impl Fn(f64) -> f64) -> (Finding, Vec<Pair>) {
        let grid = Grid { printed: BySide([20, 20]), levels: BySide([10..=30, 10..=30]) };
        let (screen, mut real) = (Known(screen), Known(real));
        let screen: Vec<_> = grid.pairs().map(|pair| screen.record(pair)).collect();
        let played = vec![(grid.printed, real.record(grid.printed))];
        let mut search =
            Search { grid: &grid, screen: &screen, side: Side::First, target: 0.5, tolerance: 0.02, played };
        let Ok(finding) = search.run(&mut real);
        (finding, search.played.iter().map(|(pair, _)| *pair).collect())
    }

    fn lead_and_change(finding: Finding) -> (i32, u16) {
        let Finding::Confirmed(pair @ BySide([first, second])) = finding else { panic!("{finding:?}") };
        (i32::from(first) - i32::from(second), distance(pair, BySide([20, 20])))
    }

    #[test]
    fn a_fair_pair_is_kept() {
        let (finding, played) = search(curve(0.2, 0.2), curve(0.2, 0.2));
        assert_eq!((lead_and_change(finding), played.len()), ((0, 0), 1));
    }

    #[test]
    fn real_games_correct_a_screen_that_is_wrong() {
        let (finding, played) = search(curve(4.0, 0.4), curve(7.0, 0.2));
        assert_eq!(lead_and_change(finding), (7, 7));
        assert!(played.len() < 16, "{played:?}");
    }

    #[test]
    fn when_levels_are_too_coarse_the_nearest_is_given_with_its_neighbours_played() {
        let (finding, played) = search(curve(3.3, 1.0), curve(3.3, 1.0));
        assert_eq!(lead_and_change(finding), (3, 3));
        let Finding::Confirmed(best) = finding else { unreachable!() };
        assert!(played.iter().filter(|&&pair| distance(pair, best) == 1).count() == 4, "{played:?}");
    }

    #[test]
    fn a_target_that_no_level_reaches_is_refused_after_trying_the_corner() {
        let capped = |lead| 0.3 * curve(0.0, 0.3)(lead);
        assert_eq!(search(capped, capped).0, Finding::OutOfReach(BySide([30, 10])));
        assert_eq!(search(curve(0.0, 0.3), capped).0, Finding::OutOfReach(BySide([30, 10])));
    }
}
