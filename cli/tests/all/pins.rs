//! What users stored or wrote with 0.1.0 goes on working. See `pins/README.md`.

#[rustfmt::skip]
#[allow(clippy::all, deprecated)]
#[path = "../../../pins/0.1.0/program.rs"]
mod program;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use vaward_analysis::compare::{Design, compare};
use vaward_analysis::{Amount, Folder, Lab, Plan, Store};
use vaward_runner::Runner;

use crate::sandbox::{Sandbox, untimed};

fn pinned(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../pins/0.1.0").join(name)
}

fn read(name: &str) -> String {
    fs::read_to_string(pinned(name)).unwrap()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for file in fs::read_dir(from).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), to.join(file.file_name())).unwrap();
    }
}

/// Holds these stored folders, and the files that 0.1.0 was given.
fn sandbox_with(folders: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    copy_folder(&pinned("scenarios"), &sandbox.path("scenarios"));
    for name in ["balance.toml", "balance.baseline.json", "bot.py"] {
        sandbox.write(name, &read(name));
    }
    for name in folders {
        copy_folder(&pinned("folders").join(name), &sandbox.path(name));
    }
    sandbox
}

/// Every number and signature in 0.1.0's answer must be in today's. Words may change, and keys be added.
#[track_caller]
fn assert_same_figures(today: &Value, then: &Value, path: &str) {
    match then {
        Value::Object(map) => {
            map.iter()
                .for_each(|(key, then)| assert_same_figures(&today[key], then, &format!("{path}/{key}")));
        }
        Value::Array(items) => {
            for (place, then) in items.iter().enumerate() {
                assert_same_figures(&today[place], then, &format!("{path}/{place}"));
            }
        }
        // The last bits of a logarithm differ between machines.
        Value::Number(number) => {
            let near = today.as_f64().is_some_and(|today| (today - number.as_f64().unwrap()).abs() < 1e-9);
            assert!(near, "{path} was {then}, and is {today}");
        }
        _ if path.ends_with("/signature") => assert_eq!(today, then, "{path}"),
        _ => {}
    }
}

#[track_caller]
fn assert_answer(today: &Value, name: &str) {
    assert_same_figures(today, &untimed(&read(&format!("answers/{name}.json"))), name);
}

#[test]
fn finished_runs_report_and_replay() {
    for name in ["run", "run-marshal", "run-outside"] {
        let sandbox = sandbox_with(&[name]);
        sandbox.ok(&format!("report {name}"));
        assert!(sandbox.read(&format!("{name}/report.html")).contains("A typical game"), "{name}");
        // `replay` itself refuses a game that does not end as its stored row says.
        assert_eq!(sandbox.json(&format!("replay {name} --game 0"))["game"], 0);
    }
}

#[test]
fn finished_experiments_report() {
    for name in ["compare", "flight", "sweep", "sensitivity", "ladder"] {
        let sandbox = sandbox_with(&[name]);
        sandbox.ok(&format!("report {name}"));
        assert!(sandbox.read(&format!("{name}/report.html")).contains("<svg"), "{name}");
        assert!(sandbox.ok(&format!("report {name} --markdown")).contains('%'), "{name}");
    }
    let stored = untimed(&read("folders/check/summary.json"));
    assert_same_figures(&sandbox_with(&["check"]).json("resume check"), &stored, "check");
}

#[test]
fn stopped_folders_resume_to_the_released_answer() {
    for name in ["stopped-run", "killed-run", "stopped-compare"] {
        assert_answer(&sandbox_with(&[name]).json(&format!("resume {name}")), name);
    }
}

#[test]
fn shards_merge_to_the_released_answer() {
    for name in ["sharded-run", "sharded-steel", "sharded-compare"] {
        let sandbox = sandbox_with(&[&format!("{name}-1"), &format!("{name}-2")]);
        assert_answer(&sandbox.json(&format!("merge {name}-1 {name}-2 --out whole")), name);
    }
}

/// The right answer alone would not show this, as games that are not found are played again.
#[test]
fn saved_games_are_read_back() {
    let sandbox = sandbox_with(&["stopped-run", "sharded-compare-1", "sharded-compare-2"]);
    let lab = |store| Lab::new(Runner::new(Some(1)).unwrap()).with_store(store);
    let case = |name| Folder::open(&sandbox.path(name)).unwrap().inputs().case.clone();

    let resumed = lab(Store::resume(&sandbox.path("stopped-run")).unwrap());
    resumed.run(&resumed.prepare(&case("stopped-run")).unwrap(), 1, Amount::Games(10)).unwrap();
    assert_eq!(resumed.progress().saved(), 10);

    let shards = ["sharded-compare-1", "sharded-compare-2"].map(|name| sandbox.path(name));
    let merged = lab(Store::merge(&shards, &sandbox.path("whole"), false).unwrap());
    let base = merged.prepare(&case("whole")).unwrap();
    let design = Design::Variants(vec!["blades-e".to_owned()]);
    compare(&Plan::new(&merged, 1, Amount::Games(200)), &base, &design, 0.02).unwrap();
    assert_eq!(merged.progress().saved(), 400);
}

#[test]
fn a_stored_long_march_is_still_a_stand_off() {
    let sandbox = sandbox_with(&["long-march", "long-march-compare"]);
    assert_eq!(sandbox.json("replay long-march --where ending=stand-off")["ending"], "stand-off");
    for name in ["long-march", "long-march-compare"] {
        assert_answer(&sandbox.json(&format!("resume {name}")), name);
    }
    assert_eq!(sandbox.json("replay long-march --game 350 --where ending=stand-off")["ending"], "stand-off");
}

#[test]
fn the_stored_check_passes_against_its_baseline() {
    assert_eq!(sandbox_with(&[]).json("check balance.toml")["outcome"], "pass");
}

#[test]
fn the_campaign_gives_the_released_answer() {
    assert_answer(&sandbox_with(&[]).json("campaign scenarios/centurions.toml --games 300"), "campaign");
}

#[test]
fn the_outside_bot_plays_the_released_games() {
    let sandbox = sandbox_with(&["run-outside"]);
    let mut run = sandbox.command("run scenarios/ford.toml --games 2 --json --bot");
    let output = run.arg("red=exec:python3 bot.py").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let today = untimed(&String::from_utf8_lossy(&output.stdout));
    let mut then = untimed(&read("folders/run-outside/summary.json"));

    // Its folder, once unfinished, plays the games again under 0.1.0's model of playing time.
    let inputs = read("folders/run-outside/inputs.json");
    sandbox.write("run-outside/inputs.json", &inputs.replace(r#""finished": true"#, r#""finished": false"#));
    fs::remove_file(sandbox.path("run-outside/summary.json")).unwrap();
    assert_same_figures(&sandbox.json("resume run-outside"), &then, "resumed");

    // A new run has today's model.
    then["time"].take();
    then["means"]["minutes"].take();
    assert_same_figures(&today, &then, "run-outside");
}

/// The path and type of every value, as `json-keys.txt` lists them.
fn list_keys(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(map) => {
            return map.iter().for_each(|(key, inner)| list_keys(inner, &format!("{path}/{key}"), found));
        }
        Value::Array(items) => {
            return items.iter().for_each(|inner| list_keys(inner, &format!("{path}/*"), found));
        }
        Value::Null => return,
        Value::String(_) => "text",
        Value::Bool(_) => "flag",
        Value::Number(_) => "number",
    };
    found.insert(format!("{path} {kind}"));
}

#[test]
fn json_keeps_its_keys() {
    let sandbox = sandbox_with(&[]);
    for part in read("json-keys.txt").split("\n\n") {
        let (command, keys) = part.split_once('\n').unwrap();
        let mut today = BTreeSet::new();
        list_keys(&serde_json::from_str(&sandbox.ok(&format!("{command} --json"))).unwrap(), "", &mut today);
        let lost: Vec<_> = keys.lines().filter(|&key| !today.contains(key)).collect();
        assert!(lost.is_empty(), "`vaward {command} --json` has lost {lost:#?}");
    }
}

#[test]
fn a_program_written_against_the_release_says_the_same() {
    let sandbox = Sandbox::new();
    let said = program::run(&pinned("scenarios/ford.toml"), &sandbox.path("out")).unwrap();
    assert_eq!(said, read("program.txt"));
}
