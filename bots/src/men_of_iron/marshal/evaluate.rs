//! A guess at who is winning, for playouts that stop short of the end.

use vaward_engine::men_of_iron::{Status, View};
use vaward_engine::{BySide, Side};

use crate::men_of_iron::captain::flight_chance;

/// A won game, in the units of [`evaluate`].
pub(super) const WIN: i64 = 10_000;

/// How well a side stands, from `-WIN` to `WIN`.
pub(super) fn evaluate(view: &View) -> i64 {
    let side = view.side();
    // Hundredths of a Flight Point: those already lost, and a share of those that shaken units stand to lose.
    let mut lost = BySide::from_fn(|side| 100 * i64::from(view.flight_points(side)));
    for (id, unit) in view.unit_ids().zip(view.units()) {
        let points = i64::from(view.values(id).flight_points);
        let pending = match unit.status {
            Status::Disordered if view.in_contact(unit) => 25 + 30 * points,
            Status::Disordered => 15 + 15 * points,
            Status::Retired => 10 + 20 * points,
            Status::Eliminated => 70,
            _ => 0,
        };
        if let Some(side) = unit.side {
            lost[side] += pending;
        }
    }
    let spare = |side: Side| {
        let die = if view.scenario().setup().sides[side].loss_check_die { 400 } else { 0 };
        (100 * i64::from(view.flight_level(side)) + 100 - die - lost[side]).max(0) + 300
    };
    let mut spare = BySide::from_fn(spare);
    if let Some((timed, left)) = view.timed_side().zip(view.clock()) {
        // The timed side lasts only until it flees or the clock runs out, whichever is sooner.
        let by_clock = i64::from(left) * i64::from(view.flight_level(timed.enemy())) * 25;
        spare[timed] = spare[timed] * by_clock / (spare[timed] + by_clock).max(1) + 1;
    }
    for ally in
        view.scenario().battle_ids().filter(|id| view.scenario().setup().battles[id.index()].side.is_none())
    {
        if let Some(side) = view.battle(ally).side {
            spare[side] += 40 * i64::from(view.battle(ally).on_map);
        }
    }
    let risk = i64::from(flight_chance(view, side.enemy()) - flight_chance(view, side)) * WIN / 40;
    ((spare[side] - spare[side.enemy()]) * WIN * 3 / 2 / (spare[side] + spare[side.enemy()]) + risk)
        .clamp(-WIN, WIN)
}
