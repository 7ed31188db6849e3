//! How far a condition is from holding, in activations. It is a rough guide to what is urgent.

use vaward_engine::hex::Hex;
use vaward_engine::men_of_iron::conditions::{Troops, When};
use vaward_engine::men_of_iron::{Kind, Position, Status, Unit, UnitId};

/// The delay of a condition that can no longer hold.
pub const NEVER: i32 = 999;
/// The activations, of both sides, that go by for each move of one Battle.
const ACTIVATIONS_A_MOVE: i32 = 3;

pub fn belongs(unit: &Unit, troops: Troops) -> bool {
    match troops {
        Troops::Battle(battle) => unit.battle == battle,
        Troops::Side(side) => unit.side == Some(side),
    }
}

/// The movement points from a hex to the nearest of a goal's. Of a large goal, only the closest few are tried.
pub fn route(position: &Position, kind: Kind, from: Hex, goal: &[Hex]) -> i32 {
    let closest = goal.iter().map(|hex| hex.distance(from)).min().unwrap_or(0);
    let near = goal.iter().filter(|hex| hex.distance(from) <= closest + 1);
    near.map(|&hex| position.scenario().routes(kind, hex).from(from)).min().map_or(255, i32::from)
}

/// The moves that a unit needs to get into a goal.
pub fn moves(position: &Position, id: UnitId, goal: &[Hex]) -> Option<i32> {
    let unit = position.unit(id);
    let (from, lost) = match unit.status {
        Status::InOrder | Status::Disordered => {
            (unit.hex, i32::from(position.in_contact(unit) && !goal.contains(&unit.hex)))
        }
        Status::Retired => (unit.hex, 3),
        Status::Waiting => (*position.entries(id).first()?, 3),
        _ => return None,
    };
    let allowance = i32::from(position.allowance(id)).max(1);
    Some(lost + (route(position, unit.kind, from, goal) + allowance - 1) / allowance)
}

/// The activations before `count` of these troops could be in a goal.
fn march(position: &Position, troops: Troops, goal: &[Hex], count: usize) -> i32 {
    let mut units = [0; 16];
    for id in position.unit_ids().filter(|&id| belongs(position.unit(id), troops)) {
        moves(position, id, goal).into_iter().for_each(|moves| units[moves.min(15) as usize] += 1);
    }
    let mut arrived = 0;
    let enough = units.into_iter().position(|units| {
        arrived += units;
        arrived >= count
    });
    enough.map_or(NEVER, |moves| ACTIVATIONS_A_MOVE * moves.max(1) as i32)
}

/// The activations that must go by, whatever anyone does, before a condition can hold.
pub fn wait(position: &Position, when: &When) -> i32 {
    match when {
        When::Activations { .. } => delay(position, when),
        When::All(parts) => parts.iter().map(|part| wait(position, part)).max().unwrap_or(0),
        When::Any(parts) => parts.iter().map(|part| wait(position, part)).min().unwrap_or(0),
        _ => 0,
    }
}

/// The activations that it would take to meet all of a condition but its counts of activations.
pub fn work(position: &Position, when: &When) -> i32 {
    match when {
        When::Activations { .. } => 0,
        When::All(parts) => parts.iter().map(|part| work(position, part)).max().unwrap_or(0),
        _ => delay(position, when),
    }
}

pub fn delay(position: &Position, when: &When) -> i32 {
    match when {
        When::All(parts) => parts.iter().map(|part| delay(position, part)).max().unwrap_or(0),
        When::Any(parts) => parts.iter().map(|part| delay(position, part)).min().unwrap_or(NEVER),
        _ if position.meets(when) => 0,
        _ if position.settled(when).is_some() => NEVER,
        &When::Activations { count, side } => {
            (i32::from(count) - position.activations(side) as i32) * if side.is_some() { 2 } else { 1 }
        }
        &When::Holds { ref hexes, side, count } => {
            let short = usize::from(count) - position.count_held(hexes, side);
            let defenders = hexes.iter().filter(|&&hex| position.held_by(side.enemy()).contains(hex)).count();
            let in_the_way = (usize::from(count) + defenders).saturating_sub(hexes.len());
            march(position, Troops::Side(side), hexes, short.min(3)) + (short + 4 * in_the_way) as i32
        }
        &When::Reaches { ref hexes, troops, count } => march(position, troops, hexes, count.into()),
        &When::LeaderReaches { ref hexes, battle } => {
            let allowance = i32::from(position.scenario().charts().leaders.movement).max(1);
            let ride = |from: Hex| (route(position, Kind::Cavalry, from, hexes) + allowance - 1) / allowance;
            position.battle(battle).leader.map_or(30, |from| ACTIVATIONS_A_MOVE * ride(from))
        }
        &When::FlightPoints { side, points } => 2 * i32::from(points - position.flight_points(side)),
        &When::Die(at_most) => 10 / (i32::from(at_most) + 1),
        When::LeaderLost(_) => 40,
        When::Engaged(_) | When::Not(_) => 10,
    }
}
