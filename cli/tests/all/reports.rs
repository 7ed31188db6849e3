//! Pages, as `--out`, `report`, `replay --html` and `atlas` write them.

use std::collections::HashSet;
use std::fs;

use serde_json::Value;
use vaward_analysis::stats::format::{percent, points};
use vaward_analysis::stats::wilson;

use crate::sandbox::Sandbox;

const FORD: &str = include_str!("../../../examples/ford.toml");
const MARKUP: &str = "</script><b>\"&";

/// Each command's folder, the rest of its line, and the charts that its page must have.
const STUDIES: [(&str, &str, &[&str]); 6] = [
    ("run", "--games 60", &["win-rate", "playing-time", "flight-points", "fighting"]),
    ("compare", "--factorial low-sun,stout-hearts --games 30", &["forest", "effects"]),
    ("flight", "--games 20", &["flight-levels", "win-rate"]),
    ("sweep", "--vary sides.red.flight_level=15..17 --games 20", &["sweep"]),
    ("sensitivity", "--draws 4 --games 3", &["tornado", "draws"]),
    ("ladder", "--bots random captain --games 10", &["ratings", "balance-1"]),
];

/// A sandbox with the ford on it, under awkward names.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let names =
        [("The Ford", MARKUP), ("Red Rose", MARKUP), ("White Rose", "=1+1 Orléans"), ("Red Duke", MARKUP)];
    let rename =
        |text: String, (old, new): (&str, &str)| text.replace(&format!("\"{old}\""), &format!("'{new}'"));
    sandbox.write("ford.toml", &names.into_iter().fold(FORD.to_owned(), rename));
    sandbox
}

/// What a reader sees of HTML or SVG. It loses any name that was written as markup.
pub fn shown(markup: &str) -> String {
    // The player's code has a `<` here and there.
    let (before, code) = markup.split_once("<script type=\"module\">").unwrap_or((markup, ""));
    let markup = [before, code.split_once("</script>").map_or("", |(_, after)| after)].concat();
    let mut text = String::new();
    for element in markup.split('<').filter(|it| !it.starts_with("script") && !it.starts_with("style")) {
        text.extend([element.split_once('>').map_or("", |(_, text)| text), " "]);
    }
    let entities =
        [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#x2f;", "/"), ("&#x27;", "'"), ("&amp;", "&")];
    entities.into_iter().fold(text, |text, (entity, letter)| text.replace(entity, letter))
}

/// Every way in which a page may print a figure of this JSON.
fn allowed(json: &Value, figures: &mut HashSet<String>) {
    let mut allow = |share: f64| figures.extend([percent(share), points(share)]);
    match json {
        Value::Number(number) => allow(number.as_f64().unwrap()),
        Value::Array(items) => items.iter().for_each(|item| allowed(item, figures)),
        Value::Object(fields) => {
            // Draws and endings are stored as counts, and printed as shares too.
            if let (Some(games), Some(endings)) = (json["games"].as_u64(), json["endings"].as_object()) {
                for count in endings.values().chain([&json["draws"], &json["unfinished"]]) {
                    let share = wilson(count.as_u64().unwrap(), games);
                    [share.rate, share.low, share.high].into_iter().for_each(&mut allow);
                }
            }
            if let (Some(screened), Some(real)) = (json["screened"].as_f64(), json["share"]["rate"].as_f64())
            {
                allow(screened - real);
            }
            fields.values().for_each(|field| allowed(field, figures));
        }
        _ => {}
    }
}

/// Asserts that each percentage and each change in points is from the JSON, and that there are some.
#[track_caller]
pub fn assert_figures_are_from(json: &str, text: &str) {
    let mut figures = HashSet::new();
    allowed(&serde_json::from_str(json).unwrap(), &mut figures);
    let words = text.split([' ', '\n', '(', ')', ',', ';', ':']).map(|word| word.trim_end_matches('.'));
    let is_figure = |word: &&str| {
        let number = word.strip_suffix('%').or_else(|| word.strip_prefix(['+', '-']));
        number.is_some_and(|number| number.contains('.') && number.parse::<f64>().is_ok())
    };
    let printed: Vec<_> = words.filter(is_figure).collect();
    assert!(printed.len() >= 3, "{text}");
    for figure in printed {
        assert!(figures.contains(figure), "{figure} is not in the JSON:\n{text}");
    }
}

#[test]
fn every_page_keeps_its_order_its_names_and_its_folders_figures() {
    let sandbox = sandbox();
    for (command, flags, charts) in STUDIES {
        sandbox.ok(&format!("{command} ford.toml {flags} --out {command}"));
        let (html, json) = (
            sandbox.read(&format!("{command}/report.html")),
            sandbox.read(&format!("{command}/summary.json")),
        );
        let parts =
            ["class=\"verdict\"", "<figure", "What is assumed", &format!("vaward {command} ford.toml")];
        assert!(parts.map(|part| html.find(part).expect(part)).is_sorted(), "{command}");
        assert!(!html.contains(MARKUP) && shown(&html).contains(MARKUP), "{command}");
        assert!(!html.contains(" src=") && !html.contains("href=\"http"), "{command} needs another file");
        assert_figures_are_from(&json, &shown(&html));
        for chart in charts {
            let svg = sandbox.read(&format!("{command}/charts/{chart}.svg"));
            assert!(
                svg.starts_with("<svg") && !svg.contains("<b>") && !svg.contains("NaN"),
                "{command} {chart}"
            );
        }

        let markdown = sandbox.ok(&format!("report {command} --markdown"));
        assert!(markdown.starts_with("# \\</script\\>\\<b\\>\"\\&\n"), "{markdown}");
        assert_figures_are_from(&json, &markdown);

        fs::remove_file(sandbox.path(&format!("{command}/report.html"))).unwrap();
        sandbox.ok(&format!("report {command}"));
        assert!(sandbox.read(&format!("{command}/report.html")) == html, "{command} is rebuilt differently");
    }
    for chart in ["win-rate", "flight-points", "fighting"] {
        let text = shown(&sandbox.read(&format!("run/charts/{chart}.svg")));
        assert!(text.contains(MARKUP) && text.contains("=1+1 Orléans"), "{text}");
    }
}

/// Every figure could be from the JSON, and still be the other side's.
#[test]
fn a_sides_name_is_followed_by_its_own_rate() {
    let sandbox = Sandbox::new();
    sandbox.write("ford.toml", FORD);
    let terminal = sandbox.ok("run ford.toml --set sides.white.flight_level=20 --games 97 --out run");
    let json: Value = serde_json::from_str(&sandbox.read("run/summary.json")).unwrap();
    let rate = |side: &str| percent(json["sides"][side]["rate"].as_f64().unwrap());
    let sides = [("Red Rose", rate("red")), ("White Rose", rate("white"))];
    assert_ne!(sides[0].1, sides[1].1);
    // A chart's text is in the order of drawing, not of reading.
    let html = sandbox.read("run/report.html");
    let page: String = html.split("<svg").map(|part| part.rsplit("</svg>").next().unwrap()).collect();
    for text in [terminal, shown(&page), sandbox.ok("report run --markdown")] {
        for [(name, own), (other_name, other)] in [[&sides[0], &sides[1]], [&sides[1], &sides[0]]] {
            let after_name = text.split(name).skip(1).map(|rest| rest.split(other_name).next().unwrap());
            let first_shares: Vec<_> =
                after_name.filter_map(|rest| rest.split_inclusive('%').next()).collect();
            assert!(first_shares.iter().any(|words| words.ends_with(own)), "{name}: {text}");
            assert!(!first_shares.iter().any(|words| words.ends_with(other)), "{name}: {text}");
        }
    }
}

#[test]
fn one_game_and_a_certain_win_draw() {
    let sandbox = sandbox();
    sandbox.ok("run ford.toml --games 1 --out one");
    sandbox.ok("run ford.toml --games 20 --set sides.red.flight_level=1 --set sides.white.flight_level=200 --out sure");
    assert!(shown(&sandbox.read("sure/charts/win-rate.svg")).contains("100.0% (83.9% to 100.0%)"));
    sandbox.ok("sweep ford.toml --vary sides.white.flight_level=200..202 --set sides.red.flight_level=1 --games 1 --out flat");
    for page in ["one", "sure", "flat"].map(|dir| sandbox.read(&format!("{dir}/report.html"))) {
        assert!(page.contains("<figure") && !page.contains("NaN"));
    }
}

#[test]
fn results_outlive_a_page_that_cannot_be_drawn() {
    let sandbox = sandbox();
    sandbox.ok("run even.toml --games 10 --out results");
    fs::remove_dir_all(sandbox.path("results/charts")).unwrap();
    sandbox.write("results/charts", "in the way");
    sandbox.refuses("report results", "cannot write");
    assert_eq!(crate::sandbox::untimed(&sandbox.read("results/summary.json"))["games"], 10);
    sandbox.refuses("report nowhere", "does not exist");
}

#[test]
fn forcing_a_folder_drops_its_old_charts_but_not_the_users_copies() {
    let sandbox = sandbox();
    sandbox.ok("run even.toml --games 10 --out results");
    sandbox.write("results/charts/mine.svg", &sandbox.read("results/charts/win-rate.svg"));
    sandbox.ok("ladder even.toml --bots random captain --games 10 --out results --force");
    let there =
        ["win-rate", "mine", "ratings"].map(|it| sandbox.path(&format!("results/charts/{it}.svg")).exists());
    assert_eq!(there, [false, true, true]);
}

#[test]
fn a_ladder_of_several_scenarios_does_not_pass_off_the_first_ones_standings_as_everyones() {
    let sandbox = sandbox();
    sandbox.ok("ladder ford.toml first-st-albans --bots captain bold --games 10 --out results");
    let page = sandbox.read("results/report.html");
    assert!(
        page.contains("Each scenario has assumptions of its own") && page.contains("may be reconstructed")
    );
    assert!(!page.contains("values of"));
}

#[test]
fn a_folder_of_other_rules_is_still_reported() {
    let sandbox = sandbox();
    sandbox.ok("run ford.toml --games 10 --out old");
    let mut inputs: Value = serde_json::from_str(&sandbox.read("old/inputs.json")).unwrap();
    inputs["fingerprint"]["hash"] = "0".into();
    sandbox.write("old/inputs.json", &inputs.to_string());
    sandbox.ok("report old");
    assert!(sandbox.read("old/report.html").contains("A typical game\",\"about"), "its saved games are kept");

    fs::remove_file(sandbox.path("old/sample.json")).unwrap();
    sandbox.ok("report old");
    let page = sandbox.read("old/report.html");
    assert!(page.contains("No game could be played again") && page.contains("id=\"win-rate\""));
}

#[test]
fn the_atlas_is_drawn_from_its_json_and_its_links_lead_somewhere() {
    let sandbox = sandbox();
    sandbox.ok("atlas ford.toml even.toml --games 20 --out atlas");
    let (front, json) = (sandbox.read("atlas/README.md"), sandbox.read("atlas/atlas.json"));
    assert!(
        front.contains("| [\\</script\\>\\<b\\>\"\\&](ford.md) |") && front.contains("| Too few games |"),
        "{front}"
    );
    for page in ["ford", "even"].map(|page| sandbox.read(&format!("atlas/{page}.md"))) {
        assert_figures_are_from(&json, &page);
        for link in [&page, &front].into_iter().flat_map(|text| text.split("](").skip(1)) {
            let file = link.split_once(')').unwrap().0;
            assert!(sandbox.path("atlas").join(file).is_file(), "{file}");
        }
    }

    let mut atlas: Value = serde_json::from_str(&json).unwrap();
    atlas["battles"][0]["assumptions"]["spread"] = 0.1.into();
    atlas["battles"][0]["assumptions"]["spread_at_most"] = 0.1.into();
    atlas["battles"][0]["assumptions"]["range"] = serde_json::json!({ "from": 0.12, "to": 0.34 });
    sandbox.write("atlas/atlas.json", &atlas.to_string());
    sandbox.ok("report atlas");
    assert!(sandbox.read("atlas/README.md").contains("| 12% to 34% (rough) |"));
    sandbox.refuses("atlas ford.toml --games 20 --out atlas", "--force");
}
