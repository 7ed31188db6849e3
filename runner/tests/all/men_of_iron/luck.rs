//! The sums that `--adjust-luck` subtracts, and the chances that a replay shows.

use vaward_engine::{BySide, Side};
use vaward_runner::{BotSpec, Luck, Matchup, Row, compile};
use vaward_scenarios::Document;

fn between_captains(id: &str) -> Box<dyn Matchup> {
    compile(&Document::load(id, &[], &[]).unwrap(), &BySide::from_fn(|_| BotSpec::default())).unwrap()
}

#[test]
fn every_sum_averages_zero() {
    for id in ["first-st-albans", "blore-heath", "tewkesbury", "bosworth"] {
        let matchup = between_captains(id);
        let mut worker = matchup.worker().unwrap();
        let games: Vec<_> =
            (0..1_000).map(|game| worker.play_with_luck(1, game).unwrap().luck.sums()).collect();
        let mut used = 0;
        for place in 0..Luck::SUMS {
            let total: f32 = games.iter().map(|sums| sums[place]).sum();
            let error = games.iter().map(|sums| sums[place].powi(2)).sum::<f32>().sqrt();
            assert!(total.abs() <= 4.0 * error, "{id}, sum {place}: {total} with an error of {error}");
            used += usize::from(error > 0.0);
        }
        assert!(used >= 35, "{id} uses {used}");
    }
}

#[test]
fn luck_changes_no_game_and_owes_nothing_to_earlier_ones() {
    for id in ["barnet", "agincourt", "bosworth", "second-st-albans"] {
        let matchup = between_captains(id);
        let mut worker = matchup.worker().unwrap();
        for game in 0..6 {
            let mut row: Row = worker.play_with_luck(1, game).unwrap();
            assert_eq!(row, matchup.worker().unwrap().play_with_luck(1, game).unwrap(), "{id}");
            row.luck = Luck::default();
            assert_eq!(row, worker.play(1, game).unwrap());
        }
    }
}

#[test]
fn the_win_chance_comes_to_favour_the_winner() {
    let matchup = between_captains("barnet");
    let foreseen = (0..20).filter(|&game| {
        let replay = matchup.replay_with_chances(1, game, None).unwrap();
        assert!(replay.chances.len() > replay.row.activations as usize);
        let [.., (_, before), (place, end)] = replay.chances[..] else { panic!("too short") };
        let winner = replay.row.verdict.winner();
        assert_eq!(
            (place + 1, end),
            (replay.events.len(), winner.map_or(0.5, |it| f32::from(it == Side::First)))
        );
        (before > 0.5) == (end > 0.5)
    });
    assert!(foreseen.count() >= 15);
}
