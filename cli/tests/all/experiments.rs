use serde_json::{Value, json};

use crate::sandbox::{EVEN, Sandbox};

/// Red's billmen, of whom there are six.
const BILLMEN: &str = "sides.red.commands.allies.elements.billmen.count";

fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|item| &item[key]).collect()
}

#[test]
fn a_variant_that_changes_nothing_gives_exactly_zero() {
    let sandbox = Sandbox::new();
    sandbox.write("a+copy.toml", EVEN);
    let found =
        sandbox.json(&format!("compare even.toml --variant {BILLMEN}=6 --variant a+copy.toml --games 300"));
    assert_eq!(found["base"], sandbox.json("run even.toml --games 300"));
    assert_eq!(each(&found["variants"], "delta"), [0.0, 0.0]);
    assert_eq!(each(&found["variants"], "verdict"), ["negligible", "negligible"]);
}

#[test]
fn a_verdict_is_for_the_side_asked_and_is_set_beside_the_sources_claim() {
    let sandbox = Sandbox::new();
    let weak = "[options.weak]\nfavours = \"red\"\nremove = [\"sides.red.commands.allies\", \"sides.red.commands.right\"]";
    sandbox.write("weak.toml", &format!("{EVEN}\n{weak}"));
    for (side, verdict) in [("red", "hurts"), ("blue", "helps")] {
        let found = sandbox.json(&format!("compare weak.toml --variant weak --side {side} --games 100"));
        let variant = &found["variants"][0];
        assert_eq!((&variant["verdict"], &variant["agrees"]), (&json!(verdict), &json!(false)));
    }
    assert!(sandbox.ok("compare weak.toml --variant weak --games 100").starts_with("Weak hurts Red"));
}

#[test]
fn each_option_brings_what_it_requires_and_a_factorial_plays_every_combination() {
    let sandbox = Sandbox::new();
    let options = sandbox.json("compare even.toml --each-option --games 2");
    assert!(each(&options["variants"], "name").contains(&&json!("warband-e+warband-e-support")));

    let found = sandbox.json("compare even.toml --factorial spearmen,blades-e --games 100 --out both");
    assert_eq!(each(&found["variants"], "name"), ["spearmen", "blades-e", "spearmen+blades-e"]);
    let delta = |list: &str, place: usize| found[list][place]["delta"].as_f64().unwrap();
    let interaction = delta("variants", 2) - delta("variants", 1) - delta("variants", 0);
    assert!((delta("effects", 2) - interaction).abs() < 1e-12);
    assert!(
        sandbox.path("both/effects.parquet").exists()
            && sandbox.read("both/summary.csv").lines().count() == 5
    );

    sandbox.ok("compare even.toml --variant spearmen --games 2 --out both --force");
    assert!(!sandbox.path("both/effects.parquet").exists());
}

#[test]
fn a_sweeps_cells_are_the_games_that_run_plays_and_its_answer_is_from_others() {
    let sandbox = Sandbox::new();
    let found =
        sandbox.json(&format!("sweep even.toml --vary {BILLMEN}=1..6:5 --target blue=50% --games 200"));
    let run = sandbox.json(&format!("run even.toml --set {BILLMEN}=1 --games 200"));
    assert_eq!(found["cells"][0]["wins"], run["sides"]["blue"]["wins"]);
    assert_eq!((&found["axes"][0]["printed"], &found["found"]["values"]), (&json!(6.0), &json!([6.0])));
    assert_ne!(found["found"]["confirmed"]["seed"], found["seed"]);
}

#[test]
fn a_ladder_rates_the_bots_against_normal_play() {
    let found = Sandbox::new().json("ladder even.toml --bots random captain --games 50");
    assert_eq!(each(&found["ratings"], "bot"), ["captain", "random"]);
    assert!(found["ratings"][1]["high"].as_f64().unwrap() < -300.0);
    assert_eq!(each(&found["scenarios"][0]["pairings"], "games"), [50; 4]);
}

#[test]
fn shards_of_an_experiment_merge_into_the_whole() {
    let sweep = format!("sweep even.toml --vary {BILLMEN}=5,6 --target 0.5 --games 20");
    let compare = "compare even.toml --variant spearmen --precision 10";
    let sensitivity = "sensitivity even.toml --draws 2 --games 3";
    for command in [compare, &sweep, sensitivity, "ladder even.toml --bots random --games 5"] {
        let sandbox = Sandbox::new();
        (1..=2).for_each(|shard| _ = sandbox.ok(&format!("{command} --shard {shard}/2 --out {shard}")));
        assert_eq!(sandbox.json("merge 1 2 --out whole"), sandbox.json(command), "{command}");
    }
}

#[test]
fn a_request_that_cannot_be_met_is_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    for (command, words) in [
        ("compare even.toml --variant spearman", "spearmen"),
        ("compare even.toml --variant spearmen+", "empty part"),
        ("compare even.toml --variant dbr-burgundian-wars", "cannot be compared"),
        ("compare even.toml --factorial spearmen", "factors"),
        ("compare even.toml --variant spearmen --side green", "`red` and `blue`"),
        (&format!("sweep even.toml --vary {BILLMEN}=6,9999"), "9999"),
        (&format!("sweep even.toml --vary {BILLMEN}=5,6 --target red=0.5 --side blue"), "--side"),
        ("sensitivity even.toml --games 1", "2 games"),
        ("ladder even.toml --bots captain captian", "captian"),
        ("flight even.toml", "no Flight Levels"),
    ] {
        sandbox.refuses(&format!("{command} --out results"), words);
        assert!(!sandbox.path("results").exists(), "{command}");
    }
}
