//! The simulated side draw against exact chances, worked out here by other means.

use vaward_engine::allegiance::{Draw, House};
use vaward_engine::dice::Dice;

use super::{campaign, with_modifiers};

const DRAWS: u64 = 60_000;

/// Each player's exact chance of York, for up to four players and no pair of claimants.
///
/// Unmodified re-rolls order tied players evenly, so a tie shares out its places. Three sevens start the
/// whole draw again, so they are left out and the rest scaled up.
fn exact(modifiers: &[i32]) -> Vec<f64> {
    let players = modifiers.len();
    let (mut york, mut total) = (vec![0.0; players], 0.0);
    for outcome in 0..11_i32.pow(players as u32) {
        let rolls: Vec<i32> =
            (0..players).map(|player| 2 + outcome / 11_i32.pow(player as u32) % 11).collect();
        let weight: f64 = rolls.iter().map(|roll| f64::from(6 - (roll - 7).abs())).product();
        let scores: Vec<i32> = rolls.iter().zip(modifiers).map(|(roll, modifier)| roll + modifier).collect();
        let count = |test: &dyn Fn(i32) -> bool| scores.iter().filter(|&&score| test(score)).count() as f64;
        let lean = count(&|score| score >= 8) - count(&|score| score <= 6);
        if scores == [7, 7, 7] {
            continue;
        }
        let places = players as f64 / 2.0
            + if players.is_multiple_of(2) || lean == 0.0 { 0.0 } else { lean.signum() / 2.0 };
        total += weight;
        for (chance, &own) in york.iter_mut().zip(&scores) {
            *chance += weight
                * ((places - count(&|score| score > own)) / count(&|score| score == own)).clamp(0.0, 1.0);
        }
    }
    york.into_iter().map(|chance| chance / total).collect()
}

#[test]
fn the_enumeration_gives_a_chance_known_by_hand() {
    // 2d6 + 3 beats 2d6 in 986 of 1,296 cases, and ties in 104.
    assert!((exact(&[3, 0])[0] - (986.0 + 52.0) / 1296.0).abs() < 1e-12);
}

#[test]
fn the_simulated_draw_agrees_with_it_for_two_three_and_four_players() {
    let tables: [&[i32]; 9] = [
        &[3, 0],
        &[-6, -3],
        &[0, 0, 0],
        &[-3, 0, 3],
        &[0, 3, 6],
        &[-6, 0, 0],
        &[-3, 0, 0, 3],
        &[-6, -3, 0, 6],
        &[3, 3, 6, 0],
    ];
    for modifiers in tables {
        let (campaign, mut draw) = (campaign(&with_modifiers(modifiers)), Draw::default());
        let (mut york, mut dice) = (vec![0; modifiers.len()], Dice::new(1, 0));
        for _ in 0..DRAWS {
            draw.roll(&campaign, modifiers, &mut dice);
            draw.seats().iter().for_each(|seat| york[seat.player] += u32::from(seat.house == House::York));
        }
        for (york, exact) in york.into_iter().zip(exact(modifiers)) {
            let (rate, error) =
                (f64::from(york) / DRAWS as f64, (exact * (1.0 - exact) / DRAWS as f64).sqrt());
            assert!((rate - exact).abs() <= 4.0 * error, "{modifiers:?}: {rate} against {exact}");
        }
    }
}
