//! Mistakes in DBR scenario files, and the standings of the bundled charts.

use vaward_scenarios::{Document, Standing};

use super::drill::drill;

#[test]
fn mistakes_are_named() {
    let cases = [
        ("Bx(O) 5,5", "`Bx(O)` is not a troop type and grade"),
        ("Ln(E) 5,5", "only blades, warband and bows can be graded (E)"),
        ("Bd 5,9", "stands in the same square"),
        ("Bd 19,5 count=3", "runs off the table"),
        ("Bd 5,1 count=2 width=1", "runs off the table"),
        ("Bd 25,5", "a whole number from 1 to 20"),
        ("Bd 5,5 count=0", "is empty"),
        ("Bd 5,5 spearmen", "spearmen are a kind of pikes"),
        ("Ln 5,5 mounted_infantry", "only foot can be mounted infantry"),
        ("Ln 5,5 dismounts_as='LH'", "must dismount as foot"),
        ("Bd 5,5 genral", "general"),
        ("Bd 1,20 count=250 width=20", "field at most 250"),
    ];
    for (element, expected) in cases {
        let faults = drill("", &[element], &["Bd 5,9"]).faults();
        assert!(faults.contains(expected) && faults.contains("drill.toml"), "{element}: {faults}");
    }
    assert!(
        drill("", &["Bd 5,5 general", "Bd 6,5 general"], &["Bd 5,9"]).faults().contains("only one general")
    );
    assert!(drill("blade-e", &["Bd 5,5"], &["Bd 5,9"]).faults().contains("blades-e"));
    assert!(drill("warband-e-support", &["Bd 5,5"], &["Bd 5,9"]).faults().contains("needs Warband (E)"));
}

#[test]
fn only_what_the_amendments_state_stands_as_source() {
    let document = Document::load("dbr-mirror", &[], &[]).unwrap();
    let stated = ["pips.order", "pips.group_width", "allies", "dismounting.within", "troops.shot.support"];
    let assumed = ["troops.blades.against_foot", "troops.pikes.support", "breaks", "grades", "square"];
    let standing = |path| document.standing(&format!("charts.{path}"));
    assert_eq!(stated.map(standing), [Standing::Source; 5]);
    assert_eq!(assumed.map(standing), [Standing::Assumed; 5]);
}

#[test]
fn armies_that_were_adjusted_for_balance_stand_as_calibrated() {
    let document = Document::load("dbr-burgundian-wars", &[], &[]).unwrap();
    assert_eq!(
        document.standing("sides.swiss.commands.nachhut.elements.pikemen.count"),
        Standing::Calibrated
    );
}
