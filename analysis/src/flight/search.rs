//! From the screen's guess to a pair that real games bear out.
//!
//! All the games at a pair are pooled, and a pair that matters is played again until they settle it. So no one
//! batch decides anything.

use indexmap::IndexMap;
use vaward_engine::Side;

use super::grid::{Grid, Pair, distance};
use crate::Record;

/// Pairs tried on the screen's advice. After that only the neighbours of the best are.
const MAX_GUESSES: usize = 20;
/// At one pair, not counting confirmations.
const MAX_BATCHES: u64 = 4;
const MAX_CONFIRMATIONS: usize = 3;
/// Before the last look, the printed pair is tested at this fraction of the usual risk, to allow for looking often.
const EARLY_LOOKS: usize = 10;
/// Pairs are alike if the screen rates them alike, and to this extent if they lie close.
const LOG_ODDS_A_LEVEL: f64 = 0.03;
/// What a point of change costs, as a share. It settles near ties.
const COST_A_LEVEL: f64 = 0.001;

/// Plays real games.
pub(super) trait Games {
    type Error;

    /// Each `batch`, counted from 0, is of other games.
    fn play(&mut self, pair: Pair, batch: u64) -> Result<Record, Self::Error>;

    /// On a seed never used before.
    fn confirm(&mut self, pair: Pair) -> Result<Record, Self::Error>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Finding {
    /// The pair to use, which may be the printed one.
    Confirmed(Pair),
    /// Even this corner of the grid clearly falls short.
    OutOfReach(Pair),
}

/// The real games at one pair.
#[derive(Clone, Copy, Debug)]
pub(super) struct Evidence {
    /// All of them, confirmations included.
    pub pooled: Record,
    batches: u64,
    /// The last confirmation.
    confirmed: Option<Record>,
}

pub(super) struct Search<'a> {
    pub grid: &'a Grid,
    /// By cell.
    pub screen: &'a [Record],
    pub side: Side,
    pub target: f64,
    pub tolerance: f64,
    /// In the order of playing, so the printed pair is first.
    pub played: IndexMap<Pair, Evidence>,
}

/// A pair, and the best estimate of its share.
type Estimate = (Pair, f64);

impl Search<'_> {
    pub fn run<G: Games>(&mut self, games: &mut G) -> Result<Finding, G::Error> {
        let printed = self.grid.printed;
        if self.needs_change(games)?
            && let Some(finding) = self.find_change(games)?
        {
            return Ok(finding);
        }
        if self.played[&printed].confirmed.is_none() {
            self.confirm(games, printed)?;
        }
        Ok(Finding::Confirmed(printed))
    }

    /// Whether the printed pair clearly misses the target. Short of that, no change is advised.
    fn needs_change<G: Games>(&mut self, games: &mut G) -> Result<bool, G::Error> {
        let printed = self.grid.printed;
        self.play(games, printed)?;
        loop {
            let Evidence { pooled, batches, confirmed } = self.played[&printed];
            let clearly_hits = self.is_precise(&pooled) && pooled.miss(self.target) <= self.tolerance;
            let plays_on = batches < MAX_BATCHES && !clearly_hits;
            let is_last_look = !plays_on && confirmed.is_some();
            if self.clearly_misses(&pooled, if is_last_look { 1 } else { EARLY_LOOKS }) {
                return Ok(true);
            } else if is_last_look {
                return Ok(false);
            } else if plays_on {
                self.play(games, printed)?;
            } else {
                self.confirm(games, printed)?;
            }
        }
    }

    /// `None` if no pair is confirmed to be nearer the target than the printed one.
    fn find_change<G: Games>(&mut self, games: &mut G) -> Result<Option<Finding>, G::Error> {
        let mut confirmations = 0;
        while confirmations < MAX_CONFIRMATIONS {
            let estimates = self.estimates();
            if let Some(corner) = self.needed_corner(&estimates) {
                if !self.played.contains_key(&corner) {
                    self.play(games, corner)?;
                    continue;
                }
                if self.played.values().all(|evidence| self.clearly_misses(&evidence.pooled, 1)) {
                    return Ok(Some(Finding::OutOfReach(corner)));
                }
            }
            let Some(best) = self.choose(&estimates) else { return Ok(None) };
            if let Some(pair) = self.next_to_play(best, &estimates) {
                self.play(games, pair)?;
            } else if best == self.grid.printed {
                return Ok(None);
            } else if self.is_borne_out(best) {
                return Ok(Some(Finding::Confirmed(best)));
            } else {
                self.confirm(games, best)?;
                confirmations += 1;
            }
        }
        let mut confirmed = self.estimates();
        confirmed.retain(|&(pair, _)| self.beats_printed(pair));
        Ok(self.choose(&confirmed).map(Finding::Confirmed))
    }

    fn play<G: Games>(&mut self, games: &mut G, pair: Pair) -> Result<(), G::Error> {
        let record = games.play(pair, self.played.get(&pair).map_or(0, |evidence| evidence.batches))?;
        self.pool(pair, &record).batches += 1;
        Ok(())
    }

    fn confirm<G: Games>(&mut self, games: &mut G, pair: Pair) -> Result<(), G::Error> {
        let record = games.confirm(pair)?;
        self.pool(pair, &record).confirmed = Some(record);
        Ok(())
    }

    fn pool(&mut self, pair: Pair, record: &Record) -> &mut Evidence {
        let none = Evidence { pooled: Record::new([0; 4], 0.0), batches: 0, confirmed: None };
        let evidence = self.played.entry(pair).or_insert(none);
        evidence.pooled = evidence.pooled.plus(record);
        evidence
    }

    /// At the usual risk, shared by `looks`.
    fn clearly_misses(&self, record: &Record, looks: usize) -> bool {
        record.decided() == 0 || record.share_among(looks).distance_from(self.target).0 > self.tolerance
    }

    /// Whether more games could change little beside the tolerance.
    fn is_precise(&self, record: &Record) -> bool {
        record.share.error() <= 0.6 * self.tolerance
    }

    /// Whether more games at the pair are allowed, and could put it on the other side of the tolerance.
    fn is_in_doubt(&self, pair: Pair) -> bool {
        self.played.get(&pair).is_some_and(|Evidence { pooled, batches, .. }| {
            let surely_hits = pooled.share.distance_from(self.target).1 <= self.tolerance;
            *batches < MAX_BATCHES && !surely_hits && !self.clearly_misses(pooled, 1)
        })
    }

    /// Whether its confirming games came nearer the target than the printed pair's games did.
    fn beats_printed(&self, pair: Pair) -> bool {
        let printed = self.played[&self.grid.printed].pooled.miss(self.target);
        let confirmed = self.played.get(&pair).and_then(|evidence| evidence.confirmed);
        pair != self.grid.printed && confirmed.is_some_and(|record| record.miss(self.target) < printed)
    }

    /// Whether its confirming games agree with the rest.
    fn is_borne_out(&self, pair: Pair) -> bool {
        let Evidence { pooled, confirmed, .. } = self.played[&pair];
        let contradicts = |record| self.clearly_misses(&record, 1) && !self.clearly_misses(&pooled, 1);
        self.beats_printed(pair) && !confirmed.is_some_and(contradicts)
    }

    fn estimates(&self) -> Vec<Estimate> {
        self.grid.pairs().filter_map(|pair| Some((pair, self.share(pair)?))).collect()
    }

    /// The share in real games, or else the screen's, moved as the real games at like pairs were from theirs.
    fn share(&self, pair: Pair) -> Option<f64> {
        if let Some(real) = self.played.get(&pair) {
            return real.pooled.decided_share();
        }
        let screened = |pair| self.screen[self.grid.cell(pair)].log_odds();
        let own = screened(pair).filter(|_| self.played.len() < MAX_GUESSES)?;
        let (mut errors, mut weights) = (0.0, f64::MIN_POSITIVE);
        for (&other, real) in &self.played {
            if let (Some(real), Some(screened)) = (real.pooled.log_odds(), screened(other)) {
                let unlike = (own - screened).abs() + LOG_ODDS_A_LEVEL * f64::from(distance(pair, other));
                let weight = unlike.powi(-3);
                errors += weight * (real - screened);
                weights += weight;
            }
        }
        let guess = own + errors / weights;
        Some(1.0 / (1.0 + (-guess).exp()))
    }

    /// How far a share lies outside the tolerance.
    fn excess(&self, share: f64) -> f64 {
        ((share - self.target).abs() - self.tolerance).max(0.0)
    }

    /// The least change that reaches the target, or else the nearest pair; unless a smaller change is as good, but
    /// for luck. To double the change must gain a standard error, and two of them justify any change.
    fn choose(&self, estimates: &[Estimate]) -> Option<Pair> {
        let change = |pair| f64::from(self.grid.change(pair));
        let miss = |share: f64| (share - self.target).abs();
        let cost =
            |&(pair, share): &Estimate| (self.excess(share) + COST_A_LEVEL * change(pair), miss(share));
        let &(ideal, ideal_share) = least(estimates.iter(), cost)?;
        let luck = self.standard_error();
        let as_good = estimates.iter().filter(|&&(pair, share)| {
            let allowance = luck * (change(ideal) / change(pair)).log2().min(2.0);
            let is_smaller = pair != self.grid.printed && change(pair) < change(ideal);
            is_smaller && self.excess(share) <= self.excess(ideal_share) + allowance
        });
        Some(least(as_good, |&(pair, share)| (change(pair), miss(share))).map_or(ideal, |&(pair, _)| pair))
    }

    /// Of the share at a pair that has had all its batches.
    fn standard_error(&self) -> f64 {
        let batch = self.screen[self.grid.cell(self.grid.printed)].games.max(1);
        0.5 / ((batch * MAX_BATCHES) as f64).sqrt()
    }

    fn next_to_play(&self, best: Pair, estimates: &[Estimate]) -> Option<Pair> {
        let Some(Evidence { pooled, .. }) = self.played.get(&best) else { return Some(best) };
        let unsettled = Some(best).filter(|&best| self.is_in_doubt(best) && !self.is_precise(pooled));
        // A cheaper neighbour may reach the target too; and if no pair does, any neighbour may be nearer.
        let none_reaches = estimates.iter().all(|&(_, share)| self.excess(share) > 0.0);
        let worth_trying = |&other: &Pair| {
            let is_near = || self.share(other).is_some_and(|share| self.excess(share) <= self.tolerance);
            none_reaches || self.grid.change(other) < self.grid.change(best) && is_near()
        };
        let untried =
            self.grid.around(best).filter(|pair| !self.played.contains_key(pair)).find(worth_trying);
        // A much smaller change is given up only when more games agree that it misses.
        let passed_over = self.played.keys().copied().find(|&pair| {
            let change = self.grid.change(pair);
            change > 0 && 2 * change <= self.grid.change(best) && self.is_in_doubt(pair)
        });
        unsettled.or(untried).or(passed_over)
    }

    /// If every pair seems to miss on one side of the target, the corner that leans the other way.
    fn needed_corner(&self, estimates: &[Estimate]) -> Option<Pair> {
        if estimates.iter().all(|&(_, share)| share < self.target - self.tolerance) {
            return Some(self.grid.best_for(self.side));
        }
        let too_high = estimates.iter().all(|&(_, share)| share > self.target + self.tolerance);
        too_high.then(|| self.grid.best_for(self.side.enemy()))
    }
}

/// The first of those with the least cost.
fn least<'a>(
    estimates: impl Iterator<Item = &'a Estimate>,
    cost: impl Fn(&Estimate) -> (f64, f64),
) -> Option<&'a Estimate> {
    estimates.min_by(|a, b| cost(a).partial_cmp(&cost(b)).expect("no cost is NaN"))
}

#[cfg(test)]
mod tests;
