//! Programs that play by JSON lines.
#![cfg(unix)]

use std::ops::ControlFlow;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use vaward_engine::BySide;
use vaward_runner::{Error, Fingerprint, Matchup, Runner, Worker, compile};
use vaward_scenarios::Document;

use super::{battles, ford, seated, setup, thoroughness};

fn shell(body: &str) -> String {
    format!("exec:sh -c {}", shlex::try_quote(body).unwrap())
}

/// A loop that runs `on_question` for each question, with `$game` counting the games begun.
fn answering(on_question: &str) -> String {
    let cases =
        format!(r#"'{{"type":"begin"'*) game=$((game + 1)) ;; '{{"type":"question"'*) {on_question} ;;"#);
    format!("while read -r line; do case $line in {cases} esac; done")
}

fn script(on_question: &str) -> String {
    shell(&answering(on_question))
}

/// Picks any choice, so that it meets every kind of question, and leaves after as many as it is told.
const WHIMSICAL: &str = r#"exec:python3 -c '
import itertools, json, random, sys
for message in map(json.loads, itertools.islice(sys.stdin, int(sys.argv[1]))):
    if message["type"] == "begin": random.seed(message["seed"])
    if message["type"] == "question":
        kinds = {}
        for place, choice in enumerate(message["choices"]):
            kinds.setdefault(choice.get("action") or choice.get("order") or place, []).append(place)
        kind = "battle" if "battle" in kinds and random.random() < 0.6 else random.choice(list(kinds))
        print(json.dumps({"choice": random.choice(kinds[kind])}), flush=True)
'"#;

#[test]
fn every_choice_offered_is_legal() {
    let bot = format!("{WHIMSICAL} {}", 150 * thoroughness());
    for (seed, battle) in (0..).zip(battles()) {
        for bots in [[&bot, "captain"], ["captain", &bot]] {
            let fault =
                seated(&setup(&battle), bots).table().unwrap().play(seed, 0).err().map(|it| it.to_string());
            let left = |fault: &String| fault.ends_with("stopped without answering (exit status: 0)");
            assert!(fault.as_ref().is_none_or(left), "{}: {fault:?}", battle.id());
        }
    }
}

#[test]
fn the_example_beats_random_and_its_moves_replay_without_it() {
    let (ford, example) = (setup(&ford()), concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/bot.py"));
    let matchup = seated(&ford, [&format!("exec:python3 {}", shlex::try_quote(example).unwrap()), "random"]);
    let (absent, mut table) = (seated(&ford, ["exec:no-such-program", "random"]), matchup.table().unwrap());
    let mut wins = 0;
    for game in 0..5 {
        let (row, mut moves) = (table.play(1, game).unwrap(), table.take_moves().unwrap());
        wins += usize::from(matchup.layout().winner(&row) == Some("red"));
        assert_eq!(absent.replay(1, game, Some(&moves)).unwrap().row, row);
        moves.answers[0].truncate(3);
        assert!(absent.replay(1, game, Some(&moves)).unwrap_err().to_string().contains("have run out"));
    }
    assert!(wins >= 4, "it won {wins} of 5");
    assert!(Fingerprint::of(&absent).is_ok(), "a fingerprint needs no program");
}

#[test]
fn a_bot_that_misbehaves_is_named_and_earlier_games_are_kept() {
    let ford = setup(&ford());
    for (deed, words) in [
        ("exit 3", "stopped without answering (exit status: 3)"),
        ("echo thinking", "answered `thinking`, which is not one line of JSON"),
        (r#"echo '{"choice": 9999}'"#, "with N from 0 to"),
        (r#"echo '{"choice": -1}'"#, "with N from 0 to"),
    ] {
        let bot = script(&format!(r#"if [ "$game" = 3 ]; then {deed}; else echo '{{"choice": 0}}'; fi"#));
        let mut kept = Vec::new();
        let played =
            Runner::new(Some(1)).unwrap().blocks(&seated(&ford, ["captain", &bot]), 1, 0..10, |block| {
                kept.extend(block.rows.iter().zip(&block.moves).map(|(row, moves)| (row.game, moves.game)));
                ControlFlow::<()>::Continue(())
            });
        let error = played.unwrap_err().to_string();
        assert!(
            ["game 2 of seed 1", "the bot of `white`", words].iter().all(|it| error.contains(it)),
            "{error}"
        );
        assert_eq!(kept, [(0, 0), (1, 1)]);
    }
}

/// Hands every decision to `captain`, and stops if the scenario's own types, terrain or names are not as told.
const PARTICULAR: &str = r#"exec:python3 -c '
import json, sys
for message in map(json.loads, sys.stdin):
    if message["type"] == "scenario":
        pike, wall = message["own_types"]["pike"], message["own_terrain"]["wall"]
        assert (pike["like"], pike["letters"], pike["movement"], wall["foot"]) == ("infantry", "PK", 3, None)
        assert {it["feature"] for it in message["hexsides"] if it.get("own_terrain") == "wall"} == {"ditch"}
        assert [it["id"] for it in message["victory"]] == ["earl-slain", "home-safe", "knoll-held"]
    if message["type"] == "begin": first = True
    if message["type"] == "question":
        units = message["position"]["units"]
        if first:
            assert (units[0]["type"], units[0]["own_type"], units[0]["all_round"]) == ("infantry", "pike", True)
            assert units[4]["name"] == "Household" and "own_type" not in units[4]
        first = False
        print(json.dumps({"bot": "captain"}), flush=True)
'"#;

#[test]
fn a_program_is_told_of_own_types_and_may_hand_any_decision_to_a_built_in_bot() {
    let sally =
        Document::from_text("sally", include_str!("../../../../scenarios/tests/all/sally.toml")).unwrap();
    let seat = |bots: [&str; 2]| compile(&sally, &BySide(bots.map(|bot| bot.parse().unwrap()))).unwrap();
    let matchup = seat([PARTICULAR, "random"]);
    let (absent, mut table) = (seat(["exec:no-such-program", "random"]), matchup.worker().unwrap());
    let mut wins = 0;
    for game in 0..4 {
        let (row, moves) = (table.play(1, game).unwrap(), table.take_moves().unwrap());
        wins += usize::from(matchup.layout().winner(&row) == Some("garrison"));
        assert_eq!(absent.replay(1, game, Some(&moves)).unwrap().row, row);
    }
    assert!(wins >= 3, "it won {wins} of 4");
}

fn fault_of(bot: &str) -> String {
    let matchup = seated(&setup(&ford()), [bot, "random"]);
    Runner::new(Some(1)).unwrap().totals(&matchup, 1, 0..1).unwrap_err().to_string()
}

#[test]
fn a_line_too_many_is_never_taken_for_the_next_answer() {
    let answer = r#"echo '{"choice": 0}'"#;
    let early = shell(&format!("{answer}; {}", answering(answer)));
    for bot in [script(&format!("{answer}; {answer}")), early] {
        let fault = fault_of(&bot);
        assert!(fault.contains("the bot of `red`") && fault.contains("nobody asked for"), "{fault}");
    }
}

#[test]
fn an_endless_answer_is_refused() {
    let fault = fault_of(&script("head -c 2000000 /dev/zero"));
    assert!(fault.contains("over the limit of 1 MiB"), "{fault}");
}

#[test]
fn a_stop_does_not_wait_for_an_answer() {
    let (stop, dir) = (Arc::new(AtomicBool::new(false)), tempfile::tempdir().unwrap());
    let [asked, answered] = ["asked", "answered"].map(|name| dir.path().join(name));
    let slow = script(&format!("touch {}; sleep 8; touch {}", asked.display(), answered.display()));
    let matchup = seated(&setup(&ford()), [&slow, "random"]);
    let runner = Runner::new(Some(1)).unwrap().with_stop(Arc::clone(&stop));
    let played = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !asked.exists() {
                std::thread::sleep(Duration::from_millis(5));
            }
            stop.store(true, Ordering::Relaxed);
        });
        runner.totals(&matchup, 1, 0..1)
    });
    assert!(matches!(played, Err(Error::Interrupted)) && !answered.exists());
}

#[test]
fn what_a_bot_started_ends_with_it() {
    let dir = tempfile::tempdir().unwrap();
    let pipe = dir.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    // The child holds the pipe open for as long as it lives.
    let child = format!("(echo born; sleep 30; echo alive) >{0} & sleep 1; exit 3", pipe.display());
    let heard = std::thread::spawn(move || std::fs::read_to_string(pipe).unwrap());
    assert!(fault_of(&script(&child)).contains("exit status: 3"));
    assert_eq!(heard.join().unwrap(), "born\n");
}
