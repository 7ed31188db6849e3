//! The assumed base game.

use vaward_engine::Side;
use vaward_engine::dbr::{Action, Ending, Facing, Mood, Pace, Reason};

use super::drill::{Do, advance, drill, march};

#[test]
fn a_group_moves_at_its_slowest_pace_and_stops_at_what_is_in_its_way() {
    let line = |squares| Do::Group(0, 2, Action::Advance { squares, pace: Pace::Tactical });
    let play = drill("", &["Ln 5,5", "Bd 6,5"], &["Bd 18,19"]).start(&[]);
    assert_eq!([advance(0, 3), line(2), line(3)].map(|order| play.allows(order)), [true, true, false]);
    let play = drill("", &["Ln 5,5", "Bd 6,5"], &["Bd 6,7"]).start(&[]);
    assert_eq!([line(1), line(2)].map(|order| play.allows(order)), [true, false]);
}

#[test]
fn a_march_keeps_beyond_400_paces_of_the_enemy() {
    let play = drill("", &["Bd 5,5"], &["Bd 5,12"]).start(&[]);
    assert_eq!([march(0, 2), march(0, 3)].map(|order| play.allows(order)), [true, false]);
}

#[test]
fn moves_end_in_difficult_going_and_at_an_enemy_s_front() {
    let may_cross = |troops| {
        let battle = drill("", &[troops], &["Bd 18,19"]).set("table.difficult=[{files=5,rows=6}]");
        battle.start(&[]).allows(advance(0, 2))
    };
    assert_eq!(["Pk 5,5", "Wb 5,5"].map(may_cross), [false, true]);
    let play = drill("", &["Ln 4,5"], &["Bd 5,6"]).start(&[]);
    assert_eq!([(5, 5), (6, 5)].map(|to| play.allows(Do::Move(0, to, Facing::North))), [true, false]);
}

#[test]
fn artillery_shoots_only_unlimbered_and_unmoved_and_moves_only_limbered() {
    let battle = drill("", &["Art 5,5 limbered"], &["Bd 5,11"]);
    assert!(battle.start(&[]).allows(advance(0, 1)));
    battle.bound(&[]);
    let play = battle.start(&[1, 1, 1, 1, 6]).then(&[Do::Limber(0, false)]).then(&[]);
    assert!(!play.allows(advance(0, 1)));
    assert_eq!(play.then(&[]).done().score(0).total(), 4);
}

#[test]
fn shooting_needs_range_arc_and_a_target_out_of_close_combat() {
    for target in ["Bd 5,9", "Bd 7,7", "Bd 5,3"] {
        drill("", &["Bw 5,5"], &[target]).bound(&[]);
    }
    drill("", &["Bw 5,5", "Bd 6,6"], &["Bd 6,7"]).bound(&[3, 3]);
    let shot = |dice| drill("", &["Bw 5,5"], &["Bw 6,8"]).bound(dice);
    assert_eq!(
        [shot(&[1, 6]).square(0), shot(&[3, 3]).square(1), shot(&[4, 3]).square(1)],
        [(5, 5), (6, 8), (6, 9)]
    );
    assert_eq!(shot(&[4, 1]).lost(1), Some(Reason::Doubled));
}

#[test]
fn at_most_two_further_shooters_aid() {
    let play = drill("", &["Bw 4,5 count=6 width=3"], &["Bd 5,8"]).bound(&[1, 6]);
    assert_eq!(play.score(6).tactical, -2);
}

#[test]
fn overlaps_the_general_going_and_fortifications_are_tactical_factors() {
    let play = drill("", &["Bd 5,5 general", "Bd 4,5", "Bd 6,5"], &["Bd 5,6"]).bound(&[1, 4]);
    assert_eq!([play.score(0).tactical, play.score(3).tactical], [1, -2]);
    let engaged = drill("", &["Bd 5,5", "Bd 6,5"], &["Bd 5,6", "Bd 6,6"]).bound(&[3; 4]);
    assert_eq!(engaged.score(2).tactical, 0);
    let battle = drill("", &["Pk 5,5"], &["Wb 5,6"]);
    let rough = battle.clone().set("table.difficult=[{files=5,rows=6}]").bound(&[3, 1]);
    assert_eq!([rough.score(0).tactical, rough.score(1).tactical], [-2, 0]);
    let works = battle.fortified("blue", 5, 6).bound(&[6, 3]);
    assert_eq!((works.score(1).tactical, works.square(1)), (2, (5, 6)));
}

#[test]
fn grades_change_only_the_lower_score() {
    let grading = |troops, dice| drill("", &[troops], &["Bd 5,6"]).bound(dice).score(0).grading;
    let all = ["Bd(S) 5,5", "Bd(O) 5,5", "Bd(I) 5,5", "Bd(F) 5,5"];
    assert_eq!(all.map(|troops| grading(troops, &[3, 4])), [1, 0, -1, 0]);
    assert_eq!(all.map(|troops| grading(troops, &[4, 3])), [0; 4]);
}

#[test]
fn a_beaten_element_recoils_flees_or_is_destroyed() {
    let fight = |red, blue: &[&str], dice| drill("", &[red], blue).bound(dice);
    let pushed = fight("Bd 5,5", &["Bd 5,6", "Bd 5,7"], &[4, 3]);
    assert_eq!([0, 1, 2].map(|element| pushed.square(element)), [(5, 5), (5, 7), (5, 8)]);
    assert_eq!(fight("Pk 5,5", &["Bd 5,6"], &[5, 3]).square(0), (5, 6), "pikes follow up");
    assert_eq!(fight("Bd 5,5", &["LH 5,6"], &[6, 1]).square(1), (5, 11));
    assert_eq!(fight("Bd 5,5", &["Bd 5,6"], &[6, 1]).lost(1), Some(Reason::Doubled));
    assert_eq!(fight("Ln 5,5", &["Bd 5,6"], &[4, 3]).lost(1), Some(Reason::Outscored));
    assert_eq!(fight("Bd 5,19", &["Bd 5,20"], &[4, 3]).lost(1), Some(Reason::NoRoom));
}

#[test]
fn a_flank_attack_is_faced_or_else_is_deadly() {
    let attack = [Do::Move(0, (4, 6), Facing::East)];
    let alone = drill("", &["Bd 4,5"], &["Bd 5,6"]).start(&[1, 3, 3]).then(&attack).done();
    assert_eq!(alone.element(1).facing, Facing::West);
    let pinned = drill("", &["Bd 4,5", "Bd 5,5"], &["Bd 5,6"]).start(&[1, 3, 3]).then(&attack).done();
    assert_eq!((pinned.score(2).tactical, pinned.lost(2)), (-1, Some(Reason::Flanked)));
}

#[test]
fn a_lost_general_doubles_the_cost_of_orders() {
    let battle = drill("", &["Bw 5,5 general", "Bd 10,5", "Bd 12,5", "Bd 14,5"], &["Art 5,10"]).blue_first();
    assert_eq!(battle.start(&[1, 6, 1, 3]).then(&[]).then(&[advance(1, 1), advance(2, 1)]).unspent, 1);
}

#[test]
fn a_command_that_loses_a_third_routs_but_for_the_elements_that_a_pip_steadies() {
    let shaken =
        |friends| drill("", &["Bw 5,5", friends], &["Art 5,10"]).blue_first().start(&[1, 6, 1, 1]).then(&[]);
    assert_eq!(shaken("Bd 10,5 count=3").mood(1), Mood::Committed);
    let play = shaken("Bd 10,5 count=2");
    assert!(play.mood(1) == Mood::Demoralised && !play.allows(advance(1, 1)));
    assert_eq!(play.position().standing_factors(play.id(1)), -2);
    let play = play.then(&[Do::Steady(1), Do::Steady(2)]).done();
    assert_eq!((play.square(1), play.square(2), play.unspent), ((10, 5), (11, 3), 1));
}

#[test]
fn an_army_breaks_at_half_and_our_limit_leaves_a_game_unfinished() {
    let ending = |reserve| {
        let battle = drill("", &["Bw 5,5", "Bd 10,5"], &["Art 5,10"]).command("red", "", &[reserve]);
        battle.blue_first().bound(&[6, 1]).outcome.map(|outcome| outcome.ending)
    };
    assert_eq!(ending("Bd 14,5 count=2"), Some(Ending::ArmyBroken { loser: Side::First }));
    assert_eq!(ending("Bd 14,5 count=3"), None);
    let idle = drill("", &["Bd 5,5"], &["Bd 5,15"]).set("most_bounds=1").bound(&[]);
    assert_eq!(idle.outcome.map(|outcome| outcome.ending), Some(Ending::Unfinished));
}
