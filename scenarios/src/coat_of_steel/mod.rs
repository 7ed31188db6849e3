//! Scenario files of A Coat of Steel. `docs/coat-of-steel.md` describes their keys.

mod hosts;
mod outline;

use vaward_engine::coat_of_steel::{Charts, Feature, Incident, Named, Place, Scenario, Setup};
use vaward_engine::{BySide, Side};

use crate::system::{System, warn_of_uncounted};
use crate::{Document, Faults, Field};

pub(crate) const SYSTEM: System = System {
    parts: &[("charts", "charts")],
    outline: outline::outline,
    ..System::new("coat-of-steel", |document, root| document.keep(read(document, root)))
};

/// A scenario that is ready to play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Battle {
    pub scenario: Scenario,
    /// The options and watched rules in force.
    pub rules: Vec<Rule>,
}

/// An option or rule whose effect is counted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rule {
    pub id: String,
    /// It takes effect when one of these happens, or if there are none, in every game.
    pub watches: Vec<Incident>,
}

pub fn compile(document: &Document) -> Result<Battle, Faults> {
    document.expect_system(SYSTEM.id)?;
    Ok(document.read(read)?.expect("a scenario is missing only where a fault was reported"))
}

/// The options in force, and then the file's own rules.
fn with_options(document: &Document, own: Vec<Rule>) -> Vec<Rule> {
    let options = document.applied().iter().map(|option| {
        let added = own.iter().filter(|rule| !option.always && option.rules.contains(&rule.id));
        Rule { id: option.id.clone(), watches: added.flat_map(|rule| rule.watches.clone()).collect() }
    });
    let mut rules: Vec<Rule> = options.filter(|option| own.iter().all(|it| it.id != option.id)).collect();
    rules.extend(own);
    rules
}

fn word<T: Named>(field: &Field) -> T {
    field.choice(&T::ALL.iter().map(|&word| (word.id(), word)).collect::<Vec<_>>())
}

fn optional_word<T: Named>(field: &Field) -> Option<T> {
    field.suggests(T::ALL.iter().map(|word| word.id()));
    field.given().map(|field| word(&field))
}

/// The entries of a table whose keys are words from a list, in the order of the file.
fn by_word<'a, T: Named>(table: &Field<'a>) -> Vec<(T, Field<'a>)> {
    let Some(table) = table.given() else { return Vec::new() };
    // Asking for every word has any other key reported as misspelt.
    T::ALL.iter().for_each(|word| _ = table.get(word.id()));
    table.entries().into_iter().filter_map(|(key, _)| Some((T::from_id(key)?, table.get(key)))).collect()
}

fn read(document: &Document, root: &Field) -> Option<Battle> {
    let faults = root.faults_so_far();
    let (field, weather, sides, charts) =
        (root.get("field"), root.get("weather"), root.get("sides"), root.get("charts"));
    let charts =
        Charts::from_fn(|path, range| path.split('.').fold(charts.clone(), |it, key| it.get(key)).int(range));
    let Ok(hosts) = <[_; 2]>::try_from(sides.by_id()).map(BySide) else {
        sides.fault("a battle has exactly two sides", "give each a table, such as [sides.red]");
        root.skip_rest();
        return None;
    };
    let ids = Side::BOTH.map(|side| (hosts[side].0, side));
    let mut places = vec![(Place::Field, field.clone()), (Place::Month, weather.clone())];
    let setup = Setup {
        charts,
        lanes: field.get("lanes").int(1..=8),
        depth: field.get("depth").int(12..=240),
        features: features(&field.get("features"), &ids, &mut places),
        month: weather.get("month").int(1..=12),
        foul_weather: weather
            .get("sky")
            .choice_or(&[("draw", None), ("fair", Some(false)), ("foul", Some(true))], None),
        wind_against: weather.get("wind_against").given().map(|side| side.choice(&ids)),
        hosts: BySide::from_fn(|side| hosts::read(hosts[side].0, &hosts[side].1, side, &mut places)),
    };
    let rules = root.get("rules").by_id().into_iter().map(|(id, rule)| {
        rule.get("about").optional_text();
        Rule { id: id.to_owned(), watches: rule.get("watch").one_or_more().iter().map(word).collect() }
    });
    let rules = with_options(document, rules.collect());
    warn_of_uncounted(rules.iter().map(|rule| rule.id.as_str()), root);
    if root.faults_so_far() > faults {
        return None;
    }
    match Scenario::new(setup) {
        Ok(scenario) => return Some(Battle { scenario, rules }),
        Err(faults) => faults.into_iter().for_each(|fault| {
            let field =
                places.iter().find(|(place, _)| *place == fault.place).map_or(root, |(_, field)| field);
            field.fault(format!("in `{}`, {}", field.path(), fault.problem), fault.remedy);
        }),
    }
    None
}

/// The part of the file that each part of the set-up came from.
type Places<'a> = Vec<(Place, Field<'a>)>;

fn features<'a>(list: &Field<'a>, sides: &[(&str, Side)], places: &mut Places<'a>) -> Vec<Feature> {
    let mut features = Vec::new();
    for entry in list.items() {
        entry.get("id").optional_text();
        let (terrain, side) = (word(&entry.get("terrain")), entry.get("side").choice(sides));
        let from = entry.get("from").int(0..=240);
        let to = entry.get("to").int_or(0..=240, from);
        let lanes = entry.get("lanes");
        for lane in if lanes.is_list() { lanes.items() } else { vec![lanes] } {
            places.push((Place::Feature(features.len()), entry.clone()));
            features.push(Feature { terrain, lane: lane.int(1..=8), side, from, to });
        }
    }
    features
}
