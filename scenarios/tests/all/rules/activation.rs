//! 6: Free Activations, Continuity and Seizure.

use vaward_engine::Side;
use vaward_engine::men_of_iron::Status;

use super::harness::{Table, drill, drill_with};

const RED: &str = "Inf 2020, LB 2022 | Inf 2016";
const BLUE: &str = "Inf 2820 | Inf 2816";

fn after_red() -> Table {
    let mut t = drill(RED, BLUE);
    t.play("activate red", &[]);
    t
}

#[test]
fn an_activation_moves_only_its_own_battle() {
    let t = drill(RED, BLUE);
    assert!(t.allows("activate red; move 2020 2120") && !t.allows("activate red; move 2016 2116"));
}

#[test]
fn a_pass_gives_the_enemy_a_free_activation() {
    drill(RED, BLUE)
        .play("pass red", &[])
        .play("activate blue", &[])
        .never("Declined")
        .saw(&["Second Free Battle"]);
}

#[test]
fn each_continuation_won_makes_the_next_harder() {
    let mut t = after_red();
    t.play("continue red2", &[3]).saw(&["Continuation red2: 3 = yes", "First Continuation Battle red2"]);
    t.play("continue red", &[2]).saw(&["2 Continuations+1 = yes"]);
    t.play("continue red2", &[2]).saw(&["2 Continuations+2 = no"]).never("Activation");
    t.play("activate blue", &[]).never("Declined").play("continue blue2", &[3]).saw(&["3 = yes"]);
}

#[test]
fn a_battle_follows_itself_only_if_the_side_has_no_other() {
    assert!(!after_red().allows("continue red"));
    assert!(drill("Inf 2020", BLUE).play("activate red", &[]).allows("continue red"));
}

#[test]
fn a_leaderless_battle_acts_only_by_a_free_activation() {
    let mut t = drill_with(RED, BLUE, "").with_battle("red2", |it| it.leader = None).begin();
    assert!(t.allows("activate red2; move 2016 2116"));
    assert!(!t.play("activate red", &[]).allows("continue red2"));
    assert!(!t.play("activate blue", &[]).allows("continue blue2; seize red2 5"));
}

#[test]
fn army_activation_moves_every_battle_and_does_nothing_else() {
    let mut t = drill("Inf 2020 disordered, LB 2022 | Inf 2016", BLUE);
    assert!(!t.allows("army red; move 2022 2322; fire 2022 2820"));
    assert!(t.allows("activate red; move 2022 2322; fire 2022 2820"));
    t.play("army red; move 2022 2222; move 2016 2316; ride red2 1814", &[]).never("Rallied");
    assert!(t.allows("continue red"));
}

#[test]
fn army_activation_keeps_over_four_hexes_from_the_enemy() {
    let t = drill(RED, BLUE);
    assert!(t.allows("army red; move 2020 2320") && !t.allows("army red; move 2020 2420"));
    assert!(drill("Inf 2320", BLUE).allows("army red") && !drill("Inf 2420", BLUE).allows("army red"));
}

#[test]
fn army_activation_needs_the_overall_commander() {
    let mut t = drill("Inf 2020 led disordered, Inf 1616", "Art 3020");
    t.play("activate blue; fire 3020 2020", &[9, 9]).saw(&["red Killed"]);
    assert!(!t.allows("army red"));
    let mut t = drill("Inf 2020 led disordered, Inf 1616", "Art 3020");
    assert!(t.play("activate blue; fire 3020 2020", &[9, 8]).allows("army red"));
}

#[test]
fn a_side_draws_its_number_of_counters() {
    let t = drill_with(RED, BLUE, "").with(|it| it.sides[Side::First].seizure_counters = 3).begin();
    assert_eq!(Side::BOTH.map(|side| t.game().view(side).counters().count()), [3, 8]);
}

#[test]
fn a_seizure_starts_the_enemys_run_with_no_loss_check() {
    let mut t = after_red();
    t.play("continue red2", &[0]).play("continue red; seize blue 5; move 2820 2720", &[5]);
    t.saw(&["Seizure blue: 5 = yes", "Second Seized Battle blue"]).never("LossCheck").never("Continuation");
    t.play("continue blue2", &[3]).saw(&["3 = yes"]);
}

#[test]
fn a_failed_seizure_gives_a_free_activation_and_spends_the_counter() {
    let mut t = after_red();
    t.play("continue red2; seize blue 5", &[6]).never("Continuation");
    t.play("activate red", &[]).never("Pass").saw(&["First Free Battle red"]);
    assert!(!t.allows("continue red2; seize blue 5") && t.allows("continue red2; seize blue 7"));
}

#[test]
fn negation_cancels_a_seizure_once() {
    let mut t = after_red();
    t.play("continue red2; seize blue 7; negate", &[3]).never("Seizure").saw(&["Continuation red2: 3 = yes"]);
    assert!(!t.allows("continue red; seize blue 6; negate"));
}

#[test]
fn unsteady_troops_disorders_an_enemy() {
    let mut t = drill(RED, BLUE);
    assert!(!t.allows("activate red; unsteady 2016"));
    assert_eq!(t.play("activate red; unsteady 2820", &[]).status("2820"), Status::Disordered);
    assert!(!t.allows("activate red; unsteady 2816"));
}

#[test]
fn battle_cry_rallies_a_retired_unit() {
    let mut t = drill("Inf 2020", "Inf 2120 disordered | Inf 3016");
    t.play("activate red; shock 2020 2120", &[5]).play("activate blue2; cry 2120", &[]);
    assert_eq!((t.status("2120"), t.points()), (Status::Disordered, [0, 0]));
}

#[test]
fn into_the_breach_adds_one_to_one_roll() {
    drill("Inf 2020, Inf 2016", "Inf 2120, Inf 2116")
        .play("activate red; shock 2020 2120; shock 2016 2116; breach 2116", &[4, 4])
        .saw(&["2120: 4 = nothing", "2116: 4 IntoTheBreach+1 = nothing"]);
}
