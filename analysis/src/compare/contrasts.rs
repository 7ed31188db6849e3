//! The paired differences of a comparison, gathered seed by seed.

use vaward_runner::Luck;

use crate::stats::{Confidence, Difference, Moments, Pairs, Regression};

/// Arm 0 is the base. In a factorial design, bit `n` of an arm's number says that factor `n` is on.
#[derive(Clone, Debug)]
pub(super) struct Contrasts {
    /// Each variant against the base.
    pub pairs: Vec<Pairs>,
    /// The factors of each main effect and interaction, as bits, and its value on each seed.
    effects: Vec<(usize, Moments)>,
    /// Where luck is taken out: for each variant and then each effect, how often it was not zero, and its fit.
    luck: Vec<(u64, Regression)>,
}

/// The weight of an arm's result in an effect of these factors.
fn weight(bits: usize, arm: usize, arms: usize) -> f64 {
    let sign = if (bits & !arm).count_ones().is_multiple_of(2) { 1.0 } else { -1.0 };
    sign / (arms >> bits.count_ones()) as f64
}

impl Contrasts {
    pub fn of_variants(variants: usize) -> Contrasts {
        Contrasts { pairs: vec![Pairs::default(); variants], effects: Vec::new(), luck: Vec::new() }
    }

    pub fn factorial(factors: usize) -> Contrasts {
        let with = |size| (1..1_usize << factors).filter(move |bits| bits.count_ones() == size);
        let effects = with(1).chain(with(2)).map(|bits| (bits, Moments::default())).collect();
        Contrasts { effects, ..Contrasts::of_variants((1 << factors) - 1) }
    }

    /// Counts one seed, given whether the side won it in each arm.
    pub fn add(&mut self, won: impl Fn(usize) -> bool) {
        for (variant, pairs) in self.pairs.iter_mut().enumerate() {
            pairs.add(won(0), won(variant + 1));
        }
        let arms = self.pairs.len() + 1;
        for (bits, values) in &mut self.effects {
            values.add((0..arms).filter(|&arm| won(arm)).map(|arm| weight(*bits, arm, arms)).sum());
        }
    }

    /// Counts the same seed's luck. Each contrast of the results is regressed on that contrast of the luck.
    pub fn add_luck(
        &mut self,
        game: u64,
        won: impl Fn(usize) -> bool,
        luck: impl Fn(usize) -> [f32; Luck::SUMS],
    ) {
        let arms = self.pairs.len() + 1;
        self.luck.resize_with(self.comparisons(), Default::default);
        let variants = (1..arms).map(|arm| vec![(0, -1.0), (arm, 1.0)]);
        let effects = self
            .effects
            .iter()
            .map(|&(bits, _)| (0..arms).map(|arm| (arm, weight(bits, arm, arms))).collect());
        for (weights, (differing, regression)) in variants.chain(effects).zip(&mut self.luck) {
            let (mut value, mut sums) = (0.0, [0.0; Luck::SUMS]);
            for (arm, weight) in weights {
                value += weight * f64::from(won(arm));
                sums.iter_mut().zip(luck(arm)).for_each(|(sum, own)| *sum += weight as f32 * own);
            }
            *differing += u64::from(value != 0.0);
            regression.add(game, [value, 0.0], &sums);
        }
    }

    /// Each variant's difference and then each effect, with the luck taken out where the games allow.
    pub fn best(&self) -> Vec<Difference> {
        let plain = self.differences().chain(self.effects().map(|(_, effect)| effect));
        let adjusted = |place: usize| {
            let (differing, regression) = self.luck.get(place)?;
            regression.contrast(*differing, self.confidence())
        };
        plain.enumerate().map(|(place, plain)| adjusted(place).unwrap_or(plain)).collect()
    }

    pub fn comparisons(&self) -> usize {
        self.pairs.len() + self.effects.len()
    }

    pub fn confidence(&self) -> Confidence {
        Confidence::USUAL.shared_by(self.comparisons())
    }

    pub fn differences(&self) -> impl Iterator<Item = Difference> {
        self.pairs.iter().map(|pairs| pairs.difference(self.confidence()))
    }

    /// Each effect, with its factors as bits.
    pub fn effects(&self) -> impl Iterator<Item = (usize, Difference)> {
        self.effects
            .iter()
            .map(|(bits, values)| (*bits, values.contrast(bits.count_ones().into(), self.confidence())))
    }

    /// The widest interval that a precision applies to. An interaction is a difference of two effects, so
    /// it is allowed twice their width.
    pub fn error(&self) -> f64 {
        let allowed =
            self.pairs.iter().map(|_| 1).chain(self.effects.iter().map(|(bits, _)| bits.count_ones()));
        self.best()
            .iter()
            .zip(allowed)
            .map(|(best, times)| best.error() / f64::from(times))
            .fold(0.0, f64::max)
    }
}

#[cfg(test)]
mod tests {
    use vaward_engine::Side;
    use vaward_runner::toy::Toy;

    use super::*;

    fn played(mut contrasts: Contrasts, arms: &[Toy], seed: u64, games: u64) -> Contrasts {
        for game in 0..games {
            let won: Vec<_> =
                arms.iter().map(|toy| toy.row(seed, game).verdict.winner() == Some(Side::First)).collect();
            contrasts.add(|arm| won[arm]);
        }
        contrasts
    }

    #[test]
    fn a_factorial_design_finds_main_effects_and_the_interaction() {
        // A adds 10 points, B adds 20, and together they add 10 more.
        let arms = [0.3, 0.4, 0.5, 0.7].map(Toy::new);
        let effects: Vec<_> = played(Contrasts::factorial(2), &arms, 1, 20_000).effects().collect();
        for ((bits, found), (wanted_bits, wanted)) in
            effects.into_iter().zip([(1, 0.15), (2, 0.25), (3, 0.1)])
        {
            assert!(bits == wanted_bits && found.covers(wanted) && found.error() < 0.015, "{found}");
        }
    }

    #[test]
    fn the_intervals_of_several_variants_hold_together() {
        let arms = [0.5, 0.45, 0.55, 0.6, 0.5].map(|rate| Toy::new(rate).reshuffled(0.3 + rate / 2.0));
        let all_hold = (0..500).filter(|&seed| {
            let contrasts = played(Contrasts::of_variants(4), &arms, seed, 200);
            contrasts.differences().zip([-0.05, 0.05, 0.1, 0.0]).all(|(found, truth)| found.covers(truth))
        });
        let all_hold = all_hold.count();
        assert!((465..500).contains(&all_hold), "{all_hold} of 500");
    }
}
