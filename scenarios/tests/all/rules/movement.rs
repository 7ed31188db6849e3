//! 7 to 10: movement, facing, zones of control and stacking. `on_random_maps` checks reach more widely.

use vaward_engine::men_of_iron::{Kind, Status};

use super::harness::{Table, drill, drill_with};

/// A map of one column, so that the only way is down it.
const LANE: &str = "map.in_play = '20xx, 1513:1620, 3313:3424'\n";

/// The furthest row that the unit in 2013 can reach.
fn furthest(red: &str, blue: &str, more: &str) -> u16 {
    let mut t = drill_with(red, blue, &format!("{LANE}{more}")).begin();
    t.play("activate red", &[]).reach("2013").last().map_or(13, |hex| hex % 100)
}

fn going(unit: &str, more: &str) -> u16 {
    furthest(&unit.replace('@', "2013"), "Inf 3416", more) - 13
}

#[test]
fn each_type_moves_its_allowance() {
    for (kind, moves) in [("MM", [8, 6]), ("Cav", [9, 7]), ("DM", [4, 3]), ("UH", [3, 3]), ("LB", [5, 4])] {
        assert_eq!(["", "disordered"].map(|state| going(&format!("{kind} @ {state}"), "")), moves, "{kind}");
    }
}

#[test]
fn terrain_costs_foot_and_horse_what_the_chart_says() {
    let hexes =
        [("woods", [4, 6]), ("houses", [2, 0]), ("ruins", [4, 6]), ("bog", [5, 7]), ("marsh", [4, 5])];
    let hexes =
        hexes.into_iter().chain([("wagons", [4, 0])]).map(|(it, far)| (format!("hexes.{it} = '2014'"), far));
    let sides =
        [("slope", [5, 7]), ("stream", [4, 7]), ("brook", [4, 6]), ("hedgerow", [4, 6]), ("stakes", [4, 0])];
    let sides = sides.into_iter().chain([
        ("netting", [3, 0]),
        ("ditch", [0, 0]),
        ("river", [0, 0]),
        ("gate", [5, 8]),
    ]);
    for (line, far) in hexes.chain(sides.map(|(it, far)| (format!("hexsides.{it} = '2013/2014'"), far))) {
        assert_eq!(["LB @", "MM @"].map(|unit| going(unit, &format!("map.{line}"))), far, "{line}");
    }
}

#[test]
fn a_slope_costs_nothing_going_down() {
    assert_eq!(going("MM @", "map.hexsides.slope = '2014/2013'"), 8);
}

#[test]
fn a_road_costs_one_and_opens_what_is_closed() {
    let map = "map.hexes.houses = '2014'\nmap.hexsides.river = '2014/2015'\nmap.roads.lane = '2013, 2016'";
    assert_eq!(going("MM @", map), 8);
}

#[test]
fn houses_disorder_a_unit_that_enters_off_the_road() {
    let status = |more: &str| {
        let mut t = drill_with("Inf 2020", "Inf 3016", &format!("map.hexes.houses = '2021'\n{more}")).begin();
        t.play("activate red; move 2020 2021", &[]).status("2020")
    };
    assert_eq!([status(""), status("map.roads.lane = '2020, 2021'")], [Status::Disordered, Status::InOrder]);
}

#[test]
fn a_unit_may_always_move_one_hex() {
    assert_eq!(going("Inf @ disordered", "map.hexes.houses = '2014'"), 1);
}

#[test]
fn a_unit_passes_only_through_friendly_missile_units_and_pays_for_it() {
    assert_eq!(["LB", "Art", "Inf"].map(|kind| going(&format!("Inf @, {kind} 2014"), "")), [3, 3, 0]);
    assert_eq!(going("Inf @, LB 2014", "charts.switches.pass_through_missile = false"), 0);
    assert_eq!(furthest("Inf 2013", "LB 2014 5", ""), 13);
    assert!(!drill("Inf 2020, LB 2021", "Inf 3016").allows("activate red; move 2020 2021"));
}

/// How far red gets past a blue unit that stands beside the lane, facing 2015 and 2016.
fn past(kind: &str, more: &str) -> u16 {
    let map = format!("{}{more}", LANE.replace("20xx", "20xx, 2115"));
    let mut t = drill_with("MM 2013", &format!("{kind} 2115"), &map).begin();
    *t.play("activate red", &[]).reach("2013").iter().rfind(|&&hex| hex < 2100).unwrap()
}

#[test]
fn a_zone_of_control_ends_a_move_except_where_its_unit_could_not_go() {
    assert_eq!(past("Inf", ""), 2015);
    assert_eq!(past("Art", ""), 2021);
    assert_eq!(past("Inf", "map.hexsides.ditch = '2015/2115'"), 2016);
}

#[test]
fn leaving_a_zone_of_control_costs_one_and_breaks_contact() {
    let t = drill("Inf 2020", "Inf 2120, Inf 2117");
    assert!(t.allows("activate red; move 2020 1720") && !t.allows("activate red; move 2020 1620"));
    assert!(!t.allows("activate red; move 2020 2119") && !t.allows("activate red; move 2020 2018"));
    assert!(drill("Inf 2020", "Inf 2120 3, Inf 2117").allows("activate red; move 2020 2018"));
}

#[test]
fn a_unit_next_to_an_enemy_turns_one_corner() {
    let t = drill("Inf 2020, Inf 2016", "Inf 2120");
    assert!(t.allows("activate red; turn 2020 5") && !t.allows("activate red; turn 2020 7"));
    assert!(t.allows("activate red; turn 2016 9") && t.allows("activate red; move 2020 1820 9"));
}

#[test]
fn men_at_arms_dismount_and_remount_away_from_the_enemy() {
    let mut t = drill("MM 2020, MM 2016, DM 1820, UH 1822", "Inf 2116");
    for unit in ["2016", "1820", "1822"] {
        assert!(!t.allows(&format!("activate red; mount {unit}")), "{unit}");
    }
    assert_eq!(t.play("activate red; mount 2020", &[]).unit("2020").kind, Kind::DismountedMenAtArms);
    assert_eq!(t.play("activate red; mount 2020", &[]).unit("2020").kind, Kind::MountedMenAtArms);
    let mut t = drill("MM 2020", "Inf 2320");
    assert!(
        !t.play("activate red; mount 2020", &[]).allows("activate red; mount 2020; charge 2020 2320 2220")
    );
    assert!(t.play("activate red; mount 2020", &[]).allows("activate red; charge 2020 2320 2220"));
}

#[test]
fn artillery_moves_limbered_and_fires_unlimbered() {
    assert_eq!([going("Art @ limbered", ""), going("Art @", "")], [3, 0]);
    assert_eq!(going("Art @ limbered", "map.hexes.woods = '2014'"), 1);
    let mut t = drill("Art 2020 limbered", "Inf 2520");
    assert!(
        !t.allows("activate red; fire 2020 2520") && !t.allows("activate red; limber 2020; fire 2020 2520")
    );
    assert!(t.play("activate red; limber 2020", &[]).allows("activate red; fire 2020 2520"));
}

fn column() -> Table {
    let rule = "rules.late = { about = '', mechanism = 'reinforcements', battle = 'red2', hexes = '1520' }";
    drill_with("Inf 2016 | Inf -, Inf -, Inf -, Inf -, Inf -", "Inf 1920", rule).begin()
}

#[test]
fn reinforcements_enter_in_column_and_in_command() {
    let mut t = column();
    assert!(!t.allows("activate red2; move red2#1 1820; move red2#2 1821"));
    t.play("activate red2; move red2#1 1820; move red2#2 1720; move red2#3 1620; move red2#4 1520", &[]);
    assert_eq!((t.leader("red2"), t.status("red2#5")), (Some(1820), Status::Waiting));
    t.play("activate red2; move red2#4 1518; move red2#5 1719", &[]);
}
