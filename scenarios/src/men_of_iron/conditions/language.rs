//! One condition, such as `{ all = [{ activations = 16 }, { holds = "knoll", side = "york" }] }`.

use std::collections::HashSet;

use vaward_engine::hex::HexNumber;
use vaward_engine::men_of_iron::BattleId;
use vaward_engine::men_of_iron::conditions::{MAX_NESTING, Troops, When};

use crate::men_of_iron::mechanisms::Terms;
use crate::{Field, suggest};

/// A condition has exactly one of these keys.
const TESTS: [&str; 10] = [
    "activations",
    "holds",
    "reaches",
    "leader_lost",
    "engaged",
    "flight_points",
    "die",
    "all",
    "any",
    "not",
];
const DETAILS: [&str; 4] = ["side", "count", "battle", "leader"];
/// A game is stopped at twice this many activations and Passes.
const MAX_ACTIVATIONS: u16 = 1000;

pub(super) struct Language<'r> {
    pub terms: &'r Terms<'r>,
    pub allows_die: bool,
    /// Each list of hexes read, and how it is written.
    pub hex_lists: &'r mut Vec<(Vec<HexNumber>, String)>,
}

impl Language<'_> {
    pub fn read(&mut self, field: &Field) -> When<HexNumber> {
        self.nested(field, 0).unwrap_or(When::All(Vec::new()))
    }

    fn nested(&mut self, field: &Field, depth: usize) -> Option<When<HexNumber>> {
        field.mark_as_condition();
        if !field.is_table() {
            field.expected("a condition, such as { activations = 4 }");
            return None;
        }
        let several = "put each in braces of its own, as in { all = [{ … }, { … }] }";
        let (key, value) = one_key(field, "a condition", &TESTS, &DETAILS, several)?;
        if matches!(key, "all" | "any" | "not") && depth == MAX_NESTING {
            let message = format!("`all`, `any` and `not` can be nested only {MAX_NESTING} deep");
            value.key_fault(message, "simplify the condition, or split it in two".to_owned());
            return None;
        }
        let terms = self.terms;
        Some(match key {
            "activations" => When::Activations {
                count: value.int(0..=MAX_ACTIVATIONS),
                side: field.get("side").given().map(|side| terms.side(&side)),
            },
            "holds" => {
                let hexes = self.hexes(&value);
                let count = count(field, hexes.len(), hexes.len() as u16);
                When::Holds { hexes, side: terms.side(&field.get("side")), count }
            }
            "reaches" => self.reaches(field, &value)?,
            "leader_lost" => When::LeaderLost(self.led(&value)),
            "engaged" => When::Engaged(terms.battle(&value)),
            "flight_points" => {
                When::FlightPoints { points: value.int(0..=9999), side: terms.side(&field.get("side")) }
            }
            "die" => {
                if !self.allows_die {
                    let help = "use one in a rule's or a victory condition's `when`".to_owned();
                    value.key_fault("`while` and `until` cannot roll a die".to_owned(), help);
                }
                When::Die(value.int(0..=9))
            }
            "all" => When::All(self.parts(&value, depth + 1)),
            "any" => When::Any(self.parts(&value, depth + 1)),
            _ => When::Not(Box::new(self.nested(&value, depth + 1)?)),
        })
    }

    fn parts(&mut self, list: &Field, depth: usize) -> Vec<When<HexNumber>> {
        let items = list.items();
        if items.is_empty() && list.is_list() {
            list.fault("this list has no conditions", "add at least one");
        }
        items.iter().filter_map(|item| self.nested(item, depth)).collect()
    }

    fn reaches(&mut self, field: &Field, list: &Field) -> Option<When<HexNumber>> {
        let hexes = self.hexes(list);
        let (key, who) =
            one_key(field, "`reaches`", &["leader", "battle", "side"], &["reaches", "count"], "keep one")?;
        let troops = match key {
            "leader" => {
                if let Some(count) = field.get("count").given() {
                    count.fault(
                        "a `count` is of units, and this names a leader",
                        "remove it, or write `battle` for `leader`",
                    );
                }
                return Some(When::LeaderReaches { hexes, battle: self.led(&who) });
            }
            "battle" => Troops::Battle(self.terms.battle(&who)),
            _ => Troops::Side(self.terms.side(&who)),
        };
        let count = count(field, hexes.len(), 1);
        Some(When::Reaches { hexes, troops, count })
    }

    /// The hexes of a list that are in play.
    pub fn hexes(&mut self, field: &Field) -> Vec<HexNumber> {
        let before = field.faults_so_far();
        let mut hexes = self.terms.hexes.list(field);
        let out_of_play: HashSet<_> = self.terms.setup.map.out_of_play.iter().collect();
        hexes.retain(|hex| !out_of_play.contains(hex));
        if hexes.is_empty() && field.faults_so_far() == before && self.terms.hexes.grid().is_some() {
            field.fault("none of these hexes is in play", "name at least one that is");
        }
        self.hex_lists.extend(as_written(field).map(|text| (hexes.clone(), text)));
        hexes
    }

    /// A Battle that has a leader.
    fn led(&self, field: &Field) -> BattleId {
        let before = field.faults_so_far();
        let id = self.terms.battle(field);
        let battle = self.terms.setup.battles.get(id.index()).filter(|_| field.faults_so_far() == before);
        if let Some(battle) = battle.filter(|battle| battle.leader.is_none()) {
            field.fault(format!("`{}` has no leader", battle.id), "give it one, or name another Battle");
        }
        id
    }
}

/// A list of hexes as the file writes it, unless it is a bare number.
pub(in crate::men_of_iron) fn as_written(list: &Field) -> Option<String> {
    let parts: Option<Vec<&str>> =
        list.one_or_more().iter().map(|part| part.is_text().then(|| part.text())).collect();
    parts.map(|parts| parts.join(", "))
}

fn count(condition: &Field, hexes: usize, default: u16) -> u16 {
    let field = condition.get("count");
    let count = field.int_or(1..=9999, default);
    if hexes > 0 && usize::from(count) > hexes {
        let message =
            format!("this can never hold: the count is {count}, but the hexes in play come to {hexes}");
        field.fault(message, "lower the count, or list more hexes");
    }
    count
}

/// The one key of `keys` that a table has. `others` may stand beside it.
pub(super) fn one_key<'a>(
    table: &Field<'a>,
    what: &str,
    keys: &[&'static str],
    others: &[&str],
    if_several: &str,
) -> Option<(&'static str, Field<'a>)> {
    if !table.is_table() {
        table.expected(&format!("{what} in braces, with one of {}", suggest::listed(keys)));
        return None;
    }
    let mut given: Vec<_> = keys.iter().filter_map(|&key| Some((key, table.get(key).given()?))).collect();
    if given.len() == 1 {
        return given.pop();
    }
    others.iter().for_each(|key| _ = table.get(key));
    if let [(first, _), (second, field), ..] = &given[..] {
        field.key_fault(format!("{what} cannot have both `{first}` and `{second}`"), if_several.to_owned());
    } else if table.entries().iter().all(|entry| others.contains(&entry.0)) {
        table.fault(format!("{what} needs one of {}", suggest::listed(keys)), "add one");
    } else {
        // The unknown key is reported, with what may have been meant.
        table.nothing().fault("", "");
    }
    None
}
