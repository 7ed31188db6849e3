//! Mistakes are refused at their line, with the fix.

use std::fs;

use vaward_scenarios::{Document, Fault, Faults};

use crate::ford::{FORD, assert_fault, with_sets};

fn validate(text: &str) -> Result<Vec<Fault>, Faults> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ford.toml");
    fs::write(&path, text).unwrap();
    Ok(Document::validate(path.to_str().unwrap(), &[], &[])?.1)
}

/// What is right, what is typed instead, and part of the message or the help.
const SLIPS: [(&str, &str, &str); 9] = [
    ("woods =", "wood =", "did you mean `woods`?"),
    ("0603/0703", "0603/0803", "0603 touches 0602, 0703, 0704, 0604, 0504, 0503"),
    ("flight_level = 16", "fligth_level = 16", "did you mean `flight_level`?"),
    ("facing = 3", "facing = 4", "1, 3, 5, 7, 9 or 11"),
    ("\"0409\"", "\"0405\"", "two units are in hex 0405"),
    ("1308-1309", "1308-1310", "make the count 5"),
    ("\"1209\"", "\"1219\"", "the map runs from 0101 to 1511"),
    ("target_side = \"red\"", "target_side = \"rde\"", "did you mean `red`?"),
    ("sides.white.flight", "sides.whte.flight", "did you mean `white`?"),
];

#[test]
fn every_fault_is_reported_at_once_at_its_line() {
    let text = SLIPS.iter().fold(FORD.to_owned(), |text, (right, typed, _)| text.replacen(right, typed, 1));
    let faults = validate(&text).unwrap_err();
    assert_eq!(faults.all().len(), SLIPS.len(), "{faults}");
    for (fault, (right, _, words)) in faults.all().iter().zip(SLIPS) {
        assert_eq!(fault.line(), FORD.lines().position(|line| line.contains(right)).map(|index| index + 1));
        assert!(fault.to_string().contains(words), "{fault}");
    }
}

#[test]
fn a_set_up_that_could_not_be_played_is_refused() {
    for (setting, words) in [
        ("sides.red.flight_level=-1", "from 0 to 9999"),
        ("sides.red.flight_level", "PATH=VALUE"),
        ("sides.red.battles.van.units.3.count=1", "has no `3`"),
        ("format=2", "cannot be set"),
        ("map.to=9999", "within 64 columns and 64 rows"),
        ("map.out_of_play=0409", "hex 0409 is out of play"),
        ("map.hexes.houses=0409", "cannot stand in hex 0409"),
        ("map.hexes.stream=0409", "move it to `hexsides`"),
        ("sides.red.battles.van.leader.hex=1205", "not on the same side"),
        ("sides.red.battles.van.leader.overall=true", "2 overall commanders"),
        ("sides.red.battles.van.units=[{ type = 'LB', count = 2 }]", "no way onto the map"),
        ("sides.red.battles.van.units=[{ type = 'LB', count = 512 }]", "at most 512 units"),
        ("sides.red.battles.main.units.infantry.limbered=true", "cannot be `limbered`"),
        ("rules.x={ mechanism = 'clok', timed = 'red', start = 3 }", "did you mean `clock`?"),
        ("rules.x={ mechanism = 'clock', timed = 'red' }", "needs `start`"),
        ("rules.x={ mechanism = 'flank-attack', battle = 'van' }", "as in `red.van`"),
        ("rules.x={ mechanism = 'pursuit', bonus = 2 }", "without the `battle-flight` mechanism"),
        ("charts.shock.results.in_order.3.from=1", "from low rolls to high"),
        ("name=\"\\u001b[2J\"", "control character"),
    ] {
        assert_fault(with_sets(&[setting]), words);
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    assert_fault(validate(&format!("{FORD}#{}", " ".repeat(1 << 20))), "1 MiB");
    assert_fault(validate(&format!("x = {}{}", "[".repeat(40), "]".repeat(40))), "nested over 16 deep");
    assert_fault(validate(&format!("extends = \"ford.toml\"\n{FORD}")), "in a circle");
    assert_fault(validate(&format!("{FORD}\nincludes = [\"stout-hearts\"]")), "includes itself");
    assert_fault(validate(&FORD.replace("format = 1", "format = 2")), "newer Vaward");
    assert_fault(
        validate(&FORD.replace("\"0804\"", &format!("\"{}\"", "all,".repeat(7000)))).map_err(first),
        "over 1000000 hexes",
    );
}

fn first(faults: Faults) -> Faults {
    faults.all()[0].clone().into()
}

#[test]
fn what_is_legal_but_pointless_is_a_warning() {
    let warnings = |right, typed| {
        validate(&FORD.replacen(right, typed, 1))
            .unwrap()
            .iter()
            .map(|it| it.message().to_owned())
            .collect::<Vec<_>>()
    };
    // Red is worth 29 Flight Points, and a 9 makes 38.
    assert!(warnings("flight_level = 16", "flight_level = 37").is_empty());
    assert!(
        warnings("flight_level = 16", "flight_level = 38")[0].contains("`red` can never fail a Loss Check")
    );
    assert_eq!(warnings("= 22", "= 16"), ["option `stout-hearts` changes nothing"]);
    assert_eq!(warnings("drm = -2", "drm = 0"), ["a DRM of 0 changes nothing"]);
}

#[test]
fn a_cost_that_is_no_number_is_one_fault_and_names_both_forms() {
    let sets = ["charts.terrain.clear.foot=\"1/2\"".to_owned()];
    let faults = vaward_scenarios::Document::load("barnet", &[], &sets).unwrap_err();
    let [fault] = faults.all() else { panic!("{faults}") };
    assert!(
        faults.to_string().contains("a whole number from 1 to") && faults.to_string().contains("or `closed`"),
        "{fault}"
    );
}
