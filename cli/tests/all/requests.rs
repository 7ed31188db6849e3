//! The request API, as a program would use it.

#[path = "../../../analysis/examples/own_bot/rusher.rs"]
mod rusher;

use serde_json::{Value, json};
use vaward_requests::{Control, ErrorKind, Request, Response, execute};

use self::rusher::Rusher;
use crate::sandbox::{Sandbox, untimed};

const FORD: &str = include_str!("../../../examples/ford.toml");

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("ford.toml", FORD);
    sandbox
}

fn request(sandbox: &Sandbox, json: Value) -> Request {
    let mut request: Request = serde_json::from_value(json).unwrap();
    request.directory = Some(sandbox.path(""));
    request.registry.register("rusher", |spec, _| Ok(Box::new(Rusher::new(spec)?))).unwrap();
    request
}

fn ask(sandbox: &Sandbox, json: Value) -> Response {
    execute(&request(sandbox, json), &Control::new()).unwrap()
}

fn as_json(response: &Response) -> Value {
    untimed(&serde_json::to_string(response).unwrap())
}

#[test]
fn a_request_gives_what_its_command_prints_and_writes_nothing() {
    let sandbox = sandbox();
    let files = || sandbox.path("").read_dir().unwrap().count();
    let before = files();
    for (line, json) in [
        ("run ford.toml --option low-sun", json!({ "command": "run", "options": ["low-sun"] })),
        ("compare ford.toml --each-option", json!({ "command": "compare", "each_option": true })),
        ("flight ford.toml --target 40%", json!({ "command": "flight", "target": "40%" })),
        (
            "sweep ford.toml --vary sides.red.flight_level=9,10",
            json!({ "command": "sweep", "vary": ["sides.red.flight_level=9,10"] }),
        ),
        (
            "sensitivity ford.toml --draws 2 --no-ranking",
            json!({ "command": "sensitivity", "draws": 2, "no_ranking": true }),
        ),
        ("ladder ford.toml --bots random", json!({ "command": "ladder", "bots": ["random"] })),
    ] {
        let mut json = json;
        json["scenario"] = "ford.toml".into();
        json["games"] = 4.into();
        let response = ask(&sandbox, json);
        assert_eq!(as_json(&response), sandbox.json(&format!("{line} --games 4")), "{line}");
        assert!(response.html().unwrap().contains("<svg"), "{line}");
    }
    assert_eq!(files(), before);
}

#[test]
fn a_bot_of_the_user_s_own_enters_a_ladder_and_a_comparison() {
    let sandbox = sandbox();
    let ladder =
        json!({ "command": "ladder", "scenario": "ford.toml", "bots": ["random", "rusher"], "games": 10 });
    assert_eq!(as_json(&ask(&sandbox, ladder))["ratings"][0]["bot"], "rusher");

    let (bots, games) = (["red=rusher:range=1"], 10);
    let compare = json!({ "command": "compare", "scenario": "ford.toml", "variants": ["low-sun"], "bots": bots, "games": games });
    let run = json!({ "command": "run", "scenario": "ford.toml", "options": ["low-sun"], "bots": bots, "games": games });
    let (compared, run) = (as_json(&ask(&sandbox, compare)), as_json(&ask(&sandbox, run)));
    let variant = &compared["variants"][0]["run"];
    assert_eq!(variant["signature"], run["signature"]);
    assert_eq!(variant["bots"]["red"], "rusher:range=1");
    assert_ne!(run["signature"], sandbox.json("run ford.toml --option low-sun --games 10")["signature"]);
}

#[test]
fn a_run_keeps_its_games_in_memory_if_asked() {
    let sandbox = sandbox();
    let response =
        ask(&sandbox, json!({ "command": "run", "scenario": "ford.toml", "games": 30, "keep_games": true }));
    let tables = response.tables();
    let games = tables[0].frame().unwrap();
    let winners = games.column("winner").unwrap().str().unwrap();
    assert_eq!((tables[0].name(), games.height()), ("games", 30));
    assert_eq!(
        as_json(&response)["sides"]["red"]["wins"],
        winners.iter().filter(|it| *it == Some("red")).count()
    );
}

#[test]
fn every_study_can_be_followed_and_cancelled() {
    let sandbox = sandbox();
    for mut json in [
        json!({ "command": "run" }),
        json!({ "command": "compare", "each_option": true }),
        json!({ "command": "flight" }),
        json!({ "command": "sweep", "vary": ["sides.red.flight_level=9,10"] }),
        json!({ "command": "sensitivity" }),
        json!({ "command": "ladder", "bots": ["random"] }),
    ] {
        json["scenario"] = "ford.toml".into();
        json["games"] = 10_000_000.into();
        let (request, control) = (request(&sandbox, json), Control::new());
        let outcome = std::thread::scope(|scope| {
            let running = scope.spawn(|| execute(&request, &control));
            while control.progress().done() == 0 && !running.is_finished() {
                std::thread::sleep(std::time::Duration::from_millis(5));
            }
            control.stop();
            running.join().unwrap()
        });
        let (command, progress) = (request.question.command(), control.progress());
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Stopped, "{command}");
        assert!(0 < progress.done() && progress.done() < progress.expected(), "{command}");
    }
}

#[test]
fn a_misspelt_key_is_refused() {
    let json = json!({ "command": "run", "scenario": "ford.toml", "gmaes": 4 });
    assert!(serde_json::from_value::<Request>(json).unwrap_err().to_string().contains("gmaes"));
}
