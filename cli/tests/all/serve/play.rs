//! Playing a game through the server.

use serde_json::{Value, json};
use vaward_engine::BySide;
use vaward_engine::dice::Stream;
use vaward_runner::BotSpec;
use vaward_runner::men_of_iron::Match;
use vaward_runner::men_of_iron::play::Turn;
use vaward_scenarios::Document;
use vaward_scenarios::edit::{Draft, position_file};
use vaward_scenarios::men_of_iron::compile;

use super::{FORD, Server, with_ford};

fn matchup(document: &Document) -> Match {
    Match::compile(document, &BySide([BotSpec::default(), BotSpec::default()])).unwrap()
}

fn act(server: &Server, game: &Value, action: Value) -> Value {
    server.call("game", json!({ "id": game["id"], "turn": game["turn"], "known": 0, "action": action }))
}

#[test]
fn a_game_is_taken_back_resumed_played_out_saved_and_logged() {
    let (sandbox, server) = with_ford();
    sandbox.write("served/playtests.csv", "Date;Won by\r\nMonday;white\r\n");
    let view = server.set(&server.open("ford.toml"), "first", "red");
    let id = server.about(&view, "new-game", json!({ "people": [true, false], "bot": "captain" }));
    let start = act(&server, &json!({ "id": id, "turn": 0 }), json!("look"));
    assert_eq!(start["question"]["question"], "free-activation");
    let mut game = act(&server, &start, json!({ "choose": 1 }));
    game = act(&server, &game, json!("take-back"));
    assert_eq!(game, start);

    let kept: Value = serde_json::from_str(&sandbox.read("served/.vaward/games/1.json")).unwrap();
    let seed = kept["content"]["seed"].to_string();
    assert!(seed.len() > 9 && !start.to_string().contains(&seed));
    let outlook = server.call("play-out", json!({ "id": id }));
    assert!(
        outlook["games"] == 20 && outlook["rates"][0]["high"].as_f64() > outlook["rates"][0]["low"].as_f64()
    );
    let position = server.call("save-position", json!({ "id": id }));
    sandbox.ok(&format!("run served/{} --games 2", position.as_str().unwrap()));

    while game["question"]["question"] != "continuation" {
        game = act(&server, &game, json!("leave-to-bot"));
    }
    drop(server);
    let server = Server::start(&sandbox);
    assert_eq!(act(&server, &game, json!("look")), game);
    let fields = |action| json!({ "id": id, "turn": game["turn"], "known": 0, "action": action });
    server.refuses("game", fields(json!("take-back")), "a die has been rolled");
    server.refuses("game", fields(json!({ "choose": 99 })), "not on offer");
    while !game["question"].is_null() {
        game = act(&server, &game, json!("leave-to-bot"));
    }
    act(&server, &game, json!("look"));
    let log = sandbox.read("served/playtests.csv");
    assert!(
        log.starts_with("Date;Won by;scenario;activations;players\r\nMonday;white;;;\r\n")
            && log.lines().count() == 3,
        "{log}"
    );
    sandbox.ok("run served/ford.toml --games 2 --playtests served/playtests.csv");
}

#[test]
fn what_a_player_is_sent_does_not_depend_on_the_enemy_s_secrets() {
    // White draws only counters that it never has cause to play before Red's first Continuation.
    let sent = |hand: &str| {
        let text =
            format!("{}\n[start.sides.white]\ncounters = {hand}\n", FORD.replace("\"roll\"", "\"red\""));
        let matchup = matchup(&Document::from_text("ford", &text).unwrap());
        let (mut turns, mut sent) = (Vec::new(), Vec::new());
        loop {
            let played = matchup.play_with(BySide([true, false]), 5, &turns).unwrap();
            let question = played.question.unwrap();
            sent.push(json!([played.replay.events, played.replay.film, question]));
            if question.question == "continuation" {
                return sent;
            }
            turns.extend(question.answer(Some(1)));
        }
    };
    assert!(sent("[5, \"negation\"]") == sent("[7, \"battle-cry\"]"));

    let matchup = matchup(&Document::load("bosworth", &[], &[]).unwrap());
    let (people, mut turns) = (BySide([true; 2]), Vec::new());
    let drawn = loop {
        let played = matchup.play_with(people, 1, &turns).unwrap();
        if let Some(entry) = played.replay.events.into_iter().find(|entry| entry.kind == "ally-counter") {
            break json!(entry).to_string();
        }
        let question = played.question.unwrap();
        let is_of_the_cup = |choice: &Value| {
            matches!(choice["action"].as_str(), Some("draw-ally-counter" | "return-ally-counter"))
        };
        let draws = question.choices.iter().position(is_of_the_cup);
        turns.extend(question.answer(draws.or(Some(0))));
    };
    assert!(!drawn.contains(|letter: char| letter.is_ascii_digit()), "{drawn}");
}

#[test]
fn any_choice_that_is_offered_is_legal_and_a_shot_or_a_last_attack_has_the_odds_shown() {
    let (mut rng, mut checked) = (Stream::new(1, 0, 0), [0, 0]);
    for id in ["first-st-albans", "agincourt"] {
        let matchup = matchup(&Document::load(id, &[], &[]).unwrap());
        let (people, mut turns) = (BySide([true; 2]), Vec::<Turn>::new());
        let mut played = matchup.play_with(people, 2, &turns).unwrap();
        while let Some(question) = played.question.take().filter(|_| turns.len() < 250) {
            // A bot brings the armies together, and then lots choose.
            let is_far = !played.replay.events.iter().any(|entry| entry.kind == "shock");
            let place = (1 + rng.below(question.choices.len() as u32 - 1)) as usize;
            turns.extend(question.answer(Some(place).filter(|_| !is_far)));
            let next = matchup.play_with(people, 2, &turns).unwrap();
            let (old, new) = next.replay.events.split_at(played.replay.events.len());
            assert_eq!(old, played.replay.events);
            let shown = &question.choices[place]["odds"][0];
            let mut rolls = new.iter().filter(|entry| entry.facts.contains_key("die"));
            let is_it =
                |key: &str, entry: &&vaward_runner::Entry| entry.facts.get(key) == Some(&shown["defender"]);
            let roll = match question.question.as_str() {
                "fire" => rolls.next().filter(|entry| is_it("target", entry)),
                _ if new.iter().any(|entry| entry.kind == "charged" || entry.kind == "test") => None,
                _ => rolls.find(|entry| entry.kind == "shock" && is_it("defender", entry)),
            };
            if let Some(roll) = roll.filter(|_| !is_far) {
                assert_eq!(roll.facts["drms"], shown["odds"]["drms"], "{}", roll.text);
                checked[usize::from(roll.kind == "shock")] += 1;
            }
            played = next;
        }
    }
    assert!(checked.iter().all(|&count| count > 0), "{checked:?}");
}

#[test]
fn a_saved_position_of_each_bundled_battle_has_its_counters_and_tracks() {
    for id in vaward_scenarios::bundled_ids() {
        let text = std::fs::read_to_string(format!(
            "{}/../scenarios/data/battles/{id}.toml",
            env!("CARGO_MANIFEST_DIR")
        ));
        let opened =
            Draft::new("battle.toml", text.unwrap()).open(|_| unreachable!("it names only bundled files"));
        let Some(document) = opened.playable(&[]).ok().filter(|it| it.system() == "men-of-iron") else {
            continue;
        };
        let (matchup, mut turns, mut saved) = (matchup(&document), Vec::new(), 0);
        while turns.len() < 30 {
            let played = matchup.play_with(BySide([true, false]), 3, &turns).unwrap();
            let Some(question) = &played.question else { break };
            turns.extend(question.answer(None));
            let Some(view) = played.view().filter(|_| question.question == "free-activation") else {
                continue;
            };
            let Ok(text) = position_file(&opened, &document, &view, "Later") else { break };
            let later = match Document::from_text("later", &text) {
                // The workbench refuses a position in which a rule names a Battle that has been wiped out.
                Err(faults) if faults.to_string().contains("there is no Battle") => break,
                later => later.unwrap_or_else(|faults| panic!("{id}: {faults}")),
            };
            let later = compile(&later).unwrap();
            let units = later.setup.battles.iter().flat_map(|battle| &battle.units);
            let mut written: Vec<_> =
                units.filter_map(|it| Some((it.hex?, it.kind, it.facing.oclock()))).collect();
            let standing = view.units().iter().filter(|unit| unit.on_map());
            let mut standing: Vec<_> = standing
                .map(|it| (view.scenario().grid().number(it.hex), it.kind, it.facing.oclock()))
                .collect();
            written.sort_by_key(|unit| unit.0);
            standing.sort_by_key(|unit| unit.0);
            assert_eq!(
                (written, later.additions.start.flight_points),
                (standing, BySide::from_fn(|it| view.flight_points(it)))
            );
            saved += 1;
        }
        assert!(saved > 0, "{id}");
    }
}
