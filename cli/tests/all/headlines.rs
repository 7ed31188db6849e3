//! A headline claims no more than the games show.

use serde_json::Value;

use crate::reports::shown;
use crate::sandbox::Sandbox;

const FORD: &str = include_str!("../../../examples/ford.toml");

fn sandbox_with(more: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("ford.toml", &format!("{FORD}\n{more}"));
    sandbox
}

fn headline(json: &Value) -> &str {
    json["headline"].as_str().unwrap()
}

#[test]
fn flight_seldom_changes_a_mirror_image_battle() {
    let sandbox = sandbox_with("");
    for games in [10, 30, 100, 500] {
        let is_changed = |seed: &u32| {
            let found = sandbox.json(&format!("flight ford.toml --games {games} --seed {seed}"));
            assert!(games > 30 || found["recommended"]["change"] != 0 || !headline(&found).contains("Keep"));
            found["recommended"]["change"] != 0
        };
        let changed: Vec<u32> = (1..=10).filter(is_changed).collect();
        println!("{games} games: changed on seeds {changed:?}");
        assert!(changed.len() <= 1, "{games} games: changed on seeds {changed:?}");
    }
}

/// The ford is a mirror image, so levels within a point of each other mend it.
#[test]
fn flight_mends_a_lopsided_ford_from_500_games() {
    let sandbox = sandbox_with("");
    let is_mended = |seed: &u32| {
        let found = sandbox
            .json(&format!("flight ford.toml --set sides.red.flight_level=11 --games 500 --seed {seed}"));
        let best = &found["recommended"];
        let miss = |share: &Value| (share["rate"].as_f64().unwrap() - 0.5).abs();
        assert!(miss(&best["share"]) < miss(&found["printed"]["share"]), "{}", headline(&found));
        println!("seed {seed}: {}", headline(&found));
        let [red, white] = ["red", "white"].map(|side| best["levels"][side].as_u64().unwrap());
        red.abs_diff(white) <= 1 && best["change"].as_u64() <= Some(6)
    };
    assert!((1..=10).filter(is_mended).count() >= 9);
}

#[test]
fn flight_s_page_has_one_rate_for_each_pair() {
    let sandbox = sandbox_with("");
    for level in [16, 8] {
        let found = sandbox
            .json(&format!("flight ford.toml --set sides.red.flight_level={level} --games 60 --out {level}"));
        let [red, white] = ["red", "white"].map(|side| &found["recommended"]["levels"][side]);
        let markdown = sandbox.ok(&format!("report {level} --markdown"));
        let pair = format!("Red Rose {red} and White Rose {white}");
        let rate = |line: &str| {
            let mut words = line.split_once(&pair)?.1.split(' ');
            words.find(|word| word.ends_with('%')).map(str::to_owned)
        };
        let rates: Vec<String> = markdown.lines().filter_map(rate).collect();
        assert!(rates.len() >= 3 && rates.iter().all(|rate| *rate == rates[0]), "{markdown}");
    }
}

#[test]
fn sensitivity_never_leads_with_a_range_of_no_width() {
    let sandbox = sandbox_with("");
    let certain = "--set sides.red.flight_level=1 --set sides.white.flight_level=200";
    for (draws, games, sets) in
        [(2, 10, ""), (10, 10, ""), (100, 20, ""), (10, 100, ""), (2, 10, certain), (20, 40, certain)]
    {
        for seed in 1..=3 {
            let line = format!(
                "sensitivity ford.toml --draws {draws} --games {games} --no-ranking --seed {seed} {sets}"
            );
            let found = sandbox.json(&line);
            let words: Vec<&str> = headline(&found).split(' ').collect();
            assert!(
                words.windows(3).all(|three| three[1] != "to" || three[0] != three[2]),
                "{line}: {words:?}"
            );
            if found["range"]["from"] == found["range"]["to"] {
                let explains =
                    ["too few to give a range", "hardly move"].iter().any(|it| headline(&found).contains(it));
                assert!(explains, "{line}: {words:?}");
            }
        }
    }
}

#[test]
fn sensitivity_names_each_value_to_look_up_with_its_file_and_line() {
    let levels = "\"sides.*.flight_level\" = { standing = \"assumed\", group = \"levels\", range = [4, 40] }";
    let sandbox = sandbox_with(&format!("[standings]\n{levels}"));
    let terminal = sandbox.ok("sensitivity ford.toml --draws 20 --games 10 --out results");
    let outputs =
        [terminal, shown(&sandbox.read("results/report.html")), sandbox.ok("report results --markdown")];
    let lines = FORD.lines().zip(1..).filter(|(line, _)| line.starts_with("flight_level"));
    let places: Vec<_> = lines.map(|(_, number)| format!("ford.toml, line {number}")).collect();
    assert_eq!(places.len(), 2);
    assert!(outputs.iter().all(|text| places.iter().all(|place| text.contains(place))), "{}", outputs[0]);
}

#[test]
fn compare_names_the_fairest_variant_and_not_the_largest_change() {
    let sandbox = sandbox_with(
        "[options.rout]\nname = \"Red Panic\"\nset = { \"sides.red.flight_level\" = 2 }\n\
         [options.relief]\nname = \"Fresh Heart\"\nabout = \"Red rallies.\"\nincludes = [\"stout-hearts\"]\n\
         set = { \"sides.red.flight_level\" = 22 }",
    );
    sandbox
        .write("ford.toml", &sandbox.read("ford.toml").replacen("flight_level = 16", "flight_level = 10", 1));
    let line = "compare ford.toml --variant rout --variant relief --games 300";
    let found = sandbox.json(line);
    assert!(
        headline(&found).starts_with("Fresh Heart is the fairest")
            && headline(&found).contains("target of 50%"),
        "{found}"
    );
    assert_eq!(found["fairest"], "relief");
    assert_eq!(found["variants"][1]["about"], "Red rallies. It includes Stout Hearts.");
    assert!(
        headline(&sandbox.json(&format!("{line} --target white=0.99")))
            .starts_with("Red Panic is the fairest")
    );
}

#[test]
fn what_compares_nothing_says_so() {
    let sandbox = sandbox_with("");
    for line in [
        "compare ford.toml --variant sides.red.flight_level=16 --games 10",
        "sweep ford.toml --vary sides.red.flight_level=4..6:5 --games 10",
    ] {
        assert!(headline(&sandbox.json(line)).contains("nothing was compared"), "{line}");
    }
}

#[test]
fn a_run_is_told_in_printed_names() {
    let text =
        Sandbox::new().ok("run first-st-albans --option tonman-embankment --games 20 --bot york=random");
    for id in ["tonman-embankment", "loss-check", "timed-engagement", "york.", "as york", "ook effect"] {
        assert!(!text.contains(id), "{id} in:\n{text}");
    }
    assert!(
        text.contains("random as Yorkists") && text.contains("A Loss Check") && text.contains("King Henry"),
        "{text}"
    );
}

#[test]
fn a_dash_is_standard_output_and_never_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("g.toml", "[[check]]\nscenario = 'even.toml'\nwin_rate = [0.01, 0.99]");
    assert!(sandbox.ok("check g.toml --markdown -").starts_with("## Balance"));
    sandbox.refuses("run even.toml --games 2 --out -", "standard output");
    assert!(!sandbox.path("-").exists());
}
