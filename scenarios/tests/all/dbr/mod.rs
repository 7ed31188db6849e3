//! Scripted tests of the DBR rules, on the bundled charts.

mod allies;
mod base_game;
mod dismounting;
mod drill;
mod files;
mod riderless_mounts;
mod troop_types;
