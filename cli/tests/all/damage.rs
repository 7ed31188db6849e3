//! Stored files that are damaged, and inputs that are past their limits.

use std::fs::{self, File};

use serde_json::Value;

use crate::desk::Desk;

fn edit_inputs(desk: &Desk, dir: &str, edit: impl FnOnce(&mut Value)) {
    let name = format!("{dir}/inputs.json");
    let mut inputs = serde_json::from_str(&desk.read(&name)).unwrap();
    edit(&mut inputs);
    desk.write(&name, &inputs.to_string());
}

#[test]
fn damaged_games_are_an_error() {
    let desk = Desk::new();
    desk.ok("run even.toml --games 30 --out out");
    fs::remove_file(desk.path("out/sample.json")).unwrap();
    let (path, sound) = (desk.path("out/games.parquet"), fs::read(desk.path("out/games.parquet")).unwrap());
    let damage = |place: usize| {
        let mut bytes = sound.clone();
        bytes[place] ^= 0x55;
        fs::write(&path, bytes).unwrap();
    };
    damage(60);
    desk.refuses("replay out --game 3", "games.parquet: it is damaged");
    desk.refuses("report out", "games.parquet: it is damaged");

    // The first release stored no hash, so its damage reaches the decoder.
    edit_inputs(&desk, "out", |inputs| inputs["games_hash"] = Value::Null);
    let mut undecodable = Vec::new();
    for place in (0..sound.len()).step_by(3) {
        damage(place);
        let rows = vaward_analysis::Folder::open(&desk.path("out")).unwrap().row(3);
        if rows.is_err_and(|error| error.to_string().contains("cannot be decoded")) {
            undecodable.push(place);
        }
    }
    damage(undecodable[0]);
    let (_, message) = desk.exits(2, "replay out --game 3");
    assert!(message.contains("it is damaged") && !message.contains("panicked"), "{message}");
}

#[test]
fn a_stored_scenario_that_cannot_be_read_is_never_replaced() {
    let desk = Desk::new();
    for (scenario, out) in [("dbr-mirror", "bundled"), ("even.toml", "own")] {
        desk.ok(&format!("run {scenario} --games 4 --shard 1/1 --out {out}"));
        edit_inputs(&desk, out, |inputs| {
            inputs["finished"] = false.into();
            let stored = &mut inputs["scenarios"][scenario];
            let key = stored["scenario"].as_str().unwrap().to_owned();
            stored["files"][key] = "format = [".into();
        });
        for command in ["resume", "replay"] {
            desk.refuses(&format!("{command} {out}"), &format!("the copy of `{scenario}`"));
        }
    }
}

#[test]
fn every_file_has_a_limit() {
    let desk = Desk::new();
    desk.ok("run duel.toml --games 4 --out out");
    desk.write("drift.toml", "baseline = 'huge'\ncheck = { scenario = 'duel.toml', drift = 0.1 }");
    for (file, line, mebibytes) in [
        ("huge", "validate huge", 1),
        ("huge", "check huge", 1),
        ("huge", "check drift.toml", 1),
        ("huge.csv", "validate duel.toml --set order_of_battle=huge.csv", 1),
        ("huge", "run duel.toml --playtests huge", 2),
        ("out/summary.json", "report out", 256),
        ("out/inputs.json", "resume out", 256),
        ("atlas/atlas.json", "report atlas", 256),
    ] {
        desk.write(file, "");
        File::create(desk.path(file)).unwrap().set_len((mebibytes << 20) + 1).unwrap();
        desk.refuses(line, &format!("over the limit of {mebibytes} MiB"));
    }
}
