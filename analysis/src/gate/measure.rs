//! What a check measures, and its verdict at one look.

use statrs::function::beta::beta_reg;
use vaward_engine::Side;
use vaward_runner::{Layout, Row, Verdict};

use super::{Finding, Measure, Outcome};
use crate::stats::{Confidence, Moments, ratio};
use crate::time::Model;

/// The interval for a mean rests on an approximation that is poor with fewer games.
const FEWEST_FOR_A_MEAN: u64 = 100;

pub(super) struct Sample {
    pub games: u64,
    side: Side,
    wins: u64,
    pub unfinished: u64,
    /// Games by their place in the layout's endings.
    pub endings: Vec<u64>,
    model: Model,
    minutes: Moments,
}

impl Sample {
    pub fn new(layout: &Layout, side: Side) -> Sample {
        let model = Model::for_system(&layout.system);
        Sample {
            games: 0,
            side,
            wins: 0,
            unfinished: 0,
            endings: vec![0; layout.endings.len()],
            model,
            minutes: Moments::default(),
        }
    }

    pub fn add(&mut self, row: &Row) {
        self.games += 1;
        self.wins += u64::from(row.verdict == Verdict::Win(self.side));
        self.unfinished += u64::from(row.verdict == Verdict::Unfinished);
        self.endings[usize::from(row.ending)] += 1;
        self.minutes.add(self.model.minutes(row.orders.into()));
    }

    /// The value, and an interval that misses the truth with a chance of at most `risk`.
    pub fn estimate(&self, measure: Measure, risk: f64) -> [f64; 3] {
        match measure {
            Measure::WinRate => self.share(self.wins, risk),
            Measure::Unfinished => self.share(self.unfinished, risk),
            Measure::Ending => unreachable!("a limit on an ending says which"),
            Measure::Minutes => {
                let (low, high) = self.minutes.skewed_interval(Confidence::at_risk(risk));
                [self.minutes.mean(), low.max(0.0), high]
            }
        }
    }

    fn share(&self, count: u64, risk: f64) -> [f64; 3] {
        let (low, high) = exact_interval(count, self.games, risk);
        [ratio(count, self.games), low, high]
    }
}

/// Clopper and Pearson's, since Wilson's is too short far out in the tails of a rare event.
fn exact_interval(count: u64, games: u64, risk: f64) -> (f64, f64) {
    let low = |count: u64| {
        if count == 0 {
            return 0.0;
        }
        let (mut below, mut above) = (0.0, 1.0);
        for _ in 0..50 {
            let rate = f64::midpoint(below, above);
            let as_many_or_more = beta_reg(count as f64, (games - count + 1) as f64, rate);
            *if as_many_or_more < risk / 2.0 { &mut below } else { &mut above } = rate;
        }
        below
    };
    (low(count), 1.0 - low(games - count))
}

/// The values that one measure may take.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limit {
    measure: Measure,
    ending: Option<usize>,
    allowed: [f64; 2],
    baseline: Option<f64>,
}

impl Limit {
    pub fn band(measure: Measure, allowed: [f64; 2]) -> Limit {
        Limit { measure, ending: None, allowed, baseline: None }
    }

    /// On the share of games that have the ending at this place in the layout.
    pub fn on_ending(place: usize, allowed: [f64; 2]) -> Limit {
        Limit { ending: Some(place), ..Limit::band(Measure::Ending, allowed) }
    }

    pub fn around(measure: Measure, baseline: f64, drift: f64) -> Limit {
        let (reach, most) =
            (measure.reach(baseline, drift), if measure == Measure::Minutes { f64::MAX } else { 1.0 });
        Limit {
            measure,
            ending: None,
            allowed: [(baseline - reach).max(0.0), (baseline + reach).min(most)],
            baseline: Some(baseline),
        }
    }

    pub fn judge(&self, sample: &Sample, risk: f64) -> Finding {
        let Limit { measure, ending, allowed, baseline } = *self;
        let [value, low, high] = match ending {
            Some(place) => sample.share(sample.endings[place], risk),
            None => sample.estimate(measure, risk),
        };
        let outcome = if measure == Measure::Minutes && sample.games < FEWEST_FOR_A_MEAN {
            Outcome::Undecided
        } else if high < allowed[0] || low > allowed[1] {
            Outcome::Fail
        } else if low >= allowed[0] && high <= allowed[1] {
            Outcome::Pass
        } else {
            Outcome::Undecided
        };
        Finding { measure, ending, value, low, high, allowed, baseline, outcome }
    }
}

#[cfg(test)]
mod tests {
    use super::exact_interval;

    #[test]
    fn exact_intervals_match_the_tables_and_the_normal_limit() {
        let known = [
            (0, 20, 0.0, 0.168_433),
            (5, 10, 0.187_086, 0.812_914),
            (500_000, 1_000_000, 0.499_020, 0.500_980),
        ];
        for (count, games, low, high) in known {
            let found = exact_interval(count, games, 0.05);
            assert!((found.0 - low).abs() < 2e-6 && (found.1 - high).abs() < 2e-6, "{found:?}");
        }
    }
}
