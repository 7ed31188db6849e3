//! A Battle's `shift`, which moves its whole deployment and keeps its shape.

use vaward_engine::hex::{Direction, Grid, HexNumber};
use vaward_engine::men_of_iron::setup::BattleSetup;

use super::names;
use crate::Field;
use crate::document::standing::{MAX_SHIFT, Mark};

pub(super) fn apply(field: &Field, grid: Option<Grid>, battle: &mut BattleSetup) {
    let (distance, toward) = (field.get("shift"), field.get("shift_to"));
    let hexes = distance.given().map(|distance| distance.int(-MAX_SHIFT..=MAX_SHIFT));
    if hexes.is_none() {
        offer_to_redraw(field, &distance, &toward);
    }
    let mut way = toward.given().map_or(Direction::Twelve, |toward| names::direction(&toward));
    let (Some(hexes), Some(grid)) = (hexes, grid) else { return };
    if hexes < 0 {
        way = way.opposite();
    }
    let step = |from: HexNumber, _| {
        let to = grid.hex(from)?.neighbour(way);
        grid.contains(to).then(|| grid.number(to))
    };
    let leader = battle.leader.iter_mut().map(|leader| &mut leader.hex);
    let places = battle.units.iter_mut().map(|unit| &mut unit.hex).chain(leader).flatten();
    // A hex that is off the map already has its own fault.
    let mut places: Vec<_> = places.filter(|hex| grid.hex(**hex).is_some()).collect();
    let moved = |from: HexNumber| (0..hexes.abs()).try_fold(from, step).ok_or(from);
    match places.iter().map(|hex| moved(**hex)).collect::<Result<Vec<_>, _>>() {
        Ok(moved) => places.iter_mut().zip(moved).for_each(|(place, to)| **place = to),
        Err(from) => distance.fault(
            format!("this would shift the piece in hex {from} off the map"),
            "shift the Battle less far, or another way",
        ),
    }
}

/// A Battle may shift in a redraw only if `[standings]` says so of all its units' hexes, since one hex that is
/// known fixes the rest.
fn offer_to_redraw(battle: &Field, distance: &Field, toward: &Field) {
    let entries = battle.get("units").items();
    let lists = entries.iter().filter(|entry| entry.is_table()).map(|entry| entry.get("hexes"));
    let marks: Option<Vec<&Mark>> = lists.flat_map(|hexes| hexes.marks()).collect();
    let least = marks.into_iter().flatten().min_by_key(|mark| mark.shift);
    let Some(mark) = least.filter(|mark| mark.shift > 0) else { return };
    distance.offer_to_redraw(0, 1..=mark.shift, mark);
    if toward.given().is_none() {
        let [first, others @ ..] = Direction::ALL.map(|way| i64::from(way.oclock()));
        toward.offer_to_redraw(first, others.into_iter(), mark);
    }
}
