//! The levers that a scenario has, each with its usual range and cost.

use vaward_engine::Side;
use vaward_runner::Layout;
use vaward_scenarios::{Document, Parameter, Scalar, Setting, men_of_iron};

use super::lever::{Expected, Lever, OPTIONS};
use crate::names::{self, Names};

/// The unit of cost is one option, one Seizure counter, or a tenth of a Flight Level.
const OPTION_COST: f64 = 1.0;
/// Of a point of a rating or a unit, for which counters must be printed again.
const COUNTER_COST: f64 = 2.0;
/// Below this level, a side can fail a Loss Check on the die alone.
const HIGHEST_DIE: i64 = 9;

/// Options are levers in every rule system, and the numbers below in Men of Iron.
pub(super) fn usual(document: &Document, layout: &Layout) -> Vec<Lever> {
    let finder = Finder { document, layout, names: Names::in_play(document, layout) };
    let is_men_of_iron = men_of_iron::compile(document).is_ok();
    let numbers = document.parameters().iter().filter(|_| is_men_of_iron);
    let mut levers: Vec<Lever> = numbers.filter_map(|parameter| finder.number(parameter)).collect();
    let (names, chosen) = (Names::of_options(document), document.chosen());
    for option in document.options().iter().filter(|option| !chosen.contains(&option.id)) {
        levers.push(Lever {
            path: format!("{OPTIONS}{}", option.id),
            name: names.get(&option.id),
            now: 0,
            low: 0,
            high: 1,
            cost: OPTION_COST,
            expected: Expected { doubt: 1.2, ..Expected::default() },
        });
    }
    levers
}

/// Any other whole number, which the user has given a range.
pub(super) fn other(path: &str, now: i64, (low, high): (i64, i64)) -> Lever {
    let furthest = (high - now).abs().max((low - now).abs()).max(1);
    let expected = Expected { doubt: 1.5 / furthest as f64, ..Expected::default() };
    Lever { path: path.to_owned(), name: path.to_owned(), now, low, high, cost: 1.0, expected }
}

struct Finder<'a> {
    document: &'a Document,
    layout: &'a Layout,
    names: Names,
}

impl Finder<'_> {
    fn number(&self, parameter: &Parameter) -> Option<Lever> {
        let (path, steps) = (&parameter.path, parameter.path.split('.').collect::<Vec<_>>());
        if let ["sides", side, "battles", battle, "units", entry, "type"] = steps[..] {
            return self.count(side, battle, entry);
        }
        let Scalar::Int(now) = parameter.value else { return None };
        let stepwise = |name: String, (low, high): (i64, i64), cost, (side, gain, doubt)| Lever {
            path: path.clone(),
            name,
            now,
            low: low.min(now),
            high: high.max(now),
            cost,
            expected: Expected { side, gain, doubt, ..Expected::default() },
        };
        // Such a number may be halved or doubled, and a tenth of it costs 1.
        let proportional = |name: String, expected, time| {
            let cost = ((1_000.0 / now.max(1) as f64).round() / 100.0).clamp(0.01, COUNTER_COST);
            let mut lever = stepwise(name, ((now + 1) / 2, 2 * now), cost, expected);
            lever.expected = Expected { time, is_proportional: true, ..lever.expected };
            lever
        };
        Some(match steps[..] {
            ["sides", side, "flight_level"] => {
                let name = format!("the Flight Level of {}", self.side_name(side)?);
                let mut lever = proportional(name, (self.layout.side(side), 4.0, 2.0), 0.2);
                if self.value(&format!("sides.{side}.loss_check_die")) == Some(&Scalar::Flag(true)) {
                    lever.low = lever.low.max(now.min(HIGHEST_DIE));
                }
                lever
            }
            ["sides", side, "seizure_counters"] => {
                let name = format!("the Seizure counters of {}", self.side_name(side)?);
                stepwise(name, ((now - 3).max(0), (now + 3).min(8)), 1.0, (self.layout.side(side), 0.1, 0.1))
            }
            ["sides", side, "battles", battle, "leader", rating @ ("activation" | "charisma")] => {
                let leader = self.text(&format!("sides.{side}.battles.{battle}.leader.name"))?;
                let (rating, low, high, gain) = if rating == "activation" {
                    ("Activation rating", 1, 5, 0.2)
                } else {
                    ("Charisma", 0, 2, 0.15)
                };
                let range = ((now - 1).max(low), (now + 1).min(high));
                stepwise(
                    format!("the {rating} of {leader}"),
                    range,
                    COUNTER_COST,
                    (self.layout.side(side), gain, 0.2),
                )
            }
            ["rules", _, "start"] if self.value("start.clock").is_some() => return None,
            ["rules", rule, "start"] => {
                let timed = self.layout.side(self.text(&format!("rules.{rule}.timed"))?);
                proportional("the clock".to_owned(), (timed, 1.0, 2.0), 0.05)
            }
            ["start", "clock"] => proportional("the clock".to_owned(), (None, 0.0, 2.5), 0.05),
            ["rules", rule, key @ ("arrives_on" | "enters_on" | "divisor")] => {
                let what =
                    if key == "divisor" { "the divisor of the delay in" } else { "the roll needed for" };
                let name = format!("{what} {}", self.names.get(rule));
                stepwise(name, ((now - 3).max(1), now + 3), 1.0, (None, 0.0, 0.15))
            }
            [table @ ("rules" | "victory"), id, "when", .., key] if !parameter.default => {
                let title = self.names.get(id);
                let winner = self.text(&format!("victory.{id}.side")).filter(|_| table == "victory");
                // A harder condition is met less often, unless it is one that must not hold.
                let expected = match winner.and_then(|side| self.layout.side(side)) {
                    Some(side) if !steps.contains(&"not") => (Some(side), -1.5, 2.0),
                    _ => (None, 0.0, 1.2),
                };
                match key {
                    "activations" => {
                        proportional(format!("the count of activations in {title}"), expected, 0.1)
                    }
                    "flight_points" => {
                        proportional(format!("the Flight Points needed for {title}"), expected, 0.0)
                    }
                    "count" => proportional(format!("the hexes or units needed for {title}"), expected, 0.0),
                    "die" => {
                        let range = ((now - 3).max(0), (now + 3).min(9));
                        stepwise(format!("the roll needed for {title}"), range, 1.0, (None, 0.0, 0.3))
                    }
                    _ => return None,
                }
            }
            _ => return None,
        })
    }

    /// The number of units in one entry of a Battle's `units`.
    fn count(&self, side: &str, battle: &str, entry: &str) -> Option<Lever> {
        let entry = format!("sides.{side}.battles.{battle}.units.{entry}");
        let (path, compiled) = (format!("{entry}.count"), men_of_iron::compile(self.document).ok()?);
        let owner = self.layout.side(side)?;
        let army = units(self.document, owner)?;
        let now = match self.value(&path) {
            Some(&Scalar::Int(count)) => count,
            // The file gives only their hexes.
            _ => {
                1 + army
                    - units(
                        &self.document.with_settings(&[Setting::new(&path, Scalar::Int(1))]).ok()?,
                        owner,
                    )?
            }
        };
        let id = self.text(&format!("{entry}.type"))?;
        let own_type = compiled.additions.charts.unit_types.iter().find(|own| own.id == id);
        let kind =
            self.text(&format!("{entry}.name")).or(own_type.map(|own| own.name.as_str())).unwrap_or(id);
        let battle = self.names.get(&format!("{side}.{battle}"));
        let gain = 3.0 / army.max(1) as f64;
        Some(Lever {
            name: format!("the number of {} units in {battle}", names::unit_type(kind)),
            path,
            now,
            low: (now - 2).max(1).min(now),
            high: now + 2,
            cost: COUNTER_COST,
            expected: Expected { side: Some(owner), gain, doubt: gain, ..Expected::default() },
        })
    }

    fn side_name(&self, id: &str) -> Option<&str> {
        Some(&self.layout.side_names[self.layout.side(id)?.index()])
    }

    fn value(&self, path: &str) -> Option<&Scalar> {
        self.document.parameter(path).map(|parameter| &parameter.value)
    }

    fn text(&self, path: &str) -> Option<&str> {
        if let Scalar::Text(text) = self.value(path)? { Some(text) } else { None }
    }
}

fn units(document: &Document, side: Side) -> Option<i64> {
    let battles = men_of_iron::compile(document).ok()?.setup.battles;
    Some(
        battles
            .iter()
            .filter(|battle| battle.side == Some(side))
            .map(|battle| battle.units.len() as i64)
            .sum(),
    )
}
