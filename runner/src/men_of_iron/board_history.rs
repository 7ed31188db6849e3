//! The board after each event.

use vaward_engine::Side;
use vaward_engine::hex::Hex;
use vaward_engine::men_of_iron::own::intern_letters;
use vaward_engine::men_of_iron::setup::{Mechanism, PrizeKind};
use vaward_engine::men_of_iron::{Caltrop, Event, Position, Scenario, Status, Unit, UnitId};

use super::names::Names;
use crate::board_history::{Group, Member, Roster};
use crate::{BoardHistory, Frame, Piece, PieceState, Role};

/// Units come first, so that a unit's number in the log is its place among the pieces.
pub(super) fn blank(scenario: &Scenario) -> BoardHistory {
    let names = Names(scenario);
    let piece = |role, name| Piece { role, name };
    let unit = |id| piece(Role::Unit, names.unit_as(id, names.letters_as(id, scenario.unit_setup(id).kind)));
    let mut pieces: Vec<_> = scenario.unit_ids().map(unit).collect();
    for id in scenario.battle_ids() {
        pieces.extend([
            piece(Role::Standard, names.whose(id) + " Standard"),
            piece(Role::Leader, names.owner(id)),
        ]);
    }
    pieces.extend(scenario.prizes().iter().map(|prize| piece(Role::Marker, prize.name.clone())));
    for mechanism in scenario.mechanisms() {
        if let Mechanism::Caltrops(rule) = mechanism {
            pieces.extend(
                (0..rule.real + rule.dummies).map(|_| piece(Role::Marker, "Caltrop marker".to_owned())),
            );
        }
    }
    let mut history = BoardHistory::new(pieces);
    history.roster = roster(scenario);
    history
}

fn roster(scenario: &Scenario) -> Roster {
    let (names, mut roster) = (Names(scenario), Roster::default());
    for (id, battle) in scenario.battle_ids().zip(&scenario.setup().battles) {
        roster.groups.push(Group::new(names.battle(id), battle.side));
        let unit = |place| Member::new(id.index(), place + 1, names.wording().counter(id, place));
        roster.members.extend((0..battle.units.len()).map(unit));
    }
    for id in scenario.battle_ids() {
        roster
            .members
            .extend([String::new(), names.wording().ratings(id)].map(|it| Member::new(id.index(), 0, it)));
    }
    roster
}

pub(super) fn record(history: &mut BoardHistory, event: &Event, position: &Position) {
    let scenario = position.scenario();
    let printed = |hex: Hex| {
        let number = scenario.grid().number(hex);
        u16::from(number.column) * 100 + u16::from(number.row)
    };
    let piece = |side: Option<Side>, hex: Option<Hex>, label, status| PieceState {
        side: side.map(|side| side.index() as u8),
        hex: hex.map(printed),
        facing: 0,
        label,
        status,
    };
    let letters = |unit: &Unit| match unit.unit_type().own {
        Some(_) => intern_letters(Names(scenario).letters(unit)),
        None => unit.kind.abbreviation(),
    };
    let mut states = Vec::with_capacity(history.pieces.len());
    states.extend(position.unit_ids().map(|id| position.unit(id)).map(|unit| PieceState {
        facing: unit.facing.oclock(),
        ..piece(
            position.battle(unit.battle).side,
            unit.on_map().then_some(unit.hex),
            letters(unit),
            status_id(unit.status),
        )
    }));
    for battle in scenario.battle_ids().map(|id| position.battle(id)) {
        let leader = if battle.replaced { "replacement" } else { "in-order" };
        states.extend([
            piece(battle.side, battle.standard, "", "in-order"),
            piece(battle.side, battle.leader, "", leader),
        ]);
    }
    for (place, prize) in scenario.prizes().iter().enumerate() {
        let hex = scenario.grid().hex(prize.hex).filter(|_| !position.prize_taken(place));
        let label = if prize.kind == PrizeKind::King { "King" } else { "Bag" };
        states.push(piece(Some(prize.side), hex, label, "in-order"));
    }
    let caltrop = |it: &Caltrop| piece(None, Some(it.hex), if it.revealed { "X" } else { "?" }, "in-order");
    states.extend(position.caltrops().iter().map(caltrop));
    states.resize(history.pieces.len(), piece(None, None, "?", "gone"));
    let shot = |from: UnitId, to: UnitId| (printed(position.unit(from).hex), printed(position.unit(to).hex));
    let frame = Frame {
        flight_points: Side::BOTH.map(|side| position.flight_points(side).into()),
        flight_levels: Side::BOTH.map(|side| position.flight_level(side).into()),
        clock: position.clock(),
        netting: position
            .netting()
            .iter()
            .map(|&(hex, way)| (printed(hex), printed(hex.neighbour(way))))
            .collect(),
        shots: match *event {
            Event::Fire { firer, target, .. } => vec![shot(firer, target)],
            Event::Shock { attackers, defender, .. } => {
                attackers.iter().map(|&unit| shot(unit, defender)).collect()
            }
            _ => Vec::new(),
        },
        ..Frame::default()
    };
    history.push(frame, states);
}

pub(super) fn status_id(status: Status) -> &'static str {
    match status {
        Status::Waiting => "waiting",
        Status::InOrder => "in-order",
        Status::Disordered => "disordered",
        Status::Retired => "retired",
        Status::Eliminated => "eliminated",
        Status::Gone => "gone",
        Status::Pursuing => "pursuing",
    }
}
