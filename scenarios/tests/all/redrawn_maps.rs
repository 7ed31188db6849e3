//! Battles that shift, and features that have other plausible places.

use std::collections::HashSet;

use vaward_scenarios::men_of_iron::{Compiled, compile};
use vaward_scenarios::{Document, Faults, Scalar};

use crate::ford::{FORD, assert_fault, ford, strings, with_sets};

const SHIFTS: &str = "[standings]\n'sides.*.battles.*.units.*.hexes' = { standing = 'assumed', group = 'places', shift = 1 }\n";

/// The hexes of Red's van: its leader's, and then its units'.
fn van(compiled: &Compiled) -> String {
    let van = &compiled.setup.battles[1];
    let hexes = van.leader.iter().map(|leader| leader.hex).chain(van.units.iter().map(|unit| unit.hex));
    hexes.map(|hex| hex.unwrap().to_string()).collect::<Vec<_>>().join(" ")
}

fn shifted(hexes: i8, oclock: u8) -> Result<Compiled, Faults> {
    let van = "sides.red.battles.van";
    with_sets(&[&format!("{van}.shift={hexes}"), &format!("{van}.shift_to={oclock}")])
}

fn hedge(line: &str) -> Result<Document, Faults> {
    Document::from_text("ford", &format!("{FORD}\n[standings]\n{line}"))
}

#[test]
fn a_battle_shifts_with_its_leader_and_keeps_its_shape() {
    assert_eq!(van(&shifted(1, 2).unwrap()), "0505 0503 0505 0507 0509");
    assert_eq!(van(&shifted(2, 4).unwrap()), "0606 0604 0606 0608 0610");
    assert_eq!(van(&shifted(-1, 12).unwrap()), "0406 0404 0406 0408 0410");
    assert_eq!(shifted(0, 4).unwrap(), with_sets(&[]).unwrap());
    assert_fault(shifted(3, 12), "shift the piece in hex 0403 off the map");
    assert_fault(shifted(1, 3), "a direction crosses a hexside");
    assert!(shifted(1, 10).unwrap_err().to_string().contains("two units are in hex 0303"));
}

#[test]
fn a_redraw_shifts_a_battle_every_way_that_can_be_played() {
    let document = ford(SHIFTS);
    let drawn =
        |draw| van(&compile(&document.vary(&[], &document.redraw(1, draw, &["places"])).unwrap()).unwrap());
    let leaders: HashSet<String> = (0..60).map(|draw| drawn(draw)[..4].to_owned()).collect();
    for hex in ["0405", "0404", "0406", "0505", "0506"] {
        assert!(leaders.contains(hex), "{hex} in {leaders:?}");
    }
    let unplayable = |draw| document.with_settings(&document.assumed().draw(1, draw, &["places"])).is_err();
    assert!((0..60).any(unplayable));
}

#[test]
fn one_known_hex_or_a_shift_of_its_own_keeps_a_battle_in_place() {
    let shifts = |document: &Document| {
        let group = document.groups().into_iter().find(|group| group.name == "places").unwrap();
        group.paths.contains(&"sides.red.battles.van.shift".to_owned())
    };
    assert!(shifts(&ford(SHIFTS)));
    assert!(!shifts(&ford(&format!("{SHIFTS}'sides.red.battles.van.units.longbow.hexes' = 'partial'"))));
    for set in ["sides.red.battles.van.units.MM.hexes='0410'", "sides.red.battles.van.shift=0"] {
        assert!(!shifts(&ford(SHIFTS).vary(&[], &strings(&[set])).unwrap()), "{set}");
    }
}

#[test]
fn a_redraw_takes_each_alternative_and_ours() {
    let line =
        "'map.hexes.bog' = { standing = 'assumed', group = 'bog', alternatives = ['0805', '0806-0807'] }";
    let document = hedge(line).unwrap();
    let drawn: HashSet<String> = (0..20).map(|draw| document.redraw(1, draw, &["bog"]).concat()).collect();
    let wanted = ["", "map.hexes.bog=\"0805\"", "map.hexes.bog=\"0806-0807\""];
    assert_eq!(drawn, strings(&wanted).into_iter().collect());
}

#[test]
fn a_line_that_could_redraw_nothing_is_refused() {
    for (path, keys, words) in [
        ("map.hexes.bog", "alternatives = ['0805']", "needs `group`"),
        ("map.hexes.bog", "group = 'bog', alternatives = [true]", "in quotes"),
        ("map.hexes", "group = 'bog', alternatives = ['0805']", "only a text can have"),
        ("sides.red.flight_level", "group = 'level', alternatives = ['9']", "a number takes a `range`"),
        ("map.hexes.bog", "group = 'bog', shift = 1", "nothing can `shift`"),
    ] {
        assert_fault(hedge(&format!("'{path}' = {{ standing = 'assumed', {keys} }}")), words);
    }
}

#[test]
fn a_copy_of_barnet_is_redrawn_as_barnet_is_until_the_hedge_is_typed_over() {
    let (barnet, folder) = (Document::load("barnet", &[], &[]).unwrap(), tempfile::tempdir().unwrap());
    let edited = |ours: &str, typed: &str| {
        for (name, text) in barnet.copy().unwrap() {
            std::fs::write(folder.path().join(name), text.replace(ours, typed)).unwrap();
        }
        Document::validate(folder.path().join("barnet.toml").to_str().unwrap(), &[], &[]).map(|found| found.0)
    };
    let listed = |document: &Document| document.alternatives().map(|it| it.1.clone()).collect::<Vec<_>>();
    let copy = edited("", "").unwrap();
    assert_eq!((copy.groups(), listed(&copy)), (barnet.groups(), listed(&barnet)));
    assert_eq!(listed(&copy)[2].value, Scalar::Text("4602-4612/4702-4712".to_owned()));
    assert_eq!(listed(&edited("hedgerow = \"5002", "hedgerow = \"5003").unwrap()), []);
    assert_fault(
        edited("4802-4812", "4802-4892"),
        "cannot be \"4802-4892/4902-4912\": hex 4892 is off the map",
    );
    let first = Document::load("barnet@0.1", &[], &[]).unwrap();
    assert!(first.groups().iter().all(|group| !["hedge", "deployments"].contains(&group.name.as_str())));
}
