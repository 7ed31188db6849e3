//! Each condition, and its uses: victory, reinforcements, modifiers and orders.

use vaward_engine::Side;
use vaward_engine::dice::{Dice, Purpose};
use vaward_engine::men_of_iron::conditions::{Task, When};
use vaward_engine::men_of_iron::{Game, Position};

use super::harness::{Table, drill_varied, drill_with};

const SHOCK: &str = "activate red; shock 2020 2120";
const WON: Option<(&str, &str)> = Some(("red", "goal"));

/// Red wins when this holds.
fn goal(red: &str, blue: &str, when: &str) -> Table {
    drill_with(red, blue, &format!("victory.goal = {{ side = 'red', when = {when} }}")).begin()
}

fn apart(when: &str) -> Table {
    goal("Inf 2020, Inf 2022 | Inf 1623", "Inf 2520, Inf 3016", when)
}

#[test]
fn activations_are_counted_in_all_or_by_side_and_passes_are_not() {
    let mut t = apart("{ activations = 3 }");
    t.play("activate red", &[]).play("pass blue", &[]).play("activate red", &[]);
    assert_eq!(t.ending(), None);
    assert_eq!(t.play("continue red2", &[0]).ending(), WON);
    let mut t = apart("{ activations = 2, side = 'blue' }");
    assert_eq!(
        t.play("activate red", &[]).play("activate blue", &[]).play("activate red", &[]).ending(),
        None
    );
    assert_eq!(t.play("activate blue", &[]).ending(), WON);
}

#[test]
fn a_hex_is_held_by_the_last_to_stop_in_it() {
    let mut t = apart("{ holds = '2220, 2320, 2420', side = 'red' }");
    let holders = |t: &Table| ["2220", "2320", "2420"].map(|hex| t.position().holder(t.names.hex(hex)));
    t.play("activate red; move 2020 2320", &[]);
    assert_eq!(holders(&t), [None, Some(Side::First), None], "passing through takes nothing");
    t.play("activate red; move 2020 2220", &[]).play("activate blue; move 2520 2420", &[]);
    assert_eq!(holders(&t), [Some(Side::First), Some(Side::First), Some(Side::Second)]);
    t.play("activate blue; move 2520 2820", &[]);
    assert_eq!(t.ending(), None);
    assert_eq!(t.play("activate red; move 2020 2420", &[]).ending(), WON);
}

#[test]
fn the_set_up_takes_hexes_and_a_count_needs_only_so_many() {
    let mut t = apart("{ holds = '2020, 2220, 3016', side = 'red', count = 2 }");
    assert_eq!(t.play("activate red", &[]).ending(), None);
    assert_eq!(t.play("activate red; move 2020 2220", &[]).ending(), WON);
}

#[test]
fn a_unit_takes_a_hex_though_it_is_shot_out_of_it_at_once() {
    let mut t = goal("Inf 2020 disordered, Inf 1623", "LB 2320", "{ holds = '2220', side = 'red' }");
    assert_eq!(t.play("activate red; move 2020 2220", &[9]).saw(&["2020 Eliminated"]).ending(), WON);
}

#[test]
fn retired_units_neither_hold_nor_reach_until_they_rally() {
    for when in ["{ holds = '3320', side = 'blue' }", "{ reaches = '3320', side = 'blue' }"] {
        let mut t = goal("Inf 2020", "Inf 2120 disordered, Inf 3016", when);
        assert_eq!(t.play(SHOCK, &[5]).at("2120"), 3320);
        assert_eq!(t.ending(), None);
        assert_eq!(t.play("rally blue", &[]).ending(), WON);
    }
}

#[test]
fn units_of_a_battle_or_a_side_reach_together() {
    let mut t = apart("{ reaches = '18xx', battle = 'red.red', count = 2 }");
    assert_eq!(
        t.play("activate red2; move 1623 1823", &[]).play("activate red; move 2020 1820", &[]).ending(),
        None
    );
    assert_eq!(t.play("activate red; move 2020 1720; move 2022 1822", &[]).ending(), None);
    assert_eq!(t.play("activate red; move 2020 1820", &[]).ending(), WON);
    let mut t = apart("{ reaches = '18xx', side = 'red', count = 2 }");
    assert_eq!(
        t.play("activate red2; move 1623 1823", &[]).play("activate red; move 2020 1820", &[]).ending(),
        WON
    );
}

#[test]
fn a_leader_reaches_but_his_replacement_does_not() {
    let when = "{ reaches = '3016', leader = 'blue' }";
    assert_eq!(
        goal("Inf 2020", "Inf 3020 led", when).play("activate blue; ride blue 3016", &[]).ending(),
        WON
    );
    let mut t = goal("DM 2020", "Inf 2120 disordered led, Inf 3016", when);
    t.play(SHOCK, &[9, 9]).play("activate blue", &[]);
    assert_eq!((t.leader("blue"), t.ending()), (Some(3016), None));
}

#[test]
fn a_leader_is_lost_when_he_dies() {
    let field = || goal("DM 2020", "Inf 2120 disordered led, Inf 3016", "{ leader_lost = 'blue' }");
    assert_eq!(field().play(SHOCK, &[9, 0]).ending(), None);
    assert_eq!(field().play(SHOCK, &[9, 9]).ending(), WON);
}

#[test]
fn a_battle_is_engaged_by_shooting_or_being_shot_at() {
    for (battle, ending) in [("red", WON), ("blue", WON), ("red2", None)] {
        let mut t = goal("LB 2020 | Inf 1623", "Inf 2320", &format!("{{ engaged = '{battle}' }}"));
        assert_eq!(t.play("activate red2", &[]).ending(), None);
        assert_eq!(t.play("activate red; fire 2020 2320", &[0]).ending(), ending, "{battle}");
    }
}

#[test]
fn flight_points_are_so_many_or_more() {
    for (points, ending) in [(2, WON), (3, WON), (4, None)] {
        let when = format!("{{ flight_points = {points}, side = 'blue' }}");
        assert_eq!(goal("DM 2020", "DM 2120 disordered, Inf 3016", &when).play(SHOCK, &[9]).ending(), ending);
    }
}

#[test]
fn a_die_is_rolled_only_if_the_test_gets_that_far_and_after_a_pass_too() {
    let mut t = apart("{ all = [{ activations = 2 }, { die = 3 }] }");
    t.play("activate red", &[]).play("activate blue", &[4]).saw(&["LossCheck", "Die Victory 0 4 3"]);
    assert_eq!(t.ending(), None);
    assert_eq!(t.play("pass red", &[3]).ending(), WON);
    let mut t = apart("{ any = [{ activations = 2 }, { not = { die = 8 } }] }");
    assert_eq!(t.play("activate red", &[8]).ending(), None);
    assert_eq!(t.play("activate blue", &[]).ending(), WON);
    assert_eq!(apart("{ not = { die = 8 } }").play("activate red", &[9]).ending(), WON);
}

#[test]
fn the_die_of_a_condition_moves_no_other() {
    let next_rolls = |when: &str| {
        let mut t = apart(when);
        t.attempt_with("activate red", Dice::new(1, 2));
        let mut dice = t.game().dice().clone();
        [
            Purpose::SetUp,
            Purpose::Continuity,
            Purpose::Fire,
            Purpose::Shock,
            Purpose::LossCheck,
            Purpose::Special,
            Purpose::Lots,
        ]
        .map(|purpose| dice.stream(purpose).bits())
    };
    assert_eq!(next_rolls("{ all = [{ die = 9 }, { activations = 9 }] }"), next_rolls("{ activations = 9 }"));
}

#[test]
fn a_bot_is_told_the_chance_of_a_condition_with_no_roll() {
    let t = apart("{ die = 0 }");
    let chance = |when: When| t.position().chance(&when) * 100 / Position::CERTAIN;
    assert_eq!(chance(When::All(vec![When::Die(4), When::Die(1)])), 10);
    assert_eq!(chance(When::Any(vec![When::Die(4), When::Not(Box::new(When::Die(7)))])), 60);
    assert_eq!(chance(When::All(vec![When::Die(4), When::Activations { count: 1, side: None }])), 0);
}

#[test]
fn a_loss_check_comes_first_and_then_victories_in_the_order_of_the_file() {
    let both = "victory.zeal = { side = 'blue', when = { engaged = 'red' } }\n\
                victory.goal = { side = 'red', when = { engaged = 'blue' } }";
    let field = || drill_with("DM 2020", "DM 2120 disordered, Inf 3016", both);
    assert_eq!(field().begin().play(SHOCK, &[9]).ending(), Some(("blue", "zeal")));
    let mut t = field().with(|it| it.sides[Side::Second].flight_level = 2).begin();
    assert_eq!(t.play(SHOCK, &[9]).ending(), Some(("red", "loss-check")));
}

#[test]
fn no_stand_off_is_called_while_a_count_can_still_decide() {
    let quiet_game = |when: &str| {
        let mut t = apart(when);
        let played =
            ["activate red", "activate blue"].iter().cycle().position(|it| t.play(it, &[]).outcome.is_some());
        (played.unwrap() + 1, t.ending().unwrap().1.to_owned())
    };
    assert_eq!(quiet_game("{ activations = 75 }"), (75, "goal".to_owned()));
    assert_eq!(
        quiet_game("{ all = [{ activations = 75 }, { engaged = 'red' }] }"),
        (75, "stand-off".to_owned())
    );
    let too_late = "{ all = [{ activations = 75 }, { not = { activations = 2, side = 'red' } }] }";
    assert_eq!(quiet_game(too_late), (60, "stand-off".to_owned()));
}

#[test]
fn reinforcements_may_enter_once_their_condition_has_held() {
    let rule = "rules.late = { mechanism = 'reinforcements', battle = 'blue2', hexes = '3420', \
                when = { reaches = '2220', side = 'red' } }";
    let mut t = drill_with("Inf 2020", "Inf 3016 | Inf -", rule).begin();
    assert!(!t.play("activate red", &[]).allows("activate blue2"));
    t.play("activate red; move 2020 2220", &[]).saw(&["ReinforcementsReady blue2"]);
    t.play("activate red; move 2020 2020", &[]).never("ReinforcementsReady");
    assert!(t.position().rule_has_held(0));
    assert_eq!(t.play("activate blue2; move blue2#1 3420", &[]).at("blue2#1"), 3420);
}

/// Whether a modifier with this `when` applies to the one roll of a script.
fn applies(roll: &str, when: &str, [red, blue]: [&str; 2], script: &str) -> bool {
    let rule = format!("rules.own.modifiers = [{{ roll = '{roll}', drm = -1, when = {{ {when} }} }}]");
    let mut t = drill_with(red, blue, &rule).begin();
    t.attempt(script, &[0; 4]);
    t.saw(&[if roll == "fire" { "Active" } else { " on " }]).happened("own-1")
}

#[test]
fn a_modifier_can_ask_for_an_aspect() {
    for (oclock, struck) in [(9, "front"), (1, "flank"), (3, "rear")] {
        for aspect in ["front", "flank", "rear"] {
            let when = format!("aspect = '{aspect}'");
            let shock = applies("shock", &when, ["Inf 2020", &format!("Inf 2120 {oclock}")], SHOCK);
            assert_eq!(shock, aspect == struck, "Shock at {oclock}, {aspect}");
        }
    }
    let shot = |when, blue| applies("fire", when, ["LB 2020", blue], "activate red; fire 2020 2320");
    assert!(shot("aspect = 'front'", "Inf 2320 9") && shot("aspect = 'rear'", "Inf 2320 3"));
    assert!(
        shot("aspect = ['flank', 'rear']", "Inf 2320 3") && !shot("aspect = ['flank', 'rear']", "Inf 2320 9")
    );
}

#[test]
fn a_modifier_can_ask_for_a_charge_or_for_none() {
    for wanted in [true, false] {
        let when = format!("charge = {wanted}");
        assert_eq!(
            applies("shock", &when, ["MM 2020", "Inf 2321"], "activate red; charge 2020 2321 2221"),
            wanted
        );
        assert_eq!(applies("shock", &when, ["MM 2020", "Inf 2120"], SHOCK), !wanted);
    }
}

#[test]
fn a_modifier_can_ask_who_is_disordered() {
    for wanted in [true, false] {
        let (own, target) = (format!("disordered = {wanted}"), format!("target_disordered = {wanted}"));
        assert_eq!(applies("shock", &own, ["Inf 2020 disordered", "Inf 2120"], SHOCK), wanted);
        assert_eq!(applies("shock", &own, ["Inf 2020", "Inf 2120 disordered"], SHOCK), !wanted);
        assert_eq!(applies("shock", &target, ["Inf 2020", "Inf 2120 disordered"], SHOCK), wanted);
        assert_eq!(
            applies("fire", &target, ["LB 2020", "Inf 2320"], "activate red; fire 2020 2320"),
            !wanted
        );
    }
}

#[test]
fn a_modifier_applies_while_its_condition_held_at_the_end_of_the_last_activation() {
    let rule = "rules.own.modifiers = [{ roll = 'fire', drm = -1, while = { reaches = '1823', side = 'red' } }, \
                { roll = 'continuity', drm = -1, while = { not = { activations = 2 } } }]";
    let mut t = drill_with("Inf 1623, LB 2020 | Inf 1622", "Inf 2320", rule).begin();
    t.play("activate red; move 1623 1823; fire 2020 2320", &[0]).never("own-1").saw(&["own true"]);
    t.play("continue red2", &[0]).saw(&["Continuation red2: 0 own-1"]);
    t.play("continue red; move 1623 1623; fire 2020 2320", &[0, 0]);
    t.saw(&["Continuation red: 0 Continuations+1 = yes", "own-1", "own false"]);
    t.play("activate red; fire 2020 2320", &[0]).never("own-1");
}

fn ordered(orders: &str) -> Table {
    let orders = format!("sides.red.battles.red.orders={orders}");
    drill_varied("DM 2020, Inf 2022", "Inf 2120 disordered | Inf 3016", "", &[&orders]).begin()
}

fn task(t: &Table) -> Option<&'static Task> {
    t.position().current_order(t.names.battle("red")).map(|order| &order.task)
}

#[test]
fn each_order_lasts_until_its_condition_holds() {
    let mut t = ordered(
        "[{ wait = true, until = { activations = 1 } }, { attack = 'blue2', until = { activations = 1 } }, \
          { hold = '2020', until = { engaged = 'red' } }]",
    );
    assert_eq!(task(&t), Some(&Task::Wait));
    t.play("activate red", &[]).saw(&["NextOrder red", "NextOrder red"]);
    assert_eq!(task(&t), Some(&Task::Hold(vec![t.names.hex("2020")])));
    assert_eq!(task(t.play(SHOCK, &[9])), None);
}

#[test]
fn with_no_until_an_attack_ends_with_its_target_and_a_march_on_arrival_unless_it_is_the_last() {
    let mut t = ordered("[{ attack = 'blue' }, { go_to = '19xx' }, { go_to = '1820' }]");
    let index = |t: &Table| t.position().order_index(t.names.battle("red"));
    assert_eq!(index(t.play("activate red", &[])), 0);
    assert_eq!(index(t.play(SHOCK, &[9])), 1);
    assert_eq!(index(t.play("activate red; move 2020 1920", &[])), 1);
    assert_eq!(index(t.play("activate red; move 2022 1922", &[])), 2);
    assert_eq!(index(t.play("activate red; move 2020 1820", &[])), 2);
}

#[test]
fn a_copy_of_a_game_carries_all_that_conditions_have_done() {
    let more = "victory.goal = { side = 'red', when = { holds = '2220, 2420', side = 'red' } }\n\
                rules.turn = { mechanism = 'changes-sides', battle = 'blue2', when = { activations = 1 } }\n\
                rules.own.modifiers = [{ roll = 'fire', drm = 1, while = { not = { activations = 1 } } }]";
    let orders = "sides.red.battles.red.orders=[{ wait = true, until = { activations = 1 } }]";
    let mut t = drill_varied("Inf 2020", "Inf 3016 | Inf 3020", more, &[orders]).begin();
    t.play("activate red; move 2020 2220", &[]).play("activate red; move 2020 2020", &[]);
    let mut copy = Game::new(t.names.0);
    copy.imagine(&t.game().view(Side::First), Dice::new(0, 0));
    let copy = copy.position();
    assert_eq!(copy.holder(t.names.hex("2220")), Some(Side::First));
    assert!(copy.rule_has_held(0) && !copy.modifier_in_force(0));
    assert_eq!(copy.order_index(t.names.battle("red")), 1);
    assert_eq!(copy.standard_of(t.names.battle("blue2")), Some(t.names.battle("red")));
    assert_eq!(copy.check(), Ok(()));
}
