//! A Battle that goes over to the other side.

use vaward_engine::Side;
use vaward_engine::men_of_iron::Status;

use super::harness::{Field, Table, drill_varied, drill_with};

const SHOCK: &str = "activate red; shock 2020 2120";

fn rule(battle: &str, when: &str) -> String {
    format!("rules.turn = {{ mechanism = 'changes-sides', battle = '{battle}', when = {when} }}\n")
}

fn side(t: &Table, battle: &str) -> Option<Side> {
    t.position().battle(t.names.battle(battle)).side
}

fn standard(t: &Table, battle: &str) -> Option<u16> {
    t.position().standard_for(t.names.battle(battle)).map(|hex| t.names.number(hex))
}

/// The Battle goes over as the first activation ends.
fn at_once(battle: &str, blue: &str, sets: &[&str]) -> Field {
    drill_varied("Inf 2020", blue, &rule(battle, "{ activations = 1 }"), sets)
}

#[test]
fn it_fights_for_one_side_and_then_for_the_other() {
    let rule = rule("blue2", "{ all = [{ engaged = 'blue2' }, { die = 1 }] }");
    let mut t = drill_with("Inf 2020", "Inf 2320 | Inf 2120", &rule).begin();
    t.play("activate blue2; shock 2120 2020", &[4, 2]).never("ChangedSides");
    assert!(!t.position().tally().fired.contains(0));
    t.play("activate red", &[1]).saw(&["Die Rule 0 1 1", "ChangedSides blue2 First"]);
    assert!(t.position().tally().fired.contains(0));
    assert_eq!(t.unit("2120").side, Some(Side::First));
    t.play("continue blue2; move 2120 2220 3; shock 2120 2320", &[0, 4])
        .saw(&["Shock 2120 on 2320"])
        .never("Die");
}

#[test]
fn its_earlier_losses_stay_with_the_old_side_and_later_ones_go_to_the_new() {
    let rule = rule("blue2", "{ flight_points = 4, side = 'blue' }");
    let blue = "DM 3120 3 | DM 2120 disordered, Inf 2122 disordered";
    let mut t = drill_with("DM 2020, Inf 2022", blue, &rule).begin();
    t.play("activate red; shock 2020 2120; shock 2022 2122", &[9, 5]).saw(&["2122 Retired", "ChangedSides"]);
    assert_eq!((t.points(), t.status("2122")), ([0, 4], Status::Disordered));
    t.play("activate blue; move 3120 3220 3; shock 3120 2122", &[9]);
    assert_eq!((t.points(), t.status("2122")), ([1, 4], Status::Eliminated));
}

#[test]
fn it_keeps_a_standard_that_is_its_own_and_otherwise_uses_its_new_sides() {
    let standards = |battle, sets: &[&str]| {
        let mut t = at_once(battle, "Inf 3016 | Inf 3020", sets).begin();
        t.play("activate red", &[]);
        ["blue", "blue2"].map(|battle| standard(&t, battle))
    };
    assert_eq!(standards("blue2", &[]), [Some(3320), Some(1620)]);
    assert_eq!(standards("blue2", &["sides.blue.battles.blue2.standard='3322'"]), [Some(3320), Some(3322)]);
    assert_eq!(standards("blue2", &["sides.blue.battles.blue2.standard=none"]), [Some(3320), None]);
    assert_eq!(standards("blue", &[]), [Some(1620), Some(3320)], "a shared Standard stays behind");
}

#[test]
fn a_loyal_leader_leaves_its_hex_and_a_standard_under_it_is_lost() {
    let mut t = at_once("blue2", "Inf 3016 | Inf 3320", &[]).leader_in("blue", 3320).begin();
    t.play("activate red", &[]);
    assert_eq!((t.leader("blue"), standard(&t, "blue")), (Some(3016), None));
}

#[test]
fn its_orders_lapse() {
    let mut t =
        at_once("blue2", "Inf 3016 | Inf 3020", &["sides.blue.battles.blue2.orders=[{ wait = true }]"])
            .begin();
    let battle = t.names.battle("blue2");
    assert!(t.position().current_order(battle).is_some());
    assert!(t.play("activate red", &[]).position().current_order(battle).is_none());
}

#[test]
fn victories_are_tested_after_it_and_a_side_left_with_nothing_loses() {
    let goal = "victory.goal={ side = 'red', when = { holds = '3020', side = 'red' } }";
    assert_eq!(
        at_once("blue", "Inf 3020", &[goal]).begin().play("activate red", &[]).ending(),
        Some(("red", "goal"))
    );
    assert_eq!(
        at_once("blue", "Inf 3020", &[]).begin().play("activate red", &[]).ending(),
        Some(("red", "no-units"))
    );
}

#[test]
fn a_second_rule_can_bring_it_back() {
    let back = "rules.back={ mechanism = 'changes-sides', battle = 'blue2', side = 'blue', when = { activations = 2 } }";
    let mut t = at_once("blue2", "Inf 3016 | Inf 3020", &[back]).begin();
    assert_eq!(side(t.play("activate red", &[]), "blue2"), Some(Side::First));
    assert_eq!(side(t.play("activate red", &[]), "blue2"), Some(Side::Second));
    assert_eq!(side(t.play("activate red", &[]), "blue2"), Some(Side::Second));
}

#[test]
fn a_neutral_battle_joins_the_first_side_to_win_it_and_the_rest_stay_apart() {
    let more = "neutral.facing = 3\n\
        neutral.battles.near = { name = 'Near', units = [{ type = 'Inf', hexes = '2322' }] }\n\
        neutral.battles.next = { name = 'Next', units = [{ type = 'Inf', hexes = '2323' }] }\n\
        rules.won = { mechanism = 'changes-sides', battle = 'near', side = 'red', when = { engaged = 'red' } }\n\
        rules.lost = { mechanism = 'changes-sides', battle = 'near', side = 'blue', when = { engaged = 'red' } }";
    let mut t = drill_with("Inf 2020", "Inf 2120", more).begin();
    assert_eq!(side(t.play("activate red", &[]), "near"), None);
    t.play(SHOCK, &[4]);
    assert_eq!([side(&t, "near"), side(&t, "next")], [Some(Side::First), None]);
    assert_eq!(t.position().check(), Ok(()));
}
