//! The log that a player would keep at the table.

mod causes;
mod conditions;
mod pieces;
mod rolls;
mod turns;

use serde_json::{Map, Value};
use vaward_bots::men_of_iron::general::WinChance;
use vaward_engine::Side;
use vaward_engine::hex::Hex;
use vaward_engine::men_of_iron::conditions::ScenarioEvent;
use vaward_engine::men_of_iron::{
    BattleId, Change, Event, LeaderChange, Observer, Position, Scenario, UnitId,
};

use self::causes::Causes;
use super::names::{self, Names};
use super::{board_history, chances};
use crate::{BoardHistory, Entry, Replay, Row};

pub(super) struct Log<'a> {
    names: Names<'a>,
    entries: Vec<Entry>,
    history: BoardHistory,
    /// Bit `n` is set once a replacement has taken command of Battle `n`.
    replaced: u32,
    /// Where the last line took a unit, if it did.
    arrival: Option<Hex>,
    /// Set if the chances of winning are wanted.
    pub win_chance: Option<WinChance<'a>>,
    chances: Vec<(usize, f32)>,
    causes: Causes,
}

impl<'a> Log<'a> {
    pub fn new(scenario: &'a Scenario) -> Log<'a> {
        Log {
            names: Names(scenario),
            entries: Vec::new(),
            history: board_history::blank(scenario),
            replaced: 0,
            arrival: None,
            win_chance: None,
            chances: Vec::new(),
            causes: Causes::default(),
        }
    }

    pub fn into_replay(self, row: Row) -> Replay {
        Replay { film: Some(self.history), chances: self.chances, ..Replay::new(row, self.entries) }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Writes the first heading, if nothing has been written.
    pub fn open(&mut self, position: &Position) {
        if self.entries.is_empty() {
            self.entries.push(Entry::new("set-up", 0, "Set-up."));
            board_history::record(&mut self.history, &Event::Deployed, position);
        }
    }

    /// A line about one side. Its name may be singular or plural, so it is never the subject of a verb.
    fn of_side(&self, kind: &'static str, depth: u8, side: Side, rest: &str) -> Entry {
        Entry::new(kind, depth, format!("{}: {rest}.", self.names.side(side)))
            .with("side", self.names.side_id(side))
    }

    /// As in `Flight Points: Red 3 of 16, White 0 of 16`.
    fn score(&self, position: &Position) -> String {
        let [first, second] = Side::BOTH.map(|side| {
            format!(
                "{} {} of {}",
                self.names.side(side),
                position.flight_points(side),
                position.flight_level(side)
            )
        });
        format!("Flight Points: {first}, {second}")
    }

    fn leader_name(&self, battle: BattleId) -> String {
        if self.replaced >> battle.0 & 1 == 1 {
            self.names.whose(battle) + " replacement"
        } else {
            self.names.owner(battle)
        }
    }

    fn score_fact(&self, position: &Position) -> Map<String, Value> {
        let points = |side| (self.names.side_id(side).to_owned(), position.flight_points(side).into());
        Side::BOTH.into_iter().map(points).collect()
    }

    fn entry(&self, event: &Event, position: &Position) -> Entry {
        let names = self.names;
        let of_battle = |kind, battle, rest: &str| {
            Entry::new(kind, 1, format!("{} {rest}.", names.battle(battle)))
                .with("battle", names.battle_id(battle))
        };
        match *event {
            Event::Deployed => {
                Entry::new("deployed", 1, format!("{}{}.", self.obstacles(position), self.score(position)))
            }
            Event::Activation { side, grant, action } => self.activation(side, grant, action, position),
            Event::Ended(outcome) => self.ended(outcome, position),
            Event::Unit { unit, change } => self.unit(unit, change, position),
            Event::Leader { battle, change } => self.leader(battle, change),
            Event::Test { side, test, roll, needs, met } => {
                self.test(test, roll, needs, met, position).with("side", names.side_id(side))
            }
            Event::Fire { kind, firer, target, range, roll, result } => {
                self.fire(kind, [firer, target], range, roll, result, position)
            }
            Event::Shock { attackers, defender, charge, roll, result } => {
                self.shock(attackers, defender, charge, roll, result, position)
            }
            Event::LossCheck { side, die, points, level, failed } => {
                self.loss_check(side, die, points, level, failed)
            }
            Event::FirstMoveRoll { side, roll } => {
                let rest = format!("roll for the first move, {}", self.sum(roll));
                self.with_roll(self.of_side("first-move", 1, side, &rest), roll)
            }
            Event::Declared { attacker, defender, charge } => {
                let [from, on] = [attacker, defender].map(|unit| names.unit_at(unit, position));
                let text = format!("{from} declares a {} on {on}.", if charge { "Charge" } else { "Shock" });
                Entry::new("declared", 1, text).with("attacker", attacker.0).with("defender", defender.0)
            }
            Event::Declined { side } => self.of_side("declined", 1, side, "no attempt to continue"),
            Event::CounterPlayed { side, counter } => {
                let counter = names::counter(counter);
                self.of_side("counter", 1, side, &format!("{counter} is played")).with("counter", counter)
            }
            Event::FlightPoints { side, points } => {
                let rest = format!("Flight Points now {points} of {}", position.flight_level(side));
                self.of_side("flight-points", 2, side, &rest).with("points", points)
            }
            Event::FlightLevel { side, level } => self
                .of_side("flight-level", 2, side, &format!("Flight Level now {level}"))
                .with("level", level),
            Event::Clock { left } => {
                Entry::new("clock", 1, format!("The clock stands at {left}.")).with("left", left)
            }
            Event::StandardPlaced { battle, hex } => {
                self.standard("standard-placed", battle, "is placed in", hex)
            }
            Event::StandardLost { battle, hex } => self.standard("standard-lost", battle, "is taken in", hex),
            Event::PrizeTaken { prize, by } => {
                let prize = names.0.prizes()[usize::from(prize)].name.as_str();
                let text = format!("{} takes {prize}.", names.unit_at(by, position));
                Entry::new("prize", 2, text).with("prize", prize).with("unit", by.0)
            }
            Event::CaltropsRevealed { hex, real } => {
                let (hex, what) = (names.hex(hex), if real { "real caltrops" } else { "a dummy" });
                let text = format!("The marker in {hex} is turned over: {what}.");
                Entry::new("caltrops", 2, text).with("hex", hex).with("real", real)
            }
            Event::NettingRemoved { outer, inner } => {
                let hexside = format!("{}/{}", names.hex(outer), names.hex(inner));
                Entry::new("netting", 2, format!("The netting on {hexside} is removed."))
                    .with("hexside", hexside)
            }
            Event::MessageReady { messenger } => {
                of_battle("message-ready", messenger, "may send its message")
            }
            Event::MessageDelivered { messenger } => of_battle("message", messenger, "delivers its message"),
            Event::Countdown { battle, die, activations } => {
                let rest =
                    format!("rolls {die}, and may enter after {activations} of its side's activations");
                of_battle("countdown", battle, &rest).with("die", die).with("activations", activations)
            }
            Event::ReinforcementsReady { battle } => of_battle("reinforcements", battle, "is free to enter"),
            Event::WithdrawalOpen { battle } => of_battle("withdrawal", battle, "is free to withdraw"),
            Event::FlankAttack { battle } => {
                of_battle("flank-attack", battle, "presses on with its flank attack")
            }
            Event::AllyCounterDrawn { side, number } => self
                .of_side("ally-counter", 1, side, &format!("ally counter {number} is drawn"))
                .with("number", number),
            Event::AlliesJoined { side } => self.of_side("allies", 2, side, "joined by the allies"),
        }
    }
}

impl Observer for Log<'_> {
    fn scenario_event(&mut self, event: &ScenarioEvent, position: &Position) {
        self.open(position);
        self.entries.push(self.scenario_entry(event, position));
        board_history::record(&mut self.history, &Event::Deployed, position);
    }

    fn event(&mut self, event: &Event, position: &Position) {
        self.open(position);
        if let Event::Leader { battle, change: LeaderChange::Replaced(_) } = event {
            self.replaced |= 1 << battle.0;
        }
        let chance = self.win_chance.as_mut().and_then(|judge| chances::after(event, position, judge));
        self.chances.extend(chance.map(|chance| (self.entries.len(), chance)));
        let entry = self.entry(event, position);
        let entry = self.causes.explain(event, entry);
        self.arrival = match *event {
            Event::Unit { change: Change::Moved { from, to, .. }, .. } => Some(to).filter(|&to| to != from),
            Event::Unit {
                change:
                    Change::Charged { to, .. } | Change::Advanced { to, .. } | Change::Retreated { to, .. },
                ..
            } => Some(to),
            Event::Leader { .. } => self.arrival,
            _ => None,
        };
        self.entries.push(entry);
        board_history::record(&mut self.history, event, position);
    }

    fn gun_may_burst(&mut self, gun: UnitId, die: Option<u8>, chance: u8, position: &Position) {
        self.causes.forget(gun);
        self.entries.push(self.gun_roll(gun, die, chance, position));
        board_history::record(&mut self.history, &Event::Deployed, position);
    }
}
