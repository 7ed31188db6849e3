//! Victory conditions, orders, conditional rules and the start, as tables for `show`.

use vaward_engine::Side;

use crate::Section;
use crate::men_of_iron::Compiled;

/// Only the tables that have something in them.
pub(in crate::men_of_iron) fn sections(compiled: &Compiled) -> Vec<Section> {
    let (setup, conditions, words) = (&compiled.setup, &compiled.additions.conditions, compiled.wording());
    let victories = conditions.victories.iter().map(|victory| {
        vec![victory.id.clone(), setup.sides[victory.side].name.clone(), words.condition(&victory.when)]
    });
    let rules = conditions
        .rules
        .iter()
        .map(|rule| vec![rule.id.clone(), format!("{} {}", words.battle(rule.battle), words.rule(rule))]);
    let modifiers = conditions.modifiers.iter().map(|(index, when)| {
        vec![setup.modifiers[*index].name.clone(), format!("applies while {}", words.condition(when))]
    });
    let orders =
        conditions.orders.iter().map(|&(battle, _)| vec![words.battle(battle), words.orders(battle)]);
    let sections = [
        Section {
            heading: "Victory conditions".to_owned(),
            columns: &["ending", "won by", "as soon as"],
            rows: victories.collect(),
        },
        Section {
            heading: "Rules with conditions".to_owned(),
            columns: &[],
            rows: rules.chain(modifiers).collect(),
        },
        Section { heading: "Orders".to_owned(), columns: &[], rows: orders.collect() },
        Section { heading: "At the start".to_owned(), columns: &[], rows: start(compiled) },
    ];
    sections.into_iter().filter(|section| !section.rows.is_empty()).collect()
}

fn start(compiled: &Compiled) -> Vec<Vec<String>> {
    let (setup, start, words) = (&compiled.setup, &compiled.additions.start, compiled.wording());
    let mut rows = Vec::new();
    rows.extend(start.clock.map(|clock| vec!["The clock".to_owned(), format!("stands at {clock}")]));
    for side in Side::BOTH.into_iter().filter(|&side| start.flight_points[side] > 0) {
        rows.push(vec![
            setup.sides[side].name.clone(),
            format!("Flight Points {}", start.flight_points[side]),
        ]);
    }
    for zone in &start.zones {
        let unit_type = setup.unit_type(&compiled.additions, zone.battle, zone.units.start);
        let (count, letters) = (zone.units.len(), compiled.additions.charts.letters(unit_type));
        let text = format!("{count} {letters} set up by its player in {}", words.hexes(&zone.hexes));
        rows.push(vec![words.battle(zone.battle), text]);
    }
    for battle in compiled.battle_ids() {
        let retired = start.retired.iter().filter(|unit| unit.0 == battle).count();
        rows.extend((retired > 0).then(|| vec![words.battle(battle), format!("{} Retired", units(retired))]));
    }
    rows
}

fn units(count: usize) -> String {
    format!("{count} unit{}", if count == 1 { "" } else { "s" })
}
