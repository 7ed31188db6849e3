//! Determining sides, with scripted dice.

use vaward_engine::allegiance::{Campaign, Draw, House};
use vaward_engine::dice::Dice;

use super::{campaign, with_modifiers};

/// Each roll of two dice is given as its total, and a neutral's die last.
fn draw(campaign: &Campaign, totals: &[u8], die: Option<u8>) -> Draw {
    let rolls: Vec<u8> = totals.iter().flat_map(|total| [total / 2, total.div_ceil(2)]).chain(die).collect();
    let modifiers: Vec<i32> = campaign.players.iter().map(|player| player.modifier.unwrap_or(0)).collect();
    let (mut draw, mut dice) = (Draw::default(), Dice::scripted(&rolls));
    draw.roll(campaign, &modifiers, &mut dice);
    assert_eq!(dice.unused(), 0);
    draw
}

/// `L` or `Y` for each player, in lower case for a neutral.
fn sides(draw: &Draw) -> String {
    let letters = |neutral| if neutral { ['l', 'y'] } else { ['L', 'Y'] };
    draw.seats().iter().map(|seat| letters(seat.neutral)[usize::from(seat.house == House::York)]).collect()
}

fn among(modifiers: &[i32], totals: &[u8], die: Option<u8>) -> String {
    sides(&draw(&campaign(&with_modifiers(modifiers)), totals, die))
}

fn modifier(keys: &str) -> i32 {
    draw(&campaign(&[keys, "allegiance = 'yorkist', modifier = 40"]), &[7, 7], None).seats()[0].modifier
}

#[test]
fn starting_modifiers() {
    let all = ["lancastrian", "french", "mercenary", "burgundy", "yorkist"];
    assert_eq!(all.map(|id| modifier(&format!("allegiance = '{id}'"))), [-6, -3, 0, 3, 6]);
    assert_eq!(all.map(|id| modifier(&format!("borrows = '{id}'"))), [-3, -3, 0, 3, 3]);
    assert_eq!(modifier("allegiance = 'yorkist', borrows = 'french'"), 3);
}

#[test]
fn a_claimant_adds_three_toward_his_house() {
    for name in ["Henry IV", "Henry VI", "Margaret of Anjou", "Henry VII"] {
        assert_eq!(modifier(&format!("allegiance = 'french', claimant = '{name}'")), -6);
    }
    for name in ["Edward IV", "Edward V", "Richard III", "Richard of York"] {
        assert_eq!(modifier(&format!("allegiance = 'yorkist', claimant = '{name}'")), 9);
    }
    assert_eq!(modifier("borrows = 'burgundy', claimant = 'Edward V'"), 6);
}

#[test]
fn the_lowest_modified_scores_are_lancastrian() {
    assert_eq!(among(&[0, 0, 0, 0], &[12, 9, 11, 10], None), "YLYL");
    assert_eq!(among(&[-6, 3], &[12, 4], None), "LY");
}

#[test]
fn a_tie_across_the_line_is_rolled_again_until_broken() {
    assert_eq!(among(&[0, 0, 0, 0], &[4, 4, 9, 9], None), "LLYY", "ties within a side stand");
    assert_eq!(among(&[0, 0, 0, 0], &[4, 8, 8, 9, 5, 5, 11, 3], None), "LYLY");
    assert_eq!(among(&[0, 0, 0, 0], &[8, 8, 8, 9, 6, 2, 6, 3, 4], None), "LLYY");
    assert_eq!(among(&[3, 0], &[5, 8, 6, 7], None), "LY", "the second roll is unmodified");
}

#[test]
fn the_odd_player_goes_with_the_greater_number_of_low_or_high_results() {
    assert_eq!(among(&[0; 3], &[2, 6, 8], None), "LLY");
    assert_eq!(among(&[0; 3], &[6, 8, 9], None), "LYY");
    assert_eq!(among(&[0; 3], &[3, 4, 5], None), "LLY");
    assert_eq!(among(&[0; 3], &[7, 8, 9], None), "LYY");
    assert_eq!(among(&[0; 3], &[6, 7, 7, 9, 4], None), "LYL", "two sevens are a tie, not neutrals");
}

#[test]
fn a_lone_seven_between_equal_sides_is_neutral_until_a_die_is_rolled() {
    let joined = [1, 2, 3, 4, 5, 6].map(|die| among(&[0; 3], &[6, 7, 8], Some(die)));
    assert_eq!(joined, ["LlY", "LlY", "LlY", "LyY", "LyY", "LyY"]);
}

#[test]
fn several_sevens_roll_again_and_their_middle_score_follows_the_usual_rules() {
    assert_eq!(among(&[0; 5], &[3, 7, 7, 7, 11, 10, 2, 9], None), "LYLYY");
    assert_eq!(among(&[0; 5], &[3, 7, 7, 7, 11, 10, 2, 7], Some(2)), "LYLlY");
    assert_eq!(among(&[0; 3], &[7, 7, 7, 7, 7, 7, 2, 3, 4], None), "LLY");
    assert_eq!(among(&[3, 0, -3], &[4, 7, 10, 6, 6, 6], None), "YLL", "they keep their modifiers");
}

#[test]
fn the_club_table_says_whether_a_second_roll_keeps_its_modifiers() {
    let under = |club, modifiers: &[i32], totals: &[u8]| {
        sides(&draw(&super::load(&with_modifiers(modifiers), club).unwrap(), totals, None))
    };
    assert_eq!(under("club.draw.ties_keep_modifiers = true", &[3, 0], &[5, 8, 6, 7]), "YL");
    assert_eq!(under("club.draw.sevens_keep_modifiers = false", &[3, 0, -3], &[4, 7, 10, 4, 5, 6]), "LLY");
}

#[test]
fn two_claimants_are_on_opposite_sides_though_not_always_their_own() {
    let (red, white) =
        ("allegiance = 'french', claimant = 'Henry VII'", "allegiance = 'burgundy', claimant = 'Edward V'");
    let others = with_modifiers(&[0, 0]);
    let four = campaign(&[red, white, &others[0], &others[1]]);
    assert_eq!(sides(&draw(&four, &[12, 7, 2, 3], None)), "LYLY");
    assert_eq!(sides(&draw(&four, &[7, 2, 12, 11], None)), "LYYL");
    let lenient = super::load(&[red, white], "club.claimants.modifier = 0").unwrap();
    assert_eq!(sides(&draw(&lenient, &[12, 2], None)), "YL");
    assert_eq!(
        sides(&draw(&campaign(&[red, &others[0]]), &[12, 2], None)),
        "YL",
        "a lone claimant is not moved"
    );
}
