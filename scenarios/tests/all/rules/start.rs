//! Set-up zones, a start in mid-game, and what a leader is worth.

use std::collections::BTreeSet;

use vaward_engine::Side;
use vaward_engine::dice::Dice;
use vaward_engine::men_of_iron::Status;
use vaward_engine::men_of_iron::charts::Counter;

use super::harness::{Field, Table, drill_varied, drill_with};

fn zoned(units: &str, more: &str) -> Field {
    drill_varied("Inf 1623", "Inf 2022", more, &[&format!("sides.red.battles.red.units={units}")])
}

fn red_hexes(t: &Table) -> Vec<u16> {
    let units = t.names.0.units_of(t.names.battle("red"));
    units.map(|id| t.names.number(t.position().unit(id).hex)).collect()
}

#[test]
fn a_player_sets_units_up_anywhere_in_their_zone() {
    let mut t =
        zoned("[{ type = 'Inf', zone = '20xx', count = 2 }]", "").begin_with("place 2024; place 2013", &[]);
    assert_eq!(red_hexes(&t), [2024, 2013]);
    t.saw(&["Placed", "Placed", "Deployed"]);
}

#[test]
fn a_hex_that_is_outside_the_zone_taken_or_closed_is_a_foul() {
    for script in ["place 2120", "place 2022", "place 2020; place 2020", "place 2019"] {
        let mut t = zoned("[{ type = 'MM', zone = '20xx', count = 2 }]", "map.hexes.houses = '2019'").begin();
        t.begin_again(script, Dice::scripted(&[]));
        assert!(t.game().fault().is_some_and(|fault| fault.contains("may not set")), "{script}");
    }
}

#[test]
fn lots_fill_every_free_hex_and_leave_a_smaller_zone_its_room() {
    let units =
        "[{ type = 'Inf', zone = '2018-2022', count = 1 }, { type = 'LB', zone = '2019-2020', count = 2 }]";
    let mut t = zoned(units, "").begin();
    let mut places = BTreeSet::new();
    for game in 0..20 {
        t.begin_again("", Dice::new(1, game));
        places.insert(red_hexes(&t));
    }
    let expected = [[2018, 2019, 2020], [2018, 2020, 2019], [2021, 2019, 2020], [2021, 2020, 2019]];
    assert_eq!(places, expected.map(Vec::from).into());
}

#[test]
fn only_the_hex_chosen_is_held_from_the_set_up() {
    let goal = "victory.goal = { side = 'red', when = { holds = '2016-2018', side = 'red' } }";
    let t = zoned("[{ type = 'Inf', zone = '2016-2018', count = 1 }]", goal).begin_with("place 2016", &[]);
    let holders = ["2016", "2017", "2018"].map(|hex| t.position().holder(t.names.hex(hex)));
    assert_eq!(holders, [Some(Side::First), None, None]);
}

#[test]
fn a_unit_starts_retired_at_its_cost_and_can_rally() {
    let field = |more| drill_with("Inf 1620 retired, Inf 2020", "Inf 3016", more).begin();
    let mut t = field("");
    assert_eq!((t.status("1620"), t.points()), (Status::Retired, [1, 0]));
    assert_eq!(t.play("rally red", &[]).points(), [0, 0]);
    assert_eq!(t.status("1620"), Status::Disordered);
    assert_eq!(field("start.sides.red.flight_points = 6").play("rally red", &[]).points(), [5, 0]);
}

#[test]
fn starting_flight_points_count_in_the_loss_check() {
    for (points, ending) in [(17, None), (18, Some(("red", "loss-check")))] {
        let more = format!("start.sides.blue.flight_points = {points}");
        let mut t = drill_with("DM 2020", "DM 2120 disordered, Inf 3016", &more).begin();
        assert_eq!(t.play("activate red; shock 2020 2120", &[9]).ending(), ending);
    }
}

#[test]
fn the_clock_starts_where_it_stands() {
    let more = "rules.clock = { mechanism = 'clock', timed = 'red', start = 8 }\nstart.clock = 1";
    assert_eq!(
        drill_with("Inf 2020", "Inf 2520", more).begin().play("pass blue", &[]).ending(),
        Some(("blue", "clock"))
    );
}

#[test]
fn a_side_starts_with_the_counters_named_or_with_so_many() {
    let more = "start.sides.blue.counters = [6, 'negation', 6]\nstart.sides.red.counters = 2";
    let mut t = drill_with("Inf 2020 | Inf 1623", "Inf 2520", more).begin();
    let hand = |t: &Table, side| t.game().view(side).counters().collect::<Vec<_>>();
    assert_eq!(hand(&t, Side::Second), [Counter::Opportunity(6), Counter::Opportunity(6), Counter::Negation]);
    assert_eq!(hand(&t, Side::First).len(), 2);
    t.play("activate red", &[]).play("continue red2; seize blue 6", &[6]).saw(&["Seizure blue: 6 = yes"]);
}

#[test]
fn a_leader_costs_his_own_flight_points_and_his_replacement_does_not() {
    let set = "sides.blue.battles.blue.leader.flight_points=8";
    let mut t = drill_varied("DM 2020", "Inf 2120 disordered led, Inf 3016", "", &[set]).begin();
    assert_eq!(t.play("activate red; shock 2020 2120", &[9, 9]).points(), [0, 9]);
    assert_eq!(t.position().leader_points(t.names.battle("blue")), 0);
}
