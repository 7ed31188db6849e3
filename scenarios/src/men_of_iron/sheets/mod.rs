//! The parts of a scenario that may be spreadsheets. Each becomes the keys that the TOML would have had.

mod charts;
mod order_of_battle;
mod results;
mod terrain;

use crate::system::Sheet;

pub(super) const SHEETS: &[Sheet] = &[
    Sheet {
        path: "order_of_battle",
        gives: "",
        layout: order_of_battle::LAYOUT,
        read: order_of_battle::read,
    },
    Sheet { path: "map.terrain", gives: "map", layout: terrain::LAYOUT, read: terrain::read },
    Sheet::in_place("charts.units", charts::UNITS, charts::units),
    Sheet::in_place("charts.terrain", charts::TERRAIN, charts::terrain),
    Sheet::in_place("charts.shock.matrix", charts::MATRIX, charts::matrix),
    Sheet::in_place("charts.fire.ranges", charts::RANGES, charts::ranges),
    Sheet::in_place("charts.fire.at_foot", results::LAYOUT, results::fire),
    Sheet::in_place("charts.fire.at_horse", results::LAYOUT, results::fire),
    Sheet::in_place("charts.shock.results", results::LAYOUT, results::shock),
    Sheet::in_place("charts.shock.charge_results", results::LAYOUT, results::shock),
];
