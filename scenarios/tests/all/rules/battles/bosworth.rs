use vaward_engine::Side;
use vaward_engine::hex::HexNumber;
use vaward_engine::men_of_iron::setup::Mechanism;
use vaward_engine::men_of_iron::{Kind, Status};

use crate::rules::harness::{Field, Table, battle};

/// William Stanley has one unit, in 2218. Both Stanleys are with it, and neither rival is near.
fn field(options: &str, units: &str) -> Field {
    let field = battle(&format!("bosworth {options}")).only(units).with_battle("william-stanley", |it| {
        it.units.truncate(1);
        it.units[0].hex = Some(HexNumber::new(2218));
    });
    field.leader_in("william-stanley", 2218).leader_in("lord-stanley", 2218)
}

fn plain(units: &str) -> Table {
    field("", units).begin()
}

fn counter(t: &Table, side: Side) -> Option<u8> {
    t.game().view(side).ally_counter()
}

#[test]
fn the_higher_roll_goes_first_with_two_for_york() {
    let first = |dice: &[u8]| battle("bosworth").begin_with("", dice).game().active_side();
    assert_eq!(
        [first(&[5, 2]), first(&[5, 4]), first(&[5, 3, 9, 0])],
        [Side::First, Side::Second, Side::First].map(Some)
    );
}

#[test]
fn bogs_forbid_a_charge() {
    assert!(!plain("richard MM 1213 1, oxford Inf 1210").allows("activate richard; charge 1213 1210 1211"));
    assert!(plain("richard MM 1513 1, oxford Inf 1510").allows("activate richard; charge 1513 1510 1511"));
}

#[test]
fn the_marsh_tests_horse_and_is_closed_to_guns_off_the_road() {
    plain("richard MM 1914")
        .play("activate richard; move 1914 1915", &[4])
        .saw(&["Hazard 1914 Marsh: 4 = yes"]);
    let guns = |options, from, to| {
        let t = field(options, &format!("norfolk Art {from} limbered")).begin();
        t.allows(&format!("activate norfolk; move {from} {to}"))
    };
    assert!(!guns("", 1914, 1915) && !guns("", 1915, 1914));
    assert!(guns("map.roads.causeway='1914,1915'", 1914, 1915));
}

#[test]
fn northumberland_rolls_even_for_a_free_activation_and_a_failure_wastes_it() {
    let mut t = plain("northumberland Inf 3010");
    t.attempt("activate northumberland; move 3010 2910", &[2]);
    assert_eq!(t.saw(&["Obeys northumberland: 2 = no"]).at("3010"), 3010);
    assert!(t.allows("continue norfolk") && !t.allows("continue northumberland"));
    assert!(!t.allows("army richard; move 3010 2910") && t.allows("army richard"));
}

#[test]
fn each_success_makes_northumberland_readier_by_at_most_two_but_not_in_a_seizure() {
    let mut t = plain("northumberland Inf 3010");
    t.play("activate northumberland", &[1])
        .play("activate northumberland", &[2])
        .saw(&["2 Reluctance-1 = yes"]);
    t.play("activate northumberland", &[3]).play("activate norfolk", &[]);
    t.play("continue northumberland", &[4]).saw(&["4 Reluctance-2 = no"]);
    t.play("activate oxford", &[]).play("continue richmond; seize northumberland 5", &[6]).saw(&["6 = no"]);
}

#[test]
fn each_two_units_or_leaders_that_lancaster_is_behind_make_northumberland_readier() {
    let units = "richard Inf 1105 9, richard Inf 1108 9, oxford Inf 1005 3 disordered, \
                 oxford Inf 1008 3 disordered led, oxford Inf 0505";
    let mut t = plain(units);
    t.play("activate richard; shock 1105 1005", &[9]).play("activate northumberland", &[9]).saw(&["9 = no"]);
    t.play("activate richard; shock 1108 1008", &[5, 9]).saw(&["1008 Retired", "oxford Killed"]);
    t.play("activate northumberland", &[9]).saw(&["9 Reluctance-1 = no"]);
}

#[test]
fn nobody_goes_near_the_stanleys_or_shoots_at_them() {
    let t = plain("oxford LB 2220 1, richard MM 2418 9");
    assert!(t.allows("activate oxford; move 2220 2120") && !t.allows("activate oxford; move 2220 2219"));
    assert!(
        !t.allows("activate oxford; fire 2220 2218") && !t.allows("activate richard; charge 2418 2218 2318")
    );
    let t = field("", "oxford Inf 1010").leader_in("oxford", 2020).begin();
    assert!(t.allows("activate oxford; ride oxford 2120") && !t.allows("activate oxford; ride oxford 2219"));
}

#[test]
fn the_cups_hold_the_printed_counters() {
    let t = field("kingdom-for-a-stanley", "oxford Inf 1010").begin();
    let cups = t
        .names
        .0
        .mechanisms()
        .filter_map(|it| if let Mechanism::AllyCup(cup) = it { Some(cup) } else { None });
    let cups: Vec<_> =
        cups.map(|cup| (cup.side, &cup.counters[..], counter(&t, cup.side).is_some())).collect();
    assert_eq!(cups, [(Side::First, &[2, 3, 4, 5, 6][..], true), (Side::Second, &[1, 2, 3, 4], false)]);
    assert!(!plain("richard Inf 3010").allows("draw richard"));
}

#[test]
fn a_free_activation_plays_returns_or_draws_a_counter() {
    let mut t = plain("oxford Inf 1010");
    assert!(!t.allows("draw oxford"));
    t.play("return oxford", &[]).saw(&["LossCheck"]);
    assert!(!t.allows("play oxford") && !t.allows("return oxford") && t.allows("continue oxford"));
    t.play("draw oxford; hold", &[]).play("play oxford", &[9]).saw(&["AlliesJoin: 9 = no"]);
    assert_eq!(counter(&t, Side::First), None);
    t.play("draw oxford", &[9]).saw(&["AllyCounterDrawn", "AlliesJoin: 9 = no"]);
}

#[test]
fn the_stanleys_join_on_the_counters_number_or_less_and_one_acts_at_once() {
    let number = counter(&plain("oxford Inf 1010"), Side::First).unwrap();
    plain("oxford Inf 1010").play("play oxford", &[number + 1]).never("AlliesJoined");
    let mut t = plain("oxford Inf 1010");
    t.play("play oxford; ally william-stanley; move 2218 2219", &[number]).saw(&["AlliesJoined First"]);
    assert!(
        t.allows("continue lord-stanley")
            && !t.allows("continue william-stanley")
            && !t.allows("draw oxford")
    );
    assert!(t.allows("army oxford; move 1010 1011") && !t.allows("army oxford; move 2218 2220"));
}

#[test]
fn the_nearness_of_richmond_and_richard_sways_the_stanleys() {
    let cases = [
        ("oxford", [2210, 2205], " richmond-1"),
        ("oxford", [2209, 2206], " richard+1"),
        ("norfolk", [2206, 2209], " richmond+1"),
        ("norfolk", [2205, 2210], " richard-1"),
    ];
    for (suitor, [richmond, richard], drms) in cases {
        let field = field("kingdom-for-a-stanley", &format!("{suitor} Inf 1010"));
        let mut t = field.leader_in("richmond", richmond).leader_in("richard", richard).begin();
        let verb = if suitor == "oxford" { "play" } else { "draw" };
        t.play(&format!("{verb} {suitor}"), &[9]).saw(&[&format!("AlliesJoin: 9{drms} =")]);
    }
}

#[test]
fn a_stanley_unit_is_eliminated_rather_than_retired_at_the_cost_of_the_side_that_it_joined() {
    for (script, enemy, points) in [("play oxford", "norfolk", [1, 0]), ("draw norfolk", "oxford", [0, 1])] {
        let mut t = field("kingdom-for-a-stanley", &format!("{enemy} LB 2220 1")).begin();
        t.play(script, &[0]).play(&format!("activate {enemy}; unsteady 2218; fire 2220 2218"), &[4, 0, 0]);
        assert_eq!((t.saw(&["= Retired"]).status("2218"), t.points()), (Status::Eliminated, points));
    }
}

#[test]
fn the_steamroller_is_for_the_stanley_who_acts_as_they_join() {
    for (options, joining) in [("", "play oxford"), ("kingdom-for-a-stanley", "draw norfolk")] {
        let joined = || {
            let mut t = field(&format!("stanley-steamroller {options}"), "oxford Inf 1010").begin();
            t.play(&format!("{joining}; ally william-stanley"), &[0]);
            t
        };
        let mut t = joined();
        t.play("continue william-stanley", &[0])
            .play("continue william-stanley", &[0])
            .saw(&["Continuations+1"]);
        assert!(!t.play("continue lord-stanley", &[0]).allows("continue lord-stanley"));
        assert!(!joined().play("activate william-stanley", &[]).allows("continue william-stanley"));
    }
}

#[test]
fn a_failed_seizure_lets_the_steamroller_go_on() {
    let mut t = field("stanley-steamroller", "oxford Inf 1010").begin();
    t.play("play oxford; ally lord-stanley", &[0]).play("continue lord-stanley; seize richard 5", &[6]);
    assert!(t.play("activate lord-stanley", &[]).allows("continue lord-stanley"));
}

#[test]
fn only_move_to_contact_starts_the_guns_limbered() {
    for (option, limbered) in [("", 0), ("move-to-contact", 5), ("traditional", 0)] {
        let t = battle(&format!("bosworth {option}")).first("oxford").begin();
        let guns = t.position().units().iter().filter(|unit| unit.kind == Kind::Artillery);
        assert_eq!(guns.filter(|unit| unit.limbered).count(), limbered, "{option}");
    }
}

#[test]
fn in_the_traditional_deployment_northumberland_enters_by_obeying_a_free_activation() {
    let mut t = field("traditional", "norfolk Inf 1010").begin();
    assert!(!t.play("activate norfolk", &[]).allows("continue northumberland"));
    assert!(!t.play("activate oxford", &[]).allows("continue richmond; seize northumberland 7"));
    t.play("activate northumberland", &[2]).never("Entered");
    t.play("activate northumberland; move northumberland#1 3203", &[1]).saw(&["Entered 3303 3203"]);
    assert!(t.play("continue norfolk", &[0]).allows("continue northumberland"));
}
