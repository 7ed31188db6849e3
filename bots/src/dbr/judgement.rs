//! What the captain makes of the enemy in front of an element.

use vaward_engine::dbr::{ElementId, Kind, Position, Troops};

/// What it is worth, in combat factors, to destroy an enemy merely by outscoring it.
const QUICK_KILL: i32 = 1;
/// What it costs when two elements side by side dismount as one, and leave a gap in the line.
const LOST_FRONTAGE: i32 = 2;

/// How many factors ahead `troops` would be against `enemy`, by the chart alone.
fn chart_edge(position: &Position, troops: Kind, enemy: Kind) -> i32 {
    let charts = position.charts();
    let strength = |own, other| {
        charts.factor(own, other) + QUICK_KILL * i32::from(charts.of(other).destroyed_by.has(own))
    };
    strength(troops, enemy) - strength(enemy, troops)
}

/// How many factors ahead the element would be against this enemy's front, overlaps aside.
pub(super) fn edge(position: &Position, id: ElementId, enemy: ElementId) -> i32 {
    let (own, other) = (position.fights_as(id, enemy), position.fights_as(enemy, id));
    let extras = |id, troops: Troops| position.support(id, troops) + position.standing_factors(id);
    // It would be this element's own bound, in which Blades (E) are deadly to lancers.
    let halberds = position.element(id).fighting() == Troops::BLADES_E && other.kind == Kind::Lancers;
    chart_edge(position, own.kind, other.kind) + QUICK_KILL * i32::from(halberds) + extras(id, own)
        - extras(enemy, other)
}

/// The factors that mounted troops would gain against this enemy by dismounting.
pub(super) fn gain_on_foot(position: &Position, id: ElementId, enemy: ElementId) -> i32 {
    let Some(on_foot) = position.scenario().on_foot(id) else { return 0 };
    let (own, other) = (position.element(id).troops.kind, position.fights_as(enemy, id).kind);
    if position.defends_fortifications(enemy) && other != Kind::Baggage {
        return i32::MAX;
    }
    let second_rank = position.behind(id).is_some_and(|rear| position.element(rear).troops.kind == own);
    let narrows = position.charts().of(own).dismounts_in_pairs && !second_rank;
    chart_edge(position, on_foot.kind, other)
        - chart_edge(position, own, other)
        - LOST_FRONTAGE * i32::from(narrows)
}

/// The first element straight ahead, and how many free squares lie before it.
pub(super) fn first_ahead(position: &Position, id: ElementId) -> Option<(ElementId, i32)> {
    let element = position.element(id);
    let (mut square, mut gap) = (element.front(), 0);
    while position.is_free(square) {
        (square, gap) = (square.step(element.facing), gap + 1);
    }
    position.at(square).map(|other| (other, gap))
}
