use crate::sandbox::{Sandbox, untimed};

#[test]
fn the_json_has_the_fixed_names_and_adds_up_whatever_the_threads() {
    let sandbox = Sandbox::new();
    let run = sandbox.json("run even.toml --games 250 --seed 18446744073709551615 --threads 1");
    assert_eq!(run, sandbox.json("run even.toml --games 250 --seed 18446744073709551615 --threads 4"));
    assert_eq!(
        (&run["format"], &run["scenario"], &run["seed"]),
        (&1.into(), &"even".into(), &u64::MAX.to_string().into())
    );
    let values = |key: &str| run[key].as_object().unwrap().values();
    let wins: u64 = values("sides").map(|side| side["wins"].as_u64().unwrap()).sum();
    assert_eq!(wins + run["draws"].as_u64().unwrap() + run["unfinished"].as_u64().unwrap(), 250);
    assert_eq!(values("endings").map(|games| games.as_u64().unwrap()).sum::<u64>(), 250);
    assert!(["low", "rate", "high"].map(|key| run["sides"]["red"][key].as_f64().unwrap()).is_sorted());
    assert!(
        ["activations", "orders", "rolls", "minutes"]
            .iter()
            .all(|key| run["means"][key].as_f64() > Some(0.0))
    );
    assert_eq!(run["bots"]["red"], "captain");
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 2, "nothing is written without --out");
}

#[test]
fn a_precision_stops_as_soon_as_it_is_reached() {
    let run = Sandbox::new().json("run even.toml --precision 4 --bot red=random");
    let red = |key: &str| run["sides"]["red"][key].as_f64().unwrap();
    assert!(red("high") - red("rate") <= 0.04 && run["games"].as_u64() < Some(600), "{run}");
}

#[test]
fn the_summary_for_spreadsheets_keeps_accents_and_long_seeds() {
    let sandbox = Sandbox::new();
    sandbox.write("crécy.toml", &sandbox.read("even.toml"));
    sandbox.ok("run crécy.toml --games 2 --seed 18446744073709551615 --out out");
    let plain = sandbox.read("out/summary.csv");
    assert!(plain.starts_with("scenario,") && plain.contains("\ncrécy,,18446744073709551615,2,"), "{plain}");
    let expected = format!("\u{feff}{}", plain.replace(",1844", ",'1844"));
    assert_eq!(sandbox.read("out/summary-spreadsheet.csv"), expected);
}

#[test]
fn a_folder_is_replaced_only_by_force_and_only_by_sound_input() {
    let sandbox = Sandbox::new();
    sandbox.write("out/notes.txt", "mine");
    let first = sandbox.json("run even.toml --games 20 --out out");
    assert_eq!(untimed(&sandbox.read("out/summary.json")), first);
    assert_eq!(sandbox.read("out/summary.csv").lines().count(), 5);

    sandbox.refuses("run even.toml --games 30 --out out", "--force");
    sandbox.refuses("run even.toml --option nonesuch --out out --force", "nonesuch");
    assert_eq!(sandbox.json("resume out"), first);

    sandbox.ok("run even.toml --games 30 --out out --force");
    assert_eq!(
        (&untimed(&sandbox.read("out/summary.json"))["games"], sandbox.read("out/notes.txt")),
        (&30.into(), "mine".into())
    );
}

#[test]
fn bad_flags_exit_2_and_write_nothing() {
    let sandbox = Sandbox::new();
    for (flags, words) in [
        ("--games 0", "--games"),
        ("--games 10 --precision 1", "--precision"),
        ("--precision 0", "percentage points"),
        ("--shard 0/4", "I from 1"),
        ("--threads 0", "--threads"),
        ("--seed -1", "--seed"),
        ("--bot captian", "captain"),
        ("--bot green=random", "green"),
    ] {
        sandbox.refuses(&format!("run even.toml --out out {flags}"), words);
    }
    sandbox.refuses("run even.toml --out even.toml", "is a file");
    sandbox.refuses("resume out", "does not exist");
    assert!(!sandbox.path("out").exists());
}

#[test]
fn every_command_has_examples_and_completions() {
    let sandbox = Sandbox::new();
    let (help, completions) = (sandbox.ok("--help"), sandbox.ok("completions bash"));
    let listed =
        help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names =
        listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    let names: Vec<&str> = names.filter(|&name| name != "help").collect();
    assert!(names.contains(&"run"));
    for name in names {
        assert!(
            sandbox.ok(&format!("{name} --help")).contains(&format!("  vaward {name}")),
            "{name} has no example"
        );
        assert!(completions.contains(&format!("vaward,{name})")), "{name}");
    }
}
