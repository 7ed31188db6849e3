//! Bots for Vaward's rule systems.

pub mod coat_of_steel;
pub mod dbr;
mod spec;

pub use spec::{BotSpec, SpecError};
