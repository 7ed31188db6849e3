//! Hex lists as books print them.

use crate::ford::{assert_fault, with_sets};

fn hexes(list: &str) -> String {
    let setup = with_sets(&["map.areas.mill=0202-0203", &format!("sides.red.edge='{list}'")]).unwrap().setup;
    setup.sides.0[0].edge.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

fn hexsides(list: &str) -> String {
    let setup = with_sets(&[&format!("map.hexsides.hedgerow='{list}'")]).unwrap().setup;
    setup
        .map
        .hexsides
        .iter()
        .map(|(outer, inner, _)| format!("{outer}/{inner}"))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn each_form_gives_its_hexes_in_order() {
    for (list, meant) in [
        ("0911, 1002–1003", "0911 1002 1003"),
        ("0305 - 0303; 104", "0305 0304 0303 0104"),
        ("0209-11 and 0101—0301", "0209 0210 0211 0101 0201 0301"),
        ("0101:0202", "0101 0102 0201 0202"),
        ("0101>0302>0304", "0101 0201 0302 0303 0304"),
        ("0101>0501", "0101 0201 0301 0401 0501"),
        ("03xx except XX02-XX10", "0301 0311"),
        ("all except 02xx-15xx, xx03-xx11", "0101 0102"),
        ("Mill, 0202", "0202 0203"),
    ] {
        assert_eq!(hexes(list), meant, "{list}");
    }
}

#[test]
fn a_hexside_shelters_its_second_hex() {
    assert_eq!(hexsides("0703/0603"), "0703/0603");
    assert_eq!(hexsides("01xx/0201"), "0102/0201 0101/0201");
    assert_eq!(hexsides("around 0101-0102 except 0102/0103"), "0201/0101 0201/0102 0202/0102");
}

#[test]
fn a_list_that_could_be_misread_is_refused() {
    for (list, words) in [
        ("0305-0407", "neither a column nor a row"),
        ("03xx-xx05", "neither a column nor a row"),
        ("0305-", "is not a hex"),
        ("03050306", "is not a hex"),
        ("0305, 06", "`06` is not a hex"),
        ("O305", "is not a hex"),
        ("0310-0312", "hex 0312 is off the map"),
    ] {
        assert_fault(with_sets(&[&format!("sides.red.edge='{list}'")]), words);
    }
}
