//! `assess`, and the tables of who fights and kills.

use serde_json::Value;

use crate::reports::{assert_figures_are_from, shown};
use crate::sandbox::Sandbox;

const FORD: &str = include_str!("../../../examples/ford.toml");
const NOTE: &str = "Red <b>should</b> hold the hedge & wait.";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let lopsided = FORD.replacen("flight_level = 16", "flight_level = 11", 1);
    sandbox.write("ford.toml", &format!("notes = '{NOTE}'\n{lopsided}"));
    sandbox
}

#[test]
fn the_page_tells_the_whole_story_in_the_figures_of_its_json() {
    let sandbox = sandbox();
    sandbox.ok("assess ford.toml --bot captain --games 200 --out results");
    let (html, json) = (sandbox.read("results/report.html"), sandbox.read("results/summary.json"));
    let parts = [
        "favours White Rose",
        "How far to trust it",
        "What to change",
        NOTE,
        "Order of battle",
        "What each option changes",
        "Playing time",
        "Can a trick break it?",
        "Why games are won and lost",
        "What to look up first",
        "Games to watch",
    ];
    let text = shown(&html);
    assert!(parts.map(|part| text.rfind(part).expect(part)).is_sorted());
    assert_figures_are_from(&json, &text);
    assert_figures_are_from(&json, &sandbox.ok("report results --markdown"));
    assert!(text.contains("rough fix") && text.contains("These figures are rough"));

    std::fs::remove_file(sandbox.path("results/report.html")).unwrap();
    sandbox.ok("report results");
    assert!(sandbox.read("results/report.html") == html, "the page is rebuilt differently");
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads() {
    let (sandbox, line) = (sandbox(), "assess ford.toml --bot captain --games 60 --threads");
    assert_eq!(sandbox.json(&format!("{line} 1")), sandbox.json(&format!("{line} 3")));
}

#[test]
fn the_tables_of_losses_agree_with_the_logs_of_the_same_games() {
    let sandbox = sandbox();
    let found = sandbox.json("assess ford.toml --bot captain --games 10");
    let replays = sandbox.json("replay ford.toml --bot captain --game 0..9");
    let (fighting, games) = (&found["fighting"], replays["games"].as_array().unwrap());
    assert_eq!((fighting["games"].as_u64(), games.len()), (Some(10), 10));

    let events = || games.iter().flat_map(|game| game["events"].as_array().unwrap());
    let eliminations = || events().filter(|event| event["type"] == "eliminated");
    let units = fighting["units"].as_array().unwrap();
    assert_eq!(units.len(), games[0]["roster"].as_array().unwrap().len());
    assert!(eliminations().count() > 20);
    for (number, unit) in units.iter().enumerate() {
        assert_eq!(unit["name"], games[0]["roster"][number]["name"]);
        assert_eq!(unit["eliminated"], eliminations().filter(|event| event["unit"] == number).count());
        let credit = |event: &Value| {
            let by = event["by"].as_array()?;
            by.contains(&number.into()).then(|| 1.0 / by.len() as f64)
        };
        let kills: f64 = eliminations().filter_map(credit).sum();
        assert!((unit["kills"].as_f64().unwrap() - kills).abs() < 1e-6, "{unit}");
    }
    let total = |table: &str| -> u64 {
        fighting[table].as_array().unwrap().iter().map(|row| row["eliminated"].as_u64().unwrap()).sum()
    };
    assert_eq!([total("types"), total("battles")], [total("units"); 2]);
}

#[test]
fn a_run_saves_the_tables_too() {
    let sandbox = sandbox();
    sandbox.ok("run ford.toml --games 10 --out results");
    let tables = ["units", "types", "battles", "hexes", "timings"];
    let are_saved = || tables.map(|table| sandbox.path(&format!("results/{table}.parquet")).exists());
    assert_eq!(are_saved(), [true; 5]);
    sandbox.ok("run even.toml --games 10 --out results --force");
    assert_eq!(are_saved(), [false; 5], "they would be taken for those of a battle with no map");
}
