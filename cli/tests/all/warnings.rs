//! The headline and every warning, in the terminal, the page, the Markdown and the JSON.

use serde_json::Value;

use crate::reports::shown;
use crate::sandbox::Sandbox;

const FORD: &str = include_str!("../../../examples/ford.toml");
const POSTERN: &str = include_str!("../../../examples/postern.toml");
/// A river with no bridge, so that no game is finished.
const WALLED: &str = r#"
format = 1
system = "men-of-iron"
charts = "blood-and-roses"
name = "No Bridge"
first = "roll"
map = { from = "0101", to = "0805", low_columns = "even", hexsides.river = "04xx/05xx" }
sides.red = { flight_level = 12, facing = 3, edge = "01xx", battles.main.name = "R", battles.main.units = [{ type = "DM", hexes = "0202" }] }
sides.white = { flight_level = 12, facing = 9, edge = "08xx", battles.main.name = "W", battles.main.units = [{ type = "DM", hexes = "0702" }] }
"#;
/// The first is overridden, which is a warning about the scenario.
const TWICE: &str = "--set sides.red.flight_level=13 --set sides.red.flight_level=12";
const OVERRIDDEN: &str = "give it last";
const UNFINISHED: &str = "stopped unfinished";
const IGNORED: &str = "ignores this scenario's victory conditions";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in [("ford.toml", FORD), ("postern.toml", POSTERN), ("walled.toml", WALLED)] {
        sandbox.write(name, text);
    }
    sandbox
}

/// The headline, then the warnings, which must between them hold all the `expected` words.
#[track_caller]
fn said(json: &Value, expected: &[&str]) -> Vec<String> {
    let warnings = json["warnings"].as_array().unwrap();
    for words in expected {
        let is_found = warnings.iter().any(|warning| warning.as_str().unwrap().contains(words));
        assert!(is_found, "no `{words}` in {warnings:#?}");
    }
    [&json["headline"]].into_iter().chain(warnings).map(|text| text.as_str().unwrap().to_owned()).collect()
}

#[track_caller]
fn assert_each_is_in(said: &[String], text: &str) {
    for sentence in said {
        assert!(text.contains(sentence), "`{sentence}` is not in:\n{text}");
    }
}

#[track_caller]
fn assert_terminal(said: &[String], text: &str) {
    assert!(text.starts_with(&said[0]), "`{}` does not lead:\n{text}", said[0]);
    assert_each_is_in(said, text);
}

fn unescaped(markdown: &str) -> String {
    markdown.replace('\\', "")
}

/// For a command that saves a page.
#[track_caller]
fn assert_shown_everywhere(sandbox: &Sandbox, line: &str, expected: &[&str]) {
    let terminal = sandbox.ok(&format!("{line} --out results --force"));
    let said = said(&serde_json::from_str(&sandbox.read("results/summary.json")).unwrap(), expected);
    assert_terminal(&said, &terminal);
    assert_each_is_in(&said, &shown(&sandbox.read("results/report.html")));
    assert_each_is_in(&said, &unescaped(&sandbox.ok("report results --markdown")));
    assert_eq!(said, self::said(&sandbox.json("resume results"), expected));
}

#[test]
fn every_study_warns_of_unfinished_games_of_its_scenario_and_of_a_shard() {
    let sandbox = sandbox();
    for (command, flags) in [
        ("run", ""),
        ("compare", "--variant sides.white.flight_level=20"),
        ("flight", ""),
        ("sweep", "--vary sides.white.flight_level=16,20 --target red=0.5"),
        ("sensitivity", "--draws 2 --no-ranking"),
        ("ladder", "--bots captain bold"),
    ] {
        let line = format!("{command} walled.toml {TWICE} --games 4 {flags}");
        assert_shown_everywhere(&sandbox, &line, &[UNFINISHED, OVERRIDDEN]);
        if command != "flight" {
            assert_shown_everywhere(&sandbox, &format!("{line} --shard 1/2"), &["shard 1/2"]);
        }
    }
}

#[test]
fn balance_and_assess_warn_of_unfinished_games_and_of_their_scenario() {
    let sandbox = sandbox();
    for command in ["balance", "assess"] {
        let line = format!("{command} walled.toml {TWICE} --games 4 --bot captain");
        assert_shown_everywhere(&sandbox, &line, &[UNFINISHED, OVERRIDDEN]);
    }
}

#[test]
fn every_study_warns_of_a_bot_that_ignores_the_victory_conditions() {
    let sandbox = sandbox();
    for (command, flags) in [
        ("run", "--bot captain"),
        ("compare", "--bot captain --variant sides.garrison.seizure_counters=0"),
        ("flight", "--bot captain --tolerance 49"),
        ("sweep", "--bot captain --vary sides.garrison.seizure_counters=0,1"),
        ("sensitivity", "--bot captain --draws 2 --no-ranking"),
        ("ladder", "--bots captain random"),
        ("balance", "--bot captain"),
        ("assess", "--bot captain"),
    ] {
        assert_shown_everywhere(&sandbox, &format!("{command} postern.toml --games 2 {flags}"), &[IGNORED]);
    }
}

#[test]
fn each_study_s_own_warnings_are_shown_everywhere() {
    let sandbox = sandbox();
    sandbox.write("log.csv", "winner,minutes\nred,5\n");
    let rivals = "[options.one]\nset = { first = \"red\" }\nexcludes = [\"low-sun\"]";
    sandbox.write("rivals.toml", &format!("{FORD}\n{rivals}"));
    for (line, expected) in [
        ("run ford.toml --games 2 --slot 3 --playtests log.csv", &["The slot is read as", "log.csv"][..]),
        ("compare ford.toml --games 2 --variant sides.red.flight_level=16", &["changes nothing"]),
        ("compare rivals.toml --games 2 --option low-sun --each-option", &["One was left out"]),
        ("sweep ford.toml --games 2 --vary sides.red.flight_level=4..6:5", &["leaves one value"]),
        ("sensitivity ford.toml --games 2 --draws 3 --no-ranking", &["Raise --games or --draws"]),
        (
            "flight ford.toml --games 40 --set sides.red.flight_level=4 --levels white=16..16",
            &["too few to place", "doubles or halves"],
        ),
        (
            "flight ford.toml --games 40 --set sides.red.flight_level=1 --levels red=1..2 --levels white=16..16",
            &["Try other levels"],
        ),
    ] {
        assert_shown_everywhere(&sandbox, line, expected);
    }
}

#[test]
fn a_check_warns_in_its_terminal_markdown_and_json() {
    let sandbox = sandbox();
    let sets = "set = ['sides.red.flight_level=13', 'sides.red.flight_level=12']";
    let checks = [
        format!("scenario = 'walled.toml'\n{sets}"),
        "scenario = 'postern.toml'\nbot = 'captain'".to_owned(),
    ];
    let checks = checks.map(|check| format!("[[check]]\n{check}\nwin_rate = [0.4, 0.6]\nmax_games = 4\n"));
    sandbox.write("balance.toml", &checks.concat());
    let (terminal, _) = sandbox.exits(3, "check balance.toml --out results");
    let said = said(
        &serde_json::from_str(&sandbox.read("results/summary.json")).unwrap(),
        &[UNFINISHED, IGNORED, OVERRIDDEN],
    );
    assert_terminal(&said, &terminal);
    assert_each_is_in(&said, &unescaped(&sandbox.read("results/summary.md")));
}

#[test]
fn an_atlas_warns_everywhere() {
    let sandbox = sandbox();
    let terminal = sandbox.ok("atlas walled.toml --games 5 --marshal-games 1 --out atlas --html");
    let said =
        said(&serde_json::from_str(&sandbox.read("atlas/atlas.json")).unwrap(), &[UNFINISHED, "rough trial"]);
    assert_terminal(&said, &terminal);
    assert_each_is_in(&said, &shown(&sandbox.read("atlas/index.html")));
    assert_each_is_in(&said, &unescaped(&sandbox.read("atlas/README.md")));
    assert!(sandbox.read("atlas/walled.md").contains(UNFINISHED));
}

#[test]
fn a_replay_warns_in_its_terminal_page_and_json() {
    let (sandbox, line) = (sandbox(), format!("replay walled.toml {TWICE}"));
    let said = said(&sandbox.json(&line), &[UNFINISHED, OVERRIDDEN]);
    assert_terminal(&said, &sandbox.ok(&line));
    assert_each_is_in(&said, &shown(&sandbox.ok(&format!("{line} --html -"))));
}

#[test]
fn the_commands_with_no_page_say_the_same_in_the_terminal_and_in_json() {
    let sandbox = sandbox();
    // Bows give orders across the river, but cannot win.
    let timed = WALLED
        .replace("\"DM\", hexes = \"0202", "\"LB\", hexes = \"0402")
        .replace("level = 12", "level = 99");
    sandbox.write("timed.toml", &format!("{timed}\n[claims]\nminutes = 60"));
    let step = "--set club.season.winner_step=1 --set club.season.winner_step=2";
    for (line, expected) in [
        ("list".to_owned(), &[][..]),
        ("new ford.toml copy --force".to_owned(), &[]),
        (format!("show ford.toml {TWICE}"), &[OVERRIDDEN]),
        (format!("odds shock DM --on Inf --scenario ford.toml {TWICE}"), &[OVERRIDDEN]),
        (format!("campaign centurions --games 10 {step}"), &[OVERRIDDEN]),
        ("minutes timed.toml first-st-albans blore-heath --games 2".to_owned(), &[UNFINISHED]),
    ] {
        assert_terminal(&said(&sandbox.json(&line), expected), &sandbox.ok(&line));
    }
    let line = format!("validate ford.toml {TWICE}");
    let json = sandbox.json(&line);
    let said =
        [&json["headline"], &json["warnings"][0]["message"]].map(|text| text.as_str().unwrap().to_owned());
    assert_terminal(&said, &sandbox.ok(&line));
}
