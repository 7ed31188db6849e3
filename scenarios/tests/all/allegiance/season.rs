//! The assumed drift and chance of winning.

use vaward_engine::allegiance::{House, Season};
use vaward_engine::dice::Dice;

use super::load;

#[test]
fn winners_drift_toward_their_house_up_to_the_limit_and_guests_never_do() {
    let players = ["allegiance = 'french'", "allegiance = 'yorkist'", "borrows = 'yorkist'"];
    let campaign = load(&players, "club.season = { games = 60, winner_step = 2, loser_step = -1 }").unwrap();
    let (mut expected, mut games) = ([-3, 6, 0], 0);
    Season::new(&campaign).play(Dice::new(1, 0), |battle| {
        for seat in &battle.draw.seats()[..2] {
            let step = if seat.house == battle.winner { 2 } else { -1 };
            expected[seat.player] = (expected[seat.player] + step * seat.house.sign()).clamp(-12, 12);
        }
        assert_eq!(battle.modifiers, expected);
        games += 1;
    });
    assert_eq!((games, expected[1].abs() > 6), (60, true));
}

#[test]
fn the_chance_of_winning_follows_points() {
    let players =
        ["allegiance = 'french', modifier = -20", "allegiance = 'yorkist', points = 200, veteran = true"];
    for (power, chance) in [(0, 0.5), (1, 2.0 / 3.0), (2, 0.8)] {
        let campaign =
            load(&players, &format!("club.season = {{ games = 100, points_power = {power} }}")).unwrap();
        let (mut season, mut wins) = (Season::new(&campaign), 0);
        (0..100).for_each(|n| {
            season.play(Dice::new(1, n), |battle| wins += u32::from(battle.winner == House::York))
        });
        assert!((f64::from(wins) / 10_000.0 - chance).abs() < 0.02, "power {power}: {wins}");
    }
}

#[test]
fn a_player_fields_his_claimant_only_while_his_modifier_allows() {
    let players = ["allegiance = 'burgundy', claimant = 'Edward V'", "allegiance = 'lancastrian'"];
    let campaign = load(&players, "club.season = { games = 2, winner_step = -1, loser_step = -1 }").unwrap();
    let mut claims = Vec::new();
    Season::new(&campaign).play(Dice::new(1, 0), |battle| claims.push(battle.draw.seats()[0].claimant));
    assert_eq!(claims, [Some(House::York), None]);
}
