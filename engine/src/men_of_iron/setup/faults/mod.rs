//! Everything in a set-up that would make the engine panic or misplay.

mod additions;
mod armies;
mod charts;
mod own;
mod specials;

use std::fmt;

use super::{Additions, MAX_RULES, Mechanism, Setup};
use crate::Side;
use crate::hex::HexNumber;
use crate::men_of_iron::charts::MAX_DRM;
use crate::men_of_iron::{BattleId, Rules};

/// The part of a set-up that is at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Whole,
    Charts,
    Map,
    Side(Side),
    Battle(BattleId),
    Leader(BattleId),
    Standard(BattleId),
    /// By its place in its Battle.
    Unit(BattleId, usize),
    /// By its place in [`Setup::modifiers`].
    Modifier(usize),
    /// By its place in [`Setup::specials`].
    Special(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SetupFault {
    pub subject: Subject,
    pub hex: Option<HexNumber>,
    pub message: String,
    /// How to put it right.
    pub help: String,
}

impl fmt::Display for SetupFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.message, self.help)
    }
}

impl std::error::Error for SetupFault {}

impl Setup {
    /// Empty if the engine can play this.
    pub fn faults(&self) -> Vec<SetupFault> {
        self.faults_with(&Additions::default())
    }

    /// Empty if the engine can play this with these additions.
    #[doc(hidden)]
    pub fn faults_with(&self, additions: &Additions) -> Vec<SetupFault> {
        let mut inspection =
            Inspection { setup: self, additions, subject: Subject::Whole, faults: Vec::new() };
        let most = format!("a scenario can have at most {MAX_RULES} special rules and options in force");
        inspection.require(self.rules.len() <= MAX_RULES, most, "remove some");
        inspection.charts();
        inspection.own_types_and_terrain();
        inspection.map();
        inspection.armies();
        inspection.specials();
        inspection.modifiers();
        inspection.conditions();
        inspection.start();
        inspection.faults
    }
}

struct Inspection<'a> {
    setup: &'a Setup,
    additions: &'a Additions,
    /// What is being looked at.
    subject: Subject,
    faults: Vec<SetupFault>,
}

impl<'a> Inspection<'a> {
    fn report(&mut self, hex: Option<HexNumber>, message: impl Into<String>, help: impl Into<String>) {
        self.faults.push(SetupFault {
            subject: self.subject,
            hex,
            message: message.into(),
            help: help.into(),
        });
    }

    fn require(&mut self, holds: bool, message: impl Into<String>, help: impl Into<String>) {
        if !holds {
            self.report(None, message, help);
        }
    }

    fn bounded(&mut self, what: &str, value: impl Into<i64>, low: i64, high: impl Into<i64>) {
        let (value, high) = (value.into(), high.into());
        if !(low..=high).contains(&value) {
            self.report(None, format!("{what} cannot be {value}"), format!("keep it from {low} to {high}"));
        }
    }

    fn drm(&mut self, what: &str, drm: i8) {
        self.bounded(what, drm, (-MAX_DRM).into(), MAX_DRM);
    }

    fn mechanisms(&self) -> impl Iterator<Item = &'a Mechanism> + use<'a> {
        self.setup.specials.iter().map(|special| &special.mechanism)
    }

    fn rules(&mut self, rules: Rules) {
        let unnamed = rules.0.checked_shr(self.setup.rules.len() as u32).unwrap_or(0);
        self.require(unnamed == 0, "this counts toward a rule that has no id", "list the id among the rules");
    }

    fn on_map(&mut self, hex: HexNumber) -> bool {
        let grid = self.setup.map.grid;
        let on_map = grid.hex(hex).is_some();
        if !on_map {
            let help = format!("the map runs from {} to {}", grid.from(), grid.to());
            self.report(Some(hex), format!("hex {hex} is off the map"), help);
        }
        on_map
    }

    fn all_on_map(&mut self, hexes: &[HexNumber]) {
        hexes.iter().for_each(|&hex| _ = self.on_map(hex));
    }

    fn is_out_of_play(&self, hex: HexNumber) -> bool {
        self.setup.map.out_of_play.contains(&hex)
    }

    fn in_play(&mut self, hex: HexNumber) {
        if self.on_map(hex) && self.is_out_of_play(hex) {
            self.report(Some(hex), format!("hex {hex} is out of play"), "choose a hex that is in play");
        }
    }

    fn hexside(&mut self, one: HexNumber, other: HexNumber) {
        let grid = self.setup.map.grid;
        self.all_on_map(&[one, other]);
        if grid.hex(one).zip(grid.hex(other)).is_some_and(|(one, other)| one.distance(other) != 1) {
            self.report(Some(one), format!("hexes {one} and {other} do not touch"), "name two neighbours");
        }
    }

    fn map(&mut self) {
        self.subject = Subject::Map;
        let map = &self.setup.map;
        map.hexes.iter().for_each(|&(hex, _)| _ = self.on_map(hex));
        map.hexsides.iter().for_each(|&(one, other, _)| self.hexside(one, other));
        map.roads.iter().for_each(|&(one, other)| self.hexside(one, other));
        self.all_on_map(&map.out_of_play);
    }

    fn modifiers(&mut self) {
        for (index, modifier) in self.setup.modifiers.iter().enumerate() {
            self.subject = Subject::Modifier(index);
            let when = &modifier.when;
            self.rules(modifier.rules);
            self.drm("a modifier", modifier.drm);
            [when.battle, when.target_battle].into_iter().flatten().for_each(|id| _ = self.battle(id));
            [&when.from, &when.target_in].into_iter().flatten().for_each(|hexes| self.all_on_map(hexes));
            let backwards = when.range.is_some_and(|(least, greatest)| least > greatest);
            self.require(!backwards, "this range runs backwards", "write the shorter range first");
            let by_army = super::Condition { side: when.side, battle: when.battle, ..Default::default() };
            self.require(
                modifier.roll != super::ModifiedRoll::Continuity || *when == by_army,
                "a continuity roll has no target, type or hex to test",
                "keep only `side` and `battle`",
            );
        }
    }
}
