//! Stored files that are damaged, and inputs that are past their limits.

use std::fs::{self, File};

use serde_json::Value;

use crate::sandbox::Sandbox;

fn edit_inputs(sandbox: &Sandbox, dir: &str, edit: impl FnOnce(&mut Value)) {
    let name = format!("{dir}/inputs.json");
    let mut inputs = serde_json::from_str(&sandbox.read(&name)).unwrap();
    edit(&mut inputs);
    sandbox.write(&name, &inputs.to_string());
}

#[test]
fn damaged_games_are_an_error() {
    let sandbox = Sandbox::new();
    sandbox.ok("run even.toml --games 30 --out out");
    fs::remove_file(sandbox.path("out/sample.json")).unwrap();
    let (path, sound) =
        (sandbox.path("out/games.parquet"), fs::read(sandbox.path("out/games.parquet")).unwrap());
    let damage = |place: usize| {
        let mut bytes = sound.clone();
        bytes[place] ^= 0x55;
        fs::write(&path, bytes).unwrap();
    };
    damage(60);
    sandbox.refuses("replay out --game 3", "games.parquet: it is damaged");
    sandbox.refuses("report out", "games.parquet: it is damaged");

    // The first release stored no hash, so its damage reaches the decoder.
    edit_inputs(&sandbox, "out", |inputs| inputs["games_hash"] = Value::Null);
    let mut undecodable = Vec::new();
    for place in (0..sound.len()).step_by(3) {
        damage(place);
        let rows = vaward_analysis::Folder::open(&sandbox.path("out")).unwrap().row(3);
        if rows.is_err_and(|error| error.to_string().contains("cannot be decoded")) {
            undecodable.push(place);
        }
    }
    damage(undecodable[0]);
    let (_, message) = sandbox.exits(2, "replay out --game 3");
    assert!(message.contains("it is damaged") && !message.contains("panicked"), "{message}");
}

#[test]
fn a_stored_scenario_that_cannot_be_read_is_never_replaced() {
    let sandbox = Sandbox::new();
    for (scenario, out) in [("dbr-mirror", "bundled"), ("even.toml", "own")] {
        sandbox.ok(&format!("run {scenario} --games 4 --shard 1/1 --out {out}"));
        edit_inputs(&sandbox, out, |inputs| {
            inputs["finished"] = false.into();
            let stored = &mut inputs["scenarios"][scenario];
            let key = stored["scenario"].as_str().unwrap().to_owned();
            stored["files"][key] = "format = [".into();
        });
        for command in ["resume", "replay"] {
            sandbox.refuses(&format!("{command} {out}"), &format!("the copy of `{scenario}`"));
        }
    }
}

#[test]
fn every_file_has_a_limit() {
    let sandbox = Sandbox::new();
    sandbox.ok("run duel.toml --games 4 --out out");
    sandbox.write("drift.toml", "baseline = 'huge'\ncheck = { scenario = 'duel.toml', drift = 0.1 }");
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
        sandbox.write(file, "");
        File::create(sandbox.path(file)).unwrap().set_len((mebibytes << 20) + 1).unwrap();
        sandbox.refuses(line, &format!("over the limit of {mebibytes} MiB"));
    }
}
