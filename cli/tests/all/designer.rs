//! `list`, `new`, `validate` and `show`.

use serde_json::json;

use crate::sandbox::{Sandbox, untimed};

#[test]
fn list_names_battles_their_options_and_the_bots() {
    let listing = Sandbox::new().json("list");
    let barnet = listing["scenarios"].as_array().unwrap().iter().find(|it| it["id"] == "barnet").unwrap();
    assert_eq!(barnet["system"], "men-of-iron");
    assert!(barnet["options"].as_array().unwrap().contains(&json!("no-fog")));
    assert!(listing["bots"].as_array().unwrap().contains(&json!("captain")));
}

#[test]
fn a_copy_is_edited_checked_and_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.ok("new first-st-albans mine");
    let (file, validate) = ("mine/first-st-albans.toml", "validate mine/first-st-albans.toml");
    assert_eq!(sandbox.json(validate)["warnings"], json!([]));
    let edited = sandbox.read(file).replacen("seizure_counters", "siezure_counters", 1);
    sandbox.write(file, &edited);
    sandbox.refuses(validate, "did you mean `seizure_counters`?");
    let line = edited.lines().position(|line| line.starts_with("siezure")).unwrap() + 1;
    assert_eq!(untimed(&sandbox.exits(2, &format!("{validate} --json")).0)["faults"][0]["line"], line);
    sandbox.refuses("new first-st-albans mine", "--force");
    assert_eq!(sandbox.read(file), edited);
}

#[test]
fn show_gives_the_armies_the_keys_and_the_picture() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok("show barnet --svg map.svg").contains("Edward IV (King)"));
    assert!(sandbox.read("map.svg").contains("<svg"));
    let keys = sandbox.ok("show barnet --keys --set charts.shock.rear_drm=5");
    let words = |path| {
        keys.lines()
            .find(|line| line.contains(path))
            .unwrap()
            .split_whitespace()
            .skip(1)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        [words("shock.flank_drm"), words("shock.rear_drm")],
        ["2 assumed 1 to 3 flank-and-rear", "5 source"]
    );
    sandbox.refuses("show barnet --svg even.toml", "not a file that this command wrote");
}

#[test]
fn the_battle_by_hand_as_printed_reaches_a_recommendation() {
    let page = include_str!("../../../docs/by-hand.md");
    let blocks =
        |language| page.split("```").filter_map(|block| block.strip_prefix(language)).collect::<Vec<_>>();
    let (scenario, sheets) = (blocks("toml\n").join("\n"), blocks("csv\n"));
    let sandbox = Sandbox::new();
    for (name, printed, kept) in [
        ("crossing.toml", &scenario[..], include_str!("../../../examples/tutorial/crossing.toml")),
        ("armies.csv", sheets[0], include_str!("../../../examples/tutorial/armies.csv")),
        ("terrain.csv", sheets[1], include_str!("../../../examples/tutorial/terrain.csv")),
    ] {
        assert_eq!(printed, kept);
        sandbox.write(name, printed);
    }
    assert_eq!(sandbox.json("validate crossing.toml")["warnings"], json!([]));
    assert!(sandbox.json("flight crossing.toml --games 1000")["recommended"]["levels"]["york"].is_u64());
}
