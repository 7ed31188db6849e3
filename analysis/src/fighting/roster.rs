//! The units of a game, by the numbers that its log gives them.

use serde::Serialize;
use vaward_runner::{BoardHistory, Layout};
use vaward_scenarios::{Document, men_of_iron};

use crate::names;

/// One unit as it starts.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Enrolled {
    pub unit: usize,
    /// A side's id, or `neutral`.
    pub side: String,
    /// As `side.battle`.
    pub battle: String,
    #[serde(rename = "type")]
    pub unit_type: String,
    #[serde(skip)]
    pub(crate) type_name: String,
    pub name: String,
    /// `None` if it starts off the map, or in a zone.
    pub hex: Option<String>,
}

/// Every unit of the game that `history` is of. It is empty for a system with no map.
pub fn roster(document: &Document, layout: &Layout, history: &BoardHistory) -> Vec<Enrolled> {
    let Ok(compiled) = men_of_iron::compile(document) else { return Vec::new() };
    let (charts, mut roster) = (&compiled.additions.charts, Vec::new());
    for (id, battle) in compiled.battle_ids().zip(&compiled.setup.battles) {
        for ((unit_type, _), setup) in compiled.units_of(id).zip(&battle.units) {
            let (unit, name) = (roster.len(), charts.type_name(unit_type));
            roster.push(Enrolled {
                unit,
                side: battle.side.map_or("neutral", |side| layout.side_id(side)).to_owned(),
                battle: layout.battles[id.index()].clone(),
                unit_type: charts.type_id(unit_type).to_owned(),
                type_name: names::unit_type(name),
                name: history.pieces[unit].name.clone(),
                hex: setup.hex.map(|hex| hex.to_string()),
            });
        }
    }
    roster
}
