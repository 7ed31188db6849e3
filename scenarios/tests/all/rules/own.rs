//! A scenario's own unit types and terrain, and all-round units.

use vaward_engine::men_of_iron::{Kind, Status};

use super::harness::{Table, drill_with};

const PIKE: &str = "charts.units.pike = { like = 'infantry', letters = 'PK' }\n";
const SHOCK: &str = "activate red; shock 2020 2120";

fn table(red: &str, blue: &str, more: &str) -> Table {
    drill_with(red, blue, more).begin()
}

/// Red's unit in 2020 attacks blue's in 2120, and rolls 4.
#[track_caller]
fn assert_shock(red: &str, blue: &str, more: &str, drms: &str) {
    let mut t = table(red, blue, more);
    t.attempt(SHOCK, &[4, 0, 0]);
    t.saw(&[&format!("on 2120: 4{drms} =")]);
}

#[test]
fn an_own_type_has_what_it_is_given_and_otherwise_its_sides_values_for_what_it_is_like() {
    let keys = "charts.units.pike = { like = 'infantry', movement = 2, flight_points = 4 }
                charts.units.infantry.defence = -1";
    let mut t = table("pike 2020, Inf 2016", "Inf 3016", keys);
    assert!(t.allows("activate red; move 2020 2022") && !t.allows("activate red; move 2020 2023"));
    assert!(t.allows("activate red; move 2016 2019"));
    let values = t.position().values(t.names.unit("2020"));
    assert_eq!((values.movement.disordered, values.defence.in_order), (1, -1));
    t = table("DM 2020", "pike 2120 disordered, Inf 3016", keys);
    assert_eq!(t.play(SHOCK, &[9]).points(), [0, 4]);
}

#[test]
fn a_matrix_cell_for_an_own_type_leaves_the_built_in_one_alone() {
    let keys = format!(
        "{PIKE}charts.units.guard.like = 'DM'\ncharts.shock.matrix = {{ DM.PK = -2, guard.Inf = 3 }}"
    );
    assert_shock("DM 2020", "pike 2120", &keys, " Matrix-2");
    assert_shock("DM 2020", "Inf 2120", &keys, " Matrix+1");
    assert_shock("guard 2020", "Inf 2120", &keys, " Matrix+3");
    assert_shock("guard 2020", "Lvy 2120", &keys, " Defence+1 Matrix+2");
    // The defender's own column comes before the attacker's own row, and a cell that names both before either.
    assert_shock("guard 2020", "pike 2120", &keys, " Matrix-2");
    assert_shock("guard 2020", "pike 2120", &keys.replace("guard.Inf", "guard.PK"), " Matrix+3");
}

#[test]
fn an_own_type_has_its_own_ranges() {
    let keys = "charts.units.sling.like = 'archers'\ncharts.fire.ranges.sling = [2, 2, 2, 2, 1]";
    table("sling 2020", "Inf 2520", keys).play("activate red; fire 2020 2520", &[0]).saw(&["0 Range+1 ="]);
    assert!(!table("A 2020", "Inf 2520", keys).allows("activate red; fire 2020 2520"));
    assert!(!table("sling 2020", "Inf 2620", keys).allows("activate red; fire 2020 2620"));
}

#[test]
fn an_own_type_may_attack_where_the_built_in_one_may_not() {
    let keys = "charts.units.guard = { like = 'longbow', letters = 'G' }\ncharts.shock.attackers = ['G']";
    assert!(table("guard 2020", "Inf 2120", keys).allows(SHOCK));
    assert!(!table("LB 2020", "Inf 2120", keys).allows(SHOCK));
}

#[test]
fn a_built_in_type_covers_those_like_it_and_an_own_type_stands_for_itself() {
    let keys = |named: &str| {
        format!("{PIKE}rules.x.modifiers = [{{ roll = 'shock', drm = 1, when.target_types = ['{named}'] }}]")
    };
    assert_shock("Inf 2020", "pike 2120", &keys("infantry"), " x+1");
    assert_shock("Inf 2020", "pike 2120", &keys("pike"), " x+1");
    assert_shock("Inf 2020", "Inf 2120", &keys("pike"), "");
}

#[test]
fn own_men_at_arms_are_their_type_only_while_mounted_and_keep_their_worth() {
    let keys = "charts.units.knights = { like = 'MM', movement = 6, flight_points = 5 }";
    let mut t = table("knights 2020", "Inf 3016", keys);
    let id = t.names.unit("2020");
    t.play("activate red; mount 2020", &[]);
    assert_eq!(t.unit("2020").unit_type(), Kind::DismountedMenAtArms.into());
    assert_eq!((t.position().allowance(id), t.position().values(id).flight_points), (4, 5));
    t.play("activate red; mount 2020", &[]);
    assert!(t.unit("2020").unit_type().own.is_some() && t.position().allowance(id) == 6);
}

#[test]
fn an_all_round_unit_has_no_flank_or_rear_while_in_order() {
    let by_type = "charts.units.pike = { like = 'infantry', all_round = true }";
    assert_shock("Inf 2020", "Inf 2120 3", by_type, " Rear+3");
    assert_shock("Inf 2020", "pike 2120 3", by_type, "");
    assert_shock("Inf 2020", "Inf 2120 3 all_round", "", "");
    assert_shock("Inf 2020", "Inf 2120 3", "charts.units.infantry.all_round = true", "");
    assert_shock("Inf 2020", "pike 2120 3 disordered, Inf 3016", by_type, " Defence+1 Rear+3");
    let mut t = table("Inf 2020, Inf 2221 9", "pike 2120", by_type);
    t.play("activate red; shock 2020 2120; shock 2221 2120", &[3]).saw(&["on 2120: 3 Strength+1 ="]);
    let flank = "rules.x.modifiers = [{ roll = 'shock', drm = 1, when.aspect = 'rear' }]";
    assert_shock("Inf 2020", "Inf 2120 3 all_round", flank, "");
}

#[test]
fn a_charge_balks_at_any_side_of_all_round_men_at_arms() {
    let charge = "activate red; charge 1920 2120 2020";
    table("MM 1920", "DM 2120 3 all_round", "").play(charge, &[9, 7]).saw(&["Balks 1920: 9 = yes"]);
    table("MM 1920", "DM 2120 3", "").play(charge, &[4]).never("Balks");
}

#[test]
fn own_terrain_has_its_own_costs_and_cover_and_the_hazards_of_what_it_is_like() {
    let keys = "charts.terrain.huts = { like = 'houses', foot = 1, shock = -1, blocks_sight = false }
                map.hexes = { huts = '2120, 2021', houses = '2019' }";
    assert_shock("Inf 2020", "Inf 2120", keys, " Houses-1");
    let mut t = table("Inf 2020", "Inf 3016", keys);
    assert_eq!(t.play("activate red; move 2020 2021", &[]).status("2020"), Status::Disordered);
    assert!(t.reach("2020").contains(&2024) && !t.reach("2020").contains(&2016));
    assert!(table("LB 2020", "Inf 2221", keys).allows("activate red; fire 2020 2221"));
}

#[test]
fn own_terrain_like_clear_is_as_much_slower_in_fog() {
    let keys =
        "charts.terrain.plough = { like = 'clear', foot = 2, no_charge = true }\nmap.hexes.plough = 'all'";
    let fog = format!("{keys}\nrules.fog = {{ mechanism = 'fog', fire_drm = -3, clear_cost = 2 }}");
    let goes_two = |keys: &str| table("LB 2020", "Inf 3016", keys).allows("activate red; move 2020 2022");
    assert!(goes_two(keys) && !goes_two(&fog));
    assert!(!table("MM 1920", "Inf 2120", keys).allows("activate red; charge 1920 2120 2020"));
}

#[test]
fn an_own_hexside_has_its_own_effects_and_adds_to_the_built_in_one() {
    let wall = "charts.terrain.wall = { like = 'ditch', foot = 2, shock = -3, no_attack = false }
                map.hexsides.wall = '2020/2120'\n";
    assert_shock("Inf 2020", "Inf 2120", wall, " Ditch-3");
    assert!(!table("Inf 2020", "Inf 2120", &format!("{wall}map.hexsides.ditch = '2020/2120'")).allows(SHOCK));
    let across = |named: &str| {
        format!("{wall}rules.x.modifiers = [{{ roll = 'shock', drm = 1, when.across = ['{named}'] }}]")
    };
    assert_shock("Inf 2020", "Inf 2120", &across("ditch"), " Ditch-3 x+1");
    assert_shock("Inf 2020", "Inf 2120", &across("wall"), " Ditch-3 x+1");
    let elsewhere = "charts.terrain.fence.like = 'stream'\nmap.hexsides.stream = '2020/2120'
                     rules.x.modifiers = [{ roll = 'shock', drm = 1, when.across = ['fence'] }]";
    assert_shock("Inf 2020", "Inf 2120", elsewhere, " Stream-1");
}

#[test]
fn a_watch_on_own_terrain_ignores_the_built_in_one() {
    let fired = |terrain: &str, watched: &str, script: &str, dice: &[u8]| {
        let keys = format!(
            "charts.terrain.orchard.like = 'woods'\nmap.hexes.{terrain} = '2120, 1920'
             rules.x = {{ mechanism = 'watch', terrain = '{watched}' }}"
        );
        table("Inf 2020", "Inf 2120", &keys).play(script, dice).position().tally().fired.contains(0)
    };
    for (script, dice) in [(SHOCK, &[5][..]), ("activate red; move 2020 1920", &[])] {
        let cases = [("orchard", "orchard"), ("orchard", "woods"), ("woods", "orchard")];
        let seen = cases.map(|(terrain, watched)| fired(terrain, watched, script, dice));
        assert_eq!(seen, [true, true, false], "{script}");
    }
}
