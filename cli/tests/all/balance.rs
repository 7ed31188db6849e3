//! `balance`. Captains play, since they are quick.

use serde_json::{Value, json};

use crate::reports::{assert_figures_are_from, shown};
use crate::sandbox::Sandbox;

const FORD: &str = include_str!("../../../examples/ford.toml");
const FLIGHT_LEVELS: &str = "--lever sides.*.flight_level";

/// With `lopsided.toml`, a ford at which Red flees too soon, and which ends with `more`.
fn sandbox(more: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("ford.toml", FORD);
    let lopsided = FORD.replacen("flight_level = 16", "flight_level = 11", 1);
    sandbox.write("lopsided.toml", &format!("{lopsided}\n{more}"));
    sandbox
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[test]
fn a_fair_battle_is_kept() {
    let found = sandbox("").json("balance ford.toml --bot captain --games 500");
    assert_eq!(
        (&found["advice"], &found["proposals"]),
        (&json!("keep"), &json!([])),
        "{}",
        found["headline"]
    );
    assert!(found["headline"].as_str().unwrap().starts_with("Keep it as it is"));
}

#[test]
fn a_proposal_holds_on_fresh_games_and_its_option_plays_the_same_games() {
    let sandbox = sandbox("");
    sandbox.ok(&format!("balance lopsided.toml --bot captain --games 300 {FLIGHT_LEVELS} --out results"));
    let json = sandbox.read("results/summary.json");
    assert_figures_are_from(&json, &shown(&sandbox.read("results/report.html")));
    let found: Value = serde_json::from_str(&json).unwrap();
    let proposals = found["proposals"].as_array().unwrap();
    assert!(proposals.is_sorted_by(|a, b| number(&a["cost"]) <= number(&b["cost"])));
    let first = &proposals[0];
    assert_ne!(first["confirmed"]["seed"], found["base"]["seed"]);

    let sets = first["set"].as_array().unwrap().iter().map(|set| format!(" --set {}", set.as_str().unwrap()));
    let flagged =
        sandbox.json(&format!("run lopsided.toml --games 800 --seed 77{}", sets.collect::<String>()));
    assert!((number(&flagged["sides"]["red"]["rate"]) - 0.5).abs() < 0.1, "{}", flagged["headline"]);

    let option = first["toml"].as_str().unwrap();
    let id = option.split_once("[options.").unwrap().1.split_once(']').unwrap().0;
    sandbox.write("pasted.toml", &format!("{}\n{option}", sandbox.read("lopsided.toml")));
    let pasted = sandbox.json(&format!("run pasted.toml --games 800 --seed 77 --option {id}"));
    assert_eq!((&pasted["sides"], &pasted["means"]), (&flagged["sides"], &flagged["means"]));
}

#[test]
fn no_proposal_overruns_the_slot() {
    let sandbox = sandbox("");
    // Raising Red's level would even the battle too, but lengthen it.
    let slot = number(&sandbox.json("run lopsided.toml --games 200")["time"]["median"]).floor();
    let found = sandbox.json(&format!("balance lopsided.toml --bot captain --games 200 --slot {slot}"));
    let proposals = found["proposals"].as_array().unwrap();
    assert!(!proposals.is_empty(), "{}", found["headline"]);
    for proposal in proposals {
        assert!(number(&proposal["confirmed"]["time"]["median"]) <= slot, "{}", proposal["changes"]);
    }
}

#[test]
fn levers_that_cannot_get_there_are_an_answer() {
    let found = sandbox("")
        .json("balance lopsided.toml --bot captain --games 100 --lever sides.red.flight_level=9..10");
    assert_eq!((&found["advice"], &found["proposals"]), (&json!("none"), &json!([])));
    assert!(found["headline"].as_str().unwrap().starts_with("Nothing that was tried"));
}

#[test]
fn the_file_narrows_the_levers_and_flags_override_it() {
    let sandbox = sandbox(
        "[levers]\n'*' = false\n'sides.*.flight_level' = [10, 18]\n'sides.red.flight_level' = { cost = 5 }\n'sides.bleu' = false",
    );
    let levers = |flags: &str| -> Vec<Value> {
        let found = sandbox.json(&format!("balance lopsided.toml --bot captain --games 2 {flags}"));
        let row = |it: &Value| json!([it["path"], it["low"], it["high"], it["cost"]]);
        found["levers"].as_array().unwrap().iter().map(row).collect()
    };
    let all = levers("");
    assert_eq!((all.len(), &all[0]), (2, &json!(["sides.red.flight_level", 10, 18, 5.0])));
    assert_eq!(levers("--lever low-sun --cost low-sun=3"), [json!(["options.low-sun", 0, 1, 3.0])]);
    assert!(sandbox.ok("validate lopsided.toml").contains("`sides.bleu` names no lever"));
}

#[test]
fn a_bad_lever_is_refused_with_its_remedy() {
    let sandbox = sandbox("[levers]\n'sides.red.flight_level' = [14, 8]");
    for (flags, words) in [
        ("--lever sides.red.flight_levle", "did you mean `sides.red.flight_level`"),
        ("--lever sides.red.flight_level=14..8", "write 8..14"),
        ("--lever sides.red.flight_level=16..16", "widen it"),
        ("--lever sides.red.name", "a whole number or an option"),
        ("--cost sides.red.flight_level=0", "from 0.01"),
        ("--effort hard", "quick, normal or thorough"),
    ] {
        sandbox.refuses(&format!("balance ford.toml {flags}"), words);
    }
    sandbox.refuses("balance lopsided.toml", "write the lower first");
}
