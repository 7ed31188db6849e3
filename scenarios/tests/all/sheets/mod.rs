//! CSV files as spreadsheets save them.

use std::fs;

use vaward_engine::men_of_iron::{Kind, Terrain};
use vaward_scenarios::men_of_iron::{self, Compiled};
use vaward_scenarios::{Document, Faults};

use crate::ford::{assert_fault, strings, with_sets};
use crate::warnings::assert_warning;

const SCENARIO: &str = include_str!("../../../../examples/tutorial/crossing.toml");
const ARMIES: &str = include_str!("../../../../examples/tutorial/armies.csv");
const TERRAIN: &str = include_str!("../../../../examples/tutorial/terrain.csv");

fn tutorial(armies: impl AsRef<[u8]>, terrain: &str) -> Result<Compiled, Faults> {
    men_of_iron::compile(&tutorial_with(armies, terrain, &[])?)
}

fn tutorial_with(armies: impl AsRef<[u8]>, terrain: &str, sets: &[&str]) -> Result<Document, Faults> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [
        ("it.toml", SCENARIO.as_bytes()),
        ("armies.csv", armies.as_ref()),
        ("terrain.csv", terrain.as_bytes()),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    Document::load(folder.path().join("it.toml").to_str().unwrap(), &[], &strings(sets))
}

fn with_chart(path: &str, text: &str) -> Result<Compiled, Faults> {
    men_of_iron::compile(&ford_with_chart(path, text)?)
}

fn ford_with_chart(path: &str, text: &str) -> Result<Document, Faults> {
    let file = tempfile::Builder::new().suffix(".csv").tempfile().unwrap();
    fs::write(&file, text).unwrap();
    let ford = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/ford.toml");
    Document::load(ford, &[], &[format!("charts.{path}={}", file.path().display())])
}

#[test]
fn rows_become_leaders_standards_and_units() {
    let setup = tutorial(ARMIES, TERRAIN).unwrap().setup;
    let battles: Vec<_> =
        setup.battles.iter().map(|battle| (battle.name.as_str(), battle.units.len())).collect();
    assert_eq!(battles, [("The Duke", 7), ("The Earl", 5), ("The Captain", 5), ("The Sheriff", 3)]);
    assert!(setup.battles[2].leader.as_ref().is_some_and(|leader| leader.overall && leader.charisma == 1));
    assert_eq!((setup.map.hexes.len(), setup.map.hexsides.len(), setup.map.roads.len()), (12, 23, 15));
}

#[test]
fn every_way_of_saving_gives_the_same_battle() {
    let dashed = ARMIES.replace('-', "–");
    let windows_1252 = dashed.chars().map(|c| if c == '–' { 0x96 } else { c as u8 }).collect();
    let utf_16 = format!("\u{feff}{}", dashed.replace(", ", " ").replace(',', "\t"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        format!("\u{feff}{}", ARMIES.replace('\n', "\r\n")),
        format!(
            "sep=;\nThe Crossing, order of battle;;\n;;\n\n{}",
            ARMIES.replace(',', ";").replace('\n', "\n;;;\n")
        ),
        ARMIES.replace('\n', ",\"a note, with a comma\"\n").replacen("a note, with a comma", "Notes", 1),
        ARMIES.replace(",04", ",4").replace(",05", ",5").replace(",01", ",'01"),
        ARMIES
            .replace("Side,Battle,Type", "SIDE,battle,TYPE")
            .replace("York,", "YORKISTS,")
            .replace(",LB,", ",longbows,")
            .replace(",DM,", ",Dismounted Men-at-Arms,"),
        ARMIES.replace("Lancaster,Main,DM", ",,DM").replace("Lancaster,Van,Leader", ",Van,Leader"),
    ];
    let clean = tutorial(ARMIES, TERRAIN).unwrap();
    for bytes in texts.map(String::into_bytes).into_iter().chain([windows_1252, utf_16]) {
        assert!(tutorial(&bytes, TERRAIN).unwrap() == clean, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_slip_is_shown_at_its_row() {
    for (right, typed, words) in [
        ("Charisma", "Charsima", "did you mean `charisma`?"),
        ("0405-0407,3", "0405-0407,4", "armies.csv:4:29"),
        ("York,Rear,Inf", "Yrok,Rear,Inf", "did you mean `york`?"),
        ("York,Main,LB", "York,Mian,LB", "did you mean `main`?"),
        ("The Sheriff", "\"The Sheriff", "never closed"),
        ("York,Rear,Inf,,3,,,,,", "York,Rear,Inf,,3,,,,,,7", "more cells than the header"),
        ("York,Rear,Inf,,3,,,,,", "York,Rear,Leader,,,Another,3,4,,", "given twice"),
    ] {
        assert_fault(tutorial(ARMIES.replacen(right, typed, 1), TERRAIN), words);
    }
}

#[test]
fn an_except_stops_at_the_end_of_its_row() {
    let map = tutorial(ARMIES, "terrain,hexes\nwoods,0701-0703 except 0702\nwoods,0801").unwrap().setup.map;
    assert_eq!(map.hexes.iter().map(|hex| hex.0.to_string()).collect::<Vec<_>>(), ["0701", "0703", "0801"]);
}

#[test]
fn charts_read_as_the_bundled_ones_do() {
    let bundled = with_sets(&[]).unwrap();
    for (path, text) in [
        ("units", include_str!("units.csv")),
        ("terrain", include_str!("terrain-effects.csv")),
        ("shock.matrix", include_str!("matrix.csv")),
        ("fire.ranges", include_str!("ranges.csv")),
        ("fire.at_foot", include_str!("fire-at-foot.csv")),
        ("shock.results", include_str!("shock-results.csv")),
    ] {
        for text in [text.to_owned(), text.replace('-', "−").replace(' ', "\u{a0}").to_uppercase()] {
            assert!(with_chart(path, &text).unwrap() == bundled, "{text}");
        }
    }
}

#[test]
fn a_chart_changes_the_cells_that_it_has() {
    let charts = |path, text| with_chart(path, text).unwrap().setup.charts;
    let row = charts("shock.matrix", ",Inf\nLevy,–4").shock.matrix[Kind::Levy];
    assert_eq!((row[Kind::Infantry], row[Kind::Artillery]), (-4, 2));
    assert_eq!(charts("fire.ranges", "type;1.0;2.0;3.0\nLB;+3;0;").fire.ranges[Kind::Longbow], [3, 0]);
    assert_eq!(charts("terrain", "terrain,shock\nwoods,").terrain.hex(Terrain::Woods).shock, 0);
    assert_fault(with_chart("fire.ranges", "type,1,2,3\nLB,1,,0"), "no DRM at range 2");
    assert_fault(
        with_chart("fire.at_foot", "roll,in order,disordered\n1,-,-\n3+,-,retired"),
        "does not follow on",
    );
    assert_fault(with_chart("fire.at_foot", "roll,in order,disordered\n02-Mar,-,-"), "into a date");
}

#[test]
fn a_battle_s_accents_are_left_out_of_its_id() {
    let setup = tutorial(ARMIES.replace(",Van,", ",Avant-garde Écossaise,"), TERRAIN).unwrap().setup;
    assert_eq!(setup.battles[1].id, "avant-garde-ecossaise");
}

#[test]
fn a_lone_hex_may_be_saved_as_a_number() {
    let numbers =
        ARMIES.replace(",0406,", ",406.0,").replace(",1408,", ",\"1,408\",").replace(",1106,", ",1106.00,");
    assert!(tutorial(numbers, TERRAIN).unwrap() == tutorial(ARMIES, TERRAIN).unwrap());
    let from_zero = tutorial_with(ARMIES, "terrain,hexes\nwoods,5", &["map.from=0000"]).unwrap();
    assert_eq!(men_of_iron::compile(&from_zero).unwrap().setup.map.hexes[0].0.to_string(), "0005");
}

#[test]
fn a_name_keeps_its_apostrophe() {
    let setup = tutorial(ARMIES.replace("The Earl", "'t Serclaes"), TERRAIN).unwrap().setup;
    assert_eq!(setup.battles[1].name, "'t Serclaes");
}

#[test]
fn a_cell_or_row_that_is_not_read_is_warned_of() {
    let warnings =
        |armies: &str, terrain: &str| tutorial_with(armies, terrain, &[]).unwrap().warnings().to_vec();
    assert!(warnings(&format!("The Crossing,order of battle\n{ARMIES}# a comment"), TERRAIN).is_empty());
    for (armies, words) in [
        (ARMIES.replace("Charisma", ""), "line 2: column 9 has no heading"),
        (format!("York,Main,LB,1109,1\n{ARMIES}"), "line 1: this row is above the header"),
        (ARMIES.replace("York,Main,LB", "#REF!,Main,LB"), "starts with the error #REF!"),
        (ARMIES.replace("Standard,0106,,,", "Standard,0106,,,3"), "a Standard has no `activation`"),
    ] {
        assert_warning(&warnings(&armies, TERRAIN), words);
    }
    for (terrain, words) in [
        (
            "hex,terrain\n0205,road\n0305,road\n0405,road",
            "one hex joins nothing, and has no effect (here and in 2 more",
        ),
        ("terrain,hexes,notes\nwoods,0701,\"\nbog,0810,\"", "looks like further rows"),
    ] {
        assert_warning(&warnings(ARMIES, terrain), words);
    }
    for (path, text, words) in [
        (
            "terrain",
            "terrain,foot\nwoods,+1\nstream,+1",
            "line 2: `charts.terrain.woods.foot` is read as 1 in all",
        ),
        (
            "fire.at_foot",
            "roll,in order,disordered\n3,,\n4,retired,retired\n5+,,-",
            "line 4: this blank is read as no effect",
        ),
    ] {
        assert_warning(ford_with_chart(path, text).unwrap().warnings(), words);
    }
}

#[test]
fn a_sheet_past_a_limit_is_refused() {
    assert_fault(tutorial(ARMIES, &format!("terrain,hexes\n{}", "bog,0810\n".repeat(10_001))), "10000 rows");
    assert_fault(tutorial(ARMIES, &format!("terrain,hexes{}name\nbog,0810", ",".repeat(300))), "256 columns");
}
