use std::fs;

use vaward_requests::question::Merge;
use vaward_requests::{Control, Request, execute};

use crate::sandbox::{EVEN, Sandbox};

#[test]
fn four_shards_merged_elsewhere_give_one_clean_run() {
    let sandbox = Sandbox::new();
    let clean = sandbox.json("run even.toml --games 450 --out clean");
    sandbox.ok("run --games 450 --seed 1 even.toml --shard 1/4 --out 1");
    (2..=4).for_each(|shard| {
        _ = sandbox.ok(&format!("run even.toml --games 450 --shard {shard}/4 --out {shard}"))
    });
    fs::remove_file(sandbox.path("even.toml")).unwrap();

    assert_eq!(sandbox.json("merge 3 1 4 2 --out whole"), clean);
    let [merged, plain] =
        ["whole", "clean"].map(|dir| fs::read(sandbox.path(dir).join("games.parquet")).unwrap());
    assert!(merged == plain);
    sandbox.refuses("merge 1 2 3 4 --out whole", "--force");
    sandbox.refuses("merge 1 2 3 4 --out 4 --force", "one of the shards");
}

#[test]
fn shards_of_other_seeds_or_files_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.ok("run even.toml --games 4 --shard 1/2 --out first");
    sandbox.ok("run even.toml --games 4 --shard 2/2 --seed 2 --out seeded");
    sandbox.write("even.toml", &format!("# edited\n{EVEN}"));
    sandbox.ok("run even.toml --games 4 --shard 2/2 --out edited");

    sandbox.refuses("merge first seeded --out whole", "--seed 2");
    sandbox.refuses("merge first edited --out whole", "scenario files differ");
    sandbox.refuses("merge first --out whole", "2/2 is missing");
}

/// Plays two shards and merges them. Gives the games that the merge played, and those that it read back.
fn merge_of(sandbox: &Sandbox, line: &str) -> (u64, u64) {
    (1..=2).for_each(|shard| _ = sandbox.ok(&format!("{line} --shard {shard}/2 --out {shard} --force")));
    let mut request = Request::from(Merge::new(["1", "2"]));
    request.directory = Some(sandbox.path(""));
    request.out = Some("whole".into());
    request.force = true;
    let control = Control::new();
    execute(&request, &control).unwrap();
    assert_eq!(crate::sandbox::untimed(&sandbox.read("whole/summary.json")), sandbox.json(line), "{line}");
    (control.progress().done() - control.progress().saved(), control.progress().saved())
}

#[test]
fn with_default_sizes_a_merge_plays_no_game() {
    let sandbox = Sandbox::new();
    for line in [
        "run duel.toml",
        "compare duel.toml --variant first=red --variant sides.red.flight_level=5",
        "compare duel.toml --variant other.toml",
        "sweep duel.toml --vary sides.red.flight_level=5..7 --target 0.5",
        "ladder duel.toml --bots captain random",
        "sensitivity duel.toml --draws 3 --variant first=red --no-ranking",
        "sensitivity duel.toml --draws 3",
    ] {
        sandbox
            .write("other.toml", "format = 1\nsystem = 'men-of-iron'\nextends = 'duel.toml'\nfirst = 'blue'");
        let (played, read) = merge_of(&sandbox, line);
        assert!(played == 0 && read > 5_000, "{line}: {played} played, {read} read");
    }
}

#[test]
fn a_shard_plans_no_more_games_than_the_whole() {
    let sandbox = Sandbox::new();
    let plans = ["", "--shard 1/2"].map(|shard| {
        let (_, notes) = sandbox.exits(0, &format!("sensitivity duel.toml --draws 2 --no-ranking {shard}"));
        notes.lines().find(|line| line.starts_with("Playing")).unwrap().to_owned()
    });
    assert_eq!(plans[0], plans[1]);
}

#[test]
fn shards_and_their_merge_must_have_read_one_playtest_log() {
    let (sandbox, run) = (Sandbox::new(), "run duel.toml --games 4 --playtests log.csv");
    sandbox.write("log.csv", "winner\nred\n");
    (1..=2).for_each(|shard| _ = sandbox.ok(&format!("{run} --shard {shard}/2 --out {shard}")));
    sandbox.write("log.csv", "winner\nblue\n");
    sandbox.ok(&format!("{run} --shard 2/2 --out other"));
    sandbox.refuses("merge 1 other --out whole", "their copies of `log.csv` differ");
    sandbox.refuses("merge 1 2 --out whole", "`log.csv` has changed");
    sandbox.write("log.csv", "winner\nred\n");
    assert_eq!(sandbox.json("resume whole"), sandbox.json(run));
}

#[cfg(unix)]
#[test]
fn a_merge_starts_an_outside_bot_only_for_lost_games_and_says_so() {
    let sandbox = Sandbox::new();
    let answer = r#"*'"type":"question"'*) echo '{"choice": 0}'"#;
    sandbox.write(
        "bot.sh",
        &format!("touch started; while read -r line; do case $line in {answer} ;; esac; done"),
    );
    for shard in ["1", "2"] {
        let mut run = sandbox.command(&format!("run duel.toml --games 2 --shard {shard}/2 --out {shard}"));
        assert!(run.arg("--bot=red=exec:sh bot.sh").output().unwrap().status.success());
    }
    fs::remove_file(sandbox.path("started")).unwrap();
    let (_, notes) = sandbox.exits(0, "merge 1 2 --out whole");
    assert!(!sandbox.path("started").exists() && !notes.contains("bot.sh"), "{notes}");

    sandbox.write("2/blocks.bin", "");
    let (_, notes) = sandbox.exits(0, "merge 1 2 --out whole --force");
    assert!(
        notes.contains("lack some games") && notes.contains("Starting the outside bot `sh bot.sh`"),
        "{notes}"
    );
}
