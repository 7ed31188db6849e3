use std::fs;

use vaward_requests::question::Merge;
use vaward_requests::{Control, Request, execute};

use crate::desk::{Desk, EVEN};

#[test]
fn four_shards_merged_elsewhere_give_one_clean_run() {
    let desk = Desk::new();
    let clean = desk.json("run even.toml --games 450 --out clean");
    desk.ok("run --games 450 --seed 1 even.toml --shard 1/4 --out 1");
    (2..=4)
        .for_each(|shard| _ = desk.ok(&format!("run even.toml --games 450 --shard {shard}/4 --out {shard}")));
    fs::remove_file(desk.path("even.toml")).unwrap();

    assert_eq!(desk.json("merge 3 1 4 2 --out whole"), clean);
    let [merged, plain] =
        ["whole", "clean"].map(|dir| fs::read(desk.path(dir).join("games.parquet")).unwrap());
    assert!(merged == plain);
    desk.refuses("merge 1 2 3 4 --out whole", "--force");
    desk.refuses("merge 1 2 3 4 --out 4 --force", "one of the shards");
}

#[test]
fn shards_of_other_seeds_or_files_are_refused() {
    let desk = Desk::new();
    desk.ok("run even.toml --games 4 --shard 1/2 --out first");
    desk.ok("run even.toml --games 4 --shard 2/2 --seed 2 --out seeded");
    desk.write("even.toml", &format!("# edited\n{EVEN}"));
    desk.ok("run even.toml --games 4 --shard 2/2 --out edited");

    desk.refuses("merge first seeded --out whole", "--seed 2");
    desk.refuses("merge first edited --out whole", "scenario files differ");
    desk.refuses("merge first --out whole", "2/2 is missing");
}

/// Plays two shards and merges them. Gives the games that the merge played, and those that it read back.
fn merge_of(desk: &Desk, line: &str) -> (u64, u64) {
    (1..=2).for_each(|shard| _ = desk.ok(&format!("{line} --shard {shard}/2 --out {shard} --force")));
    let mut request = Request::from(Merge::new(["1", "2"]));
    request.directory = Some(desk.path(""));
    request.out = Some("whole".into());
    request.force = true;
    let control = Control::new();
    execute(&request, &control).unwrap();
    assert_eq!(crate::desk::untimed(&desk.read("whole/summary.json")), desk.json(line), "{line}");
    (control.progress().done() - control.progress().saved(), control.progress().saved())
}

#[test]
fn with_default_sizes_a_merge_plays_no_game() {
    let desk = Desk::new();
    for line in [
        "run duel.toml",
        "compare duel.toml --variant first=red --variant sides.red.flight_level=5",
        "compare duel.toml --variant other.toml",
        "sweep duel.toml --vary sides.red.flight_level=5..7 --target 0.5",
        "ladder duel.toml --bots captain random",
        "sensitivity duel.toml --draws 3 --variant first=red --no-ranking",
        "sensitivity duel.toml --draws 3",
    ] {
        desk.write("other.toml", "format = 1\nsystem = 'men-of-iron'\nextends = 'duel.toml'\nfirst = 'blue'");
        let (played, read) = merge_of(&desk, line);
        assert!(played == 0 && read > 5_000, "{line}: {played} played, {read} read");
    }
}

#[test]
fn a_shard_plans_no_more_games_than_the_whole() {
    let desk = Desk::new();
    let plans = ["", "--shard 1/2"].map(|shard| {
        let (_, notes) = desk.exits(0, &format!("sensitivity duel.toml --draws 2 --no-ranking {shard}"));
        notes.lines().find(|line| line.starts_with("Playing")).unwrap().to_owned()
    });
    assert_eq!(plans[0], plans[1]);
}

#[test]
fn shards_and_their_merge_must_have_read_one_playtest_log() {
    let (desk, run) = (Desk::new(), "run duel.toml --games 4 --playtests log.csv");
    desk.write("log.csv", "winner\nred\n");
    (1..=2).for_each(|shard| _ = desk.ok(&format!("{run} --shard {shard}/2 --out {shard}")));
    desk.write("log.csv", "winner\nblue\n");
    desk.ok(&format!("{run} --shard 2/2 --out other"));
    desk.refuses("merge 1 other --out whole", "their copies of `log.csv` differ");
    desk.refuses("merge 1 2 --out whole", "`log.csv` has changed");
    desk.write("log.csv", "winner\nred\n");
    assert_eq!(desk.json("resume whole"), desk.json(run));
}

#[cfg(unix)]
#[test]
fn a_merge_starts_an_outside_bot_only_for_lost_games_and_says_so() {
    let desk = Desk::new();
    let answer = r#"*'"type":"question"'*) echo '{"choice": 0}'"#;
    desk.write(
        "bot.sh",
        &format!("touch started; while read -r line; do case $line in {answer} ;; esac; done"),
    );
    for shard in ["1", "2"] {
        let mut run = desk.command(&format!("run duel.toml --games 2 --shard {shard}/2 --out {shard}"));
        assert!(run.arg("--bot=red=exec:sh bot.sh").output().unwrap().status.success());
    }
    fs::remove_file(desk.path("started")).unwrap();
    let (_, notes) = desk.exits(0, "merge 1 2 --out whole");
    assert!(!desk.path("started").exists() && !notes.contains("bot.sh"), "{notes}");

    desk.write("2/blocks.bin", "");
    let (_, notes) = desk.exits(0, "merge 1 2 --out whole --force");
    assert!(
        notes.contains("lack some games") && notes.contains("Starting the outside bot `sh bot.sh`"),
        "{notes}"
    );
}
