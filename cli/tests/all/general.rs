//! `general` as the default, the measures of style, and `ladder --exploit`.

use crate::reports::shown;
use crate::sandbox::Sandbox;

const FORD: &str = include_str!("../../../examples/ford.toml");
const POSTERN: &str = include_str!("../../../examples/postern.toml");
const DEADLINE: &str =
    "[options.deadline]\nset.victory.dusk = { side = \"white\", when = { activations = 30 } }";

#[test]
fn general_is_the_default_only_where_there_are_aims_to_play_for() {
    let sandbox = Sandbox::new();
    sandbox.write("postern.toml", POSTERN);
    sandbox.write("ford.toml", &format!("{FORD}\n{DEADLINE}"));
    assert_eq!(sandbox.json("run postern.toml --games 2")["bots"]["garrison"], "general");
    assert_eq!(sandbox.json("run ford.toml --games 2")["bots"]["red"], "captain");
    assert_eq!(sandbox.json("run ford.toml --option deadline --games 2")["bots"]["red"], "general");
}

#[test]
fn a_variant_with_a_victory_condition_is_played_by_the_same_bots_as_the_base() {
    let sandbox = Sandbox::new();
    sandbox.write("ford.toml", &format!("{FORD}\n{}", DEADLINE.replace("30", "999")));
    let compared = sandbox.json("compare ford.toml --variant deadline --games 50");
    assert_eq!(compared["variants"][0]["delta"], 0.0, "{compared:#}");
    assert!(compared["warnings"].to_string().contains("captain ignores"), "{compared:#}");
}

#[test]
fn a_run_measures_each_sides_style_and_warns_of_one_that_mostly_passes() {
    let sandbox = Sandbox::new();
    let line = "run bosworth --bot lancaster=turtle --bot york=random --games 100";
    let terminal = sandbox.ok(&format!("{line} --out results"));
    let summary: serde_json::Value = serde_json::from_str(&sandbox.read("results/summary.json")).unwrap();
    let [turtle, random] = ["lancaster", "york"].map(|side| &summary["quality"]["style"][side]);
    assert!(turtle["passes"].as_f64() > Some(0.8) && random["passes"].as_f64() < Some(0.5), "{summary:#}");
    assert_eq!(random["lapses"]["games"], 10);
    assert!(random["lapses"]["out_of_command"].as_f64() > Some(0.05), "{random:#}");
    for text in
        [terminal, shown(&sandbox.read("results/report.html")), sandbox.ok("report results --markdown")]
    {
        assert_eq!(text.matches("of their chances to act").count(), 1, "{text}");
        assert!(text.contains("Units out of command, in 10 games"), "{text}");
    }
}

#[test]
fn the_search_finds_a_trick_against_a_bot_that_only_passes_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("ford.toml", FORD);
    let line = "ladder ford.toml --exploit --side red --bot turtle --budget 2000 --games 200";
    let terminal = sandbox.ok(&format!("{line} --out results"));
    let summary: serde_json::Value = serde_json::from_str(&sandbox.read("results/summary.json")).unwrap();
    let [exploit] = &summary["scenarios"][0]["exploits"].as_array().unwrap()[..] else {
        panic!("{summary:#}")
    };
    assert!(exploit["difference"]["low"].as_f64() > Some(0.0), "{exploit:#}");

    let (headline, trick) = (summary["headline"].as_str().unwrap(), exploit["tricks"][0].as_str().unwrap());
    assert!(headline.contains(trick) && terminal.starts_with(headline), "{terminal}");
    assert!(shown(&sandbox.read("results/report.html")).contains(headline));
    // The spec that it gives plays the same games.
    let bots = format!("--bot turtle --bot red={}", exploit["bot"].as_str().unwrap());
    let run = sandbox.json(&format!("run ford.toml {bots} --games 200"));
    let [red, white] = ["red", "white"].map(|side| run["sides"][side]["wins"].as_f64().unwrap());
    assert!((0.5 + (red - white) / 400.0 - exploit["score"].as_f64().unwrap()).abs() < 1e-9);
}

#[test]
fn a_search_that_cannot_be_made_is_refused_before_any_game() {
    let sandbox = Sandbox::new();
    for (line, words) in [
        ("ladder barnet --exploit --bot random", "cannot search the weights of random"),
        ("ladder dbr-mirror --exploit", "in Men of Iron scenarios"),
        ("ladder barnet --exploit --shard 1/2 --out part", "cannot be played in shards"),
        ("ladder barnet --exploit --budget 0", "the budget must be"),
    ] {
        sandbox.refuses(line, words);
    }
}
