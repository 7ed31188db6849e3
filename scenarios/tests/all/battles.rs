//! The bundled Men of Iron battles, against what their sources print.

use std::collections::BTreeSet;

use vaward_engine::hex::HexNumber;
use vaward_engine::men_of_iron::setup::{BattleSetup, Mechanism, battle_flight_number};
use vaward_engine::men_of_iron::{Hexside, Kind, Setup};
use vaward_scenarios::{Document, Faults, Standing, men_of_iron};

const BATTLES: [(&str, &[&str]); 8] = [
    ("first-st-albans", &["thin-red-line", "too-few-longbows", "small-world", "tonman-embankment"]),
    ("blore-heath", &["over-the-top"]),
    ("second-st-albans", &["damp-weather", "fear-and-disorder"]),
    ("towton", &[]),
    ("barnet", &["no-fog", "fog-lifting", "treachery"]),
    ("tewkesbury", &["on-the-road-again"]),
    ("bosworth", &["kingdom-for-a-stanley", "stanley-steamroller", "move-to-contact", "traditional"]),
    ("agincourt", &["french-disorder", "french-combat-results"]),
];
const OFFERED: [&str; 2] = ["battle-flight", "pursuit"];

/// A scenario's id and then its options, such as "barnet no-fog".
fn load(case: &str) -> Result<Document, Faults> {
    let words: Vec<String> = case.split(' ').map(str::to_owned).collect();
    Document::load(&words[0], &words[1..], &[])
}

fn document(case: &str) -> Document {
    load(case).unwrap_or_else(|faults| panic!("{case}: {faults}"))
}

fn compiled(document: &Document) -> Setup {
    men_of_iron::compile(document).unwrap_or_else(|faults| panic!("{}: {faults}", document.id())).setup
}

/// Each battle as it stands, and with each option and what that requires.
fn every_case() -> impl Iterator<Item = Document> {
    BATTLES.into_iter().flat_map(|(id, own)| {
        let base = document(id);
        let with = |option: &&str| document(&format!("{id} {}", base.with_required(option).join(" ")));
        let variants: Vec<Document> = own.iter().chain(&OFFERED).map(with).collect();
        variants.into_iter().chain([base])
    })
}

fn battle<'a>(setup: &'a Setup, id: &str) -> &'a BattleSetup {
    setup.battles.iter().find(|battle| battle.id == id).unwrap_or_else(|| panic!("no Battle {id}"))
}

fn kind(letters: &str) -> Kind {
    Kind::ALL.into_iter().find(|kind| kind.abbreviation() == letters).unwrap_or_else(|| panic!("{letters}"))
}

#[test]
fn each_battle_offers_its_options_and_no_others() {
    for (id, own) in BATTLES {
        let document = document(id);
        let offered: BTreeSet<&str> = document.options().iter().map(|option| option.id.as_str()).collect();
        assert_eq!(offered, own.iter().copied().chain(OFFERED).collect(), "{id}");
    }
}

#[test]
fn every_option_loads_and_changes_the_battle() {
    for variant in every_case().filter(|case| !case.chosen().is_empty()) {
        let (base, mut changed) = (compiled(&document(variant.id())), compiled(&variant));
        changed.rules.clone_from(&base.rules);
        assert!(base != changed, "{} {:?}", variant.id(), variant.chosen());
    }
}

#[test]
fn options_that_the_source_lets_combine_load_together() {
    for case in [
        "first-st-albans too-few-longbows tonman-embankment",
        "first-st-albans small-world tonman-embankment",
        "blore-heath over-the-top",
        "second-st-albans damp-weather fear-and-disorder",
        "barnet fog-lifting treachery",
        "bosworth kingdom-for-a-stanley stanley-steamroller move-to-contact",
        "bosworth kingdom-for-a-stanley stanley-steamroller traditional",
        "agincourt french-disorder french-combat-results",
    ] {
        let document = document(&format!("{case} battle-flight pursuit"));
        assert_eq!(compiled(&document).faults(), [], "{case}");
    }
}

#[test]
fn combinations_that_the_source_rules_out_are_refused_with_the_reason() {
    for (case, reason) in [
        ("first-st-albans thin-red-line small-world", "original deployment"),
        ("first-st-albans small-world too-few-longbows", "original"),
        ("barnet no-fog fog-lifting", "no fog to lift"),
        ("barnet battle-flight pursuit treachery no-fog", "only in fog"),
        ("barnet battle-flight treachery", "returns from Pursuit"),
        ("bosworth move-to-contact traditional", "whole deployment"),
        ("towton pursuit", "battle-flight"),
    ] {
        let refusal = load(case).err().unwrap_or_else(|| panic!("{case} was accepted")).to_string();
        assert!(refusal.contains(reason), "{case}: {refusal}");
    }
}

/// Each Battle's number, but for a leader with no units, is half its strength plus one. Ambushers join later.
fn assert_battle_flight_formula(document: &Document) {
    let setup = compiled(document);
    for (index, battle) in setup.battles.iter().enumerate().filter(|battle| !battle.1.units.is_empty()) {
        let ambushes = setup.specials.iter().any(
            |special| matches!(&special.mechanism, Mechanism::Ambush(ambush) if ambush.battle.index() == index),
        );
        let units: Vec<_> =
            battle.units.iter().filter(|unit| !ambushes || unit.hex.is_some()).cloned().collect();
        let case = format!("{} {:?} {}", document.id(), document.chosen(), battle.id);
        assert_eq!(battle_flight_number(&units), battle.battle_flight, "{case}");
    }
}

#[test]
fn battle_flight_numbers_follow_the_formula_at_every_plausible_count() {
    // Too Few Longbows takes units away and leaves the printed numbers.
    for case in every_case().filter(|case| !case.chosen().iter().any(|option| option == "too-few-longbows")) {
        assert_battle_flight_formula(&case);
        let counts =
            || case.parameters().iter().filter(|value| value.group.as_deref() == Some("unit-counts"));
        for end in [|range: (i64, i64)| range.0, |range: (i64, i64)| range.1] {
            let sets: Vec<String> =
                counts().filter_map(|count| Some(format!("{}={}", count.path, end(count.range?)))).collect();
            let varied = case.vary(&[], &sets).unwrap_or_else(|faults| panic!("{}: {faults}", case.id()));
            assert_battle_flight_formula(&varied);
        }
    }
}

#[test]
fn printed_numbers_are_kept() {
    // Flight Levels and Seizure counters in the order of the file, the clock, and each Battle Flight number.
    type Numbers = (&'static str, [u16; 4], Option<u8>, &'static [u16]);
    let printed: [Numbers; 8] = [
        ("first-st-albans", [6, 2, 10, 3], Some(8), &[1, 2, 2, 2, 3, 3, 3]),
        ("blore-heath", [27, 2, 22, 4], Some(12), &[5, 10, 3, 8, 4]),
        ("second-st-albans", [40, 4, 25, 3], Some(12), &[1, 4, 16, 16, 12, 7, 9, 3]),
        ("towton", [65, 4, 68, 4], None, &[22, 5, 26, 3, 6, 19, 20, 13]),
        ("barnet", [37, 3, 33, 4], None, &[3, 8, 7, 7, 8, 7, 8]),
        ("tewkesbury", [20, 3, 22, 4], Some(12), &[4, 5, 4, 4, 4, 3]),
        ("bosworth", [18, 4, 22, 3], Some(12), &[3, 10, 6, 8, 6, 4, 3]),
        ("agincourt", [14, 4, 30, 2], Some(12), &[]),
    ];
    for (id, sides, clock, battle_flight) in printed {
        let setup = compiled(&document(id));
        let numbers = setup.sides.0.each_ref().map(|side| [side.flight_level, side.seizure_counters.into()]);
        assert_eq!(numbers.concat(), sides, "{id}");
        let start = setup.specials.iter().find_map(|special| match special.mechanism {
            Mechanism::Clock(clock) => Some(clock.start),
            _ => None,
        });
        assert_eq!(start, clock, "{id}");
        let numbers: Vec<u16> = setup.battles.iter().map(|battle| battle.battle_flight).collect();
        assert!(battle_flight.is_empty() || numbers == battle_flight, "{id}: {numbers:?}");
    }
}

/// Each line of `printed.txt` is a case, a Battle, and what the source gives of it.
#[test]
fn surviving_hexes_and_counts_are_as_printed() {
    let lines = include_str!("printed.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    for line in lines {
        let [case, id, facts] = line.split(" | ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        let setup = compiled(&document(case));
        let battle = battle(&setup, id);
        for fact in facts.split(", ") {
            let words: Vec<&str> = fact.split(' ').collect();
            let count = |letters| battle.units.iter().filter(|unit| unit.kind == kind(letters)).count();
            if let Ok(printed) = words[0].parse::<usize>() {
                assert_eq!(count(words[1]), printed, "{case} {id}: {fact}");
                continue;
            }
            for hex in words[1..].iter().map(|hex| Some(HexNumber::new(hex.parse().unwrap()))) {
                let found = match (words[0], battle.units.iter().find(|unit| unit.hex == hex)) {
                    ("leader", _) => battle.leader.as_ref().is_some_and(|leader| leader.hex == hex),
                    ("any", unit) => unit.is_some(),
                    (letters, unit) => unit.is_some_and(|unit| unit.kind == kind(letters)),
                };
                assert!(found, "{case} {id}: {fact}");
            }
        }
    }
}

#[test]
fn what_the_sources_lack_is_never_marked_as_source() {
    for case in every_case() {
        assert_ne!(case.standing("map"), Standing::Source, "{}", case.id());
        let ratings = [".leader.activation", ".leader.range", ".leader.charisma"];
        for value in case.parameters().iter().filter(|value| !value.default) {
            let path = &value.path;
            // Only Agincourt's deployment and the longbows of Blore Heath survive whole.
            let whole = case.id() == "agincourt" || case.id() == "blore-heath" && path.contains("longbow");
            let lost_hexes = !whole && path.contains(".units.") && path.ends_with(".hexes");
            if lost_hexes || ratings.iter().any(|rating| path.ends_with(rating)) {
                assert_ne!(value.standing, Standing::Source, "{} {:?} {path}", case.id(), case.chosen());
            }
        }
    }
}

#[test]
fn the_only_ways_into_st_albans_are_its_gates_and_bridges() {
    let map = compiled(&document("first-st-albans")).map;
    let closed = |a: HexNumber, b: HexNumber| {
        let barrier = |side: &&(_, _, Hexside)| matches!(side.2, Hexside::Ditch | Hexside::River);
        map.hexsides.iter().filter(barrier).any(|side| [(a, b), (b, a)].contains(&(side.0, side.1)))
    };
    let mut reached = vec![HexNumber::new(1836)];
    let mut done = 0;
    while let Some(&from) = reached.get(done) {
        let neighbours =
            map.grid.hex(from).unwrap().neighbours().into_iter().filter(|&hex| map.grid.contains(hex));
        let fresh = |to: &HexNumber| !closed(from, *to) && !reached.contains(to);
        let next: Vec<HexNumber> = neighbours.map(|hex| map.grid.number(hex)).filter(fresh).collect();
        reached.extend(next);
        done += 1;
    }
    for (hex, inside) in
        [(1939, true), (2437, true), (2636, true), (2739, false), (1232, false), (1132, false)]
    {
        assert_eq!(reached.contains(&HexNumber::new(hex)), inside, "{hex}");
    }
}
