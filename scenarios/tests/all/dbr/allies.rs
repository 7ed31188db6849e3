//! Amendment 3: unreliable allies.

use vaward_engine::Side;
use vaward_engine::dbr::{Facing, Mood};

use super::drill::{Do, Drill, Play, advance, drill};

/// Element 0 is Red's main command, whose bows Blue's guns can reach. The ally is 1, and his baggage 2.
fn allied(ally: &str, troops: &str, blue: &[&str]) -> Drill {
    drill("unreliable-allies", &["Bw 18,5"], blue).command(
        "red",
        &format!("ally = {{ {ally} }}"),
        &[troops, "Bg 5,1"],
    )
}

/// Plays Red's first bound, in which the ally scores 1.
fn wavering(battle: &Drill, later_dice: &[u8]) -> Play {
    let play = battle.start(&[&[3, 1], later_dice].concat()).then(&[]);
    assert_eq!(play.mood(1), Mood::Unreliable);
    play
}

#[test]
fn only_an_ally_whose_first_pip_score_is_one_is_unreliable() {
    let battle = allied("", "Bd 5,5", &["Bd 5,19"]);
    let play = battle.start(&[1, 1]).then(&[]);
    assert_eq!([play.mood(0), play.mood(1)], [Mood::Committed, Mood::Unreliable]);
    assert_eq!(battle.start(&[3, 2, 3, 3, 1]).then(&[]).then(&[]).then(&[]).done().mood(1), Mood::Committed);
    let unamended = drill("", &["Bd 18,5"], &["Bd 5,19"]).command("red", "ally = {}", &["Bd 5,5"]);
    assert_eq!(unamended.start(&[1, 1]).then(&[]).mood(1), Mood::Committed);
}

#[test]
fn he_neither_shoots_nor_moves_closer_to_enemy_within_600_paces() {
    // No die is left for a shot.
    wavering(&allied("", "Bw 5,5", &["Bd 5,8"]), &[]).done();
    let play = wavering(&allied("", "Bd 5,5", &["Bd 5,13"]), &[]);
    assert_eq!([advance(1, 1), advance(1, 2)].map(|order| play.allows(order)), [true, false]);
    let play = wavering(&allied("", "Bd 5,5", &["Bd 8,7"]), &[]);
    let moves = [(5, 6), (6, 5), (5, 4), (4, 5)].map(|to| play.allows(Do::Move(1, to, Facing::North)));
    assert_eq!(moves, [false, false, true, true]);
}

#[test]
fn he_commits_on_a_six() {
    let after =
        |die| wavering(&allied("", "Bd 5,5", &["Bd 5,19"]), &[3, 3, die]).then(&[]).then(&[]).done().mood(1);
    assert_eq!([5, 6].map(after), [Mood::Unreliable, Mood::Committed]);
}

#[test]
fn he_commits_when_shot_at_or_contacted() {
    assert_eq!(
        wavering(&allied("", "Bd 5,5", &["Bw 5,8"]), &[3, 1, 6]).then(&[]).done().mood(1),
        Mood::Committed
    );
    let approached = |squares, dice| {
        wavering(&allied("", "Bd 5,5", &["Bd 5,8"]), dice).then(&[advance(3, squares)]).done()
    };
    assert_eq!(approached(1, &[3]).mood(1), Mood::Unreliable);
    assert_eq!(approached(2, &[3, 3, 3]).mood(1), Mood::Committed);
}

#[test]
fn he_commits_when_an_enemy_command_is_demoralised() {
    let play = allied("foreign = true", "Bd 5,5", &["Bw 18,8"]).start(&[3, 1, 6, 1]).then(&[]).done();
    assert_eq!(
        (play.mood(3), play.mood(1), play.element(1).side),
        (Mood::Demoralised, Mood::Committed, Side::First)
    );
}

/// Blue's guns demoralise Red's main command.
fn after_red_is_shaken(ally: &str, civil_war: bool) -> Play {
    let battle = allied(ally, "Bd 5,5", &["Art 18,10"]).set(&format!("civil_war={civil_war}"));
    wavering(&battle, &[3, 6, 1]).then(&[]).done()
}

#[test]
fn a_foreigner_or_an_ally_in_a_civil_war_changes_sides_with_his_baggage() {
    for play in [after_red_is_shaken("foreign = true", false), after_red_is_shaken("", true)] {
        assert_eq!([play.element(1).side, play.element(2).side], [Side::Second; 2]);
        assert_eq!((play.mood(1), play.position().losses().0), (Mood::Committed, [3, 0]));
    }
}

#[test]
fn other_allies_and_those_whose_list_says_so_stay_unreliable() {
    for play in [
        after_red_is_shaken("", false),
        after_red_is_shaken("foreign = true, never_changes_sides = true", true),
    ] {
        assert_eq!((play.element(1).side, play.mood(1)), (Side::First, Mood::Unreliable));
    }
}

#[test]
fn a_committed_ally_does_not_change_sides() {
    let play =
        allied("foreign = true", "Bd 5,5", &["Art 18,10"]).start(&[3, 2, 3, 6, 1]).then(&[]).then(&[]).done();
    assert_eq!((play.mood(0), play.element(1).side), (Mood::Demoralised, Side::First));
}

#[test]
fn a_turncoat_dices_and_moves_in_his_new_side_s_bound() {
    let battle = allied("foreign = true", "Bd 5,5", &["Art 18,10"]);
    let play = wavering(&battle, &[3, 6, 1, 1, 1]).then(&[]).then(&[]).then(&[advance(1, 2)]).done();
    assert_eq!(play.square(1), (5, 7));
}
