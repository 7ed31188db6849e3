//! The file stays the truth.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use vaward_scenarios::{Document, Standing};

use super::{FORD, Server, with_ford};
use crate::sandbox::Sandbox;

const LEVEL: &str = "sides.red.flight_level";

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    files.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

#[test]
fn each_bundled_battle_is_saved_byte_for_byte_unedited_and_after_an_edit_is_reversed() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    for battle in server.call("bundled", json!({})).as_array().unwrap() {
        let id = battle["id"].as_str().unwrap();
        let copy = server.call("copy", json!({ "id": id }));
        let source = format!("{}/../scenarios/data/battles/{id}.toml", env!("CARGO_MANIFEST_DIR"));
        fs::copy(source, sandbox.path(&format!("served/{id}/ours.toml"))).unwrap();
        let folder = sandbox.path(&format!("served/{id}"));
        let before = contents(&folder);
        for file in [copy.as_str().unwrap(), &format!("{id}/ours.toml")] {
            let view = server.save(&server.open(file));
            assert_eq!((&view["faults"], contents(&folder) == before), (&json!([]), true), "{file}");
            let view = server.save(&server.set(&view, "name", "Another"));
            assert!(contents(&folder) != before, "{file}");
            server.save(&server.set(&view, "name", battle["name"].clone()));
            assert!(contents(&folder) == before, "{file}");
        }
    }
}

#[test]
fn a_typed_value_becomes_source_and_no_other_does() {
    let sandbox = Sandbox::new();
    sandbox
        .write("served/ours.toml", include_str!("../../../../scenarios/data/battles/first-st-albans.toml"));
    let server = Server::start(&sandbox);
    let copy = server.call("copy", json!({ "id": "first-st-albans" }));
    for file in ["ours.toml", copy.as_str().unwrap()] {
        let load =
            || Document::load(sandbox.path(&format!("served/{file}")).to_str().unwrap(), &[], &[]).unwrap();
        let (before, mut view) = (load(), server.open(file));
        // The second is typed as it was, and the third is in a list that the file inherits.
        let typed = [
            "sides.york.battles.warwick.leader.range",
            "charts.units.levy.movement",
            "charts.fire.ranges.longbow.3",
        ];
        for (path, value) in typed.into_iter().zip([5, 4, -1]) {
            view = server.set(&view, &path.replace("longbow.3", "longbow.2"), value);
        }
        server.save(&view);
        let after = load();
        for old in before.parameters() {
            let new = after.parameter(&old.path).unwrap();
            if typed.contains(&old.path.as_str()) {
                assert!(old.standing != Standing::Source && new.standing == Standing::Source, "{new:?}");
            } else {
                assert_eq!(new, old);
            }
        }
    }
}

#[test]
fn a_file_keeps_its_encoding_line_ends_and_separator() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    let toml = include_str!("../../../../examples/tutorial/crossing.toml")
        .replace("terrain = \"terrain.csv\"", "# Mêlée");
    let armies =
        include_str!("../../../../examples/tutorial/armies.csv").replace(", ", "§").replace(',', ";");
    let armies = format!("Armées\n\n{}", armies.replace('§', ", ").replace("The Earl", "Orléans"));
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r\n").into_bytes(),
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| text.replace('\n', "\r\n").chars().map(|letter| letter as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for (number, encode) in encodings.into_iter().enumerate() {
        let [scenario, sheet] =
            ["c.toml", "armies.csv"].map(|name| sandbox.path(&format!("served/{number}/{name}")));
        fs::create_dir(scenario.parent().unwrap()).unwrap();
        fs::write(&scenario, encode(&toml)).unwrap();
        fs::write(&sheet, encode(&armies)).unwrap();
        let view = server.set(&server.open(&format!("{number}/c.toml")), "name", "Crécy");
        server.save(&server.set(&view, "sides.lancaster.battles.van.leader.name", "=Côté; \"the Bold\""));
        assert_eq!(fs::read(&scenario).unwrap(), encode(&toml.replace("The Crossing", "Crécy")));
        assert_eq!(
            fs::read(&sheet).unwrap(),
            encode(&armies.replace("Orléans", "\"'=Côté; \"\"the Bold\"\"\""))
        );
    }
}

#[test]
fn a_chart_in_a_sheet_is_changed_in_its_cell() {
    let sandbox = Sandbox::new();
    let charts =
        r#"charts = { extends = "blood-and-roses-2", units = "units.csv", fire.at_foot = "fire.csv" }"#;
    sandbox.write("served/ford.toml", &FORD.replace(r#"charts = "blood-and-roses""#, charts));
    sandbox.write("served/units.csv", "Type,Move,Notes\nInf,4,billmen\nLB,5,\n");
    sandbox
        .write("served/fire.csv", "roll,in order,disordered\n4 or less,none,none\n5+,disordered,retired\n");
    let server = Server::start(&sandbox);
    let mut view = server.set(&server.open("ford.toml"), "charts.units.longbow.movement", 6);
    view = server.set(&view, "charts.units.levy.defence", 2);
    server.save(&server.set(&view, "charts.fire.at_foot.disordered.1.result", "eliminated"));
    assert_eq!(
        sandbox.read("served/units.csv"),
        "Type,Move,Notes,defence\nInf,4,billmen,0\nLB,6,,0\nlevy,4,,2\n"
    );
    assert!(sandbox.read("served/fire.csv").ends_with("5+,disordered,eliminated\n"));
    let document = Document::load(sandbox.path("served/ford.toml").to_str().unwrap(), &[], &[]).unwrap();
    assert_eq!(document.standing("charts.units.levy.movement"), Standing::Assumed);
}

#[test]
fn an_edit_made_outside_is_taken_up_and_a_clash_loses_neither_version() {
    let (sandbox, server) = with_ford();
    server.open("ford.toml");
    sandbox.write("served/ford.toml", &FORD.replace("The Ford", "Outside"));
    assert_eq!(server.open("ford.toml")["name"], "Outside");
    for (mine, copy) in [(true, "served/ford-outside.toml"), (false, "served/ford-workbench.toml")] {
        let [ours, theirs] = [("The Ford", format!("Ours {mine}")), ("The Ford", format!("Theirs {mine}"))];
        let view = server.set(&server.open("ford.toml"), "name", ours.1.as_str());
        let [ours, theirs] = [ours, theirs].map(|(old, new)| FORD.replace(old, &new));
        sandbox.write("served/ford.toml", &theirs);
        let view = server.save(&view);
        assert_eq!(
            (&view["conflicts"], sandbox.read("served/ford.toml")),
            (&json!(["ford.toml"]), theirs.clone())
        );
        server.about(&view, "settle", json!({ "mine": mine }));
        server.save(&view);
        let kept = (sandbox.read("served/ford.toml"), sandbox.read(copy));
        assert_eq!(kept, if mine { (ours, theirs) } else { (theirs, ours) });
    }
}

#[test]
fn a_killed_server_loses_no_work_and_a_stale_page_changes_nothing() {
    let (sandbox, server) = with_ford();
    let first = server.open("ford.toml");
    server.set(&first, LEVEL, 21);
    server.refuses(
        "edit",
        json!({ "file": "ford.toml", "revision": first["revision"], "edits": [] }),
        "changed elsewhere",
    );
    drop(server);
    let server = Server::start(&sandbox);
    let view = server.open("ford.toml");
    assert_eq!(
        (&view["values"]["sides"]["red"]["flight_level"], sandbox.read("served/ford.toml")),
        (&json!(21), FORD.into())
    );
    assert_eq!(server.about(&view, "undo", json!({}))["unsaved"], false);
    server.save(&server.about(&view, "redo", json!({})));
    assert_eq!(sandbox.read("served/ford.toml"), FORD.replacen("flight_level = 16", "flight_level = 21", 1));
}

#[test]
fn a_fault_names_its_field_and_its_hex() {
    let (_sandbox, server) = with_ford();
    let view = server.set(&server.open("ford.toml"), "sides.red.battles.van.units.1.hexes", "0305");
    let fault = &view["faults"][0];
    assert_eq!(
        (&fault["path"], &fault["hexes"]),
        (&json!(["sides", "red", "battles", "van", "units", 1, "hexes"]), &json!([305]))
    );
}

#[test]
fn live_odds_end_as_a_run_of_the_same_games_and_a_proposal_is_written_in_the_file() {
    let sandbox = Sandbox::new();
    sandbox.write("served/duel.toml", &sandbox.read("duel.toml"));
    let server = Server::start(&sandbox);
    let old = server.open("duel.toml");
    let view = server.about(&old, "apply", json!({ "options": [], "set": [format!("{LEVEL}=2")] }));
    let odds = |view| server.about(view, "odds", json!({ "bot": "captain" }));
    assert_eq!(odds(&old), Value::Null, "the games of an older version are not played");
    let last = std::iter::repeat_with(|| odds(&view)).find(|odds| odds["done"] == true).unwrap();
    server.save(&view);
    let run = sandbox.json("run served/duel.toml --games 2000 --adjust-luck");
    assert_eq!((&last["rates"][0], &last["headline"]), (&run["sides"]["red"]["adjusted"], &run["headline"]));
    let compared = sandbox.json(&format!("compare duel.toml --variant {LEVEL}=2 --games 2000 --adjust-luck"));
    assert_eq!(last["change"], compared["variants"][0]["adjusted"]);
}
