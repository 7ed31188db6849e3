//! Scenario files of every system, with their charts, hex lists, conditions, options and standings.

use vaward_engine::BySide;
use vaward_runner::BotSpec;
use vaward_scenarios::{Document, bundled_ids};

use super::{FORD, explained};

const HEX_LISTS: &str = r#"
[map.areas]
mill = "0701, 0802–0805, 0910-08, 911"
[map.scenery]
hexes.bog = "08xx-09xx, XX01 except 0801:0903"
hexsides.ditch = "around mill, 0603/0703, 09xx/10xx except 0906/1006"
roads.lane = "0701>0910>1301"
[standings]
"sides.red.flight_level" = { value = 16, standing = "assumed", group = "levels", range = [10, 20] }
"#;

pub fn seeds() -> Vec<Vec<u8>> {
    let own_text = |id: &str| {
        let inputs = Document::load(id, &[], &[]).expect("a bundled scenario").inputs().clone();
        let inputs = serde_json::to_value(inputs).expect("its files");
        inputs["files"][inputs["scenario"].as_str().expect("its key")].as_str().expect("its text").to_owned()
    };
    let charts =
        "[charts]\nextends = \"men-of-iron\"\nterrain.woods.foot = 3\nfire.ranges.longbow = [1, 0]\n";
    let samples = [
        FORD.to_owned(),
        include_str!("../../../scenarios/data/keys/men-of-iron-sample.toml").to_owned(),
        format!("{FORD}{HEX_LISTS}"),
        FORD.replace("charts = \"blood-and-roses\"", "") + charts,
        FORD.replace("\n[map]", "\noffers = [\"battle-flight\"]\n[map]"),
    ];
    bundled_ids().into_iter().map(own_text).chain(samples).map(String::into_bytes).collect()
}

pub fn feed(input: &[u8]) -> bool {
    let loaded = str::from_utf8(input).ok().and_then(|text| explained(Document::from_text("fuzzed", text)));
    let Some(document) = loaded else { return false };
    // One further use for each input keeps the fuzzer quick.
    let options = document.options();
    match input.len() % 4 {
        0 => play(&document),
        1 if !options.is_empty() => {
            let option = &options[input.len() / 4 % options.len()];
            explained(document.vary(&document.with_required(&option.id), &[])).iter().for_each(play);
        }
        2 => {
            let groups: Vec<String> = document.groups().into_iter().map(|group| group.name).collect();
            explained(document.vary(&[], &document.redraw(1, 0, &groups)));
        }
        _ => document.review().iter().for_each(|warning| drop(warning.to_string())),
    }
    true
}

/// Whatever loads must also play.
fn play(document: &Document) {
    if let Some(matchup) =
        explained(vaward_runner::compile(document, &BySide([BotSpec::default(), BotSpec::named("random")])))
    {
        matchup.worker().and_then(|mut worker| worker.play(1, 0)).expect("a game");
    }
}
