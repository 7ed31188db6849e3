//! Bots for Vaward's rule systems.

pub mod coat_of_steel;
pub mod dbr;
pub mod men_of_iron;
mod spec;

pub use spec::{BotSpec, SpecError};
