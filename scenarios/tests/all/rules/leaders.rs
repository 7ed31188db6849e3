//! 5: command, and leaders' moves and deaths.

use vaward_engine::men_of_iron::setup::BattleSetup;

use super::harness::{Field, Table, drill, drill_with};

const SHOCK: &str = "activate red; shock 2020 2120";

/// Red's leader is in 1620, with a range of 2.
fn short_of_reach(red: &str, blue: &str) -> Table {
    let field = drill_with(red, blue, "").leader_in("red", 1620);
    field.with_battle("red", |it| it.leader.as_mut().unwrap().range = 2).begin()
}

fn exposed(blue: &str) -> Field {
    drill_with("Inf 2020", blue, "")
}

#[test]
fn only_a_unit_in_command_moves_next_to_an_enemy() {
    let advance = "activate red; move 1920 2120";
    assert!(!short_of_reach("Inf 1920", "Inf 2220").allows(advance));
    assert!(short_of_reach("Inf 1920", "Inf 2220").allows("activate red; move 1920 2020"));
    assert!(short_of_reach("Inf 1820", "Inf 2220").allows("activate red; move 1820 2120"));
}

#[test]
fn command_passes_along_a_line_of_the_same_battle() {
    let advance = "activate red; move 2020 2120";
    assert!(short_of_reach("Inf 2020, Inf 1820, Inf 1920", "Inf 2220").allows(advance));
    assert!(!short_of_reach("Inf 2020, Inf 1820 | Inf 1920", "Inf 2220").allows(advance));
}

#[test]
fn a_unit_out_of_command_fires_and_shocks_but_does_not_charge() {
    let t = short_of_reach("Inf 2020, LB 2016, MM 2023", "Inf 2120, Inf 2316, Inf 2323");
    assert!(t.allows(SHOCK) && t.allows("activate red; fire 2016 2316"));
    assert!(!t.allows("activate red; charge 2023 2323 2223"));
    assert!(drill("MM 2023", "Inf 2323").allows("activate red; charge 2023 2323 2223"));
}

#[test]
fn a_leader_rides_eight_as_horse_or_goes_with_a_unit() {
    let mut t = drill_with("Inf 2020 led", "Inf 3016", "map.hexes.houses = '2019'").begin();
    assert!(t.allows("activate red; ride red 2820"));
    assert!(!t.allows("activate red; ride red 2920") && !t.allows("activate red; ride red 2019"));
    assert!(!t.allows("activate red; lead 2020 2220; ride red 2420"));
    assert_eq!(t.play("activate red; lead 2020 2220", &[]).leader("red"), Some(2220));
    assert_eq!(t.play("activate red; move 2020 2420", &[]).leader("red"), Some(2220));
}

#[test]
fn shock_kills_a_leader_on_a_9_or_an_8_if_his_unit_is_eliminated() {
    for (state, roll, dies_on) in [("", 8, 9), ("disordered", 5, 9), ("disordered", 9, 8)] {
        let field = || exposed(&format!("Inf 2120 led {state}, Inf 3016")).begin();
        field().play(SHOCK, &[roll, dies_on - 1]).never("Killed");
        field().play(SHOCK, &[roll, dies_on]).saw(&["blue Killed 2120"]);
    }
}

#[test]
fn an_attacking_leader_is_at_risk_too() {
    drill("Inf 2020 led", "Inf 2120").play(SHOCK, &[0, 9]).saw(&[
        "Charisma+1",
        "2020 Disordered",
        "red Killed",
    ]);
}

#[test]
fn fire_endangers_a_leader_only_if_his_unit_retires_or_is_eliminated() {
    let fire = "activate red; fire 2020 2320";
    let field = |state| drill("LB 2020", &format!("Inf 2320 led {state}, Inf 3016"));
    field("").play(fire, &[9]).saw(&["2320 Disordered"]).never("LeaderDies");
    field("disordered").play(fire, &[4, 9]).saw(&["Retired", "blue Killed"]);
    field("disordered").play(fire, &[9, 8]).saw(&["Eliminated", "blue Placed 3016"]);
}

#[test]
fn a_dead_leader_costs_by_his_rank() {
    for (king, overall, points) in [(true, true, 10), (false, true, 5), (false, false, 2)] {
        let rank = |it: &mut BattleSetup| {
            let leader = it.leader.as_mut().unwrap();
            (leader.king, leader.overall) = (king, overall);
        };
        assert_eq!(
            exposed("Inf 2120 led").with_battle("blue", rank).begin().play(SHOCK, &[8, 9]).points(),
            [0, points]
        );
    }
}

#[test]
fn a_replacement_is_slower_has_no_charisma_and_costs_nothing() {
    let mut t = drill("Inf 2020", "Inf 2120 led, Inf 3016 | Inf 3023");
    t.play(SHOCK, &[8, 9]).play("activate blue2", &[]).saw(&["blue Replaced 2120"]);
    assert_eq!(t.position().rating(t.names.battle("blue")), Some(2));
    t.play("continue blue; shock 2120 2020", &[2, 7]).saw(&["2020: 7 AttackerDisordered-2 = nothing"]);
    assert_eq!(t.play(SHOCK, &[5, 9]).saw(&["blue Killed"]).points(), [0, 5 + 1]);
}

#[test]
fn a_survivor_retreats_with_his_unit_or_joins_another_or_leaves() {
    let mut t = drill("Inf 2020", "Inf 2120 led");
    assert_eq!(t.play(SHOCK, &[6]).leader("blue"), Some(t.at("2120")));
    assert_ne!(t.at("2120"), 2120);
    let mut t = drill("Inf 2020", "Inf 2120 led disordered, Inf 2520, Inf 3020");
    assert_eq!(t.play(SHOCK, &[5, 0]).leader("blue"), Some(2520));
    let mut t = drill("Inf 2020", "Inf 2120 led disordered | Inf 3020");
    assert_eq!((t.play(SHOCK, &[9, 0]).leader("blue"), t.points()), (None, [0, 1]));
}

#[test]
fn a_lone_leader_is_displaced_by_a_passing_enemy() {
    let mut t = exposed("Inf 3016").leader_in("blue", 2021).begin();
    assert_eq!(t.play("activate red; move 2020 2022", &[]).leader("blue"), Some(3016));
}
