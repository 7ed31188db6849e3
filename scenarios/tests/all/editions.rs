//! `barnet@0.1`: a bundled battle as an earlier release had it.

use std::fs;

use vaward_scenarios::{Document, Standing, bundled_ids, men_of_iron};

fn guns_burst(document: &Document) -> bool {
    men_of_iron::compile(document).unwrap().additions.charts.gun_burst_chance > 0
}

fn load(scenario: &str) -> Document {
    Document::load(scenario, &[], &[]).unwrap()
}

#[test]
fn every_bundled_scenario_has_its_first_edition() {
    for id in bundled_ids() {
        let (old, new) = (load(&format!("{id}@0.1")), load(id));
        assert_eq!((old.id(), old.name()), (format!("{id}@0.1").as_str(), new.name()));
        let changed = new.system() == "men-of-iron";
        assert_eq!((new.has_changed_since("0.1"), old.has_changed_since("0.1")), (changed, false));
        assert!(!changed || (guns_burst(&new) && !guns_burst(&old)), "{id}");
    }
    let faults = Document::load("barnet@0.7", &[], &[]).unwrap_err();
    assert!(faults.all()[0].help().contains("barnet@0.1"), "{faults}");
}

#[test]
fn a_file_follows_the_battle_that_it_extends_unless_an_edition_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, base: &str| {
        let path = folder.path().join(name);
        fs::write(&path, format!("format = 1\nsystem = 'men-of-iron'\nextends = '{base}'")).unwrap();
        path.to_str().unwrap().to_owned()
    };
    let (follows, fixed) = (write("follows.toml", "barnet"), write("fixed.toml", "barnet@0.1"));
    assert!(guns_burst(&load(&follows)) && !guns_burst(&load(&fixed)));
    let old = load(&format!("{follows}@0.1"));
    assert!(!guns_burst(&old) && !guns_burst(&Document::from_inputs(old.inputs()).unwrap()));
}

#[test]
fn the_switches_chosen_by_second_st_albans_say_so() {
    let albans = load("second-st-albans");
    assert!(albans.claims().calibrated && !load("barnet").claims().calibrated);
    for switch in ["losses_hold_clock", "declining_moves_clock", "flat_entry_cost"] {
        assert_eq!(albans.standing(&format!("charts.switches.{switch}")), Standing::Calibrated);
    }
}

#[test]
fn stored_inputs_keep_their_own_copy_of_a_bundled_file() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("mine.toml");
    let text = "format = 1\nsystem = 'men-of-iron'\nextends = 'barnet'\n";
    std::fs::write(&path, text).unwrap();
    let path = path.to_str().unwrap();
    // As a release with another Barnet would have stored it.
    let today = serde_json::to_string(Document::load(path, &[], &[]).unwrap().inputs()).unwrap();
    let stored: vaward_scenarios::Inputs =
        serde_json::from_str(&today.replace("Montagu", "Neville")).unwrap();
    let setup =
        vaward_scenarios::men_of_iron::compile(&Document::from_inputs(&stored).unwrap()).unwrap().setup;
    assert!(setup.battles.iter().flat_map(|battle| &battle.leader).any(|it| it.name.contains("Neville")));
    assert!(stored.matches(path));
    std::fs::write(path, format!("{text}name = 'Mine'\n")).unwrap();
    assert!(!stored.matches(path));
}
