//! Bots for Vaward's rule systems.

pub mod dbr;
mod spec;

pub use spec::{BotSpec, SpecError};
