//! A rerun replaces what Vaward wrote, and nothing else.

use std::fs;

use crate::desk::Desk;

const NOT_OURS: &str = "is not a file that this command wrote";
const CHECK: &str = "[[check]]\nscenario = 'duel.toml'\nwin_rate = [0.01, 0.99]\n";

fn listing(desk: &Desk, dir: &str) -> Vec<String> {
    let names = fs::read_dir(desk.path(dir)).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<String> = names.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_named_file_is_replaced_only_if_it_is_empty_or_vaward_s() {
    let desk = Desk::new();
    desk.write("c.toml", CHECK);
    desk.write("d.toml", "baseline = 'file'\ncheck = { scenario = 'duel.toml', drift = 0.4 }");
    for line in [
        "replay duel.toml --html file",
        "show duel.toml --svg file",
        "check c.toml --junit file",
        "check c.toml --markdown file",
        "check d.toml --update-baseline",
    ] {
        desk.write("file", "mine");
        desk.refuses(line, NOT_OURS);
        assert_eq!(desk.read("file"), "mine");
        desk.write("file", "");
        desk.ok(line);
        desk.ok(line);
        assert!(desk.read("file").len() > 50);
    }
    desk.refuses("replay duel.toml --html duel.toml", NOT_OURS);
    desk.refuses("check c.toml --junit same --markdown same", "the same file");
}

#[test]
fn force_spares_the_user_s_files() {
    let desk = Desk::new();
    desk.write("c.toml", CHECK);
    for (file, line) in [
        ("a/summary.md", "check c.toml --out a"),
        ("b/summary.csv", "run duel.toml --games 5 --out b"),
        ("c/report.html", "run duel.toml --games 5 --out c"),
        ("d/README.md", "atlas duel.toml --games 5 --out d"),
        ("e/duel.md", "atlas duel.toml --games 5 --out e"),
    ] {
        desk.write(file, "mine");
        desk.refuses(&format!("{line} --force"), NOT_OURS);
        assert_eq!((desk.read(file), listing(&desk, &file[..1]).len()), ("mine".to_owned(), 1));
    }
}

#[test]
fn force_leaves_nothing_of_the_last_command() {
    let desk = Desk::new();
    desk.write("c.toml", CHECK);
    desk.ok("run duel.toml --games 5 --out out");
    for file in ["out/notes.txt", "out/cells.parquet", "out/summary.json.part", "out/charts/mine.svg"] {
        desk.write(file, "mine");
    }
    desk.write("out/.vaward-killed.part", "a draft");
    desk.ok("check c.toml --out out --force");
    desk.ok("check c.toml --out fresh");
    let mut extra = listing(&desk, "out");
    extra.retain(|name| !listing(&desk, "fresh").contains(name));
    assert_eq!(extra, ["cells.parquet", "charts", "notes.txt", "summary.json.part"]);
    assert_eq!(listing(&desk, "out/charts"), ["mine.svg"]);

    desk.ok("run duel.toml --games 5 --out out --force");
    assert!(!desk.path("out/junit.xml").exists() && !desk.path("out/summary.md").exists());
    desk.write("out/charts/win-rate.svg", "mine");
    desk.refuses("report out", NOT_OURS);
}

#[test]
fn an_atlas_and_results_never_share_a_folder() {
    let desk = Desk::new();
    desk.write("atlas/atlas.json", "{}");
    desk.refuses("run duel.toml --games 5 --out atlas --force", "holds an atlas");
    desk.ok("run duel.toml --games 5 --out results");
    desk.refuses("atlas duel.toml --games 5 --out results --force", "holds the results");
}

#[test]
fn a_check_that_cannot_write_plays_nothing_and_can_be_resumed_or_run_again() {
    let desk = Desk::new();
    desk.write("c.toml", CHECK);
    fs::create_dir(desk.path("j.xml")).unwrap();
    for out in ["one", "two"] {
        desk.refuses(&format!("check c.toml --out {out} --junit j.xml --markdown m.md"), "it is a folder");
    }
    desk.ok("check c.toml --out one --junit other.xml");
    fs::remove_dir(desk.path("j.xml")).unwrap();
    desk.ok("resume two");
    assert_eq!(
        (desk.read("j.xml"), desk.read("m.md")),
        (desk.read("two/junit.xml"), desk.read("two/summary.md"))
    );
}

#[cfg(unix)]
#[test]
fn a_full_disk_keeps_the_old_picture_and_fails_the_command() {
    let desk = Desk::new();
    let limited = |blocks: u32, line: &str| {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {line}");
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", &script, crate::desk::PROGRAM])
            .current_dir(desk.path(""))
            .output()
            .unwrap()
            .status
            .code()
    };
    desk.ok("show duel.toml --svg maps/duel.svg");
    let good = desk.read("maps/duel.svg");
    assert_eq!(limited(1, "show duel.toml --svg maps/duel.svg"), Some(2));
    assert_eq!((desk.read("maps/duel.svg"), listing(&desk, "maps")), (good, vec!["duel.svg".to_owned()]));

    // This has room for the results, but not for the page.
    assert_eq!(limited(64, "run duel.toml --games 10 --out out"), Some(2));
    assert!(desk.path("out/summary.json").exists() && !desk.path("out/report.html").exists());
}

#[cfg(unix)]
#[test]
fn a_device_is_written_in_place() {
    let desk = Desk::new();
    desk.write("c.toml", CHECK);
    assert!(desk.ok("check c.toml --junit /dev/stdout").contains("<testsuites"));
}

#[test]
fn a_chart_is_xml_whatever_a_side_is_called() {
    let desk = Desk::new();
    desk.ok("run duel.toml --games 5 --set sides.red.name=a\u{ffff}b --out out");
    for name in listing(&desk, "out/charts") {
        assert!(!desk.read(&format!("out/charts/{name}")).contains('\u{ffff}'), "{name}");
    }
}
