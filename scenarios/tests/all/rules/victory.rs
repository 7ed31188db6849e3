//! 3: Flight Points and Loss Checks, and 16.2: the clock.

use vaward_engine::Side;

use super::harness::{Table, drill, drill_with};

const KILL: &str = "activate red; shock 2020 2120";
const CLOCK: &str = "rules.clock = { about = '', mechanism = 'clock', timed = 'red', start = 2 }\n";

/// Red is about to eliminate a unit worth 3.
fn at_level(level: u16, die: bool, more: &str) -> Table {
    let field = drill_with("DM 2020 | Inf 1623", "DM 2120 disordered, Inf 3016", more);
    field
        .with(|it| {
            (it.sides[Side::Second].flight_level, it.sides[Side::Second].loss_check_die) = (level, die)
        })
        .begin()
}

#[test]
fn an_eliminated_unit_costs_its_value() {
    for (kind, points) in
        [("MM", 3), ("Cav", 2), ("DM", 3), ("UH", 3), ("Inf", 1), ("Lvy", 1), ("LB", 2), ("Art", 0)]
    {
        let mut t = drill("DM 2020", &format!("{kind} 2120 disordered, Inf 3016"));
        assert_eq!(t.play(KILL, &[9]).points(), [0, points], "{kind}");
    }
}

#[test]
fn a_side_loses_when_die_and_points_pass_its_level() {
    assert_eq!(at_level(7, true, "").play(KILL, &[9, 4]).ending(), None);
    assert_eq!(at_level(7, true, "").play(KILL, &[9, 5]).ending(), Some(("red", "loss-check")));
    assert_eq!(at_level(3, false, "").play(KILL, &[9]).ending(), None);
    assert_eq!(at_level(2, false, "").play(KILL, &[9]).ending(), Some(("red", "loss-check")));
}

#[test]
fn a_switch_makes_a_tie_lose() {
    let mut t = at_level(3, false, "charts.switches.loss_on_tie = true");
    assert_eq!(t.play(KILL, &[9]).ending(), Some(("red", "loss-check")));
}

#[test]
fn only_a_free_activation_that_is_no_pass_brings_a_loss_check() {
    let mut t = at_level(2, false, "");
    t.play("activate red2", &[]).saw(&["LossCheck First", "LossCheck Second"]);
    t.play("continue red; shock 2020 2120", &[0, 9]).never("LossCheck");
    t.play("pass blue", &[]).never("LossCheck");
    assert_eq!(t.play("activate red2", &[]).ending(), Some(("red", "loss-check")));
}

#[test]
fn it_is_a_draw_if_both_fail() {
    let field = drill_with("Inf 2020", "Inf 2520", "");
    let mut t = field
        .with(|it| it.sides.0.iter_mut().for_each(|it| (it.flight_level, it.loss_check_die) = (5, true)))
        .begin();
    assert_eq!(t.play("activate red", &[6, 6]).ending(), Some(("nobody", "both-fled")));
}

#[test]
fn a_side_with_no_units_loses_unless_more_are_free_to_enter() {
    assert_eq!(drill("DM 2020", "Inf 2120 disordered").play(KILL, &[9]).ending(), Some(("red", "no-units")));
    let rule = "rules.late = { about = '', mechanism = 'reinforcements', battle = 'blue2', hexes = '3420' }";
    assert_eq!(
        drill_with("DM 2020", "Inf 2120 disordered | Inf -", rule).begin().play(KILL, &[9]).ending(),
        None
    );
}

#[test]
fn sixty_quiet_activations_are_a_stand_off() {
    let mut t = drill("Inf 2020", "Inf 2520");
    for side in ["red", "blue"].iter().cycle().take(60) {
        assert_eq!(t.ending(), None);
        t.play(&format!("pass {side}"), &[]);
    }
    assert_eq!(t.ending(), Some(("nobody", "stand-off")));
}

#[test]
fn two_thousand_activations_end_any_game() {
    let mut t = drill("LB 2020", "Inf 2320");
    let mut shots = 0;
    while t.outcome.is_none() {
        shots += 1;
        t.play("activate red; fire 2020 2320", &[0]);
        if t.outcome.is_none() {
            t.play("pass blue", &[]);
        }
    }
    assert_eq!((shots, t.ending()), (1000, Some(("nobody", "cap"))));
}

#[test]
fn only_the_untimed_sides_passes_move_the_clock() {
    let mut t = drill_with("Inf 2020", "Inf 2520", CLOCK).begin();
    t.play("pass red", &[]).never("Clock");
    t.play("activate blue", &[]).play("decline", &[]).never("Clock");
    t.play("pass blue", &[]).saw(&["Clock 1"]).never("LossCheck");
    t.play("pass blue", &[]).saw(&["LossCheck", "Clock 0"]);
    assert_eq!(t.ending(), Some(("blue", "clock")));
}

#[test]
fn the_clock_does_not_save_a_side_that_fails_its_last_loss_check() {
    let mut t = at_level(2, false, &CLOCK.replace('2', "1"));
    t.play("activate red2", &[]).play("continue red; shock 2020 2120", &[0, 9]);
    assert_eq!(t.play("pass blue", &[]).ending(), Some(("red", "loss-check")));
}

#[test]
fn a_switch_makes_declining_move_the_clock() {
    let mut t = at_level(9, false, &format!("{CLOCK}charts.switches.declining_moves_clock = true"));
    t.play("activate blue", &[]).play("decline", &[]).saw(&["Clock 1"]);
}

#[test]
fn a_switch_makes_losses_hold_the_clock_for_one_pass() {
    at_level(9, false, CLOCK).play(KILL, &[9]).play("pass blue", &[]).saw(&["Clock 1"]);
    let mut t = at_level(9, false, &format!("{CLOCK}charts.switches.losses_hold_clock = true"));
    t.play(KILL, &[9]).play("pass blue", &[]).never("Clock").play("pass blue", &[]).saw(&["Clock 1"]);
}
