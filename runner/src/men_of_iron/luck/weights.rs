//! How much a stroke of luck can matter at one point of a game.
//!
//! Which of these weights suits a scenario is left to the regression. Only IEEE's basic operations are used, so
//! the sums are the same on every machine.

use vaward_engine::men_of_iron::Position;
use vaward_engine::{BySide, Side};

pub(super) const WEIGHTS: usize = 8;

/// The Flight Points that each side can still afford, allowing for the die as `general` does.
#[derive(Clone, Copy, Default)]
pub(super) struct Margins([f32; 2]);

impl Margins {
    pub fn of(position: &Position) -> Margins {
        Margins(Side::BOTH.map(|side| {
            let spare = f32::from(position.flight_level(side)) - f32::from(position.flight_points(side));
            let rolls = position.scenario().setup().sides[side].loss_check_die;
            if rolls { (spare - 5.0).max(spare * 4.0 / 9.0) } else { spare }.max(0.0)
        }))
    }

    /// The longer a game has to run, the less any one loss says of its end.
    fn scale(self) -> f32 {
        1.0 / (self.0[0] + self.0[1] + 4.0).sqrt()
    }

    /// The first side's log odds by the margins alone: the two largest terms of `general`'s win chance.
    pub fn log_odds(self) -> f32 {
        let [first, second] = self.0;
        (first - second) * (0.62 * self.scale() + 1.2 / (first + second + 2.0))
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Weights {
    /// For each side's luck, with the sign that it has for the first side.
    pub of: BySide<[f32; WEIGHTS]>,
    /// The one for kinds of luck that are too rare to be given them all.
    pub only: f32,
}

impl Weights {
    /// `correction` is what `general` last added to the margins' log odds.
    pub fn new(position: &Position, correction: f32) -> Weights {
        let margins = Margins::of(position);
        let (scale, log_odds) = (margins.scale(), margins.log_odds() + correction);
        let [chance, tempered, by_margins] = [log_odds, log_odds / 2.0, margins.log_odds()].map(logistic);
        let slope = |chance: f32| chance * (1.0 - chance) * scale;
        let earliness = 1.0 / (position.tally().activations.0.iter().sum::<u32>() + 3) as f32;
        let urgency = position.clock().map_or(0.0, |left| 1.0 / (f32::from(left) + 1.0));
        let of_side = |side: Side| {
            let sign = if side == Side::First { 1.0 } else { -1.0 };
            let own = |chance: f32| if side == Side::First { chance } else { 1.0 - chance };
            let weights = [
                slope(chance),
                slope(chance) * earliness,
                slope(tempered) * sign,
                tempered * (1.0 - tempered) * urgency,
                slope(by_margins),
                slope(by_margins) * (by_margins - 0.5),
                own(chance),
                own(by_margins),
            ];
            weights.map(|weight| sign * weight)
        };
        Weights { of: BySide::from_fn(of_side), only: slope(tempered) }
    }
}

/// The logistic function, by a Padé approximant of the exponential. It is good to a tenth of a point.
pub(in crate::men_of_iron) fn logistic(log_odds: f32) -> f32 {
    let step = log_odds.clamp(-8.0, 8.0) / 16.0;
    let root = (1.0 + step) / (1.0 - step);
    let odds = (0..3).fold(root, |power, _| power * power);
    odds / (1.0 + odds)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_logistic_function_is_near_enough() {
        for log_odds in (-100..100).map(|tenths| tenths as f32 / 10.0) {
            assert!(
                (super::logistic(log_odds) - 1.0 / (1.0 + (-log_odds).exp())).abs() < 0.002,
                "{log_odds}"
            );
        }
    }
}
