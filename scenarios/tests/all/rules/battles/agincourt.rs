use vaward_engine::men_of_iron::Status;
use vaward_engine::men_of_iron::setup::Mechanism;

use crate::rules::harness::{Table, battle};

/// With these units only, and France free to open as it likes.
fn field(options: &str, units: &str) -> Table {
    let field = battle(&format!("agincourt {options}")).only(units);
    field.with(|it| it.specials.retain(|it| !matches!(it.mechanism, Mechanism::Opening(_)))).begin()
}

fn mud(units: &str) -> Table {
    field("", units)
}

#[test]
fn the_french_open_with_orleans() {
    let mut t = battle("agincourt").begin();
    assert!(!t.allows("activate alencon") && !t.allows("pass orleans"));
    assert!(t.play("activate orleans", &[]).allows("activate alencon"));
}

#[test]
fn the_mud_halves_a_move() {
    let t = mud("orleans DM 1315");
    assert!(t.allows("activate orleans; move 1315 1515") && !t.allows("activate orleans; move 1315 1615"));
}

#[test]
fn longbows_reach_three_and_do_not_shock() {
    let mut t = battle("agincourt").begin();
    t.play("activate orleans; move 1715 1915", &[0]);
    assert!(t.allows("activate york; fire 2013 1713") && !t.allows("activate york; fire 2013 1613"));
    assert!(t.allows("activate henry; shock 2016 1715") && !t.allows("activate henry; shock 2015 1715"));
}

#[test]
fn horse_neither_move_shock_nor_charge_across_the_stakes() {
    let crosses = |unit| {
        let t = mud(&format!("orleans {unit} 1916, alencon DM 2016, alencon DM 2018"));
        t.allows("activate orleans; move 1916 2017")
    };
    assert!(crosses("DM") && !crosses("MM"));
    assert!(!mud("orleans MM 1916, camoys LB 2017").allows("activate orleans; shock 1916 2017"));
    assert!(!mud("orleans MM 1816, camoys LB 2017").allows("activate orleans; charge 1816 2017 1916"));
    assert!(mud("orleans MM 1816, henry LB 2016").allows("activate orleans; charge 1816 2016 1916"));
}

#[test]
fn horse_do_not_retreat_across_the_stakes() {
    let shocked = |unit| {
        let mut t = mud(&format!("henry DM 2116, orleans {unit} 2017, alencon DM 2018"));
        t.play("activate henry; shock 2116 2017", &[8]).saw(&["defender DisorderedOrRetreat"]).at("2017")
    };
    assert!(shocked("MM") == 2017 && shocked("DM") < 2000);
}

#[test]
fn horse_ignore_a_unit_behind_the_stakes_but_foot_do_not() {
    let units = |unit| format!("orleans {unit} 1917, camoys LB 2017, camoys DM 2018");
    let shock = "activate orleans; shock 1917 2018";
    mud(&units("MM")).play(shock, &[7]).saw(&["2018: 7 Defence-2 Matrix-1 ="]);
    mud(&units("DM")).play(shock, &[7, 4]).saw(&["2017: 4 Defence+1 Strength-1 Matrix+2 Stakes-2 ="]);
    field("charts.switches.stakes_stop_dismounted=true", &units("DM")).play(shock, &[6]).never("2017");
}

#[test]
fn henry_is_never_replaced_and_a_french_leader_only_once() {
    let mut t = mud("orleans DM 1716, henry LB 1816 led");
    t.play("activate orleans; shock 1716 1816", &[9, 9]).play("activate york", &[]).never("Replaced");
    assert!(t.points()[0] == 10 && !t.allows("continue henry") && t.allows("activate henry"));
    // With no Retreat on the best roll, the same two units can fight twice.
    let mut t = field(
        "charts.shock.results.in_order.5.defender=disordered",
        "henry DM 1816, rambures A 1716 led, rambures A 1316",
    );
    t.play("activate henry; shock 1816 1716", &[9, 9])
        .play("activate rambures", &[])
        .saw(&["rambures Replaced 1716"]);
    t.play("activate henry; shock 1816 1716", &[9, 9]).saw(&["rambures Killed"]);
    assert_eq!(t.play("activate rambures", &[]).leader("rambures"), None);
}

#[test]
fn french_missile_units_never_rally_and_are_eliminated_rather_than_retired() {
    let mut t = mud(
        "rambures A 1516 disordered, rambures CB 1518 disordered, alencon DM 1514 disordered, henry LB 1718",
    );
    t.play("activate rambures", &[]).never("Rallied").play("activate alencon", &[]).saw(&["1514 Rallied"]);
    t.play("activate henry; fire 1718 1518", &[4, 0]).saw(&["= Retired", "1518 Eliminated"]);
}

#[test]
fn the_wagon_falls_to_a_move_or_an_advance_beside_it_if_it_is_unguarded() {
    let raid = |guard, to| {
        let mut t = mud(&format!("orleans MM 2213, henry DM {guard} 3"));
        t.play(&format!("activate orleans; move 2213 {to}"), &[]).points()
    };
    assert_eq!([raid(2417, 2414), raid(2416, 2414), raid(2417, 2413)], [[3, 0], [0, 0], [0, 0]]);
    mud("orleans DM 2313, henry LB 2414 disordered")
        .play("activate orleans; shock 2313 2414", &[2])
        .saw(&["2313 Advanced", "PrizeTaken"]);
    mud("orleans MM 2515 9, henry DM 2214")
        .play("activate orleans; charge 2515 2214 2314", &[4])
        .saw(&["2515 Charged", "PrizeTaken"]);
    mud("henry DM 2213 3, orleans DM 2313 9, orleans DM 2413, orleans DM 2314")
        .play("activate henry; shock 2213 2313", &[9])
        .saw(&["2313 Retreated 2313 2414"])
        .never("PrizeTaken");
}

#[test]
fn english_longbows_cost_one_and_men_at_arms_four() {
    for (unit, points) in [("LB", 1), ("DM", 4)] {
        let mut t = mud(&format!("orleans DM 1716, camoys {unit} 1816 disordered"));
        assert_eq!(t.play("activate orleans; shock 1716 1816", &[9]).points(), [points, 0]);
    }
}

#[test]
fn in_french_disorder_all_start_disordered_and_rally_only_in_a_continuation_or_a_seizure() {
    let t = battle("agincourt french-disorder").begin();
    let disordered = t.position().units().iter().filter(|unit| unit.status == Status::Disordered);
    assert_eq!(disordered.count(), 25);
    let mut t =
        field("french-disorder", "orleans DM 1315, alencon DM 1317, fauquembergue DM 1319, henry DM 2016");
    t.play("activate orleans", &[]).never("Rallied");
    t.play("continue alencon", &[0]).saw(&["1317 Rallied"]).never("Moved");
    t.play("activate henry", &[]).play("continue york; seize fauquembergue 5", &[0]).saw(&["1319 Rallied"]);
}

#[test]
fn in_french_disorder_retired_units_stay_so() {
    let mut t = field("french-disorder", "henry DM 1816, orleans DM 1716, orleans DM 1319");
    t.play("activate henry; shock 1816 1716", &[7])
        .saw(&["1716 Retired"])
        .play("rally orleans", &[])
        .never("Rallied");
    assert!(!t.allows("activate alencon; cry 1716"));
}

#[test]
fn in_french_disorder_a_unit_must_close_or_fire_unless_it_is_in_contact() {
    let units = "orleans MM 1516, orleans DM 1915, rambures CB 1817, henry DM 2016";
    let mut t = field("french-disorder", units);
    assert!(!t.allows("activate orleans; move 1516 1416") && !t.allows("activate orleans; mount 1516"));
    assert!(mud(units).allows("activate orleans; mount 1516"));
    t.play("activate orleans", &[]).saw(&["1516 Moved"]).never("1915 Moved");
    assert!(t.at("1516") > 1600);
    t.play("activate rambures; fire 1817 2016", &[0]).never("Moved");
    t.play("activate rambures", &[]).saw(&["1817 Moved"]);
}

#[test]
fn with_french_combat_results_men_at_arms_disorder_their_path_and_may_keep_running() {
    // The Standard, in 1115, is straight down the hex row from 1718.
    let units =
        "henry DM 1819, orleans DM 1718 disordered, rambures A 1517, alencon DM 1316, alencon DM 1515";
    let shock = "activate henry; shock 1819 1718";
    mud(units).play(shock, &[7]).never("1517 Disordered");
    for (die, fate) in [(6, Status::Retired), (7, Status::Eliminated)] {
        let mut t = field("french-combat-results", units);
        t.play(shock, &[7, die]);
        let statuses = ["1718", "1517", "1316", "1515"].map(|unit| t.status(unit));
        assert_eq!(statuses, [fate, Status::Disordered, Status::Disordered, Status::InOrder]);
    }
}
