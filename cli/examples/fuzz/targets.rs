//! The parsers, each with the samples that are damaged for it. `feed` says whether the input was accepted.

use std::fs;
use std::path::{Path, PathBuf};

use vaward_analysis::gate::Gate;
use vaward_analysis::stats::Precision;
use vaward_analysis::sweep::Vary;
use vaward_analysis::time::{PlaytestLog, parse_slot};
use vaward_engine::BySide;
use vaward_runner::{BotSpec, Shard};
use vaward_scenarios::{Document, bundled_ids};

/// One input, and what it is for: a path to set, or nothing.
pub type Sample = (&'static str, Vec<u8>);

pub struct Target {
    pub name: &'static str,
    pub samples: fn() -> Vec<Sample>,
    pub feed: fn(&str, &Path) -> bool,
}

pub const TARGETS: [Target; 7] = [
    Target { name: "scenario", samples: scenarios, feed: scenario },
    Target {
        name: "hex-list",
        samples: hex_lists,
        feed: |path, file| set(&format!("{path}='{}'", text(file))),
    },
    Target { name: "setting", samples: settings, feed: |_, file| set(&text(file)) },
    Target { name: "sheet", samples: sheets, feed: |path, file| set(&format!("{path}={}", file.display())) },
    Target { name: "check", samples: checks, feed: |_, file| Gate::read(file).is_ok() },
    Target { name: "playtests", samples: playtests, feed: playtest },
    Target { name: "argument", samples: arguments, feed: argument },
];

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn bytes(path: &str) -> Vec<u8> {
    fs::read(in_repository(path)).expect("a sample from the repository")
}

fn text(file: &Path) -> String {
    String::from_utf8_lossy(&fs::read(file).expect("the input")).into_owned()
}

fn lines(path: &'static str, lines: &str) -> Vec<Sample> {
    lines.lines().map(|line| (path, line.trim().into())).collect()
}

thread_local! {
    static TUTORIAL: Document = {
        let path = in_repository("examples/tutorial/crossing.toml");
        Document::load(&path.to_string_lossy(), &[], &[]).expect("the tutorial")
    };
}

/// Whatever loads must also play, and whatever does not must be explained.
fn play(loaded: Result<Document, vaward_scenarios::Faults>) -> bool {
    let Ok(document) = loaded.map_err(|faults| faults.to_string()) else { return false };
    let groups: Vec<String> = document.groups().into_iter().map(|group| group.name).collect();
    document.redraw(1, 0, &groups);
    if let Ok(matchup) =
        vaward_runner::compile(&document, &BySide([BotSpec::default(), BotSpec::named("random")]))
    {
        matchup.worker().and_then(|mut worker| worker.play(1, 0)).expect("a game");
    }
    true
}

fn set(setting: &str) -> bool {
    play(TUTORIAL.with(|tutorial| tutorial.vary(&[], &[setting.to_owned()])))
}

fn scenarios() -> Vec<Sample> {
    let mut all: Vec<_> =
        bundled_ids().iter().map(|id| bytes(&format!("scenarios/data/battles/{id}.toml"))).collect();
    all.push(bytes("examples/ford.toml"));
    let charts = bytes("scenarios/data/charts/blood-and-roses.toml");
    all.into_iter().map(|file| ("", file)).chain([("charts", charts.clone()), ("charts", charts)]).collect()
}

fn scenario(path: &str, file: &Path) -> bool {
    if !path.is_empty() {
        return set(&format!("{path}={}", file.display()));
    }
    let loaded = Document::load(&file.to_string_lossy(), &[], &[]);
    if let Ok(document) = &loaded
        && let Some(option) = document.options().get(text(file).len() % 8)
    {
        play(document.vary(&document.with_required(&option.id), &[]));
    }
    play(loaded)
}

fn hex_lists() -> Vec<Sample> {
    let hexes = "0701, 0802–0805, 0910-08, 912
        08xx-09xx, XX01 except 0801:0903
        0701>0912>1301; all except xx02-xx11";
    let hexsides = "0603/0703, 09xx/10xx except 0906/1006
        around 0701:0902, 0601-0603/0701-0704";
    let paths =
        ["map.hexes.bog", "map.roads.lane", "map.out_of_play", "sides.york.battles.main.units.longbow.hexes"];
    paths
        .into_iter()
        .flat_map(|path| lines(path, hexes))
        .chain(lines("map.hexsides.ditch", hexsides))
        .collect()
}

fn settings() -> Vec<Sample> {
    let mut all = lines(
        "",
        "sides.*.battles.*.units.longbow.pavise=true
        sides.york.values.longbow={ flight_points = 1, defence = 1 }
        options.wet-strings.modifiers.1.drm=-3
        rules.clock={ mechanism = \"clock\", timed = \"york\", start = 8 }
        charts=men-of-iron",
    );
    let current = TUTORIAL.with(|tutorial| tutorial.parameters().to_vec());
    all.extend(
        current.iter().map(|parameter| ("", format!("{}={}", parameter.path, parameter.value).into())),
    );
    all
}

fn sheets() -> Vec<Sample> {
    let chart = |name: &str| bytes(&format!("scenarios/tests/all/sheets/{name}.csv"));
    vec![
        ("order_of_battle", bytes("examples/tutorial/armies.csv")),
        ("order_of_battle", bytes("examples/tutorial/armies.csv")),
        ("map.terrain", bytes("examples/tutorial/terrain.csv")),
        ("charts.units", chart("units")),
        ("charts.terrain", chart("terrain-effects")),
        ("charts.shock.matrix", chart("matrix")),
        ("charts.fire.ranges", chart("ranges")),
        ("charts.fire.at_foot", chart("fire-at-foot")),
        ("charts.shock.results", chart("shock-results")),
    ]
}

fn checks() -> Vec<Sample> {
    let check = "format = 1\nseed = 7\n[[check]]\nscenario = \"dbr-mirror\"\noptions = [\"spearmen\"]\nside = \"red\"\n\
        bot = { red = \"random\" }\nwin_rate = [0.40, 0.60]\nminutes = [60, 180]\ndrift = 0.02\nmax_games = 2000\n";
    vec![("", check.into()), ("", bytes("examples/balance.toml"))]
}

fn playtests() -> Vec<Sample> {
    vec![("", "scenario,winner,minutes,activations,notes\ncrossing,york,95,40,\"close, late\"\n,draw,2:30,,\n,Lancastrians,1h 5m,31,\n".into())]
}

fn playtest(_: &str, file: &Path) -> bool {
    thread_local! {
        static LAYOUT: vaward_runner::Layout = TUTORIAL.with(|tutorial| {
            vaward_runner::compile(tutorial, &BySide::default()).expect("the tutorial").layout().clone()
        });
    }
    LAYOUT
        .with(|layout| PlaytestLog::read(file, "crossing", layout))
        .map_err(|error| error.to_string())
        .is_ok()
}

fn arguments() -> Vec<Sample> {
    lines(
        "",
        "captain:style=bold,forbid=charge\nmarshal:effort=4\nsides.york.flight_level=8..16\nyork=0.5\n2/4\n0.5\n2h 30m\n2:30",
    )
}

fn argument(_: &str, file: &Path) -> bool {
    let text = text(file);
    let accepted = [
        text.parse::<BotSpec>().is_ok(),
        text.parse::<Vary>().is_ok(),
        text.parse::<vaward_analysis::Target>().is_ok(),
        text.parse::<Shard>().is_ok(),
        text.parse::<Precision>().is_ok(),
        parse_slot(&text).is_ok(),
    ];
    accepted.contains(&true)
}
