//! The Battle Book's Combat Example. Its pictures are lost, so the units stand where its text needs them.

use vaward_engine::men_of_iron::{Kind, Status};

use super::harness::{Table, drill};

/// Inf 2, MM 1, DM 5, MM 2 and MM 3.
const LANCASTER: &str = "Inf 3015, MM 2816, DM 3018, MM 2620, MM 2622";
/// MM 1, Inf 3, HG 1, Inf 2, LB 1, LB 2 and MM 2.
const YORK: &str = "MM 3115, Inf 3116, HG 3117, Inf 3118 disordered, LB 3119 disordered, LB 3219, MM 3122";
const ACTIVATION: &str = "activate red; move 2620 2820; move 2622 2822; \
    shock 3015 3115; charge 2816 3115 3016; shock 3018 3117; shock 3018 3118; charge 2620 3119 3020; \
    charge 2622 3122 3022; counter 3115 3015; counter 3122 2622";

/// The book's dice but for two rolls, and then rolls that make the Continued Attacks come to nothing.
fn example(dm5_on_inf2: u8, uh2_on_lb1: u8, continued: &[u8]) -> Table {
    let mut table = drill(LANCASTER, YORK);
    table.play(ACTIVATION, &[&[6, 5, 3, 9, 0, dm5_on_inf2, uh2_on_lb1, 1], continued].concat());
    table
}

#[test]
fn every_modifier_and_result_is_the_books() {
    let mut t = example(7, 5, &[5, 5, 3]);
    t.saw(&[
        "2816 Charged 2816 3016",
        "2620 Charged 2820 3020",
        // Total 0.
        "Reaction 3119 at 2620: 6 Range+1 FirerDisordered-2 LongbowAtHorse+1 = Unhorsed",
        "2620 Unhorsed",
        "2622 Charged 2822 3022",
        "CounterCharge 3115 3015: 5 = yes",
        "CounterCharge 3122 2622: 3 = yes",
        // Total -1, on the Charge table since half the attackers charge.
        "Charge 3015 2816 on 3115: 9 Strength+1 CounterCharge-2 = defender Disordered, Continue.",
        "3115 Disordered",
        // Total +2.
        "Shock 3018 on 3117: 0 Strength-1 Matrix+3 = attacker DisorderedOrRetreat.",
        // Total +1.
        "Shock 3018 on 3118: 7 Defence+1 Strength-1 Matrix+1 = defender Eliminated, Continue.",
        "3118 Eliminated",
        "FlightPoints Second 1",
        "3018 Advanced 3018 3118",
        // Total 0.
        "Shock 2620 on 3119: 5 Defence+1 Matrix+1 AttackerDisordered-2 = defender Retired.",
        "3119 Retired 3119 ",
        "FlightPoints Second 2",
        // Total 0.
        "Shock 2622 on 3122: 1 = attacker Disordered.",
        "2622 Disordered",
    ]);
    t.never("Retreated");
    assert_eq!((t.unit("2620").kind, t.status("2620")), (Kind::UnhorsedMenAtArms, Status::Disordered));
    assert_eq!(["2816", "3018", "2620"].map(|unit| t.at(unit)), [3016, 3118, 3020]);
    assert_eq!((t.status("3018"), t.unit("3018").facing.oclock()), (Status::InOrder, 3));
}

#[test]
fn the_continued_attacks_are_the_books() {
    example(7, 5, &[5, 5, 3])
        .saw(&[
            "2622 Disordered",
            "Declared 2816 3115 false",
            "Declared 2816 3116 false",
            "Declared 3018 3219 false",
            "Shock 2816 on 3115: 5 Defence+1 Strength-1 ContinuedAttack-1 =",
            "Shock 2816 on 3116: 5 Strength-1 Matrix+1 ContinuedAttack-1 =",
            "Shock 3018 on 3219: 3 Matrix+2 ContinuedAttack-1 =",
        ])
        .never("Declared 2816 3116 true")
        .never("Declared 2620 3219");
}

#[test]
fn the_first_charger_could_have_taken_the_handguns() {
    assert!(drill(LANCASTER, YORK).allows("activate red; charge 2816 3117 3017"));
}

#[test]
fn had_dm5_rolled_a_6_it_would_have_had_to_retreat() {
    example(6, 5, &[5, 5])
        .saw(&["3118: 6 Defence+1 Strength-1 Matrix+1 = defender Retired.", "3018 Retreated 3018 29"])
        .never("3018 Advanced");
}

#[test]
fn had_both_of_dm5s_attacks_failed_it_would_have_retreated_one_hex() {
    let mut t = example(1, 5, &[5, 5]);
    t.saw(&["3118: 1 Defence+1 Strength-1 Matrix+1 = attacker DisorderedOrRetreat."]);
    assert!([2917, 2918].contains(&t.at("3018")) && t.status("3018") == Status::InOrder);
}

#[test]
fn had_uh2_continued_it_would_have_advanced_and_joined_dm5() {
    example(7, 8, &[5, 5, 4]).saw(&["2620 Advanced 3020 3119", "Shock 3018 2620 on 3219: 4 Strength+1"]);
}
