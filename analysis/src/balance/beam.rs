//! The cheapest points that a surface puts on the target, by beam search.

use super::space::{Point, Space};
use super::surrogate::Surface;

/// A designer would not print more changes than this as one.
pub(super) const MAX_CHANGES: usize = 4;
const WIDTH: usize = 30;
/// The price of missing that makes a beam seek the nearest point, whatever it costs.
const AT_ANY_COST: f64 = 1e6;
/// A tenth over the slot counts as missing the odds by this many tenths of a logit.
const TIME_WEIGHT: f64 = 5.0;

pub(super) struct Beam<'a> {
    pub space: &'a Space,
    pub odds: &'a Surface<'a>,
    /// With the logarithm of the slot.
    pub time: Option<(&'a Surface<'a>, f64)>,
    /// In log odds, as is the most by which a point may miss it.
    pub target: f64,
    pub window: f64,
    /// Levers that must stay as they are.
    pub locked: &'a [usize],
    pub is_allowed: &'a dyn Fn(&Point) -> bool,
}

#[derive(Clone)]
struct Reached {
    point: Point,
    cost: f64,
    odds: f64,
    time: f64,
}

impl Beam<'_> {
    /// Up to `count` points that meet the target, the cheapest first; or else the nearest.
    pub fn cheapest(&self, count: usize) -> Vec<Point> {
        let mut reached = self.search(self.price());
        if reached.iter().all(|it| self.shortfall(it.odds, it.time) > 0.0) {
            reached = self.search(AT_ANY_COST);
        }
        let shortfall = |it: &Reached| self.shortfall(it.odds, it.time);
        reached.sort_by(|a, b| shortfall(a).total_cmp(&shortfall(b)).then(a.cost.total_cmp(&b.cost)));
        let meeting = reached.iter().take_while(|it| shortfall(it) == 0.0).count();
        reached.into_iter().take(meeting.clamp(1, count)).map(|it| it.point).collect()
    }

    fn shortfall(&self, odds: f64, time: f64) -> f64 {
        let overrun = self.time.map_or(0.0, |(_, slot)| (time - slot).max(0.0));
        ((odds - self.target).abs() - self.window).max(0.0) + TIME_WEIGHT * overrun
    }

    /// What a logit costs with the second best lever, as a guess at what the rest of the way will cost.
    fn price(&self) -> f64 {
        let mut prices = vec![AT_ANY_COST; self.space.levers.len()];
        for (it, gain) in self.space.moves.iter().zip(&self.odds.gains) {
            if !self.locked.contains(&it.lever) {
                prices[it.lever] = prices[it.lever].min(it.cost / gain.abs());
            }
        }
        prices.sort_by(f64::total_cmp);
        prices.get(1).or(prices.first()).copied().unwrap_or(AT_ANY_COST)
    }

    /// Every point that was in the beam, or met the target on the way.
    fn search(&self, price: f64) -> Vec<Reached> {
        let time = self.time.map_or(0.0, |(surface, _)| surface.base);
        let mut beam = vec![Reached { point: Point::new(), cost: 0.0, odds: self.odds.base, time }];
        let mut all = Vec::new();
        for _ in 0..MAX_CHANGES {
            let (mut meeting, mut short) = (Vec::new(), Vec::new());
            for (parent, from) in beam.iter().enumerate() {
                for (next, it) in self.space.moves.iter().enumerate() {
                    if self.locked.contains(&it.lever)
                        || from.point.iter().any(|&own| !self.space.may_join(own, next))
                    {
                        continue;
                    }
                    let (odds, time) = self.after(from, next);
                    let shortfall = self.shortfall(odds, time);
                    let score = from.cost + it.cost + price * shortfall;
                    if shortfall == 0.0 {
                        meeting.push((score, parent, next));
                    } else if shortfall < self.shortfall(from.odds, from.time) || self.time.is_some() {
                        short.push((score, parent, next));
                    }
                }
            }
            all.extend(self.best(&beam, meeting));
            beam = self.best(&beam, short);
            all.extend_from_slice(&beam);
        }
        all
    }

    fn after(&self, from: &Reached, next: usize) -> (f64, f64) {
        let time = self.time.map_or(0.0, |(surface, _)| surface.gain_after(&from.point, next));
        (from.odds + self.odds.gain_after(&from.point, next), from.time + time)
    }

    /// The different points with the lowest scores. Each step is a score, a place in `beam` and a move.
    fn best(&self, beam: &[Reached], mut steps: Vec<(f64, usize, usize)>) -> Vec<Reached> {
        steps.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut best: Vec<Reached> = Vec::new();
        for (_, parent, next) in steps {
            let mut point = [&beam[parent].point[..], &[next]].concat();
            point.sort_unstable();
            if (self.is_allowed)(&point) && best.iter().all(|other| other.point != point) {
                let (odds, time) = self.after(&beam[parent], next);
                best.push(Reached { cost: self.space.cost(&point), point, odds, time });
            }
            if best.len() == WIDTH {
                break;
            }
        }
        best
    }
}
