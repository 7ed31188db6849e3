//! Taking luck out of results: a regression on control variates, cross-fitted.

use vaward_engine::Side;
use vaward_runner::{Luck, Row};

use super::linear::{add, dot, invert};
use super::{Confidence, Difference, Rate, wilson};

const FOLDS: usize = 5;
/// Ridge regression, as if this many more games had shown each sum to have no effect.
const RIDGE: f64 = 50.0;
/// With fewer games, or fewer of the rarer result, the plain interval is given.
const MIN_GAMES: u64 = 200;
const MIN_RARER: u64 = 25;

/// Each game is a 1, two results and then its luck.
const LUCK: usize = 3;
const WIDTH: usize = LUCK + Luck::SUMS;

/// The sums of products of each fold's games. Adding the same games in the same order gives the same bits.
#[derive(Clone, Debug)]
pub(crate) struct Regression {
    /// Lower triangles.
    folds: Vec<[[f64; WIDTH]; WIDTH]>,
}

/// The two results of a game, with the luck taken out.
#[derive(Clone, Copy, Debug)]
struct Adjusted {
    games: f64,
    means: [f64; 2],
    /// For one game.
    covariance: [[f64; 2]; 2],
}

impl Default for Regression {
    fn default() -> Regression {
        Regression { folds: vec![[[0.0; WIDTH]; WIDTH]; FOLDS] }
    }
}

impl Regression {
    pub fn add(&mut self, game: u64, results: [f64; 2], luck: &[f32; Luck::SUMS]) {
        let mut values = [1.0; WIDTH];
        values[1..LUCK].copy_from_slice(&results);
        values[LUCK..].iter_mut().zip(luck).for_each(|(value, &sum)| *value = sum.into());
        for (place, products) in self.folds[(game % FOLDS as u64) as usize].iter_mut().enumerate() {
            if values[place] != 0.0 {
                add(&mut products[..=place], &values, values[place]);
            }
        }
    }

    /// Some rule systems measure none.
    fn has_luck(&self) -> bool {
        self.folds.iter().any(|fold| (LUCK..WIDTH).any(|place| fold[place][place] > 0.0))
    }

    /// No game is adjusted by coefficients that were fitted to its own result.
    fn fit(&self) -> Adjusted {
        let total = |a: usize, b: usize| self.folds.iter().map(|fold| fold[a.max(b)][a.min(b)]).sum::<f64>();
        let games = total(0, 0);
        let used: Vec<usize> =
            (0..WIDTH).filter(|&place| place < LUCK || total(place, place) > 0.0).collect();
        let square = |product: &dyn Fn(usize, usize) -> f64| -> Vec<Vec<f64>> {
            used.iter().map(|&a| used.iter().map(|&b| product(a, b)).collect()).collect()
        };
        let all = square(&total);
        let (mut sums, mut products) = ([0.0; 2], [[0.0; 2]; 2]);
        for fold in &self.folds {
            let own = square(&|a, b| fold[a.max(b)][a.min(b)]);
            let adjusters = adjusters(&all, &own);
            for (result, adjuster) in adjusters.iter().enumerate() {
                let moments: Vec<f64> = own.iter().map(|row| dot(row, adjuster)).collect();
                sums[result] += moments[0];
                add(&mut products[result], &adjusters.each_ref().map(|other| dot(other, &moments)), 1.0);
            }
        }
        let means = sums.map(|sum| sum / games);
        let covariance =
            [0, 1].map(|a| [0, 1].map(|b| (products[a][b] - sums[a] * means[b]) / (games - 1.0)));
        Adjusted { games, means, covariance }
    }

    /// For a contrast between games on one seed, added as the first result, that was not zero `differing` times.
    pub fn contrast(&self, differing: u64, confidence: Confidence) -> Option<Difference> {
        let games: f64 = self.folds.iter().map(|fold| fold[0][0]).sum();
        if !self.has_luck() || games < MIN_GAMES as f64 || differing < 2 * MIN_RARER {
            return None;
        }
        let (found, z) = (self.fit(), confidence.z());
        let (delta, half) = (found.means[0], z * (found.covariance[0][0] * games + z * z).sqrt() / games);
        Some(Difference { delta, low: delta - half, high: delta + half })
    }
}

/// For each result, what a game's values are multiplied by to adjust it, as fitted to the games outside a fold.
fn adjusters(all: &[Vec<f64>], fold: &[Vec<f64>]) -> [Vec<f64>; 2] {
    let outside = |a: usize, b: usize| all[a][b] - fold[a][b];
    let sums = LUCK..all.len();
    let ridge = |a: usize, b: usize| if a == b { RIDGE * all[a][a] / all[0][0] } else { 0.0 };
    let matrix = sums.clone().map(|a| sums.clone().map(|b| outside(a, b) + ridge(a, b)).collect());
    let inverse = invert(matrix.collect());
    [1, 2].map(|result| {
        let mean = outside(result, 0) / outside(0, 0).max(1.0);
        let moments: Vec<f64> = sums.clone().map(|a| outside(a, result) - mean * outside(a, 0)).collect();
        let own = (0..LUCK).map(|place| f64::from(place == result));
        own.chain(inverse.iter().map(|row| -dot(row, &moments))).collect()
    })
}

/// Who won some games, and with what luck.
#[derive(Clone, Debug, Default)]
pub(crate) struct LuckTally {
    regression: Regression,
    games: u64,
    wins: [u64; 2],
}

/// Each side's rates, adjusted for luck where the games allow and otherwise plain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AdjustedRates {
    /// Wins over all games.
    pub won: [Rate; 2],
    /// Wins over the decided games.
    pub share: [Rate; 2],
    /// The part of the variance of who wins that the luck accounts for.
    pub dice_share: Option<f64>,
}

impl LuckTally {
    pub fn add(&mut self, row: &Row) {
        let winner = row.verdict.winner();
        self.games += 1;
        winner.into_iter().for_each(|side| self.wins[side.index()] += 1);
        self.regression.add(
            row.game,
            Side::BOTH.map(|side| f64::from(winner == Some(side))),
            &row.luck.sums(),
        );
    }

    pub fn rates(&self) -> AdjustedRates {
        let (games, decided) = (self.games, self.wins[0] + self.wins[1]);
        let mut rates = AdjustedRates {
            won: self.wins.map(|wins| wilson(wins, games)),
            share: self.wins.map(|wins| wilson(wins, decided)),
            dice_share: None,
        };
        let suffice = |wins: u64, of: u64| games >= MIN_GAMES && wins.min(of - wins) >= MIN_RARER;
        if !self.regression.has_luck() || !self.wins.iter().any(|&wins| suffice(wins, games)) {
            return rates;
        }
        let Adjusted { games: count, means, covariance } = self.regression.fit();
        for side in [0, 1].into_iter().filter(|&side| suffice(self.wins[side], games)) {
            rates.won[side] =
                with_variance(means[side], covariance[side][side] / count).unwrap_or(rates.won[side]);
        }
        if suffice(self.wins[0], decided) {
            // The delta method, for a ratio of two means.
            let (whole, share) = (means[0] + means[1], means[0] / (means[0] + means[1]));
            let gradient = [1.0 - share, -share];
            let variance = dot(&gradient, &covariance.map(|row| dot(&row, &gradient)));
            if let [Some(first), Some(second)] =
                [share, 1.0 - share].map(|share| with_variance(share, variance / (whole * whole * count)))
            {
                rates.share = [first, second];
                rates.dice_share = Some((1.0 - variance / (whole * share * (1.0 - share))).max(0.0));
            }
        }
        rates
    }
}

/// Wilson's interval for as many plain games as would give this variance, which keeps its skew.
fn with_variance(rate: f64, variance: f64) -> Option<Rate> {
    let is_sound = 0.0 < rate && rate < 1.0 && variance > 0.0;
    is_sound.then(|| Rate::around(rate, (rate * (1.0 - rate) / variance) as u64, Confidence::USUAL))
}

#[cfg(test)]
mod tests {
    use vaward_engine::dice::Stream;
    use vaward_runner::Verdict;

    use super::*;

    /// The first side wins if two dice reach `needs`. One of them is in the luck, among sums that tell nothing.
    fn tally(seed: u64, games: u64, needs: u32) -> LuckTally {
        let mut tally = LuckTally::default();
        for game in 0..games {
            let mut stream = Stream::new(seed, game, 0);
            let dice: [u32; 9] = std::array::from_fn(|_| stream.below(10));
            let mut row = Row::default();
            row.game = game;
            row.verdict = Verdict::Win(if dice[0] + dice[8] >= needs { Side::First } else { Side::Second });
            row.luck =
                Luck::new(std::array::from_fn(|sum| if sum < 8 { dice[sum] as f32 - 4.5 } else { 0.0 }));
            tally.add(&row);
        }
        tally
    }

    #[test]
    fn adjusted_intervals_are_narrower_and_still_cover() {
        let found: Vec<_> = (0..400).map(|seed| tally(seed, 300, 10).rates()).collect();
        let covered = found.iter().filter(|rates| rates.won[0].covers(0.45)).count();
        assert!((368..=392).contains(&covered), "{covered} of 400");
        // The die that is seen accounts for exactly a third of the variance.
        let explained = found.iter().filter_map(|rates| rates.dice_share).sum::<f64>() / 400.0;
        assert!((0.28..0.34).contains(&explained), "{explained}");
        let width = found.iter().map(|rates| rates.won[0].error()).sum::<f64>() / 400.0;
        assert!(width < 0.87 * wilson(135, 300).error(), "{width}");
    }

    #[test]
    fn few_games_and_rare_wins_get_the_plain_interval() {
        for (games, needs) in [(0, 10), (199, 10), (1_000, 18), (1_000, 0)] {
            let tally = tally(1, games, needs);
            let rates = tally.rates();
            assert_eq!((rates.won[0], rates.dice_share), (wilson(tally.wins[0], games), None));
        }
    }
}
