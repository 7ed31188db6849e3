//! Every way of moving the levers, and what is expected of each before play.
//!
//! The log odds of a point are taken to be a sum of unknown weights times its features. A lever has a weight for
//! its slope, one for each direction and one for each step; two levers together have one for their interaction.
//! Each weight is a standard normal, so a feature's size is the doubt about its part.

use vaward_engine::Side;
use vaward_scenarios::Document;

use super::lever::Lever;

/// Standard deviations: of the log odds as the scenario stands, of an interaction between two large moves, and of
/// a direction's and a step's own effect as shares of the lever's.
const BASE_DOUBT: f64 = 3.0;
const PAIR_DOUBT: f64 = 0.3;
const DIRECTION_DOUBT: f64 = 0.4;
const STEP_DOUBT: f64 = 0.2;

/// Some moves of different levers, by their places in [`Space::moves`], in order.
pub(super) type Point = Vec<usize>;
/// The places of some weights, each with its feature's size.
pub(super) type Features = Vec<(usize, f64)>;

/// One lever at one value.
#[derive(Clone, Debug)]
pub(super) struct Move {
    pub lever: usize,
    pub value: i64,
    pub cost: f64,
    /// What it is expected to add to the log odds, and to the logarithm of the playing time.
    pub gain: f64,
    pub time: f64,
    /// From 0 to 1. Larger moves interact more.
    pub size: f64,
    pub features: Features,
}

pub(super) struct Space {
    pub levers: Vec<Lever>,
    pub moves: Vec<Move>,
    /// For each two levers, whether they cannot be moved together.
    clashes: Vec<Vec<bool>>,
    first_pair: usize,
}

impl Space {
    /// `side` is the one whose odds are measured.
    pub fn new(levers: Vec<Lever>, side: Side) -> Space {
        // Weight 0 is the scenario's as it stands.
        let (mut moves, mut weights) = (Vec::new(), 1..);
        let mut next_weight = || weights.next().unwrap_or_default();
        for (place, lever) in levers.iter().enumerate() {
            let (expected, slope) = (lever.expected, next_weight());
            let gain = if expected.side == Some(side) { expected.gain } else { -expected.gain };
            let strength = gain.hypot(expected.doubt);
            for upward in [false, true] {
                let (direction, mut steps, mut before) = (next_weight(), Features::new(), 0.0);
                for value in lever.values(upward) {
                    let distance = lever.distance(value);
                    steps.push((next_weight(), STEP_DOUBT * strength * (distance - before)));
                    before = distance;
                    let doubt = expected.doubt * distance;
                    moves.push(Move {
                        lever: place,
                        value,
                        cost: lever.cost * value.abs_diff(lever.now) as f64,
                        gain: gain * distance,
                        time: expected.time * distance,
                        size: (strength * distance.abs()).min(1.0),
                        features: [&[(slope, doubt), (direction, DIRECTION_DOUBT * doubt)], &steps[..]]
                            .concat(),
                    });
                }
            }
        }
        let clashes =
            (0..levers.len()).map(|one| (0..levers.len()).map(|other| one == other).collect()).collect();
        Space { levers, moves, clashes, first_pair: next_weight() }
    }

    /// Keeps each option apart from the options that it excludes or includes, and from the numbers that it changes.
    pub fn find_clashes(&mut self, document: &Document) {
        for (one, option) in self.levers.iter().enumerate() {
            let Some(with) =
                option.option().and_then(|id| document.vary(&new_options(document, id), &[]).ok())
            else {
                continue;
            };
            for (other, lever) in self.levers.iter().enumerate() {
                let clash = match lever.option() {
                    Some(id) => {
                        let is_excluded = |own: &String| {
                            document
                                .options()
                                .iter()
                                .any(|it| it.id == *own && it.excludes.iter().any(|it| it == id))
                        };
                        with.chosen().iter().any(|own| own == id || is_excluded(own))
                    }
                    None => values_behind(document, lever) != values_behind(&with, lever),
                };
                self.clashes[one][other] |= clash;
                self.clashes[other][one] |= clash;
            }
        }
    }

    pub fn weights(&self) -> usize {
        self.first_pair + self.levers.len().pow(2)
    }

    pub fn may_join(&self, one: usize, other: usize) -> bool {
        !self.clashes[self.moves[one].lever][self.moves[other].lever]
    }

    /// The weight and the feature of two moves' interaction.
    pub fn pair(&self, one: usize, other: usize) -> (usize, f64) {
        let (one, other) = (&self.moves[one.min(other)], &self.moves[one.max(other)]);
        (self.first_pair + one.lever * self.levers.len() + other.lever, PAIR_DOUBT * one.size * other.size)
    }

    pub fn features(&self, point: &[usize]) -> Features {
        let mut features = vec![(0, BASE_DOUBT)];
        for (place, &one) in point.iter().enumerate() {
            features.extend_from_slice(&self.moves[one].features);
            features.extend(point[..place].iter().map(|&other| self.pair(one, other)));
        }
        features
    }

    /// Rounded, so that equal costs compare as equal.
    pub fn cost(&self, point: &[usize]) -> f64 {
        (point.iter().map(|&at| self.moves[at].cost).sum::<f64>() * 1e6).round() / 1e6 + 0.0
    }

    /// Each lever that a point moves, with its new value. Options come first, as they apply first.
    pub fn settings(&self, point: &[usize]) -> Vec<(&Lever, i64)> {
        let moves = point.iter().map(|&at| &self.moves[at]);
        let mut settings: Vec<_> = moves.map(|it| (&self.levers[it.lever], it.value)).collect();
        settings.sort_by_key(|(lever, _)| lever.option().is_none());
        settings
    }

    /// The move that switches this option on.
    pub fn option(&self, id: &str) -> Option<usize> {
        self.moves.iter().position(|it| self.levers[it.lever].option() == Some(id))
    }
}

/// An option, after any that it requires and that are not chosen yet.
pub(super) fn new_options(document: &Document, id: &str) -> Vec<String> {
    let chosen = document.chosen();
    document.with_required(id).into_iter().rev().filter(|id| !chosen.contains(id)).collect()
}

/// A lever's value or, for a count, all that is said of those units.
fn values_behind<'a>(document: &'a Document, lever: &Lever) -> Vec<&'a vaward_scenarios::Scalar> {
    let entry = lever.path.strip_suffix("count");
    let is_behind = |path: &str| path == lever.path || entry.is_some_and(|entry| path.starts_with(entry));
    document.parameters().iter().filter(|it| is_behind(&it.path)).map(|it| &it.value).collect()
}
