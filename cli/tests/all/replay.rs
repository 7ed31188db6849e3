//! `replay`, `odds`, and outside bots, as typed.

use serde_json::json;

use crate::sandbox::Sandbox;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("ford.toml", include_str!("../../../examples/ford.toml"));
    sandbox
}

#[test]
fn a_folder_and_its_scenario_replay_the_same_game() {
    let sandbox = sandbox();
    sandbox.ok("run ford.toml --option low-sun --seed 5 --games 30 --out results");
    let stored = sandbox.json("replay results --game 17");
    assert_eq!(stored, sandbox.json("replay ford.toml --option low-sun --seed 5 --game 17"));
    assert_eq!((&stored["game"], &stored["events"][0]["type"]), (&json!(17), &json!("set-up")));

    let found = sandbox.json("replay results --where winner=white --where activations>3 --game 4");
    assert!(found["winner"] == "white" && found["game"].as_u64() >= Some(4));
    let searched =
        "replay ford.toml --option low-sun --seed 5 --where winner=white --where activations>3 --game 4";
    assert_eq!(found, sandbox.json(searched));

    sandbox.ok("replay results --game 17 --html pages/game.html");
    assert!(sandbox.read("pages/game.html").contains("Loss Check"));
    sandbox.refuses("replay results --game 30", "it holds games 0 to 29");
    sandbox.refuses("replay results --seed 2", "fixes its own");
    sandbox.refuses("replay results --where winner=blue", "red, white, none");
    sandbox.refuses("replay ford.toml --where orders<0 --games 5", "none of 5 games");
}

#[test]
fn a_folder_of_other_games_is_refused() {
    let sandbox = sandbox();
    sandbox.ok("run ford.toml --games 3 --out results");
    sandbox.ok("run ford.toml --games 3 --seed 2 --out others");
    std::fs::copy(sandbox.path("others/games.parquet"), sandbox.path("results/games.parquet")).unwrap();
    sandbox.refuses("replay results --game 1", "not the file that was saved");
    // The first release stored no hash.
    sandbox
        .write("results/inputs.json", &sandbox.read("results/inputs.json").replace("games_hash", "unknown"));
    sandbox.refuses("replay results --game 1", "does not end as its row");

    let mut inputs: serde_json::Value = serde_json::from_str(&sandbox.read("others/inputs.json")).unwrap();
    inputs["fingerprint"] = serde_json::json!({ "version": "0.0.1", "hash": "0" });
    sandbox.write("others/inputs.json", &inputs.to_string());
    sandbox.refuses("replay others --game 1", "use Vaward 0.0.1");
}

#[cfg(unix)]
#[test]
fn an_outside_bot_that_hangs_loses_no_finished_game() {
    let sandbox = sandbox();
    let script = |third_game: &str| {
        let begin = format!(r#"'{{"type":"begin"'*) game=$((game + 1)); [ $game != 3 ] || {third_game} ;;"#);
        let answer = r#"'{"type":"question"'*) echo '{"choice": 0}' ;;"#;
        sandbox.write("bot.sh", &format!("while read -r line; do case $line in {begin} {answer} esac; done"));
    };
    script("exec sleep 60");
    let mut run = sandbox.command("run ford.toml --games 5 --threads 1 --out results --bot");
    let output = run.arg("red=exec:sh bot.sh").env("VAWARD_BOT_TIMEOUT", "2").output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{error}");
    assert!(
        ["game 2 ", "no answer in 2 seconds", "vaward resume results"].iter().all(|it| error.contains(it)),
        "{error}"
    );

    // Had the first two games been lost, the program would meet its third game again.
    sandbox.write("bot.sh", &sandbox.read("bot.sh").replace("!= 3", "!= 4").replace("exec sleep 60", "exit"));
    assert_eq!(sandbox.json("resume results --threads 1")["games"], 5);
    std::fs::remove_file(sandbox.path("bot.sh")).unwrap();
    assert_eq!(sandbox.json("replay results --game 1")["game"], 1);
    std::fs::remove_file(sandbox.path("results/moves.jsonl")).unwrap();
    sandbox.refuses("replay results --game 1", "has lost its moves");
}

#[test]
fn odds_follow_the_charts_in_use() {
    let sandbox = sandbox();
    let shock = "odds shock DM:rear --on infantry --terrain woods";
    assert_eq!(sandbox.json(shock)["drm"], 1 + 3 - 1);
    assert_eq!(
        sandbox.json(&format!("{shock} --set charts.shock.rear_drm=5 --drm -1"))["drm"],
        1 + 5 - 1 - 1
    );
    assert!(
        sandbox.ok("odds fire LB --at MM --range 6").contains("range -3, longbow at horse +1; -2 in all")
    );
    sandbox.refuses("odds fire LB --at MM --range 6 --scenario agincourt", "from 1 to 3 hexes");
    sandbox.refuses("odds charge knights --on LB", "mounted-men-at-arms");
}
