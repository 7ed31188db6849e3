//! Events as short lines, such as `Active 2020 at 2320: 5 Range+1 Fog-3 = NoEffect`.

use vaward_engine::men_of_iron::charts::Harm;
use vaward_engine::men_of_iron::conditions::ScenarioEvent;
use vaward_engine::men_of_iron::{BattleId, Event, Observer, Position, Roll, UnitId};

use super::Names;

pub struct Log {
    pub names: Names,
    pub lines: Vec<String>,
}

impl Observer for Log {
    fn event(&mut self, event: &Event, position: &Position) {
        self.lines.push(self.line(event));
        assert_eq!(position.check(), Ok(()), "after {:#?}", self.lines);
    }

    fn scenario_event(&mut self, event: &ScenarioEvent, position: &Position) {
        self.lines.push(self.words(event));
        assert_eq!(position.check(), Ok(()), "after {:#?}", self.lines);
    }

    fn gun_may_burst(&mut self, gun: UnitId, die: Option<u8>, _: u8, _: &Position) {
        self.lines.push(format!("Burst {}: {die:?}", self.words(&gun)));
    }
}

impl Log {
    fn line(&self, event: &Event) -> String {
        match event {
            Event::Unit { unit, change } => self.words(&(unit, change)),
            Event::Leader { battle, change } => self.words(&(battle, change)),
            Event::Test { test, roll, met, .. } => {
                format!("{}: {} = {}", self.words(test), self.roll(roll), if *met { "yes" } else { "no" })
            }
            Event::Fire { kind, firer, target, roll, result, .. } => {
                format!(
                    "{} at {}: {} = {result:?}",
                    self.words(&(kind, firer)),
                    self.words(target),
                    self.roll(roll)
                )
            }
            Event::Shock { attackers, defender, charge, roll, result } => {
                let harms = [("attacker", result.attacker), ("defender", result.defender)];
                let harms =
                    harms.iter().filter(|it| it.1 != Harm::None).map(|(who, harm)| format!("{who} {harm:?}"));
                let results: Vec<String> = harms.chain(result.continues.then(|| "Continue".into())).collect();
                format!(
                    "{} {} on {}: {} = {}.",
                    if *charge { "Charge" } else { "Shock" },
                    self.words(attackers),
                    self.words(defender),
                    self.roll(roll),
                    if results.is_empty() { "nothing".into() } else { results.join(", ") },
                )
            }
            _ => self.words(event),
        }
    }

    fn roll(&self, roll: &Roll) -> String {
        let drms = roll.drms.iter().map(|(reason, drm)| {
            format!(" {}{drm:+}", self.words(reason).rsplit(' ').next().unwrap_or_default())
        });
        format!("{}{}", roll.die, drms.collect::<String>())
    }

    /// The words of a value's debug form, without its field names, and with ids as scripts write them.
    fn words(&self, value: &dyn std::fmt::Debug) -> String {
        let text = format!("{value:?}");
        let mut tokens =
            text.split(|c| " ,(){}[]".contains(c)).filter(|it| !it.is_empty() && !it.ends_with(':'));
        let mut words = Vec::new();
        while let Some(token) = tokens.next() {
            let mut number = || tokens.next().unwrap().parse::<u16>().unwrap();
            words.push(match token {
                "UnitId" => self.names.of_unit(UnitId(number())),
                "BattleId" => self.names.of_battle(BattleId(number() as u8)).to_owned(),
                "Modifier" => self.names.0.setup().modifiers[usize::from(number())].name.clone(),
                "Hex" => {
                    let (debug, grid) = (format!("Hex({})", number()), self.names.0.grid());
                    grid.number(grid.hexes().find(|hex| format!("{hex:?}") == debug).unwrap()).to_string()
                }
                _ => token.to_owned(),
            });
        }
        words.join(" ")
    }
}
