//! Where everything stands. Nothing is hidden in this game, so bots see all of it.

use super::table::{SQUARES, Squares};
use super::{Charts, Facing, Going, Grade, Kind, Scenario, Square, Troops};
use crate::{BySide, Side};

const EMPTY: u8 = u8::MAX - 1;
const OFF_TABLE: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ElementId(pub(super) u8);

impl ElementId {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CommandId(pub(super) u8);

impl CommandId {
    /// Its place in [`Setup::commands`](super::Setup::commands).
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    OnTable,
    /// Dismounted, as half of another element.
    Exchanged,
    /// Destroyed, or run off the table.
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saddle {
    AsListed,
    /// Mounted troops on foot.
    Dismounted,
    /// Mounted infantry on their mounts.
    Riding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Element {
    pub square: Square,
    pub facing: Facing,
    pub side: Side,
    pub command: CommandId,
    /// The figures now on the base.
    pub troops: Troops,
    pub status: Status,
    pub saddle: Saddle,
    /// Where its riderless mounts are held.
    pub mounts: Option<Square>,
    pub general: bool,
    pub limbered: bool,
    /// It has had its order this bound.
    pub ordered: bool,
    /// Mounted infantry that have got on or off their mounts this bound.
    pub(super) changing: bool,
    /// The other element of a pair that dismounted as one.
    pub(super) partner: Option<ElementId>,
}

impl Element {
    #[inline]
    pub fn on_table(&self) -> bool {
        self.status == Status::OnTable
    }

    #[inline]
    pub fn front(&self) -> Square {
        self.square.step(self.facing)
    }

    /// Its type for shooting, being shot at and close combat, before Bowmen (E) choose their weapon.
    #[inline]
    pub fn fighting(&self) -> Troops {
        if self.saddle == Saddle::Riding || self.changing { Troops::DRAGOONS } else { self.troops }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Committed,
    Unreliable,
    Demoralised,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Command {
    /// The side that it now fights for.
    pub side: Side,
    pub mood: Mood,
    /// In elements as listed.
    pub lost: u8,
    pub general_lost: bool,
    pub(super) has_diced: bool,
}

#[derive(Clone, Debug)]
pub struct Position<'s> {
    pub(super) scenario: &'s Scenario,
    pub(super) elements: Vec<Element>,
    pub(super) commands: Vec<Command>,
    /// The elements whose riderless mounts are on the table.
    pub(super) holders: Vec<ElementId>,
    pub(super) bound: u16,
    pub(super) active: Side,
    cells: Box<[u8; SQUARES]>,
    pub(super) occupied: BySide<Squares>,
}

impl<'s> Position<'s> {
    pub(super) fn new(scenario: &'s Scenario) -> Position<'s> {
        let setup = scenario.setup();
        let mut cells = Box::new([OFF_TABLE; SQUARES]);
        for file in 1..=setup.files {
            for square in (1..=setup.rows).filter_map(|row| Square::new(file.into(), row.into())) {
                cells[square.index()] = EMPTY;
            }
        }
        let mut position = Position {
            scenario,
            elements: Vec::new(),
            commands: Vec::new(),
            holders: Vec::with_capacity(scenario.listed.len()),
            bound: 0,
            active: Side::First,
            cells,
            occupied: BySide([Squares::NONE; 2]),
        };
        position.reset();
        position
    }

    pub(super) fn reset(&mut self) {
        let scenario = self.scenario;
        for element in self.elements.drain(..) {
            self.cells[element.square.index()] = EMPTY;
        }
        self.occupied = BySide([Squares::NONE; 2]);
        self.holders.clear();
        self.bound = 0;
        self.commands.clear();
        self.commands.extend(scenario.setup().commands.iter().map(|command| Command {
            side: command.side,
            mood: Mood::Committed,
            lost: 0,
            general_lost: false,
            has_diced: false,
        }));
        for (id, listed) in scenario.elements().zip(&scenario.listed) {
            let (setup, side) = (scenario.element(id), self.command(listed.command).side);
            self.elements.push(Element {
                square: setup.square,
                facing: Facing::forward(side),
                side,
                command: listed.command,
                troops: listed.troops,
                status: Status::OnTable,
                saddle: if listed.mounted_infantry { Saddle::Riding } else { Saddle::AsListed },
                mounts: None,
                general: setup.general,
                limbered: setup.limbered,
                ordered: false,
                changing: false,
                partner: None,
            });
            self.put(id, setup.square);
        }
    }

    #[inline]
    pub fn scenario(&self) -> &'s Scenario {
        self.scenario
    }

    #[inline]
    pub fn charts(&self) -> &'s Charts {
        self.scenario.charts()
    }

    /// Both sides' bounds are counted, from 1.
    #[inline]
    pub fn bound(&self) -> u16 {
        self.bound
    }

    #[inline]
    pub fn element(&self, id: ElementId) -> &Element {
        &self.elements[id.index()]
    }

    #[inline]
    pub(super) fn element_mut(&mut self, id: ElementId) -> &mut Element {
        &mut self.elements[id.index()]
    }

    #[inline]
    pub fn command(&self, id: CommandId) -> &Command {
        &self.commands[id.index()]
    }

    #[inline]
    pub fn mood(&self, id: ElementId) -> Mood {
        self.command(self.element(id).command).mood
    }

    /// The elements on the table that now fight for `side`.
    #[inline]
    pub fn army(&self, side: Side) -> impl Iterator<Item = (ElementId, &Element)> {
        let all = self.scenario.elements().zip(&self.elements);
        all.filter(move |(_, element)| element.side == side && element.on_table())
    }

    #[inline]
    pub fn at(&self, square: Square) -> Option<ElementId> {
        let cell = self.cells[square.index()];
        (cell < EMPTY).then_some(ElementId(cell))
    }

    /// Whether the square is on the table and holds no element.
    #[inline]
    pub fn is_free(&self, square: Square) -> bool {
        self.cells[square.index()] == EMPTY
    }

    #[inline]
    pub(super) fn is_off_table(&self, square: Square) -> bool {
        self.cells[square.index()] == OFF_TABLE
    }

    #[inline]
    pub fn enemy_at(&self, side: Side, square: Square) -> Option<ElementId> {
        self.at(square).filter(|&id| self.element(id).side != side)
    }

    #[inline]
    pub fn enemy_within(&self, side: Side, square: Square, squares: i32) -> bool {
        self.occupied[side.enemy()].any_within(square, squares)
    }

    /// The enemy that it is fighting, front to front.
    #[inline]
    pub fn opponent(&self, id: ElementId) -> Option<ElementId> {
        let element = self.element(id);
        let enemy = self.enemy_at(element.side, element.front());
        enemy.filter(|&enemy| self.element(enemy).facing == element.facing.about())
    }

    /// The friend next to it in this direction, if it faces the same way.
    #[inline]
    pub fn lined_up(&self, id: ElementId, way: Facing) -> Option<ElementId> {
        let element = self.element(id);
        self.at(element.square.step(way)).filter(|&other| {
            let other = self.element(other);
            other.side == element.side && other.facing == element.facing
        })
    }

    #[inline]
    pub fn behind(&self, id: ElementId) -> Option<ElementId> {
        self.lined_up(id, self.element(id).facing.about())
    }

    /// Mounted troops and elephants cannot defend fortifications, even when they stand in them.
    #[inline]
    pub fn defends_fortifications(&self, id: ElementId) -> bool {
        let element = self.element(id);
        self.scenario.going(element.square) == Going::Fortified(element.side)
            && !element.troops.kind.is_mounted()
            && element.saddle != Saddle::Riding
    }

    /// What `troops` count as in all the circumstances for which their amendment makes no exception.
    #[inline]
    pub(super) fn usual(&self, id: ElementId, troops: Troops) -> Troops {
        let grade = match (troops.grade, troops.kind) {
            (Grade::Extraordinary, Kind::Blades) => Grade::Fast,
            (Grade::Extraordinary, Kind::Warband) => Grade::Inferior,
            (Grade::Extraordinary, _) => self.scenario.listed[id.index()].rear_rank,
            (grade, _) => grade,
        };
        Troops { grade, ..troops }
    }

    #[inline]
    pub(super) fn lift(&mut self, id: ElementId) {
        let Element { square, side, .. } = *self.element(id);
        self.cells[square.index()] = EMPTY;
        self.occupied[side].set(square, false);
    }

    #[inline]
    pub(super) fn put(&mut self, id: ElementId, square: Square) {
        let element = &mut self.elements[id.index()];
        element.square = square;
        self.cells[square.index()] = id.0;
        self.occupied[element.side].set(square, true);
    }

    /// Tests the invariants, which hold between bounds.
    pub fn check(&self) -> Result<(), String> {
        let mut occupied = BySide([Squares::NONE; 2]);
        let mut lost = vec![0; self.commands.len()];
        for (id, element) in self.scenario.elements().zip(&self.elements) {
            let exchanged = self.elements.iter().any(|other| other.on_table() && other.partner == Some(id));
            let sound = element.on_table() == (self.at(element.square) == Some(id))
                && element.side == self.command(element.command).side
                && element.mounts.is_some() == self.holders.contains(&id)
                && (element.on_table() || element.mounts.is_none())
                && exchanged == (element.status == Status::Exchanged);
            if !sound {
                return Err(format!("{id:?} is at odds with the table: {element:?}"));
            }
            lost[element.command.index()] += u8::from(element.status == Status::Lost);
            if element.on_table() {
                occupied[element.side].set(element.square, true);
            }
        }
        if occupied != self.occupied || !self.commands.iter().map(|command| command.lost).eq(lost) {
            return Err("the occupied squares or the losses are miscounted".to_owned());
        }
        Ok(())
    }
}
