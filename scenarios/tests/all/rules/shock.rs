//! 12: Shock.

use vaward_engine::men_of_iron::Status;

use super::harness::{drill, drill_with};

const SHOCK: &str = "activate red; shock 2020 2120";

/// Every red unit attacks blue's in 2120.
#[track_caller]
fn assert_drms(red: &str, blue: &str, more: &str, drms: &str) {
    let mut t = drill_with(red, blue, more).begin();
    let attacks = red.split(", ").map(|unit| format!("; shock {} 2120", unit.split(' ').nth(1).unwrap()));
    // A roll that makes the total 4 has no effect on anyone.
    let total: i16 = drms.split(' ').filter_map(|it| it[it.find(['+', '-'])?..].parse::<i16>().ok()).sum();
    let die = (4 - total).clamp(0, 9) as u8;
    t.play(&format!("activate red{}", attacks.collect::<String>()), &[die])
        .saw(&[&format!("2120: {die}{drms} =")]);
}

#[test]
fn a_unit_shocks_only_through_its_front_and_only_if_its_type_may() {
    assert!(drill("LB 2020", "Inf 2120").allows(SHOCK));
    for red in ["Inf 2020 1", "A 2020", "CB 2020", "HG 2020", "Art 2020"] {
        assert!(!drill(red, "Inf 2120").allows(SHOCK), "{red}");
    }
}

#[test]
fn nobody_shocks_across_a_ditch_but_by_road() {
    let ditch = |more| {
        drill_with("Inf 2020", "Inf 2120", &format!("map.hexsides.ditch = '2020/2120'\n{more}")).begin()
    };
    assert!(!ditch("").allows(SHOCK) && ditch("map.roads.lane = '2020, 2120'").allows(SHOCK));
}

#[test]
fn an_attacker_must_take_on_every_enemy_in_front_that_no_other_does() {
    drill("Inf 2020", "Inf 2120, Inf 2119").play("activate red", &[]).never("Declared");
    drill("Inf 2020", "Inf 2120, Inf 2119").play(SHOCK, &[5, 5]).saw(&["2020 on 2119: 5 Strength-1 ="]);
    drill("Inf 2020, Inf 2019", "Inf 2120, Inf 2119")
        .play(&format!("{SHOCK}; shock 2019 2119"), &[5, 5])
        .saw(&["Shock 2020 on 2120: 5 =", "Shock 2019 on 2119: 5 ="]);
}

#[test]
fn strength_counts_all_the_defenders_of_a_rolls_attackers() {
    drill("Inf 2020, Inf 2021", "Inf 2120, Inf 2119")
        .play(&format!("{SHOCK}; shock 2021 2120"), &[5, 5])
        .saw(&["Shock 2020 2021 on 2120: 5 =", "Shock 2020 on 2119: 5 Strength-1 ="]);
}

#[test]
fn levy_shock_only_with_better_troops() {
    drill("Lvy 2020", "Inf 2120").play(SHOCK, &[]).never("Declared");
    assert_drms("Lvy 2020, Inf 2021", "Inf 2120", "", " Strength+1");
}

#[test]
fn counters_and_leaders_modify_the_roll() {
    assert_drms("Inf 2020", "DM 2120", "", " Defence-1 Matrix-1");
    assert_drms("Inf 2020, DM 2021", "LB 2120", "", " Strength+1 Matrix+2");
    assert_drms("Inf 2020 disordered, Inf 2021", "Inf 2120", "", " Strength+1 AttackerDisordered-2");
    assert_drms("Inf 2020 led", "Inf 2120 led", "", " Charisma+1");
}

#[test]
fn flank_and_rear_modify_the_roll() {
    assert_drms("Inf 2119 5", "Inf 2120", "", " Flank+2");
    assert_drms("Inf 2220 9", "Inf 2120", "", " Rear+3");
    assert_drms("Inf 2119 5, Inf 2121 1", "Inf 2120", "", " Strength+1 Flank+2");
    assert_drms("Inf 2020, Inf 2220 9", "Inf 2120", "", " Strength+1 TwoAspects+4");
}

#[test]
fn the_defenders_hex_and_the_least_harmful_hexside_modify_the_roll() {
    assert_drms("Inf 2020", "Inf 2120", "map.hexes.woods = '2120'", " Woods-1");
    assert_drms("Inf 2020", "Inf 2120", "map.hexes.woods = '2020'", "");
    let sides = "map.hexsides.brook = '2020/2120'\nmap.hexsides.stream = '2021/2120'";
    assert_drms("Inf 2020", "Inf 2120", sides, " Brook-2");
    assert_drms("Inf 2020, Inf 2021", "Inf 2120", sides, " Strength+1 Stream-1");
    for (feature, drm) in [("slope", " Slope-1"), ("stakes", " Stakes-2"), ("gate", " Gate-2")] {
        assert_drms("Inf 2020", "Inf 2120", &format!("map.hexsides.{feature} = '2020/2120'"), drm);
        assert_drms("Inf 2020", "Inf 2120", &format!("map.hexsides.{feature} = '2120/2020'"), "");
    }
}

#[test]
fn the_results_are_the_tables() {
    let t = drill("Inf 2020", "Inf 2120");
    let column = |charge, disordered| {
        let letters = (0..=9).map(|roll| {
            let result = t.names.0.charts().shock_result(charge, disordered, roll);
            let [attacker, defender] =
                [result.attacker, result.defender].map(|it| ["-", "d", "D", "R", "E"][it as usize]);
            format!("{attacker}{defender}{}", if result.continues { "c" } else { "" })
        });
        letters.collect::<Vec<_>>().join(" ")
    };
    // The attacker's harm, then the defender's; `d` is Disordered or Retreat.
    assert_eq!(column(false, false), "D- D- d- d- -- -- -d -d -D -D");
    assert_eq!(column(false, true), "D- D- d- -- -- -R -R -R -Ec -Ec");
    assert_eq!(column(true, false), "D- DD DD DD -D -D -D -D -Dc -Dc");
    assert_eq!(column(true, true), "D- D- -R -R -R -Ec -Ec -Ec -Ec -Ec");
}

#[test]
fn the_fights_of_a_round_are_simultaneous() {
    let mut t = drill("Inf 2020", "Inf 2120, Inf 2119");
    t.play(SHOCK, &[0, 5]).saw(&[
        "2120: 0 Strength-1 = attacker Disordered.",
        "2119: 5 Strength-1 =",
        "2020 Disordered",
    ]);
}

#[test]
fn every_attacker_takes_an_attackers_result() {
    let mut t = drill("Inf 2020, Inf 2021", "Inf 2120");
    t.play(&format!("{SHOCK}; shock 2021 2120"), &[0]);
    assert_eq!([t.status("2020"), t.status("2021")], [Status::Disordered; 2]);
}

#[test]
fn each_continued_attack_is_at_one_more_off() {
    drill("DM 2020", "Lvy 2120 disordered, Lvy 2221 disordered, Lvy 2321").play(SHOCK, &[9, 9, 3]).saw(&[
        "2221: 9 Defence+2 Matrix+2 ContinuedAttack-1",
        "2321: 3 Defence+1 Matrix+2 ContinuedAttack-2",
    ]);
}
