//! How a game starts: a unit's `zone` and `retired`, and `[start]`.

use std::collections::HashSet;
use std::ops::Range;

use vaward_engine::Side;
use vaward_engine::hex::HexNumber;
use vaward_engine::men_of_iron::setup::{Additions, Mechanism, Start, Zone};
use vaward_engine::men_of_iron::{BattleId, Setup};

use super::charts;
use super::conditions::as_written;
use super::hex_list::Hexes;
use crate::{Field, suggest};

/// One entry of a Battle's `units`.
pub(super) struct UnitEntry<'a> {
    pub battle: BattleId,
    /// The places of its units in the Battle.
    pub units: Range<usize>,
    pub field: Field<'a>,
}

pub(super) fn read(
    root: &Field,
    entries: &[UnitEntry],
    hexes: &Hexes,
    setup: &mut Setup,
    additions: &mut Additions,
) {
    entries.iter().for_each(|entry| unit_entry(entry, hexes, additions));
    let start = &mut additions.start;
    // A small zone within a large one must be filled first.
    start.zones.sort_by_key(|zone| zone.hexes.len());
    for &(battle, _) in &start.retired {
        let battle = &setup.battles[battle.index()];
        if let Some(side) = battle.side.filter(|_| battle.counts_flight_points) {
            start.flight_points[side] += u16::from(setup.charts.victory.retired);
        }
    }
    if let Some(table) = root.get("start").given() {
        position(&table, setup, start);
    }
    give_example_hexes(setup, additions);
}

fn unit_entry(entry: &UnitEntry, hexes: &Hexes, additions: &mut Additions) {
    let (field, start) = (&entry.field, &mut additions.start);
    if !field.is_table() {
        return;
    }
    if field.get("retired").given().is_some_and(|retired| retired.flag()) {
        start.retired.extend(entry.units.clone().map(|index| (entry.battle, index)));
    }
    let Some(zone) = field.get("zone").given() else { return };
    let before = zone.faults_so_far();
    let hexes = hexes.list(&zone);
    if ["hexes", "spare"].into_iter().any(|key| field.get(key).given().is_some()) {
        zone.key_fault(
            "these units have both hexes and a `zone`".to_owned(),
            "keep one of the two".to_owned(),
        );
    } else if !entry.units.is_empty() {
        // A list at fault stands in as every hex, so that no lack of room is reported as well.
        let hexes = if zone.faults_so_far() == before { hexes } else { every_hex() };
        additions.hex_lists.extend(as_written(&zone).map(|text| (hexes.clone(), text)));
        start.zones.push(Zone { battle: entry.battle, units: entry.units.clone(), hexes });
    }
}

fn every_hex() -> Vec<HexNumber> {
    (0..100).flat_map(|column| (0..100).map(move |row| HexNumber { column, row })).collect()
}

/// Puts each zone's units near its middle. Play ignores these hexes, but pictures and bots' plans need some.
fn give_example_hexes(setup: &mut Setup, additions: &Additions) {
    let grid = setup.map.grid;
    let mut taken = HashSet::new();
    for zone in &additions.start.zones {
        let open = zone.open_hexes(setup, additions);
        let mut open: Vec<_> =
            open.into_iter().filter_map(|number| Some((number, grid.hex(number)?))).collect();
        let (columns, rows) = open.iter().fold((0, 0), |(q, r), (_, hex)| (q + hex.q(), r + hex.r()));
        let count = open.len() as i32;
        open.sort_by_key(|(_, hex)| {
            let (q, r) = (hex.q() * count - columns, hex.r() * count - rows);
            q.abs() + r.abs() + (q + r).abs()
        });
        let free = open.into_iter().map(|(number, _)| number).filter(|&number| taken.insert(number));
        for (index, hex) in zone.units.clone().zip(free) {
            setup.battles[zone.battle.index()].units[index].hex = Some(hex);
        }
    }
}

fn position(table: &Field, setup: &mut Setup, start: &mut Start) {
    if let Some(clock) = table.get("clock").given() {
        start.clock = Some(clock.int(1..=255));
        if !setup.specials.iter().any(|special| matches!(special.mechanism, Mechanism::Clock(_))) {
            clock
                .fault("this scenario has no clock", "add a rule with the `clock` mechanism, or remove this");
        }
    }
    for (id, field) in table.get("sides").entries() {
        let Some(side) = Side::BOTH.into_iter().find(|&side| setup.sides[side].id == id) else {
            let help = suggest::advice(id, setup.sides.0.iter().map(|side| side.id.as_str()));
            field.key_fault(format!("there is no side `{id}`"), help);
            continue;
        };
        let (points, retired) = (field.get("flight_points"), start.flight_points[side]);
        let before = points.faults_so_far();
        start.flight_points[side] = points.int_or(0..=9999, retired);
        if start.flight_points[side] < retired && points.faults_so_far() == before {
            let message = format!("the side's Retired units alone come to {retired} Flight Points");
            points.fault(message, "give the side's total, Retired units included");
        } else if start.flight_points[side] > setup.sides[side].flight_level {
            points.warn("this is over the side's Flight Level, so it fails its first Loss Check", "lower it");
        }
        match field.get("counters").given() {
            Some(list) if list.is_list() => {
                let hand = hand(&list, setup);
                start.counters[side] = Some(hand);
                setup.sides[side].seizure_counters = hand.count_ones() as u8;
            }
            Some(count) => setup.sides[side].seizure_counters = count.int(0..=8),
            None => {}
        }
    }
}

/// Bit `n` is the `n`th Seizure counter of the charts.
fn hand(list: &Field, setup: &Setup) -> u8 {
    let cup = &setup.charts.activation.counters;
    let mut hand = 0;
    for item in list.items() {
        let before = item.faults_so_far();
        let counter = charts::seizure_counter(&item);
        match (0..cup.len()).find(|&place| cup[place] == counter && hand >> place & 1 == 0) {
            Some(place) => hand |= 1 << place,
            None if item.faults_so_far() > before => {}
            None => {
                item.fault("the side has no such counter left", "choose from `charts.activation.counters`")
            }
        }
    }
    hand
}
