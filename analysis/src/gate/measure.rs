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
    /// Games in which each of the layout's rules came into play.
    pub fired: Vec<u64>,
    orders: Moments,
}

impl Sample {
    pub fn new(layout: &Layout, side: Side) -> Sample {
        Sample {
            games: 0,
            side,
            wins: 0,
            unfinished: 0,
            endings: vec![0; layout.endings.len()],
            fired: vec![0; layout.rules.len()],
            orders: Moments::default(),
        }
    }

    pub fn add(&mut self, row: &Row) {
        self.games += 1;
        self.wins += u64::from(row.verdict == Verdict::Win(self.side));
        self.unfinished += u64::from(row.verdict == Verdict::Unfinished);
        self.endings[usize::from(row.ending)] += 1;
        for (rule, games) in self.fired.iter_mut().enumerate() {
            *games += row.fired >> rule & 1;
        }
        self.orders.add(row.orders.into());
    }

    /// The value, and an interval that misses the truth with a chance of at most `risk`.
    pub fn estimate(&self, measure: Measure, model: &Model, risk: f64) -> [f64; 3] {
        match measure {
            Measure::WinRate => self.share(self.wins, risk),
            Measure::Unfinished => self.share(self.unfinished, risk),
            Measure::Ending | Measure::Fired => unreachable!("a limit on an ending or a rule says which"),
            Measure::Minutes => {
                let (low, high) = self.orders.skewed_interval(Confidence::at_risk(risk));
                [self.orders.mean(), low.max(0.0), high].map(|orders| model.minutes(orders))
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
#[derive(Clone, Debug)]
pub(super) struct Limit {
    measure: Measure,
    /// Of the ending or the rule, in the layout.
    place: usize,
    allowed: [f64; 2],
    baseline: Option<f64>,
    /// The model of playing time that the baseline was stored with.
    model: Option<Model>,
}

impl Limit {
    pub fn band(measure: Measure, allowed: [f64; 2]) -> Limit {
        Limit { measure, place: 0, allowed, baseline: None, model: None }
    }

    /// On the share of games that have the ending, or the rule in play, at this place in the layout.
    pub fn on_share(measure: Measure, place: usize, allowed: [f64; 2]) -> Limit {
        Limit { place, ..Limit::band(measure, allowed) }
    }

    pub fn around(measure: Measure, baseline: f64, model: Model, drift: f64) -> Limit {
        let (reach, most) =
            (measure.reach(baseline, drift), if measure == Measure::Minutes { f64::MAX } else { 1.0 });
        let allowed = [(baseline - reach).max(0.0), (baseline + reach).min(most)];
        Limit { baseline: Some(baseline), model: Some(model), ..Limit::band(measure, allowed) }
    }

    /// `model` is today's.
    pub fn judge(&self, sample: &Sample, model: &Model, risk: f64) -> Finding {
        let Limit { measure, place, allowed, baseline, .. } = *self;
        let [value, low, high] = match measure {
            Measure::Ending => sample.share(sample.endings[place], risk),
            Measure::Fired => sample.share(sample.fired[place], risk),
            _ => sample.estimate(measure, self.model.as_ref().unwrap_or(model), risk),
        };
        let [ending, rule] = [Measure::Ending, Measure::Fired].map(|of| (measure == of).then_some(place));
        let outcome = if measure == Measure::Minutes && sample.games < FEWEST_FOR_A_MEAN {
            Outcome::Undecided
        } else if high < allowed[0] || low > allowed[1] {
            Outcome::Fail
        } else if low >= allowed[0] && high <= allowed[1] {
            Outcome::Pass
        } else {
            Outcome::Undecided
        };
        Finding { measure, ending, rule, value, low, high, allowed, baseline, outcome }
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
