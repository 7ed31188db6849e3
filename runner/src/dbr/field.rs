//! The table after each line of the log, followed from the events.

use vaward_engine::Side;
use vaward_engine::dbr::{CommandId, ElementId, Event, Facing, Fate, Going, Kind, Scenario, Square, Troops};

use crate::board_history::{Group, Member};
use crate::field::{Field, Ground};
use crate::{BoardHistory, Frame, Piece, PieceState, Role};

const SQUARE: i32 = 40;

/// One frame for each entry that `log::entries` makes of the same events.
pub(super) fn field(scenario: &Scenario, events: &[Event]) -> Field {
    let setup = scenario.setup();
    let (files, rows) = (i32::from(setup.files), i32::from(setup.rows));
    let corner = |square: Square| [(square.file() - 1) * SQUARE, (rows - square.row()) * SQUARE];
    let ground = |&(square, going): &(Square, Going)| {
        let name = match going {
            Going::Good => return None,
            Going::Difficult => "difficult going",
            Going::Fortified(_) => "fortifications",
        };
        let [left, top] = corner(square);
        Some(Ground { name, at: [left, top, SQUARE, SQUARE] })
    };
    let squares = (1..=files).flat_map(|file| (1..=rows).filter_map(move |row| Square::new(file, row)));

    let mut table = Table::new(scenario);
    (0..=scenario.elements().count()).for_each(|_| table.record(Vec::new()));
    for &event in events {
        let shots = table.follow(event);
        table.record(shots);
    }
    table.record(Vec::new());
    Field {
        size: [files * SQUARE, rows * SQUARE],
        cell: [SQUARE; 2],
        ground: setup.terrain.iter().filter_map(ground).collect(),
        places: squares.map(|square| (number(square), corner(square).map(|it| it + SQUARE / 2))).collect(),
        track: "Losses",
        note: "Each counter is an element, and points the way that it faces. Pale is demoralised. \
               Riderless mounts are not drawn.",
        history: table.history,
    }
}

fn number(square: Square) -> u16 {
    (square.file() * 100 + square.row()) as u16
}

fn letters(troops: Troops) -> &'static str {
    Kind::NAMES[troops.kind as usize].2
}

struct Element {
    square: Square,
    facing: Facing,
    label: &'static str,
    /// Why it is not on the table, if it is not.
    absence: Option<&'static str>,
    partner: Option<ElementId>,
}

struct Table<'a> {
    scenario: &'a Scenario,
    elements: Vec<Element>,
    demoralised: Vec<CommandId>,
    turncoats: Vec<CommandId>,
    history: BoardHistory,
}

impl<'a> Table<'a> {
    fn new(scenario: &'a Scenario) -> Table<'a> {
        let command = |id| scenario.command(scenario.command_of(id));
        let piece = |id| Piece {
            role: Role::Unit,
            name: format!("{}: {}", command(id).name, scenario.element(id).name),
        };
        let mut history = BoardHistory::new(scenario.elements().map(piece).collect());
        for id in scenario.commands() {
            let command = scenario.command(id);
            history.roster.groups.push(Group::new(command.name.clone(), Some(command.side)));
            for (place, element) in command.elements.iter().enumerate() {
                let general = if element.general { ", with the general" } else { "" };
                let about = format!("{}, {}{general}", element.troops, element.troops.kind.id());
                history.roster.members.push(Member::new(id.index(), place + 1, about));
            }
        }
        let element = |id| Element {
            square: scenario.element(id).square,
            facing: Facing::forward(command(id).side),
            label: letters(scenario.element(id).troops),
            absence: None,
            partner: None,
        };
        let elements = scenario.elements().map(element).collect();
        Table { scenario, elements, demoralised: Vec::new(), turncoats: Vec::new(), history }
    }

    fn side(&self, command: CommandId) -> Side {
        let listed = self.scenario.command(command).side;
        if self.turncoats.contains(&command) { listed.enemy() } else { listed }
    }

    /// Gives the shot or the blow that the event is, if any.
    fn follow(&mut self, event: Event) -> Vec<(u16, u16)> {
        let at = |id: ElementId| number(self.elements[id.index()].square);
        match event {
            Event::Shot { shooter, target, .. } => return vec![(at(shooter.element), at(target.element))],
            Event::Fought { scores } => return vec![(at(scores[0].element), at(scores[1].element))],
            Event::Moved { element, to, facing, .. } => {
                self.elements[element.index()].square = to;
                self.elements[element.index()].facing = facing;
            }
            Event::TurnedToFace { element, facing } => self.elements[element.index()].facing = facing,
            Event::OutcomeMove { element, fate, to } => {
                let element = &mut self.elements[element.index()];
                let toward = |way: &Facing| element.square.bearing(*way, to).0;
                if matches!(fate, Fate::Flees | Fate::Routs) {
                    element.facing =
                        element.facing.around().into_iter().max_by_key(toward).unwrap_or(element.facing);
                }
                element.square = to;
            }
            Event::Dismounted { element, partner, now } => {
                self.elements[element.index()].label = letters(now);
                self.elements[element.index()].partner = partner;
                partner.into_iter().for_each(|id| self.elements[id.index()].absence = Some("exchanged"));
            }
            Event::Mounted { element, partner } => self.mount(element, partner),
            Event::Lost { element, .. } => {
                for id in [Some(element), self.elements[element.index()].partner].into_iter().flatten() {
                    self.elements[id.index()].absence = Some("eliminated");
                }
            }
            Event::Demoralised { command } => self.demoralised.push(command),
            Event::ChangedSides { command } => self.turncoats.push(command),
            _ => {}
        }
        Vec::new()
    }

    /// The second of a pair comes back where the mounts stood. No event says where, so it is drawn in the first
    /// free square behind, until it next moves.
    fn mount(&mut self, id: ElementId, partner: Option<ElementId>) {
        let element = &mut self.elements[id.index()];
        element.label = letters(self.scenario.element(id).troops);
        element.partner = None;
        let (mut square, facing) = (element.square, element.facing);
        let Some(partner) = partner else { return };
        while self.elements.iter().any(|it| it.absence.is_none() && it.square == square) {
            square = square.step(facing.about());
        }
        let partner = &mut self.elements[partner.index()];
        partner.square = square;
        partner.facing = facing;
        partner.absence = None;
    }

    fn record(&mut self, shots: Vec<(u16, u16)>) {
        let mut frame = Frame { shots, ..Frame::default() };
        frame.flight_levels = Side::BOTH.map(|side| self.scenario.break_point(side));
        let mut states = Vec::new();
        for (id, element) in self.scenario.elements().zip(&self.elements) {
            let command = self.scenario.command_of(id);
            let is_demoralised = self.demoralised.contains(&command);
            if is_demoralised || self.turncoats.contains(&command) || element.absence == Some("eliminated") {
                frame.flight_points[self.scenario.command(command).side.index()] += 1;
            }
            states.push(PieceState {
                side: Some(self.side(command).index() as u8),
                hex: element.absence.is_none().then(|| number(element.square)),
                facing: [12, 3, 6, 9][element.facing as usize],
                label: element.label,
                status: element.absence.unwrap_or(if is_demoralised { "demoralised" } else { "in-order" }),
            });
        }
        self.history.push(frame, states);
    }
}

#[cfg(test)]
mod tests {
    use vaward_bots::dbr::{Bot, bot};
    use vaward_engine::BySide;
    use vaward_engine::dbr::Game;
    use vaward_engine::dice::{Dice, Stream};
    use vaward_scenarios::Document;

    use super::*;
    use crate::BotSpec;

    #[test]
    fn the_last_frame_is_the_final_position() {
        let options = ["dismounting", "unreliable-allies"].map(str::to_owned);
        let document = Document::load("dbr-burgundian-wars", &options, &[]).unwrap();
        let scenario = vaward_scenarios::dbr::compile(&document).unwrap().scenario;
        for number_of_game in 0..20 {
            let mut bots = [0, 1].map(|_| bot(&BotSpec::default()).unwrap());
            let mut players = BySide(bots.each_mut().map(Bot::player));
            Side::BOTH.into_iter().for_each(|it| players[it].begin(Stream::for_bot(1, number_of_game, it)));
            let mut game = Game::logged(&scenario);
            game.play(Dice::new(1, number_of_game), players);

            let frames = field(&scenario, game.log()).history.frames;
            for id in scenario.elements() {
                let changes = frames.iter().flat_map(|frame| &frame.changes);
                let drawn = changes.rev().find(|change| change.0 == id.index()).unwrap().1;
                let element = game.position().element(id);
                assert_eq!(drawn.hex, element.on_table().then(|| number(element.square)));
                assert_eq!(drawn.side, Some(element.side.index() as u8));
            }
            assert_eq!(frames.last().unwrap().flight_points, game.position().losses().0);
        }
    }
}
