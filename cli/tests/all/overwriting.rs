//! A rerun replaces what Vaward wrote, and nothing else.

use std::fs;

use crate::sandbox::Sandbox;

const NOT_OURS: &str = "is not a file that this command wrote";
const CHECK: &str = "[[check]]\nscenario = 'duel.toml'\nwin_rate = [0.01, 0.99]\n";

fn listing(sandbox: &Sandbox, dir: &str) -> Vec<String> {
    let names = fs::read_dir(sandbox.path(dir)).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<String> = names.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_named_file_is_replaced_only_if_it_is_empty_or_vaward_s() {
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", CHECK);
    sandbox.write("d.toml", "baseline = 'file'\ncheck = { scenario = 'duel.toml', drift = 0.4 }");
    for line in [
        "replay duel.toml --html file",
        "show duel.toml --svg file",
        "check c.toml --junit file",
        "check c.toml --markdown file",
        "check d.toml --update-baseline",
    ] {
        sandbox.write("file", "mine");
        sandbox.refuses(line, NOT_OURS);
        assert_eq!(sandbox.read("file"), "mine");
        sandbox.write("file", "");
        sandbox.ok(line);
        sandbox.ok(line);
        assert!(sandbox.read("file").len() > 50);
    }
    sandbox.refuses("replay duel.toml --html duel.toml", NOT_OURS);
    sandbox.refuses("check c.toml --junit same --markdown same", "the same file");
}

#[test]
fn force_spares_the_user_s_files() {
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", CHECK);
    for (file, line) in [
        ("a/summary.md", "check c.toml --out a"),
        ("b/summary.csv", "run duel.toml --games 5 --out b"),
        ("c/report.html", "run duel.toml --games 5 --out c"),
        ("d/README.md", "atlas duel.toml --games 5 --out d"),
        ("e/duel.md", "atlas duel.toml --games 5 --out e"),
    ] {
        sandbox.write(file, "mine");
        sandbox.refuses(&format!("{line} --force"), NOT_OURS);
        assert_eq!((sandbox.read(file), listing(&sandbox, &file[..1]).len()), ("mine".to_owned(), 1));
    }
}

#[test]
fn force_leaves_nothing_of_the_last_command() {
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", CHECK);
    sandbox.ok("run duel.toml --games 5 --out out");
    for file in ["out/notes.txt", "out/cells.parquet", "out/summary.json.part", "out/charts/mine.svg"] {
        sandbox.write(file, "mine");
    }
    sandbox.write("out/.vaward-killed.part", "a draft");
    sandbox.ok("check c.toml --out out --force");
    sandbox.ok("check c.toml --out fresh");
    let mut extra = listing(&sandbox, "out");
    extra.retain(|name| !listing(&sandbox, "fresh").contains(name));
    assert_eq!(extra, ["cells.parquet", "charts", "notes.txt", "summary.json.part"]);
    assert_eq!(listing(&sandbox, "out/charts"), ["mine.svg"]);

    sandbox.ok("run duel.toml --games 5 --out out --force");
    assert!(!sandbox.path("out/junit.xml").exists() && !sandbox.path("out/summary.md").exists());
    sandbox.write("out/charts/win-rate.svg", "mine");
    sandbox.refuses("report out", NOT_OURS);
}

#[test]
fn an_atlas_and_results_never_share_a_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("atlas/atlas.json", "{}");
    sandbox.refuses("run duel.toml --games 5 --out atlas --force", "holds an atlas");
    sandbox.ok("run duel.toml --games 5 --out results");
    sandbox.refuses("atlas duel.toml --games 5 --out results --force", "holds the results");
}

#[test]
fn a_check_that_cannot_write_plays_nothing_and_can_be_resumed_or_run_again() {
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", CHECK);
    fs::create_dir(sandbox.path("j.xml")).unwrap();
    for out in ["one", "two"] {
        sandbox.refuses(&format!("check c.toml --out {out} --junit j.xml --markdown m.md"), "it is a folder");
    }
    sandbox.ok("check c.toml --out one --junit other.xml");
    fs::remove_dir(sandbox.path("j.xml")).unwrap();
    sandbox.ok("resume two");
    assert_eq!(
        (sandbox.read("j.xml"), sandbox.read("m.md")),
        (sandbox.read("two/junit.xml"), sandbox.read("two/summary.md"))
    );
}

#[cfg(unix)]
#[test]
fn a_full_disk_keeps_the_old_picture_and_fails_the_command() {
    let sandbox = Sandbox::new();
    let limited = |blocks: u32, line: &str| {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {line}");
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", &script, crate::sandbox::PROGRAM])
            .current_dir(sandbox.path(""))
            .output()
            .unwrap()
            .status
            .code()
    };
    sandbox.ok("show duel.toml --svg maps/duel.svg");
    let good = sandbox.read("maps/duel.svg");
    assert_eq!(limited(1, "show duel.toml --svg maps/duel.svg"), Some(2));
    assert_eq!(
        (sandbox.read("maps/duel.svg"), listing(&sandbox, "maps")),
        (good, vec!["duel.svg".to_owned()])
    );

    // This has room for the results, but not for the page.
    assert_eq!(limited(64, "run duel.toml --games 10 --out out"), Some(2));
    assert!(sandbox.path("out/summary.json").exists() && !sandbox.path("out/report.html").exists());
}

#[cfg(unix)]
#[test]
fn a_device_is_written_in_place() {
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", CHECK);
    assert!(sandbox.ok("check c.toml --junit /dev/stdout").contains("<testsuites"));
}

#[test]
fn a_chart_is_xml_whatever_a_side_is_called() {
    let sandbox = Sandbox::new();
    sandbox.ok("run duel.toml --games 5 --set sides.red.name=a\u{ffff}b --out out");
    for name in listing(&sandbox, "out/charts") {
        assert!(!sandbox.read(&format!("out/charts/{name}")).contains('\u{ffff}'), "{name}");
    }
}
