//! Choosing which points to play.
//!
//! The screen is Thompson sampling: it draws a surface that the games so far allow, and plays a few games at that
//! surface's cheapest answer. Then the cheapest point with a fair chance of meeting the target gets more and more
//! games, until it is ruled out or is worth confirming.

#[cfg(test)]
mod tests;

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use statrs::distribution::{ContinuousCDF, Normal};
use statrs::function::logistic::logit;
use vaward_engine::dice::Stream;

use super::beam::Beam;
use super::evidence::Evidence;
use super::space::{Point, Space};
use super::surrogate::{Surface, Surrogate};
use crate::Result;

/// The points that are played before the surrogate learns from them.
const POINTS_A_ROUND: usize = 8;
/// Clear of the lanes of the dice and the bots.
const LANE: u64 = 1_002;

pub(super) trait Games {
    /// Plays so many new games at each point. One that cannot be played gives `None`.
    fn play(&mut self, points: &[Point], games: u64) -> Result<Vec<Option<Evidence>>>;

    /// Plays a point on a seed that had no part in choosing it.
    fn confirm(&mut self, point: &Point) -> Result<Option<Evidence>>;
}

/// What is wanted, and what may be spent.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub target: f64,
    /// The most that a point's games may miss the target by.
    pub reach: f64,
    pub slot: Option<f64>,
    /// The games of a confirmation, in which the rest are measured.
    pub size: u64,
}

/// What the search for one proposal may spend, in confirmations.
struct Budget {
    screening: f64,
    refining: f64,
    confirmations: u64,
}

const FIRST: Budget = Budget { screening: 2.0, refining: 3.0, confirmations: 3 };
const LATER: Budget = Budget { screening: 0.5, refining: 1.25, confirmations: 2 };

pub(super) struct Search<'a> {
    space: &'a Space,
    aim: Aim,
    rng: Stream,
    /// The scenario as it stands comes first.
    pub seen: IndexMap<Point, Evidence>,
    /// Points that cannot be played, or whose own games rule them out.
    ruled_out: HashSet<Point>,
    /// The lever that does the most in each proposal so far, which later ones must leave alone.
    locked: Vec<usize>,
}

impl<'a> Search<'a> {
    pub fn new(space: &'a Space, aim: Aim, seed: u64, base: Evidence) -> Search<'a> {
        let (rng, seen) = (Stream::new(seed, 0, LANE), IndexMap::from([(Point::new(), base)]));
        Search { space, aim, rng, seen, ruled_out: HashSet::new(), locked: Vec::new() }
    }

    /// About what a search for this many proposals plays, in confirmations.
    pub fn usual_size(proposals: usize) -> f64 {
        let size = |budget: &Budget| budget.screening + budget.refining * 0.75 + 1.25;
        size(&FIRST) + proposals.saturating_sub(1) as f64 * size(&LATER)
    }

    pub fn learn(&mut self, point: &Point, evidence: Option<Evidence>) {
        let Some(evidence) = evidence else {
            self.ruled_out.insert(point.clone());
            return;
        };
        let pooled = self.seen.entry(point.clone()).or_default();
        pooled.add(&evidence);
        let pooled = *pooled;
        // A share of the decided games means little where most are not decided.
        if 2 * pooled.decided < pooled.games || pooled.games >= self.aim.size && !self.meets(&pooled, 1.0) {
            self.ruled_out.insert(point.clone());
        }
    }

    /// Up to `count` confirmed points, each of which leaves alone the main lever of those before it.
    pub fn run(&mut self, games: &mut impl Games, count: usize) -> Result<Vec<Point>> {
        let options = self.space.levers.iter().filter_map(|lever| self.space.option(lever.option()?));
        let alone: Vec<Point> = options.map(|it| vec![it]).filter(|it| !self.seen.contains_key(it)).collect();
        self.play(games, &alone, self.screening_games())?;

        let mut found: Vec<Point> = Vec::new();
        while found.len() < count {
            let (budget, max_cost) = match found.first() {
                None => (&FIRST, f64::INFINITY),
                // Nobody would choose a far harsher one.
                Some(first) => (&LATER, 2.5 * self.space.cost(first) + 3.0),
            };
            self.screen(games, budget)?;
            let Some(point) = self.refine(games, budget, max_cost)? else { break };
            let point = self.simplify(games, point)?;
            let gains = Surrogate::of_odds(self.space, &self.seen).likeliest().gains;
            let main = point.iter().max_by(|&&a, &&b| gains[a].abs().total_cmp(&gains[b].abs()));
            self.locked.extend(main.map(|&main| self.space.moves[main].lever));
            found.push(point);
        }
        Ok(found)
    }

    /// Confirms the point that seems nearest the target, and says whether it meets it after all.
    pub fn last_try(&mut self, games: &mut impl Games) -> Result<Option<(Point, bool)>> {
        let (odds, time) = self.surrogates();
        let (odds, time) = (odds.likeliest(), time.as_ref().map(Surrogate::likeliest));
        let can_be_played = |point: &Point| !self.ruled_out.contains(point) || self.seen.contains_key(point);
        let beam = Beam { is_allowed: &can_be_played, ..self.beam(&odds, time.as_ref(), 0.0) };
        let Some(point) = beam.cheapest(1).pop() else { return Ok(None) };
        let meets = self.confirm(games, &point)?;
        Ok(Some((point, meets)))
    }

    fn screening_games(&self) -> u64 {
        (self.aim.size / 40).max(10)
    }

    fn screen(&mut self, games: &mut impl Games, budget: &Budget) -> Result<()> {
        let each = self.screening_games();
        let rounds = budget.screening * self.aim.size as f64 / (each as f64 * POINTS_A_ROUND as f64);
        for _ in 0..rounds.ceil() as u64 {
            let ((odds, time), mut points) = (self.surrogates(), Vec::new());
            for _ in 0..POINTS_A_ROUND {
                let (odds, time) =
                    (odds.draw(&mut self.rng), time.as_ref().map(|time| time.draw(&mut self.rng)));
                points.extend(self.cheapest(&odds, time.as_ref(), 0.05, 1));
            }
            self.play(games, &points, each)?;
        }
        Ok(())
    }

    fn refine(&mut self, games: &mut impl Games, budget: &Budget, max_cost: f64) -> Result<Option<Point>> {
        let size = self.aim.size;
        let (mut allowed, mut spent, mut confirmations) = (budget.refining * size as f64, 0.0, 0);
        while confirmations < budget.confirmations {
            // Long shots at a cheap answer are worth less as the games run out.
            let least_chance = 0.12 + 0.4 * f64::min(spent / allowed, 1.0);
            let Some((point, chance)) = self.choose(least_chance, max_cost) else { break };
            let own = self.seen.get(&point).map_or(0, |it| it.games);
            if own >= size || own >= size / 2 && chance >= 0.6 || spent >= allowed {
                if own < size && chance < 0.15 {
                    break;
                }
                if self.confirm(games, &point)? {
                    return Ok(Some(point));
                }
                confirmations += 1;
                allowed = allowed.max(spent) + size as f64 / 2.0;
            } else {
                let batch = own.clamp(size.div_ceil(7), size.div_ceil(3));
                self.play(games, &[point], batch)?;
                spent += batch as f64;
            }
        }
        Ok(None)
    }

    /// The point without a change that seems to do nothing, if fresh games bear that out. Luck can rule out the
    /// simpler point and then pass this one, which plays the same.
    fn simplify(&mut self, games: &mut impl Games, point: Point) -> Result<Point> {
        let (odds, (low, high)) = (Surrogate::of_odds(self.space, &self.seen), self.band());
        let effect = |simpler: &Point| (odds.predict(simpler).0 - odds.predict(&point).0).abs();
        let without = |&dropped: &usize| point.iter().copied().filter(|&at| at != dropped).collect::<Point>();
        let simpler =
            point.iter().map(without).filter(|it| !it.is_empty() && effect(it) < (high - low) / 2.0);
        let Some(simpler) = simpler.min_by(|a, b| effect(a).total_cmp(&effect(b))) else { return Ok(point) };
        let fresh = games.confirm(&simpler)?;
        self.learn(&simpler, fresh);
        Ok(if fresh.is_some_and(|fresh| self.meets(&fresh, 1.25)) { simpler } else { point })
    }

    /// The cheapest point with `least_chance` of meeting the target, or else the likeliest; and its chance.
    fn choose(&self, least_chance: f64, max_cost: f64) -> Option<(Point, f64)> {
        const HOPELESS: f64 = 0.03;
        let (odds, time) = self.surrogates();
        let (likely_odds, likely_time) = (odds.likeliest(), time.as_ref().map(Surrogate::likeliest));
        let mut points = IndexSet::new();
        for slack in [-0.05, 0.0, 0.1, 0.25] {
            points.extend(self.cheapest(&likely_odds, likely_time.as_ref(), slack, 10));
        }
        let is_open =
            |point: &Point| point.iter().all(|&at| !self.locked.contains(&self.space.moves[at].lever));
        let is_close = |it: &Evidence| it.games > self.screening_games() && it.miss(self.aim.target) < 0.1;
        let played = self.seen.iter().skip(1).filter(|(point, it)| is_open(point) && is_close(it));
        points.extend(played.map(|(point, _)| point.clone()).filter(|point| !self.ruled_out.contains(point)));

        let below =
            |(mean, deviation): (f64, f64), limit: f64| Normal::standard().cdf((limit - mean) / deviation);
        let (low, high) = self.band();
        let with_chance = |point: Point| {
            let odds = odds.predict(&point);
            let in_time =
                time.as_ref().zip(self.aim.slot).map(|(time, slot)| below(time.predict(&point), slot.ln()));
            (point, (below(odds, high) - below(odds, low)) * in_time.unwrap_or(1.0))
        };
        let affordable = points.into_iter().filter(|point| self.space.cost(point) <= max_cost);
        let mut points: Vec<_> = affordable.map(with_chance).collect();
        points.sort_by(|a, b| b.1.total_cmp(&a.1));
        let likely = points.iter().filter(|(_, chance)| *chance >= least_chance);
        let cheapest = likely.min_by(|a, b| self.space.cost(&a.0).total_cmp(&self.space.cost(&b.0)));
        cheapest.or(points.first().filter(|(_, chance)| *chance >= HOPELESS)).cloned()
    }

    fn confirm(&mut self, games: &mut impl Games, point: &Point) -> Result<bool> {
        let fresh = games.confirm(point)?;
        self.learn(point, fresh);
        let stands = |fresh: Evidence| self.meets(&fresh, 1.5) && self.meets(&self.seen[point], 1.0);
        Ok(fresh.is_some_and(stands) && !self.ruled_out.contains(point))
    }

    /// Whether the games are within so many times the reach of the target, and within the slot.
    fn meets(&self, evidence: &Evidence, times: f64) -> bool {
        evidence.miss(self.aim.target) <= times * self.aim.reach
            && self.aim.slot.is_none_or(|slot| evidence.minutes() <= slot)
    }

    fn play(&mut self, games: &mut impl Games, points: &[Point], each: u64) -> Result<()> {
        for (point, evidence) in points.iter().zip(games.play(points, each)?) {
            self.learn(point, evidence);
        }
        Ok(())
    }

    fn surrogates(&self) -> (Surrogate<'a>, Option<Surrogate<'a>>) {
        let time = self.aim.slot.map(|_| Surrogate::of_time(self.space, &self.seen));
        (Surrogate::of_odds(self.space, &self.seen), time)
    }

    /// The log odds that meet the target.
    fn band(&self) -> (f64, f64) {
        let end = |share: f64| logit(share.clamp(0.001, 0.999));
        (end(self.aim.target - self.aim.reach), end(self.aim.target + self.aim.reach))
    }

    /// `slack` widens the band, in log odds.
    fn beam<'b>(&'b self, odds: &'b Surface, time: Option<&'b Surface>, slack: f64) -> Beam<'b> {
        let (low, high) = self.band();
        Beam {
            space: self.space,
            odds,
            time: time.zip(self.aim.slot.map(f64::ln)),
            target: f64::midpoint(low, high),
            window: ((high - low) / 2.0 + slack).max(0.01),
            locked: &self.locked,
            is_allowed: &|_| true,
        }
    }

    fn cheapest(&self, odds: &Surface, time: Option<&Surface>, slack: f64, count: usize) -> Vec<Point> {
        let is_allowed = |point: &Point| !self.ruled_out.contains(point);
        Beam { is_allowed: &is_allowed, ..self.beam(odds, time, slack) }.cheapest(count)
    }
}
