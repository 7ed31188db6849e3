//! 14: results, and 15: rallying and Standards.

use vaward_engine::men_of_iron::Status;
use vaward_engine::men_of_iron::setup::StandardSetup;

use super::harness::{Table, drill, drill_with};

const SHOCK: &str = "activate red; shock 2020 2120";

fn shocked(red: &str, blue: &str, more: &str, die: u8) -> Table {
    let mut t = drill_with(red, blue, more).begin();
    t.play(SHOCK, &[die]);
    t
}

/// Blue's unit from 2120 has Retired to its Standard in 3320.
fn retired(red: &str, blue: &str) -> Table {
    shocked(&format!("Inf 2020{red}"), &format!("Inf 2120 disordered{blue}"), "", 5)
}

#[test]
fn the_owner_chooses_between_disorder_and_retreat() {
    let t = shocked("Inf 2020", "Inf 2120", "", 6);
    assert!([2220, 2221, 2121].contains(&t.at("2120")));
    assert_eq!((t.status("2120"), t.unit("2120").facing.oclock()), (Status::InOrder, 9));
    let mut t = drill("Inf 2020", "Inf 2120");
    t.play(&format!("{SHOCK}; stand 2120"), &[6]);
    assert_eq!((t.status("2120"), t.at("2120")), (Status::Disordered, 2120));
}

#[test]
fn a_retreat_needs_an_empty_hex_outside_zones_of_control() {
    let ditch = "map.hexsides.ditch = '2120/2220'";
    assert_eq!(shocked("Inf 2020", "Inf 2120, LB 2221", ditch, 6).at("2120"), 2121);
    let t = shocked("Inf 2020, Inf 2022", "Inf 2120, LB 2221", ditch, 6);
    assert_eq!((t.at("2120"), t.status("2120")), (2120, Status::Disordered));
}

#[test]
fn a_disordered_attacker_retreats_with_no_choice() {
    for die in [2, 4] {
        let mut t = drill("Inf 2020 disordered", "Inf 2120");
        t.attempt(&format!("{SHOCK}; stand 2020"), &[die]);
        t.saw(&["2020 Retreated"]);
    }
    let switch = "charts.switches.disordered_attacker_retreats = false";
    assert_eq!(shocked("Inf 2020 disordered", "Inf 2120", switch, 2).at("2020"), 2020);
}

#[test]
fn artillery_is_lost_rather_than_retreat_or_retire() {
    for die in [2, 4] {
        let mut t = drill("LB 2020", "Art 2221 3 disordered, Inf 3016");
        assert_eq!(t.play("activate red; fire 2020 2221", &[die]).status("2221"), Status::Eliminated);
    }
}

#[test]
fn a_unit_retires_to_the_nearest_safe_hex_to_its_standard() {
    let t = retired("", "");
    assert_eq!((t.at("2120"), t.status("2120"), t.points()), (3320, Status::Retired, [0, 1]));
    // Of the Standard's neighbours, only 3420 is both empty and out of red's way.
    assert_eq!(retired(", Inf 3220 9, Inf 3222 9", ", Inf 3421").at("2120"), 3420);
}

#[test]
fn a_unit_with_no_standard_or_no_way_out_is_eliminated_instead() {
    let field = drill_with("Inf 2020", "Inf 2120 disordered | Inf 3016", "");
    let mut t = field.with_battle("blue", |it| it.standard = StandardSetup::Denied).begin();
    assert_eq!(t.play(SHOCK, &[5]).status("2120"), Status::Eliminated);
    let (ring, ditch) = (", Inf 2320 9, Inf 2022", "map.hexsides.ditch = '2120/2021'");
    let status = |blue| shocked(&format!("Inf 2020{ring}"), blue, ditch, 5).status("2120");
    assert_eq!(status("Inf 2120 disordered, Inf 3016"), Status::Eliminated);
    assert_eq!(status("Inf 2120 disordered, Inf 2221"), Status::Retired);
}

#[test]
fn a_retired_unit_does_nothing_and_any_result_eliminates_it() {
    let mut t = retired(", LB 3020, Inf 3022", ", Inf 3016");
    assert!(!t.allows("activate blue; move 2120 3319"));
    t.play("activate red; move 3022 3221; shock 3022 2120", &[0])
        .saw(&["0 Defence+1 RetiredDefender+2 = nothing"]);
    t.play("activate red; fire 3020 2120", &[2]).saw(&["= Retreat", "2120 Eliminated"]);
    assert_eq!(t.points(), [0, 1]);
}

#[test]
fn a_retired_unit_has_no_zone_of_control_and_never_fires() {
    let mut t = shocked("Inf 2020, Inf 3120", "LB 2120 disordered, Inf 3016", "", 4);
    t.play("activate red; move 3120 3220", &[]).never("Reaction");
    assert!(t.allows("activate red; move 3120 3221"));
}

#[test]
fn one_attacker_in_order_advances_and_may_turn_a_corner() {
    let mut t = drill("Inf 2020, Inf 2021 disordered", "Inf 2120 disordered");
    t.play(&format!("{SHOCK}; shock 2021 2120; face 2020 5"), &[5]);
    assert_eq!((t.at("2020"), t.unit("2020").facing.oclock(), t.at("2021")), (2120, 5, 2021));
    let mut t = drill("Inf 2020", "Inf 2120 disordered");
    t.attempt(&format!("{SHOCK}; face 2020 7"), &[5]);
    assert_eq!(t.ending(), Some(("nobody", "fault")));
}

#[test]
fn the_charger_is_the_one_that_continues() {
    drill("MM 2020, DM 2222", "Inf 2321 disordered, Inf 3016")
        .play("activate red; shock 2222 2321; charge 2020 2321 2221", &[5])
        .saw(&["Continue", "2020 Advanced 2221 2321"]);
}

#[test]
fn a_unit_rallies_by_doing_nothing_out_of_contact() {
    let red = "Inf 2020 disordered, Inf 2016 disordered, Inf 1816 disordered, LB 2023 1 disordered, \
               Inf 1823 disordered | Inf 1723 disordered";
    let mut t = drill(red, "Inf 2120");
    t.play("activate red; move 2016 2015; turn 1816 5; fire 2023 2120", &[0]);
    let rallied =
        ["2020", "2016", "1816", "2023", "1823", "1723"].map(|unit| t.status(unit) == Status::InOrder);
    assert_eq!(rallied, [false, false, false, false, true, false]);
}

#[test]
fn a_standard_rallies_its_retired_units_within_two_hexes() {
    let mut t = retired("", ", Inf 3020");
    assert_eq!((t.play("rally blue", &[]).status("2120"), t.points()), (Status::Disordered, [0, 0]));
    for (hex, status) in [(3120, Status::Disordered), (3020, Status::Retired)] {
        let mut t = retired("", ", Inf 3020");
        assert_eq!(
            t.play(&format!("standard blue {hex}"), &[]).play("rally blue", &[]).status("2120"),
            status
        );
    }
    let mut t = retired(", Inf 3020", "");
    t.play("activate red; move 3020 3220", &[]).play("rally blue", &[]).never("Rallied");
}

#[test]
fn a_standard_moves_only_to_its_units() {
    let t = drill("Inf 2020", "Inf 2520");
    assert!(t.allows("standard red 2120") && !t.allows("standard red 2220"));
}

#[test]
fn a_sides_only_standard_serves_all_its_battles() {
    let field = || drill_with("Inf 2020", "Inf 3016 | Inf 2120 disordered | Inf 3023", "");
    assert_eq!(field().begin().play(SHOCK, &[5]).status("2120"), Status::Retired);
    let mut t = field().with_battle("blue3", |it| it.standard = StandardSetup::Own(None)).begin();
    assert_eq!(t.play(SHOCK, &[5]).status("2120"), Status::Eliminated);
}

#[test]
fn a_standard_is_set_up_where_its_foot_can_walk_and_nearer_friends_than_enemies() {
    let t = drill_with("Inf 2020", "Inf 2620", "map.hexsides.river = 'around 1516:1717'").begin();
    let sites = t.names.0.standard_sites(vaward_engine::Side::First);
    assert_eq!(["2220", "2320", "1616"].map(|hex| sites.contains(&t.names.hex(hex))), [true, false, false]);
}

#[test]
fn an_enemy_takes_a_standard_and_its_retired_units_with_it() {
    let mut t = retired(", Inf 3020", ", Inf 3016");
    t.play("standard blue 3319", &[]).play("activate red; move 3020 3319", &[]);
    t.saw(&["StandardLost blue 3319", "2120 Eliminated"]);
}
