//! Scenario files of the DBR medieval amendments. `docs/dbr.md` describes their keys.

mod armies;
mod charts;
mod outline;

use vaward_engine::dbr::{Amendment, Amendments, Going, Scenario, Setup, Square};
use vaward_engine::{BySide, Side};

use crate::system::{System, warn_of_uncounted};
use crate::{Document, Faults, Field};
use armies::Table;

pub(crate) const SYSTEM: System = System {
    parts: &[("charts", "charts")],
    defaults: &[("charts", "dbr")],
    outline: outline::outline,
    ..System::new("dbr", |document, root| document.keep(read(document, root)))
};

/// A scenario that is ready to play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Battle {
    pub scenario: Scenario,
    /// The options and amendments in force.
    pub rules: Vec<Rule>,
}

/// An option or amendment whose effect is counted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rule {
    pub id: String,
    /// It changes the set-up, and so takes effect in every game.
    pub always: bool,
    /// Otherwise it takes effect when one of these does.
    pub amendments: Vec<Amendment>,
}

pub fn compile(document: &Document) -> Result<Battle, Faults> {
    document.expect_system(SYSTEM.id)?;
    let scenario = document.read(read)?.expect("a scenario is missing only where a fault was reported");
    let rules = rules(document, scenario.setup().amendments);
    Ok(Battle { scenario, rules })
}

fn rules(document: &Document, amendments: Amendments) -> Vec<Rule> {
    let named = |ids: &[String]| {
        Amendment::NAMES
            .iter()
            .filter(|(_, id)| ids.iter().any(|named| named == id))
            .map(|pair| pair.0)
            .collect()
    };
    let options = document.applied().iter();
    let mut rules: Vec<Rule> = options
        .map(|option| Rule { id: option.id.clone(), always: option.always, amendments: named(&option.rules) })
        .collect();
    for (amendment, id) in Amendment::NAMES {
        if amendments.has(amendment) && rules.iter().all(|rule| rule.id != id) {
            rules.push(Rule { id: id.to_owned(), always: false, amendments: vec![amendment] });
        }
    }
    rules
}

fn read(document: &Document, root: &Field) -> Option<Scenario> {
    let faults = root.faults_so_far();
    let (table, sides) = (root.get("table"), root.get("sides"));
    let size = Table {
        files: table.get("files").int(1..=Square::MAX_FILES),
        rows: table.get("rows").int(2..=Square::MAX_ROWS),
    };
    // Squares are not tested against a table whose own size is at fault.
    let size = if root.faults_so_far() == faults { size } else { Table::LARGEST };
    let mut setup = Setup {
        charts: charts::read(&root.get("charts")),
        amendments: amendments(&root.get("rules")),
        files: size.files,
        rows: size.rows,
        terrain: size.areas(&table.get("difficult"), Side::First, Going::Difficult),
        first: None,
        civil_war: root.get("civil_war").flag_or(false),
        most_bounds: root.get("most_bounds").int_or(1..=10_000, 400),
        commands: Vec::new(),
    };
    warn_of_uncounted(rules(document, setup.amendments).iter().map(|rule| rule.id.as_str()), root);
    let first = root.get("first");
    let Ok(armies) = <[_; 2]>::try_from(sides.by_id()).map(BySide) else {
        sides.fault("a battle has exactly two sides", "give each a table, such as [sides.red]");
        return None;
    };
    let firsts = [("roll", None), (armies.0[0].0, Some(Side::First)), (armies.0[1].0, Some(Side::Second))];
    setup.first = first.choice_or(&firsts, None);
    let mut entries = Vec::new();
    for (side, (_, army)) in armies.iter() {
        army.get("name").optional_text();
        setup.terrain.extend(size.areas(&army.get("fortifications"), side, Going::Fortified(side)));
        for (id, command) in army.get("commands").by_id() {
            let (command, places) = size.command(id, &command, side);
            setup.commands.push(command);
            entries.push(places);
        }
    }
    if root.faults_so_far() > faults {
        return None;
    }
    let report = |faults: Vec<vaward_engine::dbr::SetupFault>| {
        let mut reported = Vec::new();
        for fault in faults {
            let field = fault.element.map_or(&sides, |(command, element)| &entries[command][element]);
            if fault.element.is_none() || !reported.contains(&field.path()) {
                reported.push(field.path());
                field.fault(fault.problem, fault.remedy);
            }
        }
    };
    Scenario::new(setup).map_err(report).ok()
}

/// An amendment is in force if the scenario, or one of its options, switches on the rule of its id.
fn amendments(rules: &Field) -> Amendments {
    let mut amendments = Amendments::default();
    let Some(rules) = rules.given() else { return amendments };
    for (amendment, id) in Amendment::NAMES {
        if let Some(rule) = rules.get(id).given() {
            rule.get("about").optional_text();
            if rule.get("on").flag_or(true) {
                amendments.add(amendment);
            }
        }
    }
    if amendments.has(Amendment::WarbandSupport) && !amendments.has(Amendment::WarbandE) {
        rules.fault("`warband-e-support` needs Warband (E)", "add the rule `warband-e`");
    }
    amendments
}
