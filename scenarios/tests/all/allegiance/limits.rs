//! Army lists, years, claimants and command sizes.

use super::load;

/// What is wrong with this player, if anything.
fn fault(keys: &str) -> Option<String> {
    load(&[keys, "allegiance = 'mercenary'"], "").err().map(|faults| faults.to_string())
}

fn accepted(keys: &str) -> bool {
    fault(&format!("allegiance = 'mercenary', {keys}")).is_none()
}

/// The least billmen and archers, and these further units.
fn units(more: &[&str]) -> String {
    let more: String = more.iter().map(|arm| format!(", {{ type = '{arm}', stands = 4 }}")).collect();
    format!("units = [{{ type = 'billmen', stands = 4 }}, {{ type = 'archers', stands = 6 }}{more}]")
}

#[test]
fn each_list_allows_its_own_allegiances() {
    let lists = [
        ("late-plantagenet", "lancastrian mercenary yorkist"),
        ("medieval-scots", "lancastrian yorkist"),
        ("highland-scots", "mercenary"),
        ("medieval-irish", "mercenary"),
        ("anglo-irish", "lancastrian mercenary yorkist"),
        ("ordonnance-burgundy", "burgundy"),
        ("ordonnance-french", "french"),
        ("swiss", ""),
    ];
    for (list, expected) in lists {
        let all = ["lancastrian", "french", "mercenary", "burgundy", "yorkist"].into_iter();
        let allowed: Vec<_> =
            all.filter(|id| fault(&format!("allegiance = '{id}', list = '{list}'")).is_none()).collect();
        assert_eq!(allowed.join(" "), expected, "{list}");
    }
    let variants = ["northern", "lancaster", "yorkist", "tudor"];
    assert_eq!(
        variants.map(|v| accepted(&format!("list = 'late-plantagenet', variant = '{v}'"))),
        [true, true, true, false]
    );
    assert!(!accepted("list = 'anglo-irish', variant = 'northern'") && !accepted("variant = 'northern'"));
}

#[test]
fn the_ordonnance_lists_have_no_cavalry() {
    for (id, list) in [("burgundy", "ordonnance-burgundy"), ("french", "ordonnance-french")] {
        let keys = format!("allegiance = '{id}', list = '{list}', {}", units(&["cavalry"]));
        assert!(fault(&keys).unwrap().contains("no cavalry"));
    }
}

#[test]
fn years_run_from_1455_to_1487() {
    assert_eq!(
        [1454, 1455, 1487, 1488].map(|year| accepted(&format!("year = {year}"))),
        [false, true, true, false]
    );
    assert!(load(&["borrows = 'french'"; 2], "year = 1490").is_err());
}

#[test]
fn a_new_player_has_100_points() {
    assert_eq!(load(&["borrows = 'french'"; 2], "").unwrap().players[0].points, 100);
    assert_eq!(
        ["points = 100", "points = 101", "points = 101, veteran = true"].map(accepted),
        [true, false, true]
    );
}

#[test]
fn a_command_has_a_troop_commander_and_at_most_one_more_of_either_rank() {
    let allowed = |ranks: &str| accepted(&format!("commanders = [{ranks}]"));
    assert_eq!(["'troop'", "'troop', 'troop'", "'field', 'troop'"].map(allowed), [true; 3]);
    assert_eq!(["", "'field'", "'field', 'field'", "'troop', 'troop', 'troop'"].map(allowed), [false; 4]);
}

#[test]
fn a_command_has_four_stands_of_billmen_and_six_of_archers() {
    let allowed = |(bills, bows)| {
        accepted(&format!(
            "units = [{{ type = 'billmen', stands = {bills} }}, {{ type = 'archers', stands = {bows} }}]"
        ))
    };
    assert_eq!([(4, 6), (3, 6), (4, 5)].map(allowed), [true, false, false]);
}

#[test]
fn a_command_has_at_most_five_infantry_units_or_three_and_one_of_cavalry() {
    let more: [&[&str]; 5] = [
        &["infantry"; 3],
        &["archers", "cavalry"],
        &["infantry"; 4],
        &["archers", "billmen", "cavalry"],
        &["cavalry"; 2],
    ];
    assert_eq!(more.map(|more| accepted(&units(more))), [true, true, false, false, false]);
}

#[test]
fn a_claimant_needs_a_modifier_of_three_toward_his_house_and_each_house_has_one() {
    let allowed = |name, modifier| accepted(&format!("modifier = {modifier}, claimant = '{name}'"));
    assert_eq!([-3, -2, 6].map(|modifier| allowed("Henry VII", modifier)), [true, false, false]);
    assert_eq!([3, 2, -6].map(|modifier| allowed("Richard III", modifier)), [true, false, false]);
    assert!(!allowed("Perkin Warbeck", 6));
    let rivals =
        ["Edward IV", "Richard III"].map(|name| format!("allegiance = 'yorkist', claimant = '{name}'"));
    assert!(load(&rivals, "").unwrap_err().to_string().contains("already fields a claimant"));
}

#[test]
fn a_player_without_figures_borrows_them_and_has_no_allegiance() {
    assert_eq!(load(&["borrows = 'yorkist'"; 2], "").unwrap().players[0].modifier, None);
    assert!(fault("points = 90").unwrap().contains("has no figures"));
    assert!(fault("borrows = 'yorkist', modifier = 2").unwrap().contains("no Allegiance Modifier"));
    assert!(load(&["borrows = 'yorkist'"], "").unwrap_err().to_string().contains("from 2 to 32 players"));
}
