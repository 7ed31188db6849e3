//! Small battles with scripted dice and orders. Red faces north and moves first.

use std::fmt::Write;

use vaward_engine::BySide;
use vaward_engine::dbr::{
    Action, CommandId, Element, ElementId, Event, Facing, Game, Mood, Order, Outcome, Pace, Player, Position,
    Reason, Score, Square,
};
use vaward_engine::dice::Dice;
use vaward_scenarios::{Document, dbr};

const SIZE: i32 = 20;

/// A battle being written. Elements are numbered from 0 as written, Red's first.
#[derive(Clone)]
pub struct Drill {
    text: String,
    sets: Vec<String>,
    commands: usize,
    on_foot: bool,
}

/// One command a side. An element is `TROOPS FILE,ROW` as Red sees the table, then flags or `key=value`s.
pub fn drill(rules: &str, red: &[&str], blue: &[&str]) -> Drill {
    let mut text = format!(
        "format = 1\nsystem = 'dbr'\ncharts = 'dbr'\nfirst = 'red'\ntable = {{ files = {SIZE}, rows = {SIZE} }}\n"
    );
    rules.split_whitespace().for_each(|rule| writeln!(text, "rules.{rule} = {{}}").unwrap());
    Drill { text, sets: Vec::new(), commands: 0, on_foot: false }
        .command("red", "", red)
        .command("blue", "", blue)
}

impl Drill {
    /// A further command, whose elements are numbered after the others of its side.
    pub fn command(mut self, side: &str, keys: &str, elements: &[&str]) -> Drill {
        writeln!(self.text, "[sides.{side}.commands.c{}]\n{keys}\nelements = [", self.commands).unwrap();
        for element in elements {
            let mut words = element.split_whitespace();
            let (troops, (file, row)) =
                (words.next().unwrap(), words.next().unwrap().split_once(',').unwrap());
            let [file, row] = [file, row]
                .map(|n| n.parse::<i32>().unwrap())
                .map(|n| if side == "red" { n } else { SIZE + 1 - n });
            let keys: String =
                words.map(|key| format!(", {key}{}", if key.contains('=') { "" } else { "=true" })).collect();
            writeln!(self.text, "{{ troops = '{troops}', file = {file}, row = {row}{keys} }},").unwrap();
        }
        self.text += "]\n";
        self.commands += 1;
        self
    }

    pub fn set(mut self, setting: &str) -> Drill {
        self.sets.push(setting.to_owned());
        self
    }

    pub fn blue_first(self) -> Drill {
        self.set("first=blue")
    }

    /// Fortifies one square, given as Red sees it.
    pub fn fortified(self, side: &str, file: i32, row: i32) -> Drill {
        let [file, row] = [file, row].map(|n| if side == "red" { n } else { SIZE + 1 - n });
        self.set(&format!("sides.{side}.fortifications=[{{files={file},rows={row}}}]"))
    }

    /// Has Red deploy on foot whatever may.
    pub fn on_foot(self) -> Drill {
        Drill { on_foot: true, ..self }
    }

    pub fn faults(&self) -> String {
        Document::from_text("drill", &self.text)
            .and_then(|d| d.vary(&[], &self.sets))
            .unwrap_err()
            .to_string()
    }

    /// Deploys, with every die of the game: each command's PIPs, then each shot's two, then each combat's.
    pub fn start(&self, dice: &[u8]) -> Play {
        let document =
            Document::from_text("drill", &self.text).and_then(|document| document.vary(&[], &self.sets));
        let battle =
            document.and_then(|document| dbr::compile(&document)).unwrap_or_else(|faults| panic!("{faults}"));
        let mut game = Game::logged(Box::leak(Box::new(battle.scenario)));
        let (mut red, mut blue) = (Script { orders: Vec::new(), on_foot: self.on_foot }, Script::default());
        game.deploy(Dice::scripted(dice), &mut BySide([&mut red, &mut blue]));
        Play { game, outcome: None, unspent: 0 }
    }

    /// Plays one bound without orders, in which exactly these dice follow the PIP die.
    pub fn bound(&self, dice: &[u8]) -> Play {
        self.start(&[&[3], dice].concat()).then(&[]).done()
    }
}

#[derive(Default)]
struct Script {
    orders: Vec<Order>,
    on_foot: bool,
}

impl Player for Script {
    fn deploys_on_foot(&mut self, _: &Position, _: ElementId) -> bool {
        self.on_foot
    }

    fn order(&mut self, position: &Position, command: CommandId, _: u8) -> Option<Order> {
        let next = self.orders.first().filter(|order| position.element(order.element()).command == command);
        next.is_some().then(|| self.orders.remove(0))
    }
}

/// An order to a numbered element.
#[derive(Clone, Copy)]
pub enum Do {
    /// The left of the front rank, the width, and what the group does.
    Group(usize, u8, Action),
    Move(usize, (i32, i32), Facing),
    Limber(usize, bool),
    Steady(usize),
}

pub fn advance(element: usize, squares: u8) -> Do {
    Do::Group(element, 1, Action::Advance { squares, pace: Pace::Tactical })
}

pub fn march(element: usize, squares: u8) -> Do {
    Do::Group(element, 1, Action::Advance { squares, pace: Pace::March })
}

pub fn dismount(element: usize) -> Do {
    Do::Group(element, 1, Action::Dismount)
}

pub fn mount(element: usize) -> Do {
    Do::Group(element, 1, Action::Mount)
}

pub struct Play {
    pub game: Game<'static>,
    pub outcome: Option<Outcome>,
    /// The orders of the last bound for which there were no PIPs.
    pub unspent: usize,
}

impl Play {
    pub fn position(&self) -> &Position<'static> {
        self.game.position()
    }

    pub fn id(&self, element: usize) -> ElementId {
        self.position().scenario().elements().nth(element).unwrap()
    }

    pub fn element(&self, element: usize) -> &Element {
        self.position().element(self.id(element))
    }

    pub fn square(&self, element: usize) -> (i32, i32) {
        assert!(self.element(element).on_table(), "{:#?}", self.game.log());
        (self.element(element).square.file(), self.element(element).square.row())
    }

    pub fn mounts(&self, element: usize) -> Option<(i32, i32)> {
        self.element(element).mounts.map(|square| (square.file(), square.row()))
    }

    pub fn troops(&self, element: usize) -> String {
        self.element(element).troops.to_string()
    }

    pub fn mood(&self, element: usize) -> Mood {
        self.position().mood(self.id(element))
    }

    fn order(&self, order: Do) -> Order {
        match order {
            Do::Group(left, width, action) => {
                Order::Group { left: self.id(left), width, depth: u8::MAX, action }
            }
            Do::Move(element, (file, row), facing) => {
                let to = Square::new(file, row).unwrap();
                Order::Move { element: self.id(element), to, facing, pace: Pace::Tactical }
            }
            Do::Limber(element, limbered) => Order::Limber { element: self.id(element), limbered },
            Do::Steady(element) => Order::Steady { element: self.id(element) },
        }
    }

    pub fn allows(&self, order: Do) -> bool {
        let order = self.order(order);
        self.position().allows(self.position().element(order.element()).command, order)
    }

    /// Plays the next bound, whose orders must be legal.
    pub fn then(mut self, orders: &[Do]) -> Play {
        let orders: Vec<Order> = orders.iter().map(|&order| self.order(order)).collect();
        let [mut red, mut blue] = [0, 1].map(|_| Script { orders: orders.clone(), on_foot: false });
        self.outcome = self.game.play_bound(&mut BySide([&mut red, &mut blue]));
        self.unspent = red.orders.len().min(blue.orders.len());
        assert!(!format!("{:?}", self.outcome).contains("Illegal"), "{:?}", self.outcome);
        self.position().check().unwrap();
        self
    }

    /// Checks that every scripted die was rolled.
    pub fn done(self) -> Play {
        assert_eq!(self.game.dice().unused(), 0, "{:#?}", self.game.log());
        self
    }

    /// The element's part in its first shot or close combat.
    pub fn score(&self, element: usize) -> Score {
        let scores = self.game.log().iter().flat_map(|event| match *event {
            Event::Fought { scores } => scores.to_vec(),
            Event::Shot { shooter, target, .. } => vec![shooter, target],
            _ => Vec::new(),
        });
        scores.into_iter().find(|score| score.element == self.id(element)).expect("it rolled no die")
    }

    pub fn counts_as(&self, element: usize) -> String {
        self.score(element).counts_as.to_string()
    }

    pub fn lost(&self, element: usize) -> Option<Reason> {
        self.game.log().iter().find_map(|event| match *event {
            Event::Lost { element: id, why } if id == self.id(element) => Some(why),
            _ => None,
        })
    }
}
