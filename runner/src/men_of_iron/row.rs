//! A game's tally as a row, and the layout that names its columns.

use vaward_engine::men_of_iron::{Ending, Outcome, Position, Scenario};
use vaward_engine::{BySide, Side};

use super::SYSTEM;
use super::names::Names;
use crate::{EndingName, Layout, Row, Verdict, column};

const PER_SIDE: [&str; 7] = [
    column::ACTIVATIONS,
    column::PASSES,
    column::ORDERS,
    column::ROLLS,
    column::DECISIONS,
    column::WORST_DEFICIT,
    column::LEADER_POINTS,
];
const PER_GAME: [&str; 4] = [column::MARGIN, column::LEADER_DECIDED, column::FIRST_MOVER, column::FOUGHT];

pub(super) fn layout(scenario: &Scenario, bots: BySide<String>) -> Layout {
    let setup = scenario.setup();
    let sides = setup.sides.0.each_ref();
    let mut layout = Layout::new(SYSTEM.id, BySide(sides.map(|side| side.id.as_str())), bots);
    layout.side_names = sides.map(|side| side.name.clone());
    layout.flight_levels = Some(sides.map(|side| side.flight_level.into()));
    layout.endings = Ending::ALL.map(|ending| EndingName::new(ending.id(), ending.is_unfinished())).into();
    layout.endings.extend(scenario.conditions().victories.iter().map(|it| EndingName::new(&it.id, false)));
    layout.rules.clone_from(&setup.rules);
    layout.battles = scenario.battle_ids().map(|id| Names(scenario).battle_id(id)).collect();
    PER_SIDE.into_iter().for_each(|name| layout.add_side_columns(name));
    PER_GAME.into_iter().for_each(|name| layout.add_column(name));
    layout
}

/// `needs` is the lowest printed Flight Level at which each side would have passed its last Loss Check.
pub(super) fn row(game: u64, outcome: Outcome, position: &Position, needs: BySide<u16>) -> Row {
    let (tally, sides) = (position.tally(), &position.scenario().setup().sides);
    let sum = |counts: BySide<u32>| counts.0.iter().sum();
    let mut row = Row {
        game,
        verdict: Verdict::new(outcome.winner, outcome.ending.is_unfinished()),
        ending: position.victory().map_or(outcome.ending as usize, |(index, _)| Ending::ALL.len() + index)
            as u8,
        activations: sum(tally.activations),
        orders: sum(tally.orders),
        rolls: sum(tally.rolls),
        flight_points: BySide::from_fn(|side| position.flight_points(side).into()),
        fired: tally.fired.0,
        ..Row::default()
    };
    let per_side: [_; PER_SIDE.len()] = [
        tally.activations,
        tally.passes,
        tally.orders,
        tally.rolls,
        tally.decisions,
        tally.worst_deficit.map(u32::from),
        tally.leader_points.map(u32::from),
    ];
    let percent = |side: Side| {
        100 * i64::from(position.flight_points(side)) / i64::from(position.flight_level(side).max(1))
    };
    let by_check = matches!(outcome.ending, Ending::LossCheck | Ending::KingLost);
    let by_leaders = |loser: Side| {
        by_check && needs[loser].saturating_sub(tally.leader_points[loser]) <= sides[loser].flight_level
    };
    let per_game: [_; PER_GAME.len()] = [
        outcome.winner.map_or(0, |winner| percent(winner.enemy()) - percent(winner)),
        outcome.winner.is_some_and(|winner| by_leaders(winner.enemy())).into(),
        tally.first.map_or(-1, |side| side.index() as i64),
        tally.fought.into(),
    ];
    row.set_columns(per_side.into_iter().flat_map(|counts| counts.0).map(i64::from).chain(per_game));
    row
}
