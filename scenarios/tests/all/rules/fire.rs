//! 11: fire.

use vaward_engine::men_of_iron::{Kind, Status};

use super::harness::{Table, drill, drill_with};

/// Red's unit in 2020 has a shot at blue's first unit, along a hex row through 2120 and 2221.
fn shot(red: &str, blue: &str, more: &str, die: u8) -> Option<Table> {
    let mut t = drill_with(red, blue, more).begin();
    let script = format!("activate red; fire 2020 {}", &blue.split(' ').nth(1).unwrap()[..4]);
    t.allows(&script).then(|| {
        t.play(&script, &[die]);
        t
    })
}

#[track_caller]
fn assert_drms(red: &str, blue: &str, more: &str, drms: &str) {
    shot(red, blue, more, 0).unwrap().saw(&[&format!(": 0{drms} =")]);
}

fn has_shot(red: &str, blue: &str, more: &str) -> bool {
    shot(red, blue, more, 0).is_some()
}

#[test]
fn each_weapon_has_its_reach_and_its_modifiers_for_range() {
    let weapons: [(&str, &[i8]); 4] = [
        ("LB", &[1, 0, 0, -1, -2, -3]),
        ("CB", &[0, -1, -2, -3]),
        ("HG", &[1, -1, -2, -3]),
        ("Art", &[1, 0, -1, -1, -2, -2, -3, -3, -3, -3]),
    ];
    for (kind, drms) in weapons {
        let (red, target) = (format!("{kind} 2020"), |range: usize| format!("Inf {}20", 20 + range));
        for (range, drm) in (1..).zip(drms) {
            assert_drms(
                &red,
                &target(range),
                "",
                &if *drm == 0 { String::new() } else { format!(" Range{drm:+}") },
            );
        }
        assert!(!has_shot(&red, &target(drms.len() + 1), ""), "{kind}");
    }
}

#[test]
fn a_unit_fires_into_its_wedge_after_its_move() {
    assert!(has_shot("LB 2020", "Inf 2121", "") && !has_shot("LB 2020", "Inf 2122", ""));
    assert!(drill("LB 2020", "Inf 2820").allows("activate red; move 2020 2220; fire 2020 2820"));
    assert!(!has_shot("Inf 2020", "Inf 2120", ""));
}

#[test]
fn firer_target_and_terrain_modify_the_roll() {
    assert_drms("LB 2020 disordered", "Inf 2321", "", " FirerDisordered-2");
    assert_drms("LB 2020", "Cav 2321", "", " LongbowAtHorse+1");
    assert_drms("A 2020", "MM 2120", "", "");
    assert_drms("CB 2020", "UH 2120", "", " BowsAtArmour-1");
    assert_drms("Art 2020", "DM 2221", "", "");
    assert_drms("LB 2020", "Inf 2321", "map.hexes.houses = '2321'", " Houses-2");
    assert_drms("LB 2020", "Inf 2321", "map.hexsides.hedgerow = '2221/2321'", " Hedgerow-1");
}

#[test]
fn woods_block_sight_but_along_a_hexspine_only_from_both_sides() {
    assert!(!has_shot("LB 2020", "Inf 2321", "map.hexes.woods = '2221'"));
    assert!(has_shot("LB 2020", "Inf 2220", "map.hexes.woods = '2120'"));
    assert!(!has_shot("LB 2020", "Inf 2220", "map.hexes.woods = '2119-2120'"));
}

#[test]
fn a_hedgerow_blocks_sight_unless_firer_or_target_touches_it() {
    let hedges = ["2020/2120", "2120/2221", "2221/2321"];
    let seen = hedges.map(|it| has_shot("LB 2020", "Inf 2321", &format!("map.hexsides.hedgerow = '{it}'")));
    assert_eq!(seen, [true, false, true]);
}

#[test]
fn only_bows_shoot_over_units_and_not_into_a_melee() {
    assert_drms("LB 2020, Inf 2120", "Inf 2321", "", " Overhead-1");
    assert!(!has_shot("CB 2020, Inf 2120", "Inf 2321", ""));
    assert!(!has_shot("LB 2020, Inf 2120, Inf 2320", "Inf 2321", ""));
    assert!(has_shot("LB 2020, Inf 2320", "Inf 2321", ""));
}

#[test]
fn the_results_are_the_tables() {
    let columns = [
        ("Inf 2221", [(4, "= NoEffect"), (5, "2221 Disordered")].as_slice()),
        (
            "Inf 2221 disordered",
            &[(1, "= NoEffect"), (2, "Retreated"), (3, "Retreated"), (4, "2221 Retired")],
        ),
        ("Inf 2221 disordered", &[(6, "2221 Retired"), (7, "2221 Eliminated")]),
        ("MM 2221", &[(4, "= NoEffect"), (5, "2221 Unhorsed")]),
        ("Cav 2221", &[(5, "2221 Disordered")]),
        (
            "MM 2221 disordered",
            &[(2, "= NoEffect"), (3, "2221 Retired"), (7, "2221 Retired"), (8, "2221 Eliminated")],
        ),
    ];
    for (target, rows) in columns {
        for &(die, result) in rows {
            shot("Art 2020", target, "", die).unwrap().saw(&[result]);
        }
    }
    let unhorsed = shot("Art 2020", "MM 2221", "", 5).unwrap().unit("2221");
    assert_eq!((unhorsed.kind, unhorsed.status), (Kind::UnhorsedMenAtArms, Status::Disordered));
}

#[test]
fn a_unit_that_cannot_retreat_from_fire_retires() {
    let mut t = shot("LB 2020", "Inf 2221 disordered", "map.out_of_play = '2320-2321, 2222'", 2).unwrap();
    t.saw(&["= Retreat", "2221 Retired"]);
}

#[test]
fn return_fire_is_simultaneous_and_once_an_activation() {
    let mut t = drill("LB 2020, LB 2022", "LB 2321");
    t.play("activate red; fire 2020 2321; fire 2022 2321", &[5, 5, 0]);
    t.saw(&["Active 2020", "Return 2321 at 2020: 5 = Disordered", "2321 Disordered", "Active 2022"]);
    t.play("activate red; fire 2022 2321", &[0, 0]).saw(&["Return 2321"]);
}

#[test]
fn there_is_no_return_fire_out_of_wedge_or_range() {
    shot("LB 2020", "LB 2321 3", "", 0).unwrap().never("Return");
    shot("LB 2020", "HG 2520", "", 0).unwrap().never("Return");
}

#[test]
fn bows_react_to_every_enemy_that_closes_and_slow_weapons_to_one() {
    let (red, script) = ("Inf 1920, Inf 1921", "activate red; move 1920 2020; move 1921 2021");
    drill(red, "LB 2120")
        .play(script, &[0, 0])
        .saw(&["Reaction 2120 at 1920: 0 Range+1", "Reaction 2120 at 1921"]);
    for slow in ["CB 2120", "HG 2120", "Art 2120"] {
        drill(red, slow).play(script, &[0]).saw(&["Reaction 2120 at 1920"]);
    }
    drill(red, "LB 2120 3").play(script, &[]);
}

#[test]
fn a_modifier_for_fire_across_a_feature_holds_along_its_hexspine_too() {
    let rule =
        "rules.bank = { about = '', modifiers = [{ roll = 'fire', drm = -1, when.across = ['ditch'] }] }";
    for (ditch, drms) in [("2119/2120", " bank-1"), ("2119-2120/2220", " bank-1"), ("2120/2220", "")] {
        assert_drms("LB 2020", "Inf 2220", &format!("{rule}\nmap.hexsides.ditch = '{ditch}'"), drms);
    }
}
