//! Signals, kills and a disk that fills.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::sandbox::{EVEN, PROGRAM, Sandbox, untimed};

const RUN: &str = "run even.toml --games 3000";
const ENDLESS: &str = "run even.toml --games 1000000000";

/// Starts a command that writes `out`, and returns once it has saved more games there.
fn start(sandbox: &Sandbox, line: &str) -> Child {
    start_command(sandbox, sandbox.command(line))
}

fn start_command(sandbox: &Sandbox, mut command: Command) -> Child {
    let before = saved(sandbox);
    let mut child = command.arg("--threads=1").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    await_until(&mut child, || saved(sandbox) >= before + 100);
    child
}

fn saved(sandbox: &Sandbox) -> u64 {
    sandbox.path("out/blocks.bin").metadata().map_or(0, |file| file.len())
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
    let sandbox = Sandbox::new();
    for line in [&format!("{RUN} --out out"), "resume out", "resume out"] {
        let child = start(&sandbox, line);
        let micros = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().subsec_micros() % 20_000;
        std::thread::sleep(Duration::from_micros(micros.into()));
        kill(child);
    }
    assert_eq!(sandbox.json("resume out"), sandbox.json(&format!("{RUN} --out clean")));
    assert!(
        fs::read(sandbox.path("out/games.parquet")).unwrap()
            == fs::read(sandbox.path("clean/games.parquet")).unwrap()
    );
    assert!(!sandbox.path("out/blocks.bin").exists());
}

#[test]
fn a_signal_exits_130_with_the_games_so_far() {
    // `timeout` signals the program, and then its group.
    for signals in [&["INT"][..], &["HUP"], &["TERM", "INT", "TERM"]] {
        let sandbox = Sandbox::new();
        let child = start(&sandbox, &format!("{ENDLESS} --out out --json"));
        send(&child, signals);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert!(String::from_utf8_lossy(&output.stderr).contains("vaward resume out"));

        let saved = untimed(&sandbox.read("out/summary.json"));
        assert_eq!(
            (&saved, &saved["interrupted"]),
            (&untimed(&String::from_utf8_lossy(&output.stdout)), &true.into())
        );
        assert_eq!(
            saved["signature"],
            sandbox.json(&format!("run even.toml --games {}", saved["games"]))["signature"]
        );
    }
}

#[test]
fn a_folder_in_use_or_with_changed_inputs_is_refused() {
    let sandbox = Sandbox::new();
    let child = start(&sandbox, &format!("{ENDLESS} --out out"));
    let rivals = ["resume out", "run even.toml --games 1 --out out --force"]
        .map(|line| sandbox.command(line).output());
    kill(child);
    for rival in rivals.map(Result::unwrap) {
        assert!(
            rival.status.code() == Some(2)
                && String::from_utf8_lossy(&rival.stderr).contains("another command")
        );
    }
    sandbox.refuses(&format!("{RUN} --out out"), "vaward resume out");

    sandbox.write("even.toml", &EVEN.replace("name = \"Red\"", "name = \"Crimson\""));
    sandbox.refuses("resume out", "`even.toml`, or a file that it names, has changed");
}

#[test]
fn a_disk_that_fills_keeps_the_blocks_that_fitted() {
    let sandbox = Sandbox::new();
    // No file may pass 60 KiB, which holds the inputs but not all the games.
    let limited = format!("trap '' XFSZ; ulimit -f 120; exec \"$0\" {RUN} --out out");
    let output =
        Command::new("sh").args(["-c", &limited, PROGRAM]).current_dir(sandbox.path("")).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && message.contains("vaward resume out"), "{message}");

    fs::remove_file(sandbox.path("even.toml")).unwrap();
    let resumed = sandbox.json("resume out");
    sandbox.write("even.toml", EVEN);
    assert_eq!(resumed, sandbox.json(RUN));
}

#[test]
fn a_killed_experiment_resumes_from_any_directory() {
    let (sandbox, compare) = (Sandbox::new(), "compare even.toml --variant blades-e --games 600");
    kill(start(&sandbox, &format!("{compare} --out out")));
    let resumed = sandbox.command("resume . --json").current_dir(sandbox.path("out")).output().unwrap();
    assert_eq!(untimed(&String::from_utf8_lossy(&resumed.stdout)), sandbox.json(compare));
}

#[test]
fn nohup_protects_a_run() {
    let (sandbox, mut nohup) = (Sandbox::new(), Command::new("nohup"));
    nohup.arg(PROGRAM).args(ENDLESS.split(' ')).args(["--out", "out"]).current_dir(sandbox.path(""));
    let mut child = start_command(&sandbox, nohup);
    send(&child, &["HUP"]);
    let before = saved(&sandbox);
    await_until(&mut child, || saved(&sandbox) > before + 20_000);
    assert!(child.try_wait().unwrap().is_none());
    kill(child);
}

#[test]
fn a_stop_is_heeded_while_the_report_replays_games() {
    let sandbox = Sandbox::new();
    let mut run = sandbox.command("run first-st-albans --games 2 --bot marshal --threads 1 --out out");
    let mut child = run.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    await_until(&mut child, || sandbox.path("out/summary.json").exists());
    send(&child, &["TERM"]);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(!sandbox.path("out/sample.json").exists());
}
