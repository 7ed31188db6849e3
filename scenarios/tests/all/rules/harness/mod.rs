//! Plays scripts with scripted dice, and keeps a log to assert on.
//!
//! A unit is named by the hex that it starts in, or as `exeter#3` if it starts off the map. A Battle and its
//! leader are named by the Battle's id. [`script`] lists the commands.

mod field;
mod log;
mod names;
mod script;

use std::cell::RefCell;

use vaward_engine::dice::Dice;
use vaward_engine::men_of_iron::{Game, Outcome, Player, Position, Scenario, Status, Unit};
use vaward_engine::{BySide, Side};

pub use field::{Field, battle, drill, drill_varied, drill_with};
use log::Log;
pub use names::Names;
use script::{Hand, Script};

pub struct Table {
    game: Game<'static>,
    pub names: Names,
    /// The last script, and the events that it led to.
    script: Script,
    log: Vec<String>,
    pub outcome: Option<Outcome>,
}

impl Table {
    fn new(scenario: &'static Scenario) -> Table {
        let (game, names) = (Game::new(scenario), Names(scenario));
        Table { game, names, script: Script::default(), log: Vec::new(), outcome: None }
    }

    /// Runs `play` with both players reading from one script.
    fn run(&mut self, text: &str, play: impl FnOnce(&mut Game, BySide<&mut dyn Player>, &mut Log)) {
        let (script, names) = (RefCell::new(Script::parse(text)), self.names);
        let [mut first, mut second] = [(); 2].map(|()| Hand { script: &script, names });
        let mut log = Log { names, lines: Vec::new() };
        play(&mut self.game, BySide([&mut first, &mut second]), &mut log);
        (self.script, self.log) = (script.into_inner(), log.lines);
    }

    /// Sets the game up, whether or not the script is legal.
    pub fn begin_again(&mut self, text: &str, dice: Dice) {
        self.run(text, |game, players, log| game.begin(dice, players, Some(log)));
    }

    /// Plays until the script's first command is taken. On the way, the side that has just acted declines to
    /// Continue, and a side Passes if the command names a Battle of its enemy.
    pub fn attempt(&mut self, text: &str, dice: &[u8]) {
        self.attempt_with(text, Dice::scripted(dice));
    }

    pub fn attempt_with(&mut self, text: &str, dice: Dice) {
        self.game.set_dice(dice);
        let mut lines = Vec::new();
        for _ in 0..3 {
            let mut outcome = None;
            self.run(text, |game, players, log| outcome = game.step(players, Some(log)));
            self.outcome = outcome;
            lines.append(&mut self.log);
            if self.script.has_begun() || outcome.is_some() {
                break;
            }
        }
        self.log = lines;
    }

    /// Plays one activation, which must be legal and use every command and every die.
    #[track_caller]
    pub fn play(&mut self, text: &str, dice: &[u8]) -> &mut Table {
        self.attempt(text, dice);
        self.assert_all_used();
        self
    }

    #[track_caller]
    fn assert_all_used(&self) {
        let left = (self.game.fault(), self.script.unused(), self.game.dice().unused());
        assert_eq!(left, (None, Vec::new(), 0), "a foul, or commands or dice left over, in {:#?}", self.log);
    }

    /// Whether the script's last command would be asked for and accepted, if every die showed 0.
    /// It is tried on a copy of the game.
    #[track_caller]
    pub fn allows(&self, text: &str) -> bool {
        let mut copy = Table::new(self.names.0);
        copy.game.imagine(&self.game.view(Side::First), Dice::new(0, 0));
        copy.attempt(text, &[0; 40]);
        let unused = copy.script.unused();
        assert!(unused.iter().all(|command| text.ends_with(command)), "never came to {unused:?}");
        copy.game.fault().is_none() && unused.is_empty()
    }

    /// Asserts that these are parts of lines in the last activation's log, in this order.
    #[track_caller]
    pub fn saw(&mut self, parts: &[&str]) -> &mut Table {
        let mut lines = self.log.iter();
        for part in parts {
            assert!(lines.any(|line| line.contains(part)), "wanted {part:?} in {:#?}", self.log);
        }
        self
    }

    #[track_caller]
    pub fn never(&mut self, part: &str) -> &mut Table {
        assert!(!self.happened(part), "did not want {part:?} in {:#?}", self.log);
        self
    }

    pub fn happened(&self, part: &str) -> bool {
        self.log.iter().any(|line| line.contains(part))
    }

    /// The hexes that a unit could have moved to in the last activation.
    pub fn reach(&self, unit: &str) -> &[u16] {
        &self.script.reaches[&self.names.unit(unit)]
    }

    pub fn position(&self) -> &Position<'static> {
        self.game.position()
    }

    pub fn game(&self) -> &Game<'static> {
        &self.game
    }

    pub fn unit(&self, name: &str) -> Unit {
        *self.position().unit(self.names.unit(name))
    }

    pub fn status(&self, unit: &str) -> Status {
        self.unit(unit).status
    }

    pub fn at(&self, unit: &str) -> u16 {
        self.names.number(self.unit(unit).hex)
    }

    pub fn leader(&self, battle: &str) -> Option<u16> {
        self.position().battle(self.names.battle(battle)).leader.map(|hex| self.names.number(hex))
    }

    /// The first side's Flight Points, then the second's.
    pub fn points(&self) -> [u16; 2] {
        Side::BOTH.map(|side| self.position().flight_points(side))
    }

    /// The winner's id, or `nobody`, and the ending's.
    pub fn ending(&self) -> Option<(&str, &str)> {
        let id = |side| self.names.0.setup().sides[side].id.as_str();
        let victory = self.position().victory().map(|(_, victory)| victory.id.as_str());
        self.outcome
            .map(|outcome| (outcome.winner.map_or("nobody", id), victory.unwrap_or(outcome.ending.id())))
    }
}
