//! The example battles, and a file that uses most of what a battle of one's own can.

use vaward_scenarios::{Document, men_of_iron};

fn validated(path: &str) -> Document {
    let path = format!("{}/{path}", env!("CARGO_MANIFEST_DIR"));
    let (document, warnings) =
        Document::validate(&path, &[], &[]).unwrap_or_else(|faults| panic!("{faults}"));
    assert!(warnings.is_empty(), "{}", warnings[0]);
    document
}

#[test]
fn the_examples_have_no_fault_and_no_warning() {
    for name in ["postern", "camp", "schiltrons"] {
        let compiled = men_of_iron::compile(&validated(&format!("../examples/{name}.toml"))).unwrap();
        let winners = compiled.additions.conditions.victories.iter().map(|victory| victory.side.index());
        assert_eq!(winners.fold(0, |sides, side| sides | 1 << side), 0b11, "{name}");
    }
}

#[test]
fn the_sally_loads_and_is_shown_by_its_own_names() {
    let outline = validated("tests/all/sally.toml").outline();
    let rows: Vec<String> =
        outline.iter().flat_map(|section| &section.rows).map(|row| row.join("|")).collect();
    for words in [
        "1 DM (Household), 4 PK, 2 LB",
        "pike|PK|infantry|3/2|0/1|2|yes",
        "wall|ditch|closed|closed",
        "1 gate, 18 wall",
        "2 LB set up by its player in 1106:1208",
        "earl-slain|The Besiegers|The Earl is dead",
    ] {
        assert!(rows.iter().any(|row| row.contains(words)), "{words} in {rows:#?}");
    }
}

#[test]
fn a_named_unit_is_counted_apart_from_the_rest_of_its_type() {
    let outline = validated("../examples/schiltrons.toml").outline();
    let mut cells = outline.iter().flat_map(|section| section.rows.iter().flatten());
    assert!(cells.any(|cell| cell == "2 KN, 1 KN (Royal Household)"));
}
