//! 16: Battle Flight and Pursuit.

use vaward_engine::men_of_iron::Status;

use super::harness::{Table, drill_with};

const FLIGHT: &str = "rules.flight = { about = '', mechanism = 'battle-flight', bonus = 1 }\n";
const PURSUIT: &str = "rules.pursuit = { about = '', mechanism = 'pursuit', bonus = 2 }";

/// Blue's first Battle, whose Battle Flight number is 2, loses its guns and one unit, and then a second.
fn mauled(rules: &str, dice: &[u8]) -> Table {
    let red = "Inf 2020, Inf 2016, Inf 2023 disordered, DM 2014 | Inf 1620";
    let blue = "DM 2120 disordered, Inf 2116 disordered, Inf 2123, Art 2114 disordered | Inf 3020";
    let mut t = drill_with(red, blue, rules).begin();
    t.play("activate red; shock 2016 2116; shock 2014 2114", &[5, 5]).never("Flees");
    t.play("activate red; shock 2020 2120; turn 2023 5", &[&[9], dice].concat());
    t
}

#[test]
fn without_the_option_no_battle_flees() {
    assert_eq!(mauled("", &[]).status("2123"), Status::InOrder);
}

#[test]
fn a_battle_at_its_number_flees_above_its_rating_plus_one() {
    let t = mauled(FLIGHT, &[5]);
    assert_eq!([t.status("2123"), t.status("2116")], [Status::Gone; 2]);
    assert_eq!((t.leader("blue"), t.points()), (None, [0, 3 + 1 + 1]));
    assert!(!t.allows("activate blue"));
}

#[test]
fn a_battle_that_stands_never_rolls_again() {
    let mut t = mauled(FLIGHT, &[4]);
    t.saw(&["Flees blue: 4 = no"]).play("activate red; unsteady 2123; shock 2023 2123", &[9]);
    t.saw(&["2123 Eliminated"]).never("Flees");
}

#[test]
fn the_steady_units_of_the_nearest_battle_pursue_above_its_rating_plus_two() {
    let rules = format!("{FLIGHT}{PURSUIT}");
    mauled(&rules, &[5, 5]).saw(&["Pursues red: 5 = no"]);
    let t = mauled(&rules, &[5, 6]);
    assert_eq!(
        ["2020", "2023", "1620"].map(|it| t.status(it)),
        [Status::Pursuing, Status::Disordered, Status::InOrder]
    );
    assert_eq!((t.leader("red"), t.points()[0]), (None, 0));
}

#[test]
fn a_gun_that_must_stay_where_it_fired_does_not_pursue() {
    for (stays, status) in [(false, Status::Pursuing), (true, Status::InOrder)] {
        let rules = format!("charts.guns.stay_once_fired = {stays}\n{FLIGHT}{PURSUIT}");
        let blue = "DM 2120 disordered, Inf 2116 disordered, Inf 2123 | Inf 2414";
        let mut t = drill_with("Inf 2020, Inf 2016, Inf 2023, Art 2014", blue, &rules).begin();
        t.play("activate red; fire 2014 2414; shock 2016 2116", &[1, 5]);
        t.play("activate red; shock 2020 2120", &[9, 5, 6]);
        assert_eq!([t.status("2020"), t.status("2014")], [Status::Pursuing, status]);
    }
}

#[test]
fn pursuers_come_back_by_the_enemys_edge_on_their_leaders_rating() {
    let mut t = mauled(&format!("{FLIGHT}{PURSUIT}"), &[5, 6]);
    assert_eq!(t.play("recall red", &[4]).status("2020"), Status::Pursuing);
    t.play("recall red; enter 2020 3415; move 2020 3215", &[3])
        .saw(&["2020 Entered 3415 3215", "red Placed 3215"]);
}
