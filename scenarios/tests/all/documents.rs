//! Options, settings, stored inputs and copies.

use std::fs;

use vaward_engine::Side;
use vaward_engine::men_of_iron::Kind;
use vaward_engine::men_of_iron::charts::{FireResult, Harm};
use vaward_engine::men_of_iron::setup::First;
use vaward_scenarios::men_of_iron::compile;
use vaward_scenarios::{Document, Inputs, Standing, bundled_ids, schema};

use crate::ford::{FORD, assert_fault, ford, strings, with_sets};

#[test]
fn the_ford_loads_as_it_stands() {
    let setup = with_sets(&[]).unwrap().setup;
    let units: Vec<usize> = setup.battles.iter().map(|battle| battle.units.len()).collect();
    assert_eq!((units, setup.map.hexes.len(), setup.map.hexsides.len()), (vec![7, 4, 7, 4], 5, 2));
    assert_eq!((setup.sides[Side::First].id.as_str(), setup.battles[0].battle_flight), ("red", 4));
    assert!(matches!(setup.first, First::Roll(_)));
}

#[test]
fn results_tables_hold_from_each_row_to_the_next() {
    use FireResult::*;
    let charts = with_sets(&[]).unwrap().setup.charts;
    let results = [-30, 1, 2, 3, 4, 6, 7, 30].map(|roll| charts.fire.at_foot.disordered.result(roll));
    assert_eq!(results, [NoEffect, NoEffect, Retreat, Retreat, Retired, Retired, Eliminated, Eliminated]);
    let [seven, eight] = [7, 8].map(|roll| charts.shock.shock.disordered.result(roll));
    assert_eq!(
        [(seven.defender, seven.continues), (eight.defender, eight.continues)],
        [(Harm::Retired, false), (Harm::Eliminated, true)]
    );
}

#[test]
fn settings_reach_the_scenario_its_charts_and_keys_left_out() {
    let setup = with_sets(&[
        "sides.red.flight_level = 12",
        "sides.white.loss_check_die=false",
        "charts=men-of-iron",
        "charts.shock.matrix.DM.Inf=-3",
        "charts.terrain.houses.mounted=5",
        "sides.*.battles.*.units.longbow.pavise=true",
        "sides.red.values.infantry.defence=-2",
        "sides.red.battles.van.leader.hex=0403",
        "name=1471",
    ]);
    let setup = setup.unwrap().setup;
    assert_eq!(
        (setup.sides.0[0].flight_level, setup.sides.0[1].loss_check_die, &setup.name[..]),
        (12, false, "1471")
    );
    assert_eq!(setup.charts.fire.ranges[Kind::Longbow], [2, 1, -1]);
    assert_eq!(setup.charts.shock.matrix[Kind::DismountedMenAtArms][Kind::Infantry], -3);
    assert_eq!(setup.battles.iter().flat_map(|battle| &battle.units).filter(|unit| unit.pavise).count(), 6);
    let defence = |battle: usize| setup.battles[battle].units[3].values[Kind::Infantry].defence;
    assert_eq!([defence(0), defence(2)].map(|faces| (faces.in_order, faces.disordered)), [(-2, -1), (0, 1)]);
}

#[test]
fn every_listed_value_can_be_set_to_itself() {
    for id in ["second-st-albans", "bosworth", "dbr-mirror"] {
        let document = Document::load(id, &[], &[]).unwrap();
        let values = |document: &Document| {
            document.parameters().iter().map(|it| format!("{}={}", it.path, it.value)).collect::<Vec<_>>()
        };
        assert_eq!(values(&document.vary(&[], &values(&document)).unwrap()), values(&document));
    }
}

const OPTIONS: &str = r#"
[options.stouter]
includes = ["stout-hearts"]
set = { "sides.white.flight_level" = 30 }
[options.no-bows]
requires = { low-sun = "They are dazzled." }
excludes = ["stouter"]
remove = ["sides.red.battles.*.units.longbow"]
deployments.red.van.leader.hex = "0409"
"#;

#[test]
fn options_apply_after_those_that_they_include_and_before_settings() {
    let level = |sets| {
        compile(&ford(OPTIONS).vary(&strings(&["stouter"]), &strings(sets)).unwrap()).unwrap().setup.sides.0
            [1]
        .flight_level
    };
    assert_eq!(
        [
            level(&[]),
            level(&["sides.white.flight_level=9"]),
            level(&["options.stouter.set.sides.white.flight_level=7"])
        ],
        [30, 9, 7]
    );
    let setup = compile(&ford(OPTIONS).vary(&strings(&["no-bows", "low-sun"]), &[]).unwrap()).unwrap().setup;
    assert_eq!((setup.battles[1].units.len(), &setup.rules), (1, &strings(&["low-sun", "no-bows"])));
    assert_eq!(
        (setup.modifiers[0].rules.0, setup.modifiers[0].when.side, setup.specials[0].rules.0),
        (1, Some(Side::Second), 2)
    );
}

#[test]
fn options_that_cannot_be_played_are_refused_with_the_reason() {
    let choose = |ids| ford(OPTIONS).vary(&strings(ids), &[]);
    assert_fault(choose(&["no-bows"]), "requires `low-sun`: They are dazzled.");
    assert_fault(choose(&["no-bows", "low-sun", "stouter"]), "exclude each other");
    assert_fault(choose(&["low-snu"]), "did you mean `low-sun`?");
}

#[test]
fn stored_inputs_load_with_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    fs::write(&path, FORD.replace("\"blood-and-roses\"", "\"ours.toml\"")).unwrap();
    fs::write(folder.path().join("ours.toml"), "extends = \"blood-and-roses\"\nshock.flank_drm = 1").unwrap();
    let first =
        Document::load(path.to_str().unwrap(), &strings(&["low-sun"]), &strings(&["first=red"])).unwrap();
    drop(folder);
    let stored: Inputs = serde_json::from_str(&serde_json::to_string(first.inputs()).unwrap()).unwrap();
    let again = Document::from_inputs(&stored).unwrap();
    assert_eq!((again.id(), compile(&again).unwrap()), ("mine", compile(&first).unwrap()));
    assert_eq!(compile(&again).unwrap().setup.charts.shock.flank_drm, 1);
}

#[test]
fn a_copy_is_the_same_battle_until_a_value_is_typed_over() {
    for id in bundled_ids() {
        let (original, folder) = (Document::load(id, &[], &[]).unwrap(), tempfile::tempdir().unwrap());
        let files = original.copy().unwrap();
        let load = |change: fn(&str) -> String| {
            files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), change(text)).unwrap());
            Document::load(folder.path().join(&files[0].0).to_str().unwrap(), &[], &[]).unwrap()
        };
        assert_eq!(load(str::to_owned).parameters(), original.parameters(), "{id}");
        if original.system() == "men-of-iron" {
            let edited = load(|text| text.replace("\nflank_drm = 2", "\nflank_drm = 1"));
            let standings =
                ["charts.shock.flank_drm", "charts.shock.rear_drm"].map(|path| edited.standing(path));
            assert_eq!(standings, [Standing::Source, Standing::Assumed], "{id}");
        }
    }
}

#[test]
fn the_schema_knows_the_keys_and_their_limits() {
    let schema = schema("men-of-iron").unwrap();
    let side = &schema["properties"]["sides"]["additionalProperties"];
    assert_eq!(
        (&side["additionalProperties"], &side["properties"]["seizure_counters"]["maximum"]),
        (&false.into(), &8.into())
    );
    let mechanisms = &schema["properties"]["rules"]["additionalProperties"]["properties"]["mechanism"];
    assert_eq!(mechanisms["anyOf"][0]["enum"][0], "clock");
}
