//! A battle's map as `web/board.js` wants it: the ground with no counters, its key, and where its hexes lie.

use serde_json::{Value, json};
use vaward_scenarios::men_of_iron::Compiled;

use super::armies::Armies;
use super::objectives::Objectives;
use super::svg::Svg;
use super::{Sheet, key, terrain_layer};

/// A map `for_drawing` also has the markers that the file places, and a sample of every terrain to paint with.
pub fn board_map(battle: &Compiled, for_drawing: bool) -> Value {
    let grid = battle.setup.map.grid;
    let (sheet, armies, objectives) = (Sheet::new(grid), Armies::new(battle), Objectives { battle });
    let mut ground = Svg(terrain_layer(&sheet, battle, true));
    armies.ground_marks(&mut ground, &sheet);
    objectives.outlines(&mut ground, &sheet);
    objectives.zones(&mut ground, &sheet);
    if for_drawing {
        armies.markers(&mut ground, &sheet);
    }
    let entry = |entry: key::Entry| json!({ "name": entry.name, "svg": entry.symbol.0 });
    let key: Value = key::of_ground(&armies, &objectives, &battle.drawing).into_iter().map(entry).collect();
    json!({
        "from": [grid.from().column, grid.from().row],
        "to": [grid.to().column, grid.to().row],
        "evenLow": grid.is_low(0),
        "size": [sheet.width(), sheet.height()],
        "svg": ground.0,
        "key": key,
        "paints": for_drawing.then(|| key::paints(battle)),
    })
}
