//! 13: Charges and counter-charges.

use super::harness::{drill, drill_with};

/// Along a hex row, through 2120.
const CHARGE: &str = "activate red; charge 2020 2321 2221";

fn may_charge(red: &str, blue: &str, more: &str) -> bool {
    drill_with(red, &format!("Inf 2321{blue}"), more).begin().allows(CHARGE)
}

#[test]
fn only_steady_mounted_men_at_arms_out_of_contact_charge() {
    assert!(may_charge("MM 2020", "", ""));
    for red in ["Cav 2020", "DM 2020", "MM 2020 disordered", "MM 2020 11"] {
        assert!(!may_charge(red, "", ""), "{red}");
    }
    assert!(!may_charge("MM 2020", ", Inf 1920 9", ""));
}

#[test]
fn a_charge_is_from_two_or_three_hexes() {
    assert!(drill("MM 2120", "Inf 2321").allows("activate red; charge 2120 2321 2221"));
    assert!(!drill("MM 1919", "Inf 2321").allows("activate red; charge 1919 2321 2221"));
}

#[test]
fn a_charge_needs_open_ground_and_meets_no_zone_of_control_before_its_last_hex() {
    assert!(!may_charge("MM 2020, LB 2120", "", ""));
    assert!(!may_charge("MM 2020", ", Inf 2220", "") && may_charge("MM 2020", ", Inf 2320", ""));
    for hex in ["2020", "2120", "2221", "2321"] {
        assert!(!may_charge("MM 2020", "", &format!("map.hexes.woods = '{hex}'")), "{hex}");
    }
    for hexside in ["2020/2120", "2120/2221", "2221/2321"] {
        assert!(!may_charge("MM 2020", "", &format!("map.hexsides.stream = '{hexside}'")), "{hexside}");
    }
    assert!(may_charge("MM 2020", "", "map.hexsides.slope = '2221/2321'"));
}

#[test]
fn a_charger_takes_its_leader_and_attacks_one_unit() {
    let mut t = drill("MM 2020 led", "Inf 2321, Inf 2320");
    t.play(CHARGE, &[2]).saw(&["Charge 2020 on 2321: 2 Matrix+1 Charisma+1 = defender Disordered."]);
    assert_eq!((t.at("2020"), t.leader("red")), (2221, Some(2221)));
}

#[test]
fn horses_may_balk_at_the_front_of_steady_men_at_arms() {
    drill("MM 2020", "DM 2321").play(CHARGE, &[4, 6]).saw(&["Balks 2020: 4 = no", "Charge 2020"]);
    drill("MM 2020", "DM 2321").play(CHARGE, &[5, 6]).saw(&["Balks 2020: 5 = yes", "Shock 2020"]);
    drill("MM 2020 led", "DM 2321").play(CHARGE, &[5, 6]).saw(&["Balks 2020: 5 Charisma-1 = no"]);
    for blue in ["DM 2321 3", "DM 2321 disordered"] {
        drill("MM 2020", blue).play(CHARGE, &[3]).never("Balks");
    }
}

#[test]
fn the_charge_table_needs_half_the_attackers() {
    drill("MM 2020, Inf 2222, Inf 2320 5", "Inf 2321")
        .play(&format!("{CHARGE}; shock 2222 2321; shock 2320 2321"), &[1])
        .saw(&["Shock 2020 2222 2320 on 2321"]);
}

#[test]
fn a_counter_charge_spoils_a_charge_on_4_and_a_shock_on_5() {
    let script = format!("{CHARGE}; counter 2321 2020");
    drill("MM 2020", "MM 2321").play(&script, &[4, 4]).saw(&["Shock 2020 on 2321: 4 ="]);
    drill("MM 2020", "MM 2321").play(&script, &[5, 4]).saw(&["Charge 2020 on 2321: 4 ="]);
    let script = "activate red; shock 2020 2120; counter 2120 2020";
    drill("Inf 2020", "MM 2120").play(script, &[5, 6]).saw(&["6 CounterCharge-2 ="]);
    drill("Inf 2020", "MM 2120").play(script, &[6, 4]).saw(&["2120: 4 ="]);
}

#[test]
fn a_counter_charge_is_by_a_steady_unit_through_its_front_with_no_other_enemy_near() {
    let may = |red, blue, more| {
        drill_with(red, blue, more).begin().allows("activate red; shock 2020 2120; counter 2120 2020")
    };
    assert!(!may("Inf 2020", "MM 2120 disordered", "") && !may("Inf 2020", "Cav 2120", ""));
    assert!(!may("Inf 2020", "MM 2120 3", "") && !may("Inf 2020, Inf 2221", "MM 2120", ""));
    assert!(!may("Inf 2020", "MM 2120", "map.hexes.bog = '2120'"));
    assert!(!may("Inf 2020", "MM 2120", "map.hexes.bog = '2020'"));
}

#[test]
fn men_at_arms_who_are_shot_at_may_charge_the_firer_once() {
    let script = "activate red; fire 2020 2321; counter 2321 2020";
    drill("LB 2020", "MM 2321").play(script, &[0, 5, 0, 2]).saw(&[
        "CounterCharge 2321 2020: 5 = yes",
        "2321 Charged 2321 2120",
        "Reaction 2020",
        "Charge 2321 on 2020",
    ]);
    let mut t = drill("LB 2020, LB 2022", "MM 2321");
    t.attempt(&format!("{script}; fire 2022 2321; counter 2321 2022"), &[0, 6, 0]);
    t.saw(&["CounterCharge 2321 2020: 6 = no", "Active 2022"]).never("Charged");
    assert!(!drill("LB 2020", "MM 2422").allows("activate red; fire 2020 2422; counter 2422 2020"));
    assert!(!drill("LB 2020", "MM 2321 3").allows(script));
}
