use vaward_engine::Side;
use vaward_engine::men_of_iron::{Kind, Status};

use crate::rules::harness::{Field, Table, battle};

/// With real caltrops in 5415 and a dummy in 5418, and no others.
fn field(options: &str, units: &str) -> Field {
    let caltrops = ["real=1", "dummies=1", "within=30", "real_hexes='5415'", "dummy_hexes='5418'"];
    battle(&format!("blore-heath {options}{}", caltrops.map(|it| format!(" rules.caltrops.{it}")).concat()))
        .only(units)
}

fn heath(units: &str) -> Table {
    field("", units).begin()
}

#[test]
fn only_lancaster_pursues() {
    for (winner, loser, pursues) in [("dudley", "salisbury", true), ("salisbury", "dudley", false)] {
        let units = format!("{winner} Inf 4510 3, {loser} Inf 4610 9 disordered, {loser} Inf 4710 9");
        let mut t =
            field("battle-flight pursuit", &units).with_battle(loser, |it| it.battle_flight = 1).begin();
        t.play(&format!("activate {winner}; shock 4510 4610"), &[5, 9, 9][..2 + usize::from(pursues)]);
        assert_eq!(t.saw(&["4710 Fled"]).happened("Pursued"), pursues);
    }
}

#[test]
fn only_york_has_army_activation() {
    let t = heath("audley MM 4010");
    assert!(!t.allows("army audley") && t.allows("army salisbury"));
}

#[test]
fn horse_that_cross_the_brook_are_disordered_on_4_or_more() {
    let cross = "activate audley; move 5110 5310";
    assert_eq!(heath("audley MM 5110").play(cross, &[3]).status("5110"), Status::InOrder);
    assert_eq!(heath("audley MM 5110").play(cross, &[4]).status("5110"), Status::Disordered);
    heath("dudley Inf 5110").play("activate dudley; move 5110 5310", &[]);
    heath("audley MM 5525").play("activate audley; move 5525 5625", &[]);
}

#[test]
fn the_brook_tests_a_retreat_and_an_advance_too() {
    heath("salisbury DM 5310, audley MM 5210, audley MM 5209")
        .play("activate salisbury; shock 5310 5210", &[6, 4])
        .saw(&["5210 Retreated 5210 51", "Hazard 5210 Brook: 4 = yes"]);
    heath("audley MM 5110, salisbury Inf 5210 disordered")
        .play("activate audley; shock 5110 5210", &[5, 4])
        .saw(&["5110 Advanced", "Hazard 5110 Brook: 4 = yes"]);
}

#[test]
fn foot_enter_the_trench_at_an_end_and_walk_along_it_for_one() {
    let t = heath("salisbury Inf 5807, salisbury Inf 5714");
    assert!(t.allows("activate salisbury; move 5807 5811"));
    assert!(
        t.allows("activate salisbury; move 5714 5812") && !t.allows("activate salisbury; move 5714 5811")
    );
    assert!(!heath("audley MM 5714").allows("activate audley; move 5714 5814"));
}

#[test]
fn foot_in_the_trench_shock_only_along_it_and_longbows_shoot_out_at_two_off() {
    let t = heath("salisbury Inf 5812 7, dudley Inf 5712, dudley Inf 5813");
    assert!(
        t.allows("activate salisbury; shock 5812 5813") && !t.allows("activate salisbury; shock 5812 5712")
    );
    heath("neville LB 5812, dudley Inf 5612")
        .play("activate neville; fire 5812 5612", &[0])
        .saw(&["0 FromTrench-2 ="]);
}

#[test]
fn horse_neither_enter_nor_charge_the_wagons() {
    let t = heath("audley MM 5305, salisbury Inf 5505");
    assert!(
        !t.allows("activate audley; move 5305 5504") && !t.allows("activate audley; charge 5305 5505 5405")
    );
    assert!(heath("audley MM 5309, salisbury Inf 5509").allows("activate audley; charge 5309 5509 5409"));
}

#[test]
fn foot_that_stop_or_retreat_among_the_wagons_are_disordered() {
    let status =
        |to| heath("dudley Inf 5405").play(&format!("activate dudley; move 5405 {to}"), &[]).status("5405");
    assert_eq!([status(5505), status(5605)], [Status::Disordered, Status::InOrder]);
    heath("dudley Inf 5606 1, salisbury Inf 5605 7")
        .play("activate dudley; shock 5606 5605", &[6])
        .saw(&["5605 Retreated", "5605 DisorderedBy Wagons"]);
}

#[test]
fn york_hides_eight_caltrops_and_four_dummies_near_its_units_and_east_of_the_brook() {
    let t = battle("blore-heath").begin();
    let count = |side, wanted| {
        t.position().caltrops().iter().filter(|it| t.game().view(side).caltrop_is_real(it) == wanted).count()
    };
    assert_eq!(
        [count(Side::Second, Some(true)), count(Side::Second, Some(false)), count(Side::First, None)],
        [8, 4, 12]
    );
    let allowed = ["5212", "5112", "5523", "5224", "5526"]
        .map(|it| t.names.0.caltrop_sites().contains(&t.names.hex(it)));
    assert_eq!(allowed, [true, false, true, false, false]);
}

#[test]
fn an_enemy_reveals_caltrops_and_real_ones_test_horse_ever_after() {
    let mut t = heath("audley MM 5414, audley MM 5417, dudley Inf 5315");
    t.play("activate audley; move 5417 5418", &[]).saw(&["CaltropsRevealed 5418 false"]);
    assert_eq!(t.position().caltrops().len(), 1);
    t.play("activate dudley; move 5315 5415", &[]).saw(&["CaltropsRevealed 5415 true"]);
    t.play("activate dudley; move 5315 5215", &[]).play("activate audley; move 5414 5415", &[3]);
    t.play("activate audley; move 5414 5414; move 5417 5415", &[4]).saw(&["Hazard 5417 Caltrops: 4 = yes"]);
}

#[test]
fn a_retreat_or_an_advance_meets_caltrops_too() {
    heath("audley MM 5315, salisbury Inf 5415 disordered")
        .play("activate audley; shock 5315 5415", &[3, 4])
        .saw(&[
            "5415: 3 Defence+1 Matrix+1 =",
            "5315 Advanced",
            "CaltropsRevealed 5415 true",
            "5315 Disordered",
        ]);
    heath("salisbury DM 5615, audley MM 5515, dudley Inf 5416, dudley Inf 5516")
        .play("activate salisbury; shock 5615 5515", &[6, 4])
        .saw(&["5515 Retreated 5515 5415", "CaltropsRevealed 5415 true", "5515 Disordered"]);
}

#[test]
fn any_marker_costs_one_more_which_the_unit_must_have() {
    let t = heath("dudley Inf 5421, dudley Inf 5412 disordered");
    assert!(!t.allows("activate dudley; move 5412 5415") && t.allows("activate dudley; move 5421 5418"));
    let mut t = heath("dudley Inf 5414");
    t.play("activate dudley", &[]);
    assert!(t.reach("5414").contains(&5417) && !t.reach("5414").contains(&5418));
    let slow = field(
        "charts.units.infantry.movement=1 charts.units.infantry.disordered_movement=1",
        "dudley Inf 5414",
    );
    assert!(!slow.begin().allows("activate dudley; move 5414 5415"));
}

#[test]
fn yorks_foot_and_any_leader_leave_a_marker_face_down() {
    let mut t = heath("salisbury Inf 5515");
    t.play("activate salisbury; move 5515 5415", &[]).never("Caltrops");
    field("", "audley MM 5210")
        .leader_in("audley", 5218)
        .begin()
        .play("activate audley; ride audley 5418", &[])
        .never("Caltrops");
}

#[test]
fn no_charge_goes_from_through_or_into_a_marker_even_a_dummy() {
    for (row, allowed) in [(10, true), (16, false), (17, false), (18, false), (19, true)] {
        let t = heath(&format!("audley MM 54{row} 5, salisbury Inf 54{}", row + 2));
        let charge = format!("activate audley; charge 54{row} 54{} 54{}", row + 2, row + 1);
        assert_eq!(t.allows(&charge), allowed, "{row}");
    }
}

#[test]
fn over_the_top_sends_all_audleys_horse_across_the_brook_first() {
    let mut t = battle("blore-heath over-the-top").begin();
    assert!(!t.allows("activate dudley") && !t.allows("pass audley"));
    t.attempt("activate audley", &[0; 40]);
    let horse = t.position().units().iter().filter(|unit| unit.kind == Kind::MountedMenAtArms);
    assert_eq!(horse.filter(|unit| t.names.number(unit.hex) > 5200).count(), 9);
    assert!(battle("blore-heath").begin().allows("activate dudley"));
}

#[test]
fn over_the_top_narrows_the_field_and_forbids_dismounting_but_not_unhorsing() {
    let units = "audley MM 4007, audley MM 4023, neville LB 4207";
    let may = |t: &Table| {
        ["mount 4007", "move 4007 4006", "move 4023 4024"]
            .map(|it| t.allows(&format!("activate audley; {it}")))
    };
    assert_eq!(may(&heath(units)), [true; 3]);
    let mut t = field("over-the-top", units).begin();
    assert_eq!(may(&t), [false; 3]);
    t.play("activate audley", &[]).play("activate neville; fire 4207 4007", &[5]).saw(&["4007 Unhorsed"]);
}
