use std::convert::Infallible;

use vaward_engine::BySide;
use vaward_engine::dice::Stream;

use super::*;

const PRINTED: Pair = BySide([20, 20]);

/// Games whose true share is known for each pair.
struct Known<F> {
    share: F,
    games: u64,
    /// With none, every batch gives the true share.
    seed: Option<u64>,
    /// Added to the share of the first confirmation.
    misfortune: f64,
    confirmations: u64,
}

impl<F: Fn(Pair) -> f64> Known<F> {
    fn exact(share: F) -> Known<F> {
        Known { share, games: 10_000, seed: None, misfortune: 0.0, confirmations: 0 }
    }

    fn record(&self, share: f64, batch: u64) -> Record {
        let wins = self.seed.map_or((share * self.games as f64).round() as u64, |seed| {
            let mut rng = Stream::new(seed, batch, 0);
            (0..self.games).filter(|_| f64::from(rng.below(10_000)) < share * 10_000.0).count() as u64
        });
        Record::new([wins, self.games - wins, 0, 0], 0.0)
    }

    /// The finding, and every pair played. `screen` gives the screen's games at a pair.
    fn search(&mut self, reach: u16, screen: impl Fn(&Self, Pair) -> Record) -> (Finding, Vec<Pair>) {
        let grid = Grid { printed: PRINTED, levels: PRINTED.map(|level| level - reach..=level + reach) };
        let screen: Vec<_> = grid.pairs().map(|pair| screen(self, pair)).collect();
        let played = IndexMap::new();
        let mut search =
            Search { grid: &grid, screen: &screen, side: Side::First, target: 0.5, tolerance: 0.02, played };
        let Ok(finding) = search.run(self);
        (finding, search.played.into_keys().collect())
    }

    /// The screen is the first batch, as it is for bots that ignore the levels.
    fn search_with_a_true_screen(&mut self, reach: u16) -> Finding {
        self.search(reach, |games, pair| games.record((games.share)(pair), 0)).0
    }
}

impl<F: Fn(Pair) -> f64> Games for Known<F> {
    type Error = Infallible;

    fn play(&mut self, pair: Pair, batch: u64) -> Result<Record, Infallible> {
        Ok(self.record((self.share)(pair), batch))
    }

    fn confirm(&mut self, pair: Pair) -> Result<Record, Infallible> {
        self.confirmations += 1;
        let share = (self.share)(pair) + std::mem::take(&mut self.misfortune);
        Ok(self.record(share, 100 + self.confirmations))
    }
}

fn lead(BySide([first, second]): Pair) -> i32 {
    i32::from(first) - i32::from(second)
}

/// A share that depends on the lead of the first side's level over the second's.
fn curve(even_at: f64, slope: f64) -> impl Fn(Pair) -> f64 + Copy {
    move |pair| 1.0 / (1.0 + ((even_at - f64::from(lead(pair))) * slope).exp())
}

fn search(screen: impl Fn(Pair) -> f64, real: impl Fn(Pair) -> f64) -> (Finding, Vec<Pair>) {
    Known::exact(real).search(10, |games, pair| games.record(screen(pair), 0))
}

fn lead_and_change(finding: Finding) -> (i32, u16) {
    let Finding::Confirmed(pair) = finding else { panic!("{finding:?}") };
    (lead(pair), distance(pair, PRINTED))
}

#[test]
fn a_fair_pair_is_kept() {
    let (finding, played) = search(curve(0.2, 0.2), curve(0.2, 0.2));
    assert_eq!((lead_and_change(finding), played.len()), ((0, 0), 1));
}

#[test]
fn luck_seldom_changes_a_fair_pair_whatever_the_games() {
    for games in [10, 13, 20, 30, 50, 100, 200, 500, 2_000] {
        let is_changed = |&seed: &u64| {
            let mut known = Known { games, seed: Some(seed), ..Known::exact(curve(0.0, 0.2)) };
            known.search_with_a_true_screen(3) != Finding::Confirmed(PRINTED)
        };
        let changed = (0..200).filter(is_changed).count();
        println!("{games} games: {changed} of 200 changed");
        assert!(changed <= 14, "{changed} of 200 with {games} games");
    }
}

#[test]
fn one_unlucky_batch_does_not_trade_a_small_change_for_a_large_one() {
    // Only one small change comes near, and a large one is exactly even.
    let share = |pair: Pair| match pair.0 {
        [21, 20] => 0.485,
        [25, 20] => 0.5,
        _ if lead(pair) > 0 => 0.6,
        _ => 0.4,
    };
    for (games, misfortune) in [(500, -0.06), (10_000, -0.015)] {
        let mut known = Known { games, misfortune, ..Known::exact(share) };
        assert_eq!(known.search_with_a_true_screen(6), Finding::Confirmed(BySide([21, 20])), "{games}");
    }
}

#[test]
fn no_pair_is_advised_that_is_further_off_than_the_printed_one() {
    assert_eq!(lead_and_change(search(curve(0.3, 1.0), curve(0.3, 1.0)).0), (0, 0));
}

#[test]
fn real_games_correct_a_screen_that_is_wrong() {
    let (finding, played) = search(curve(4.0, 0.4), curve(7.0, 0.2));
    assert_eq!(lead_and_change(finding), (7, 7));
    assert!(played.len() < 16, "{played:?}");
}

#[test]
fn when_levels_are_too_coarse_the_nearest_is_given_with_its_neighbours_played() {
    let (finding, played) = search(curve(3.3, 1.0), curve(3.3, 1.0));
    assert_eq!(lead_and_change(finding), (3, 3));
    let Finding::Confirmed(best) = finding else { unreachable!() };
    assert!(played.iter().filter(|&&pair| distance(pair, best) == 1).count() == 4, "{played:?}");
}

#[test]
fn a_target_that_no_level_reaches_is_refused_after_trying_the_corner() {
    let capped = |pair| 0.3 * curve(0.0, 0.3)(pair);
    assert_eq!(search(capped, capped).0, Finding::OutOfReach(BySide([30, 10])));
    assert_eq!(search(curve(0.0, 0.3), capped).0, Finding::OutOfReach(BySide([30, 10])));
}
