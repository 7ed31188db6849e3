//! A player who does what a script says. Commands are parted by `;`; U is a unit, B a Battle, H a hex.
//!
//! | when | commands |
//! |---|---|
//! | setting up | `mounted U`, `place H` |
//! | a Free Activation | `activate B`, `army B`, `rally B`, `standard B H`, `recall B`, `draw B`, `play B`, `return B`, `pass B`: B is any Battle of the side |
//! | after one | `continue B`, `decline`, `seize B OPPORTUNITY`, `negate` |
//! | as it begins | `cry U`, `unsteady U`, `turncoat U`, `ambush`, `hold`, `ally B` |
//! | orders, in turn | `move U H [O'CLOCK]`, `lead U H`, `turn U O'CLOCK`, `mount U`, `limber U`, `withdraw U`, `drop U`, `enter U H`, `fire U U`, `ride B H` |
//! | Shock | `shock U U`, `charge U U H`, `breach U`, `counter U U`, `stand U`, `face U O'CLOCK` |

use std::cell::RefCell;
use std::collections::HashMap;

use vaward_engine::hex::{Facing, Hex};
use vaward_engine::men_of_iron::charts::Counter;
use vaward_engine::men_of_iron::{Action, Attack, BattleId, Grant, Odds, Offer, Order, Player, UnitId, View};

use super::Names;

#[derive(Default)]
pub struct Script {
    /// Each command's words, and whether it has been taken.
    commands: Vec<(Vec<String>, bool)>,
    pub reaches: HashMap<UnitId, Vec<u16>>,
}

impl Script {
    pub fn parse(text: &str) -> Script {
        let commands = text.split(';').map(|command| command.split_whitespace().map(str::to_owned).collect());
        let commands = commands.filter(|words: &Vec<String>| !words.is_empty());
        Script { commands: commands.map(|words| (words, false)).collect(), reaches: HashMap::new() }
    }

    pub fn has_begun(&self) -> bool {
        self.commands[0].1
    }

    pub fn unused(&self) -> Vec<String> {
        self.commands.iter().filter(|(_, taken)| !taken).map(|(words, _)| words.join(" ")).collect()
    }
}

pub struct Hand<'a> {
    pub script: &'a RefCell<Script>,
    pub names: Names,
}

impl Hand<'_> {
    /// Takes the next command that has one of these verbs, and whose first argument passes the test.
    fn take(&self, verbs: &str, test: impl Fn(&str) -> bool) -> Option<Vec<String>> {
        let mut script = self.script.borrow_mut();
        let (words, taken) = script.commands.iter_mut().find(|(words, taken)| {
            !taken && verbs.split(' ').any(|verb| verb == words[0]) && words.get(1).is_none_or(|it| test(it))
        })?;
        *taken = true;
        Some(words.clone())
    }

    fn says(&self, verb: &str) -> bool {
        self.take(verb, |_| true).is_some()
    }

    fn about(&self, verbs: &str, unit: UnitId) -> Option<Vec<String>> {
        self.take(verbs, |name| name == self.names.of_unit(unit))
    }

    fn named_unit(&self, verb: &str) -> Option<UnitId> {
        self.take(verb, |_| true).map(|words| self.names.unit(&words[1]))
    }

    fn for_own_battle(&self, verbs: &str, view: &View) -> Option<(BattleId, Vec<String>)> {
        let words =
            self.take(verbs, |name| view.battle(self.names.battle(name)).side == Some(view.side()))?;
        Some((self.names.battle(&words[1]), words))
    }
}

fn facing(oclock: &str) -> Facing {
    Facing::from_oclock(oclock.parse().unwrap()).unwrap()
}

impl Player for Hand<'_> {
    fn free_activation(&mut self, view: &View) -> Action {
        let verbs = "activate army rally standard recall draw play return pass";
        let Some((battle, words)) = self.for_own_battle(verbs, view) else { return Action::Pass };
        match words[0].as_str() {
            "activate" => Action::Battle(battle),
            "army" => Action::Army,
            "rally" => Action::Rally(battle),
            "standard" => Action::MoveStandard(battle, self.names.hex(&words[2])),
            "recall" => Action::Recall(battle),
            "draw" => Action::DrawAllyCounter,
            "play" => Action::PlayAllyCounter,
            "return" => Action::ReturnAllyCounter,
            _ => Action::Pass,
        }
    }

    fn continuation(&mut self, _: &View) -> Option<BattleId> {
        Some(self.names.battle(self.take("continue decline", |_| true)?.get(1)?))
    }

    fn activated(&mut self, _: &View, _: Option<BattleId>, _: Grant, units: &mut Vec<UnitId>) {
        let commands = &self.script.borrow().commands;
        let turn = |name: String| commands.iter().position(|(words, _)| words.get(1) == Some(&name));
        units.sort_by_cached_key(|&id| turn(self.names.of_unit(id)).unwrap_or(usize::MAX));
    }

    fn order(&mut self, view: &View, offer: &mut Offer) -> Order {
        let mut reach = Vec::new();
        offer.reach(view).for_each(|hex| reach.push(self.names.number(hex)));
        reach.sort_unstable();
        self.script.borrow_mut().reaches.insert(offer.unit(), reach);
        let Some(words) = self.about("move lead turn mount limber withdraw", offer.unit()) else {
            return Order::Stand;
        };
        match words[0].as_str() {
            "turn" => Order::Turn(facing(&words[2])),
            "mount" => Order::ChangeMount,
            "limber" => Order::ChangeLimber,
            "withdraw" => Order::Withdraw,
            verb => Order::Move {
                to: self.names.hex(&words[2]),
                facing: words.get(3).map_or(view.unit(offer.unit()).facing, |it| facing(it)),
                with_leader: verb == "lead",
            },
        }
    }

    fn declare(&mut self, view: &View, units: &[UnitId], attacks: &mut Vec<Attack>) {
        while let Some(words) = self.take("shock charge", |name| units.contains(&self.names.unit(name))) {
            let defender = self.names.unit(&words[2]);
            let charge =
                words.get(3).map(|it| view.unit(defender).hex.direction_to(self.names.hex(it)).unwrap());
            attacks.push(Attack { attacker: self.names.unit(&words[1]), defender, charge });
        }
    }

    fn deploy_mounted(&mut self, _: &View, unit: UnitId) -> bool {
        self.about("mounted", unit).is_some()
    }

    fn place_unit(&mut self, _: &View, _: UnitId, _: &[Hex]) -> Option<Hex> {
        self.take("place", |_| true).map(|words| self.names.hex(&words[1]))
    }

    fn seize(&mut self, view: &View, _: BattleId) -> Option<(Counter, BattleId)> {
        let (battle, words) = self.for_own_battle("seize", view)?;
        Some((Counter::Opportunity(words[2].parse().unwrap()), battle))
    }

    fn negate(&mut self, _: &View, _: BattleId, _: Counter) -> bool {
        self.says("negate")
    }

    fn battle_cry(&mut self, _: &View, _: BattleId) -> Option<UnitId> {
        self.named_unit("cry")
    }

    fn unsteady_troops(&mut self, _: &View, _: BattleId) -> Option<UnitId> {
        self.named_unit("unsteady")
    }

    fn breach(&mut self, _: &View, _: &[Odds]) -> Option<UnitId> {
        self.named_unit("breach")
    }

    fn drop_pavise(&mut self, _: &View, unit: UnitId) -> bool {
        self.about("drop", unit).is_some()
    }

    fn entry_hex(&mut self, _: &View, unit: UnitId, _: &[Hex]) -> Option<Hex> {
        self.about("enter", unit).map(|words| self.names.hex(&words[2]))
    }

    fn target(&mut self, _: &View, firer: UnitId) -> Option<UnitId> {
        self.about("fire", firer).map(|words| self.names.unit(&words[2]))
    }

    fn move_leader(&mut self, _: &View, battle: BattleId) -> Option<Hex> {
        self.take("ride", |name| name == self.names.of_battle(battle)).map(|words| self.names.hex(&words[2]))
    }

    fn counter_charge(&mut self, _: &View, unit: UnitId, _: &[Attack]) -> Option<UnitId> {
        self.about("counter", unit).map(|words| self.names.unit(&words[2]))
    }

    fn charge_firer(&mut self, _: &View, unit: UnitId, _: UnitId) -> bool {
        self.about("counter", unit).is_some()
    }

    fn retreats(&mut self, _: &View, unit: UnitId) -> bool {
        self.about("stand", unit).is_none()
    }

    fn face(&mut self, view: &View, unit: UnitId) -> Facing {
        self.about("face", unit).map_or(view.unit(unit).facing, |words| facing(&words[2]))
    }

    fn spring_ambush(&mut self, _: &View, _: BattleId) -> bool {
        self.says("ambush")
    }

    fn turncoat(&mut self, _: &View, _: BattleId) -> Option<UnitId> {
        // Asked before the first command too, if the other side Passes on the way to it.
        let begun = self.script.borrow().has_begun();
        begun.then(|| self.named_unit("turncoat"))?
    }

    fn play_drawn(&mut self, _: &View, _: u8) -> bool {
        !self.says("hold")
    }

    fn activate_ally(&mut self, view: &View, _: &[BattleId]) -> Option<BattleId> {
        self.for_own_battle("ally", view).map(|(battle, _)| battle)
    }
}
