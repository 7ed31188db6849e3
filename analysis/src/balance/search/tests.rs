//! The search on simulated games, whose true odds are known at every point.

use statrs::function::logistic::logistic;
use vaward_engine::Side;

use super::super::lever::{Expected, Lever};
use super::*;

const SIZE: u64 = 1_500;

/// A Flight Level, a rating that does three times what is expected of it, and one that does nothing.
fn space() -> Space {
    let lever = |now, low, high, cost, gain: f64, is_proportional| {
        let expected =
            Expected { side: Some(Side::First), gain, doubt: gain / 1.5, time: 0.0, is_proportional };
        Lever { path: String::new(), name: String::new(), now, low, high, cost, expected }
    };
    let levers =
        [lever(12, 9, 24, 0.8, 4.0, true), lever(3, 1, 5, 1.0, 0.2, false), lever(3, 1, 5, 1.0, 0.2, false)];
    Space::new(levers.into(), Side::First)
}

struct Simulated<'a> {
    space: &'a Space,
    base: f64,
    rng: Stream,
    games: u64,
}

impl Simulated<'_> {
    fn value(&self, point: &[usize], lever: usize) -> f64 {
        let moved = point.iter().map(|&at| &self.space.moves[at]).find(|it| it.lever == lever);
        moved.map_or(self.space.levers[lever].now, |it| it.value) as f64
    }

    fn share(&self, point: &[usize]) -> f64 {
        logistic(self.base + 3.0 * (self.value(point, 0) / 12.0).ln() + 0.6 * (self.value(point, 1) - 3.0))
    }

    fn minutes(&self, point: &[usize]) -> f64 {
        100.0 * (self.value(point, 0) / 12.0).powf(0.3)
    }

    fn batch(&mut self, point: &[usize], games: u64) -> Evidence {
        let share = self.share(point);
        let wins = (0..games).filter(|_| f64::from(self.rng.below(100_000)) < share * 1e5).count();
        self.games += games;
        let time = self.minutes(point) * games as f64;
        Evidence { games, decided: games, wins: wins as f64, worth: games as f64, time }
    }
}

impl Games for Simulated<'_> {
    fn play(&mut self, points: &[Point], games: u64) -> Result<Vec<Option<Evidence>>> {
        Ok(points.iter().map(|point| Some(self.batch(point, games))).collect())
    }

    fn confirm(&mut self, point: &Point) -> Result<Option<Evidence>> {
        Ok(Some(self.batch(point, SIZE)))
    }
}

fn search(space: &Space, base: f64, slot: Option<f64>, seed: u64) -> (Option<Point>, Simulated<'_>) {
    let mut games = Simulated { space, base, rng: Stream::new(seed, 0, 0), games: 0 };
    let aim = Aim { target: 0.5, reach: 0.02, slot, size: SIZE };
    let found = Search::new(space, aim, seed, games.batch(&[], SIZE)).run(&mut games, 1).unwrap();
    (found.into_iter().next(), games)
}

#[test]
fn it_mostly_finds_as_gentle_an_answer_as_playing_every_point_for_a_tenth_of_the_games() {
    let space = space();
    let of = |lever| {
        let own = (0..space.moves.len()).filter(|&at| space.moves[at].lever == lever);
        own.map(|at| vec![at]).chain([vec![]]).collect::<Vec<_>>()
    };
    let join = |all: Vec<Point>, lever| {
        all.iter().flat_map(|point| of(lever).into_iter().map(move |it| [&point[..], &it].concat())).collect()
    };
    let every_point: Vec<Point> = (0..3).fold(vec![vec![]], join);
    let mut gentlest = 0;
    for seed in 0..10 {
        let (found, games) = search(&space, -0.8 - 0.15 * seed as f64, None, seed);
        let found = found.unwrap();
        let meeting = every_point.iter().filter(|point| (games.share(point) - 0.5).abs() <= 0.015);
        let least = meeting.map(|point| space.cost(point)).fold(f64::INFINITY, f64::min);
        assert!((games.share(&found) - 0.5).abs() < 0.035, "seed {seed}: {}", games.share(&found));
        assert!(games.games * 10 < every_point.len() as u64 * SIZE);
        gentlest += u32::from(space.cost(&found) <= least);
    }
    assert!(gentlest >= 8, "{gentlest} of 10");
}

#[test]
fn a_slot_is_kept_even_where_a_longer_game_would_be_gentler() {
    let space = space();
    let (found, games) = search(&space, -0.3, Some(97.0), 1);
    let found = found.unwrap();
    assert!(games.minutes(&found) <= 97.0 && (games.share(&found) - 0.5).abs() < 0.035);
}

#[test]
fn nothing_is_proposed_where_no_point_gets_there() {
    assert_eq!(search(&space(), -4.5, None, 1).0, None);
}
