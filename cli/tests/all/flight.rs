//! The experiments that need Flight Levels, conditional rules or a known answer, on the ford.

use serde_json::json;

use crate::sandbox::Sandbox;

const FORD: &str = include_str!("../../../examples/ford.toml");

fn sandbox_with(more: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("ford.toml", &format!("{FORD}\n{more}"));
    sandbox
}

/// A random bot pays no heed to the levels, so for it the screen is no approximation.
#[test]
fn the_screen_equals_real_games_when_the_bots_ignore_the_levels() {
    let found = sandbox_with("").json("flight ford.toml --bot random --games 40 --tolerance 40 --audit");
    assert_eq!(found["grid"].as_array().unwrap().len(), 31 * 31);
    let audited = found["audit"].as_array().unwrap().iter().filter(|cell| !cell["screened"].is_null());
    assert!(audited.clone().count() >= 3, "{}", found["audit"]);
    for cell in audited {
        assert_eq!(cell["screened"], cell["share"]["rate"], "{cell}");
    }
}

#[test]
fn a_lopsided_battle_is_evened_and_the_answer_can_be_played_again() {
    let sandbox = sandbox_with("");
    let found = sandbox.json("flight ford.toml --set sides.white.flight_level=26 --games 200 --tolerance 8");
    let best = &found["recommended"];
    let [red, white] = ["red", "white"].map(|side| best["levels"][side].as_i64().unwrap());
    assert!(found["printed"]["rate"].as_f64().unwrap() < 0.35 && (red - white).abs() <= 5, "{best}");

    let seed = best["confirmed"]["seed"].as_str().unwrap();
    let levels = format!("--set sides.red.flight_level={red} --set sides.white.flight_level={white}");
    let again = sandbox.json(&format!("run ford.toml {levels} --seed {seed} --games 200"));
    assert!(seed != "1" && again["signature"] == best["confirmed"]["signature"]);
}

#[test]
fn only_a_drastic_change_of_level_comes_with_a_warning() {
    let said =
        |levels: &str| sandbox_with("").ok(&format!("flight ford.toml {levels} --games 200 --tolerance 8"));
    let warning = "more than doubles or halves a level";
    assert!(said("--set sides.red.flight_level=5 --levels white=16..16").contains(warning));
    assert!(!said("--set sides.white.flight_level=22").contains(warning));
}

#[test]
fn no_levels_can_beat_a_clock_that_has_all_but_run_out() {
    let sandbox = sandbox_with("[rules.dusk]\nmechanism = \"clock\"\ntimed = \"red\"\nstart = 1");
    let found = sandbox.json("flight ford.toml --bot white=turtle --levels white=12..20 --games 50");
    assert!(found["recommended"].is_null() && found["reason"].as_str().unwrap().contains("clock"), "{found}");
}

#[test]
fn an_option_that_never_takes_effect_is_not_called_negligible() {
    let sandbox = sandbox_with(
        "[options.damp]\nmodifiers = [{ roll = \"fire\", drm = -2, when = { types = [\"handgun\"] } }]",
    );
    let found = sandbox.json("compare ford.toml --variant damp --games 20");
    assert_eq!(found["variants"][0]["verdict"], "never-fired");
}

#[test]
fn sensitivity_ranks_first_the_group_that_matters() {
    let levels = "\"sides.*.flight_level\" = { standing = \"assumed\", group = \"levels\", range = [4, 40] }";
    let found =
        sandbox_with(&format!("[standings]\n{levels}")).json("sensitivity ford.toml --draws 20 --games 10");
    let groups = found["groups"].as_array().unwrap();
    assert_eq!(groups[0]["name"], json!("levels"), "{found}");
    assert!(found["range"]["from"].as_f64().unwrap() < 0.3 && found["range"]["to"].as_f64().unwrap() > 0.7);
}
