//! The rules that the second chart sets switch on, each beside the play without its key.

use vaward_engine::men_of_iron::Status;

use super::harness::{Table, battle, drill, drill_with};

const FIRE: &str = "activate red; fire 2020 2420";

fn gun(keys: &str) -> Table {
    drill_with("Art 2020, Inf 2016", "Inf 2420", keys).begin()
}

#[test]
fn a_gun_that_has_fired_stays_where_it_is() {
    let limber = "activate red; limber 2020";
    assert!(gun("").play(FIRE, &[1]).allows(limber));
    let mut t = gun("charts.guns.stay_once_fired = true");
    assert!(t.allows(limber));
    assert!(!t.play(FIRE, &[1]).allows(limber) && t.allows(FIRE));
}

#[test]
fn a_gun_that_rolls_0_may_burst() {
    let keys = "charts.guns = { burst = true, burst_chance = 3 }";
    gun("").play(FIRE, &[0]).never("Burst");
    gun("charts.guns = { burst = false, burst_chance = 3 }").play(FIRE, &[0]).never("Burst");
    gun(keys).play(FIRE, &[1]).never("Burst");
    gun(keys).play(FIRE, &[0, 3]).saw(&["Burst 2020: Some(3)", "Active 2020 at 2420: 0"]).never("Eliminated");
    gun(keys).play(FIRE, &[0, 2]).saw(&["Burst 2020: Some(2)", "2020 Eliminated"]).never("at 2420");
    gun("charts.guns.burst = true").play(FIRE, &[0]).saw(&["Burst 2020: None", "2020 Eliminated"]);
}

#[test]
fn only_guns_burst_and_they_may_as_they_return_fire() {
    let mut t = drill_with("LB 2020", "Art 2420, Inf 3016", "charts.guns.burst = true").begin();
    t.play(FIRE, &[0, 0]).saw(&["Active 2020 at 2420: 0", "2420 Eliminated"]);
    assert_eq!(t.status("2020"), Status::InOrder);
}

#[test]
fn an_ambushed_unit_that_is_already_disordered_retires() {
    let script =
        "activate somerset; ambush; enter somerset#1 2623; move somerset#1 2617; move somerset#1 2609 1";
    let fate = |case| {
        let mut t = battle(case).only("somerset Inf 1810, warwick Inf 2508 11 disordered").begin();
        t.play(script, &[4]).status("2508")
    };
    assert_eq!([fate("towton@0.1"), fate("towton")], [Status::Eliminated, Status::Retired]);
}

#[test]
fn reinforcements_may_pay_a_flat_cost() {
    let column = |keys: &str| {
        let rule = "rules.late = { mechanism = 'reinforcements', battle = 'red2', hexes = '1520' }";
        drill_with("Inf 2016 | Inf -, Inf -", "Inf 3016", &format!("{rule}\n{keys}")).begin()
    };
    let abreast = "activate red2; move red2#1 1820; move red2#2 1821";
    assert!(!column("").allows(abreast) && column("charts.switches.flat_entry_cost = true").allows(abreast));
}

#[test]
fn a_shock_result_may_disorder_and_drive_back_either_party() {
    const SHOCK: &str = "activate red; shock 2020 2120";
    let table = "charts.shock.results.in_order = [{ attacker = 'disordered-and-retreat' }, \
                 { from = 5, defender = 'disordered-and-retreat' }]";
    let fight = |more: &str| drill_with("Inf 2020", "Inf 2120", &format!("{table}\n{more}")).begin();
    fight("").play(SHOCK, &[8]).saw(&["2120 Disordered", "2120 Retreated", "2020 Advanced"]);
    fight("").play(SHOCK, &[0]).saw(&["2020 Disordered", "2020 Retreated"]);
    let mut penned = fight("map.hexsides.river = 'around 2020-2120'");
    assert_eq!(penned.play(SHOCK, &[8]).never("Retreated").status("2120"), Status::Disordered);
    drill("Inf 2020", "Inf 2120").play(SHOCK, &[8]).never("Retreated");
}

#[test]
fn agincourts_best_shock_roll_drives_the_defender_back() {
    let result = |case| {
        let field = battle(case);
        [7, 8].map(|roll| field.1.charts.shock_retreats(false, false, roll).defender)
    };
    assert_eq!([result("agincourt@0.1"), result("agincourt")], [[false, false], [false, true]]);
}

#[test]
fn a_longbow_can_disorder_men_at_arms_without_unhorsing_them() {
    let shoot = |case, die| {
        let mut t = battle(case).only("neville LB 4207 9, audley MM 4007 9").begin();
        t.play("activate neville; fire 4207 4007", &[die]).happened("4007 Unhorsed")
    };
    // The DRMs come to +1.
    assert_eq!([4, 5].map(|die| shoot("blore-heath", die)), [false, true]);
    assert!(shoot("blore-heath@0.1", 4));
}
