//! Signals, kills and a disk that fills.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::desk::{Desk, EVEN, PROGRAM, untimed};

const RUN: &str = "run even.toml --games 3000";
const ENDLESS: &str = "run even.toml --games 1000000000";

/// Starts a command that writes `out`, and returns once it has saved more games there.
fn start(desk: &Desk, line: &str) -> Child {
    start_command(desk, desk.command(line))
}

fn start_command(desk: &Desk, mut command: Command) -> Child {
    let before = saved(desk);
    let mut child = command.arg("--threads=1").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    await_until(&mut child, || saved(desk) >= before + 100);
    child
}

fn saved(desk: &Desk) -> u64 {
    desk.path("out/blocks.bin").metadata().map_or(0, |file| file.len())
}

fn await_until(child: &mut Child, done: impl Fn() -> bool) {
    while !done() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Sends each of these signals in turn, with no pause.
fn send(child: &Child, signals: &[&str]) {
    let kills: Vec<_> = signals.iter().map(|signal| format!("kill -{signal} {}", child.id())).collect();
    Command::new("sh").arg("-c").arg(kills.join("; ")).status().unwrap();
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_run_killed_at_random_moments_resumes_to_the_clean_result() {
    let desk = Desk::new();
    for line in [&format!("{RUN} --out out"), "resume out", "resume out"] {
        let child = start(&desk, line);
        let micros = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().subsec_micros() % 20_000;
        std::thread::sleep(Duration::from_micros(micros.into()));
        kill(child);
    }
    assert_eq!(desk.json("resume out"), desk.json(&format!("{RUN} --out clean")));
    assert!(
        fs::read(desk.path("out/games.parquet")).unwrap()
            == fs::read(desk.path("clean/games.parquet")).unwrap()
    );
    assert!(!desk.path("out/blocks.bin").exists());
}

#[test]
fn a_signal_exits_130_with_the_games_so_far() {
    // `timeout` signals the program, and then its group.
    for signals in [&["INT"][..], &["HUP"], &["TERM", "INT", "TERM"]] {
        let desk = Desk::new();
        let child = start(&desk, &format!("{ENDLESS} --out out --json"));
        send(&child, signals);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert!(String::from_utf8_lossy(&output.stderr).contains("vaward resume out"));

        let saved = untimed(&desk.read("out/summary.json"));
        assert_eq!(
            (&saved, &saved["interrupted"]),
            (&untimed(&String::from_utf8_lossy(&output.stdout)), &true.into())
        );
        assert_eq!(
            saved["signature"],
            desk.json(&format!("run even.toml --games {}", saved["games"]))["signature"]
        );
    }
}

#[test]
fn a_folder_in_use_or_with_changed_inputs_is_refused() {
    let desk = Desk::new();
    let child = start(&desk, &format!("{ENDLESS} --out out"));
    let rivals =
        ["resume out", "run even.toml --games 1 --out out --force"].map(|line| desk.command(line).output());
    kill(child);
    for rival in rivals.map(Result::unwrap) {
        assert!(
            rival.status.code() == Some(2)
                && String::from_utf8_lossy(&rival.stderr).contains("another command")
        );
    }
    desk.refuses(&format!("{RUN} --out out"), "vaward resume out");

    desk.write("even.toml", &EVEN.replace("name = \"Red\"", "name = \"Crimson\""));
    desk.refuses("resume out", "`even.toml`, or a file that it names, has changed");
}

#[test]
fn a_disk_that_fills_keeps_the_blocks_that_fitted() {
    let desk = Desk::new();
    // No file may pass 60 KiB, which holds the inputs but not all the games.
    let limited = format!("trap '' XFSZ; ulimit -f 120; exec \"$0\" {RUN} --out out");
    let output =
        Command::new("sh").args(["-c", &limited, PROGRAM]).current_dir(desk.path("")).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && message.contains("vaward resume out"), "{message}");

    fs::remove_file(desk.path("even.toml")).unwrap();
    let resumed = desk.json("resume out");
    desk.write("even.toml", EVEN);
    assert_eq!(resumed, desk.json(RUN));
}

#[test]
fn a_killed_experiment_resumes_from_any_directory() {
    let (desk, compare) = (Desk::new(), "compare even.toml --variant blades-e --games 600");
    kill(start(&desk, &format!("{compare} --out out")));
    let resumed = desk.command("resume . --json").current_dir(desk.path("out")).output().unwrap();
    assert_eq!(untimed(&String::from_utf8_lossy(&resumed.stdout)), desk.json(compare));
}

#[test]
fn nohup_protects_a_run() {
    let (desk, mut nohup) = (Desk::new(), Command::new("nohup"));
    nohup.arg(PROGRAM).args(ENDLESS.split(' ')).args(["--out", "out"]).current_dir(desk.path(""));
    let mut child = start_command(&desk, nohup);
    send(&child, &["HUP"]);
    let before = saved(&desk);
    await_until(&mut child, || saved(&desk) > before + 20_000);
    assert!(child.try_wait().unwrap().is_none());
    kill(child);
}

#[test]
fn a_stop_is_heeded_while_the_report_replays_games() {
    let desk = Desk::new();
    let mut run = desk.command("run first-st-albans --games 2 --bot marshal --threads 1 --out out");
    let mut child = run.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    await_until(&mut child, || desk.path("out/summary.json").exists());
    send(&child, &["TERM"]);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(!desk.path("out/sample.json").exists());
}
