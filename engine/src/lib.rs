//! The rules of Vaward's wargame systems: hexes, dice, then one module per rule system.
//!
//! The engine reads no files and names no battle. `vaward-scenarios` turns text into its set-ups.

pub mod allegiance;
pub mod coat_of_steel;
pub mod dbr;
pub mod dice;
pub mod hex;
pub mod men_of_iron;
mod side;

pub use side::{BySide, Side};
