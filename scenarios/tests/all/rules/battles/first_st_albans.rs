use vaward_engine::hex::HexNumber;

use crate::rules::harness::{Table, battle};

fn town(units: &str) -> Table {
    battle("first-st-albans").only(units).begin()
}

#[test]
fn the_ditch_is_crossed_only_at_a_gate_which_shelters_from_shock_but_not_from_fire() {
    let t = town("york Inf 2040, york Inf 1940");
    assert!(t.allows("activate york; move 2040 2038") && !t.allows("activate york; move 1940 1838"));
    let mut t = town("york Inf 2040, york LB 1940 1, clifford Inf 2039, clifford Inf 1939 11");
    t.play("activate york; fire 1940 1939; shock 2040 2039", &[0, 6]);
    t.saw(&["1939: 0 Range+1 =", "2039: 6 Gate-2 ="]).never("on 1939");
    town("york LB 2041, clifford Inf 2039").play("activate york; fire 2041 2039", &[0]).saw(&["2039: 0 ="]);
}

#[test]
fn the_houses_can_be_passed_with_difficulty() {
    let mut t = town("york Inf 2036");
    t.play("activate york; move 2036 2135", &[]).saw(&["2036 DisorderedBy Houses"]);
}

#[test]
fn the_king_stays_when_his_guard_is_driven_off_and_is_captured() {
    let mut t = town("york LB 1834 5, york Inf 1833, buckingham DM 1836 disordered");
    t.play("activate york; fire 1834 1836", &[6]).saw(&["1836 Retired"]).never("PrizeTaken");
    assert_eq!((t.points(), t.ending()), ([1, 0], None));
    t.play("activate york; move 1834 1836", &[]).saw(&["PrizeTaken"]);
    assert_eq!((t.points(), t.ending()), ([11, 0], Some(("york", "king-lost"))));
}

#[test]
fn an_advance_captures_the_king_too() {
    let mut t = town("york DM 1835 5, buckingham DM 1836 11 disordered");
    t.play("activate york; shock 1835 1836", &[5]).saw(&["1835 Advanced 1835 1836", "PrizeTaken"]);
}

#[test]
fn buckingham_adds_one_to_a_leader_with_him_or_next_to_him() {
    for (hex, result) in [(1836, "yes"), (1837, "yes"), (1838, "no")] {
        let field = battle("first-st-albans").first("clifford").leader_in("somerset", hex);
        let mut t = field.with_battle("somerset", |it| it.leader.as_mut().unwrap().activation = 3).begin();
        t.play("activate clifford", &[]).play("continue somerset", &[4]).saw(&[&format!("4 = {result}")]);
    }
}

#[test]
fn thin_red_line_closes_cock_lane() {
    let enters = |case| {
        let field = battle(case).with_battle("york", |it| it.units[0].hex = Some(HexNumber::new(2836)));
        field.leader_in("york", 2836).begin().allows("activate york; move 2836 2734")
    };
    assert!(enters("first-st-albans"));
    assert!(!enters("first-st-albans thin-red-line") && !enters("first-st-albans too-few-longbows"));
}

#[test]
fn too_few_longbows_leaves_nobody_to_shoot() {
    let firers = |case| battle(case).begin().position().units().iter().filter(|unit| unit.can_fire()).count();
    assert_eq!([firers("first-st-albans"), firers("first-st-albans too-few-longbows")], [3, 0]);
}

#[test]
fn small_world_ends_at_columns_18_and_26() {
    let leaves = |case| {
        let t = battle(case).only("york Inf 2640, york Inf 1842").begin();
        [t.allows("activate york; move 2640 2740"), t.allows("activate york; move 1842 1742")]
    };
    assert_eq!([leaves("first-st-albans"), leaves("first-st-albans small-world")], [[true; 2], [false; 2]]);
}

#[test]
fn the_embankment_shelters_units_that_line_the_ditch_from_fire_across_it() {
    let shots = [
        ("2041 11", 2039, true),
        ("1941 11", 1939, true),
        ("2041 11", 2038, false),
        ("2037 5", 2039, false),
        ("2039 5", 2040, false),
    ];
    for (firer, target, sheltered) in shots {
        let field = battle("first-st-albans tonman-embankment");
        let mut t = field.only(&format!("york LB {firer}, clifford Inf {target}")).begin();
        t.play(&format!("activate york; fire {} {target}", &firer[..4]), &[0]);
        assert_eq!(t.happened("embankment-1"), sheltered, "{firer} at {target}");
    }
}
