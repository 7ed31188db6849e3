//! The battle itself, for a reader who does not know it: its armies and its conditions.

use indexmap::IndexMap;
use vaward_analysis::names::{self, Names};
use vaward_engine::Side;
use vaward_engine::men_of_iron::BattleId;
use vaward_engine::men_of_iron::setup::First;
use vaward_scenarios::Document;
use vaward_scenarios::men_of_iron::{self, Compiled};

use crate::page::Section;

pub(super) fn order_of_battle(section: &mut Section, document: &Document) {
    let Ok(compiled) = men_of_iron::compile(document) else {
        for part in document.outline().into_iter().filter(|part| !part.columns.is_empty()) {
            let head: Vec<_> = part.columns.iter().map(|column| names::capitalised(column)).collect();
            section.text(part.heading).table(&head, part.rows);
        }
        return;
    };
    let setup = &compiled.setup;
    for side in Side::BOTH.map(Some).into_iter().chain([None]) {
        let battles: Vec<_> =
            compiled.battle_ids().filter(|id| setup.battles[id.index()].side == side).collect();
        let heading = side.map_or("Neutral at the start.".to_owned(), |side| {
            let (army, is_first) = (&setup.sides[side], setup.first == First::Side(side));
            let first = if is_first { ", first to act" } else { "" };
            format!(
                "{}: Flight Level {}, Seizure counters {}{first}.",
                army.name, army.flight_level, army.seizure_counters
            )
        });
        if !battles.is_empty() {
            let rows = battles.into_iter().map(|id| battle(&compiled, id));
            section.text(heading).table(&["Battle", "Units", "Activation", "Range", "Charisma"], rows);
        }
    }
}

fn battle(compiled: &Compiled, id: BattleId) -> Vec<String> {
    let mut counts = IndexMap::<String, u32>::new();
    for (unit_type, added) in compiled.units_of(id) {
        let name =
            added.and_then(|added| added.name.as_ref()).map(|name| format!(" ({name})")).unwrap_or_default();
        *counts
            .entry(names::unit_type(compiled.additions.charts.type_name(unit_type)) + &name)
            .or_default() += 1;
    }
    let units: Vec<_> = counts.iter().map(|(kind, count)| format!("{kind}\u{a0}×\u{a0}{count}")).collect();
    let ratings = compiled.setup.battles[id.index()]
        .leader
        .as_ref()
        .map(|leader| [leader.activation.to_string(), leader.range.to_string(), leader.charisma.to_string()]);
    let about = [compiled.wording().battle(id), names::capitalised(&units.join(", "))];
    about.into_iter().chain(ratings.unwrap_or_default()).collect()
}

/// The victory conditions, and the orders that the bots were given.
pub(super) fn conditions(section: &mut Section, document: &Document) {
    let Ok(compiled) = men_of_iron::compile(document) else { return };
    let (conditions, words) = (&compiled.additions.conditions, compiled.wording());
    let victories = conditions.victories.iter().map(|victory| {
        let side = compiled.setup.sides[victory.side].name.clone();
        vec![Names::default().get(&victory.id), side, names::capitalised(&words.condition(&victory.when))]
    });
    let orders = conditions
        .orders
        .iter()
        .map(|&(battle, _)| vec![words.battle(battle), names::capitalised(&words.orders(battle))]);
    section
        .table(&["Victory", "For", "As soon as"], victories)
        .table(&["Battle", "Its bot's orders"], orders);
}
