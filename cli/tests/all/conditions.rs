//! A battle of one's own, through the commands.

use serde_json::json;

use crate::sandbox::Sandbox;

const FORD: &str = include_str!("../../../examples/ford.toml");

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("camp.toml", include_str!("../../../examples/camp.toml"));
    sandbox.write("sally.toml", include_str!("../../../scenarios/tests/all/sally.toml"));
    sandbox
}

#[test]
fn a_victory_condition_is_a_named_ending_everywhere() {
    let sandbox = sandbox();
    let early = "--bot captain --set victory.nightfall.when.activations=2";
    assert_eq!(
        sandbox.json(&format!("run camp.toml {early} --games 4 --out out"))["endings"]["nightfall"],
        4
    );
    assert!(sandbox.read("out/report.html").contains("Nightfall"));
    let log = sandbox.ok("replay out --where ending=nightfall");
    assert!(log.contains("The Crown won after 2 activations: nightfall"), "{log}");
    let check = |limit: &str| {
        let set = "set = ['victory.nightfall.when.activations=2']";
        sandbox.write(
            "balance.toml",
            &format!("[[check]]\nscenario = 'camp.toml'\nbot = 'captain'\n{set}\n{limit}"),
        );
    };
    check("endings.nightfall = [0.5, 1]");
    sandbox.ok("check balance.toml");
    check("endings.king-taken = [0.5, 1]");
    assert!(sandbox.exits(1, "check balance.toml").0.contains("king-taken"));
    check("endings.nightfal = [0.5, 1]");
    sandbox.refuses("check balance.toml", "nightfall");
}

#[test]
fn every_result_warns_of_a_bot_that_ignores_conditions() {
    let sandbox = sandbox();
    for command in [
        "run",
        "compare --variant sides.garrison.flight_level=9",
        "sweep --vary sides.garrison.flight_level=9..10",
        "flight",
        "sensitivity --draws 2 --no-ranking",
    ] {
        let found = sandbox.json(&format!("{command} sally.toml --bot captain --games 2"));
        let warnings = found["warnings"].to_string();
        assert_eq!(
            warnings.matches("captain ignores this scenario's victory conditions").count(),
            1,
            "{command}"
        );
    }
}

#[test]
fn sensitivity_plays_each_alternative_and_counts_what_it_draws_again() {
    let sandbox = Sandbox::new();
    // With the river right across the field nobody can win.
    let text =
        FORD.replace("[map.hexsides]", "[map.hexsides]\nriver = '0701/0801'").replace("longbow", "levy");
    let standings = "[standings]
        'map.hexsides.river' = { standing = 'assumed', group = 'river', alternatives = { across = '07xx/08xx' } }
        'sides.*.battles.*.units.*.hexes' = { standing = 'assumed', group = 'deployments', shift = 2 }";
    sandbox.write("ford.toml", &format!("{text}\n{standings}"));
    let found = sandbox.json("sensitivity ford.toml --bot captain --draws 10 --games 2 --out out");
    let across = &found["alternatives"][0];
    assert_eq!((&across["name"], &across["value"]), (&json!("across"), &json!(0.0)), "{found}");
    assert!(found["printed"]["value"].as_f64().unwrap() > 0.1, "{found}");
    assert!(found["unplayable_draws"].as_u64().unwrap() > 0, "{found}");
    assert_eq!(found["draws"].as_array().unwrap().len(), 10);
    assert!(
        sandbox.read("out/report.html").contains("River: across")
            && sandbox.path("out/alternatives.parquet").exists()
    );

    sandbox.write("ford.toml", &format!("{text}\n{}", standings.replace("07xx/08xx", "07xx/09xx")));
    sandbox.refuses("sensitivity ford.toml --no-ranking", "names no hexside");
}
