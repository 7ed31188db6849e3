//! Conditions and orders in plain words, for `show`, pictures and the log.

use vaward_engine::Side;
use vaward_engine::hex::HexNumber;
use vaward_engine::men_of_iron::conditions::{BattleOrder, ConditionalRule, Effect, Task, Troops, When};
use vaward_engine::men_of_iron::setup::Additions;
use vaward_engine::men_of_iron::{BattleId, Setup};

/// A side's name may be singular or plural, so it is never the subject of a verb.
#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub setup: &'a Setup,
    pub additions: &'a Additions,
}

impl Wording<'_> {
    /// As in `16 activations have been played and Warwick is dead`.
    pub fn condition(self, when: &When<HexNumber>) -> String {
        self.clause(when, true, false)
    }

    /// As in `hold knoll until Warwick's Battle has fought`.
    pub fn order(self, order: &BattleOrder<HexNumber>) -> String {
        let task = match &order.task {
            Task::Hold(hexes) => format!("hold {}", self.hexes(hexes)),
            Task::GoTo(hexes) => format!("go to {}", self.hexes(hexes)),
            Task::Attack(battle) => format!("attack {}", self.battle(*battle)),
            Task::Wait => "wait".to_owned(),
        };
        match &order.until {
            Some(until) => format!("{task} until {}", self.condition(until)),
            None => task,
        }
    }

    /// All of a Battle's orders; empty if it has none.
    pub fn orders(self, battle: BattleId) -> String {
        let orders = self.additions.conditions.orders_of(battle).iter();
        orders.map(|order| self.order(order)).collect::<Vec<_>>().join("; then ")
    }

    /// As in `may enter once 4 activations have been played`, to follow the name of its Battle.
    pub fn rule(self, rule: &ConditionalRule<HexNumber>) -> String {
        let when = self.condition(&rule.when);
        match rule.effect {
            Effect::Enters => format!("may enter once {when}"),
            Effect::Joins(side) => format!("goes over to {} once {when}", self.side(side)),
        }
    }

    /// A list of hexes as the file writes it.
    pub fn hexes(self, hexes: &[HexNumber]) -> String {
        match self.additions.hex_lists.iter().find(|list| list.0 == hexes) {
            Some((_, written)) => written.clone(),
            None => hexes.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "),
        }
    }

    /// Says that a condition holds or, unless `holds`, that it does not.
    fn clause(self, when: &When<HexNumber>, holds: bool, nested: bool) -> String {
        let not = if holds { "" } else { " not" };
        match *when {
            When::Activations { count, side } => {
                let by = side.map(|side| format!(" by {}", self.side(side))).unwrap_or_default();
                let verb = if count == 1 { "has" } else { "have" };
                format!("{} {verb} been played{by}", counted(count, ["activation", "activations"], holds))
            }
            When::Holds { ref hexes, side, count } => {
                let (side, place) = (self.side(side), self.hexes(hexes));
                match hexes.len() {
                    1 => format!("{place} is{not} held by {side}"),
                    all if all == usize::from(count) => {
                        format!("{}all of {place} is held by {side}", if holds { "" } else { "not " })
                    }
                    _ => format!(
                        "{} of {place} {} held by {side}",
                        counted(count, ["hex", "hexes"], holds),
                        is(count)
                    ),
                }
            }
            When::Reaches { ref hexes, troops, count } => {
                let whose = match troops {
                    Troops::Battle(battle) => self.battle(battle),
                    Troops::Side(side) => self.side(side).to_owned(),
                };
                format!(
                    "{} of {whose} {} in {}",
                    counted(count, ["unit", "units"], holds),
                    is(count),
                    self.hexes(hexes)
                )
            }
            When::LeaderReaches { ref hexes, battle } => {
                format!("{} is{not} in {}", self.leader(battle), self.hexes(hexes))
            }
            When::LeaderLost(battle) => {
                format!("{} is {}", self.leader(battle), if holds { "dead" } else { "alive" })
            }
            When::Engaged(battle) => format!("{} has{not} fought", self.battle(battle)),
            When::FlightPoints { side, points } => {
                let bound = if holds { format!("{points} or more") } else { format!("under {points}") };
                format!("the Flight Points of {} are {bound}", self.side(side))
            }
            When::Die(0) if holds => "a die is 0".to_owned(),
            When::Die(at_most) if holds => format!("a die is {at_most} or less"),
            When::Die(at_most) => format!("a die is over {at_most}"),
            When::Not(ref part) => self.clause(part, !holds, nested),
            When::All(ref parts) | When::Any(ref parts) => {
                let joint = if matches!(when, When::All(_)) == holds { " and " } else { " or " };
                let clauses: Vec<String> = parts.iter().map(|part| self.clause(part, holds, true)).collect();
                if nested && parts.len() > 1 {
                    format!("({})", clauses.join(joint))
                } else {
                    clauses.join(joint)
                }
            }
        }
    }

    fn side(&self, side: Side) -> &str {
        &self.setup.sides[side].name
    }

    fn leader(&self, battle: BattleId) -> &str {
        let battle = &self.setup.battles[battle.index()];
        battle.leader.as_ref().map_or(&battle.name, |leader| &leader.name)
    }

    /// As in `Warwick's Battle`.
    pub fn battle(self, battle: BattleId) -> String {
        let owner = self.leader(battle);
        format!("{owner}'{} Battle", if owner.ends_with('s') { "" } else { "s" })
    }
}

/// So many or, unless `enough`, fewer.
fn counted(count: u16, [one, many]: [&str; 2], enough: bool) -> String {
    match (enough, count) {
        (true, 1) => format!("1 {one}"),
        (true, _) => format!("{count} {many}"),
        (false, 1) => format!("no {one}"),
        (false, _) => format!("fewer than {count} {many}"),
    }
}

fn is(count: u16) -> &'static str {
    if count == 1 { "is" } else { "are" }
}
