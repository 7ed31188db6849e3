use vaward_engine::men_of_iron::Status;

use crate::rules::harness::{Table, battle};

fn dale(units: &str) -> Table {
    battle("towton").only(units).begin()
}

#[test]
fn norfolk_is_tried_for_only_by_a_continuation_which_cannot_be_seized() {
    let mut t = dale("warwick Inf 2710");
    assert!(!t.allows("activate howard"));
    t.play("activate warwick", &[]);
    assert!(!t.allows("continue howard; seize somerset 7") && t.allows("continue wenlock; seize somerset 7"));
    t.play("continue howard", &[4]).never("Arrives").play("activate somerset", &[]).never("Declined");
    assert!(!t.allows("continue exeter; seize howard 7"));
}

#[test]
fn norfolk_arrives_on_8_or_more_with_one_for_each_failure() {
    let mut t = dale("warwick Inf 2710");
    t.play("activate warwick", &[]).play("continue howard", &[3, 7]).saw(&["Arrives howard: 7 = no"]);
    t.play("continue howard", &[2, 6]).saw(&["2 Continuations+1 = yes", "6 March+1 = no"]);
    t.play("continue howard; enter howard#1 3403; move howard#1 3303", &[0, 6]);
    t.saw(&["6 March+2 = yes", "howard#1 Entered", "howard Placed 3303", "StandardPlaced howard"]);
    assert!(t.allows("activate howard"));
}

#[test]
fn the_ambush_is_rolled_for_in_somersets_free_activation() {
    let mut t = dale("somerset Inf 1810");
    assert!(!t.allows("activate exeter; ambush"));
    assert!(!t.play("activate exeter", &[]).allows("continue somerset; ambush"));
    assert_eq!(t.play("activate somerset; ambush", &[5]).status("somerset#1"), Status::Waiting);
}

#[test]
fn the_ambush_moves_twice_shakes_those_it_reaches_and_may_shock() {
    let mut t = dale("somerset Inf 1810, warwick Inf 2608 1, warwick Inf 2508 11 disordered");
    let script = "activate somerset; ambush; enter somerset#1 2623; move somerset#1 2617; move somerset#1 2609 1; \
                  shock somerset#1 2608";
    t.play(script, &[4, 0]).saw(&["2608 Disordered", "2508 Retired", "Shock somerset#1 on 2608"]);
    assert!(t.allows("activate somerset; move somerset#1 2612") && !t.allows("activate somerset; ambush"));
}

#[test]
fn horse_that_enter_the_marsh_are_disordered_on_4_or_more() {
    let enter = "activate edward; move 2404 2403";
    assert_eq!(dale("edward Cav 2404").play(enter, &[3]).status("2404"), Status::InOrder);
    assert_eq!(dale("edward MM 2404").play(enter, &[4]).status("2404"), Status::Disordered);
    dale("warwick Inf 2404").play("activate warwick; move 2404 2403", &[]);
}

#[test]
fn no_charge_goes_into_or_out_of_the_marsh() {
    assert!(dale("edward MM 2406 1, somerset Inf 2404").allows("activate edward; charge 2406 2404 2405"));
    assert!(!dale("edward MM 2405 1, somerset Inf 2403").allows("activate edward; charge 2405 2403 2404"));
    assert!(!dale("edward MM 2403 5, somerset Inf 2405").allows("activate edward; charge 2403 2405 2404"));
}

#[test]
fn men_at_arms_who_shock_into_or_out_of_the_marsh_are_unhorsed_on_an_unmodified_0_or_1() {
    let shocks = [("MM 2404 1", 2403, 1, true), ("MM 2403 5", 2404, 0, true), ("MM 2404 1", 2403, 2, false)];
    for (horse, foot, die, unhorsed) in
        shocks.into_iter().chain([("Cav 2404 1", 2403, 0, false), ("MM 2405 1", 2404, 0, false)])
    {
        let mut t = dale(&format!("edward {horse}, somerset Inf {foot} 1"));
        t.play(&format!("activate edward; shock {} {foot}", horse.split(' ').nth(1).unwrap()), &[die]);
        assert_eq!(t.happened("Unhorsed"), unhorsed, "{horse} on {die}");
    }
}

#[test]
fn longbows_reach_seven_to_the_north_as_if_it_were_six() {
    let mut t = dale("fauconberg LB 2613, somerset Inf 1913, somerset Inf 1815");
    assert!(!t.allows("activate fauconberg; fire 2613 1815"));
    t.play("activate fauconberg; fire 2613 1913", &[0]).saw(&["0 Range-3 ="]);
}

#[test]
fn longbows_reach_four_at_two_off_to_the_south_and_due_east_or_west() {
    let mut t = dale("northumberland LB 2013, warwick Inf 2413, warwick Inf 2515");
    assert!(!t.allows("activate northumberland; fire 2013 2515"));
    t.play("activate northumberland; fire 2013 2413", &[0]).saw(&["0 Range-1 Wind-2 ="]);
    dale("fauconberg LB 2613, somerset Inf 2511")
        .play("activate fauconberg; fire 2613 2511", &[0])
        .saw(&["0 Wind-2 ="]);
}

#[test]
fn the_beck_cannot_be_crossed() {
    let t = dale("somerset Inf 1824");
    assert!(!t.allows("activate somerset; move 1824 1825") && t.allows("activate somerset; move 1824 1823"));
}
