//! Bots for Vaward's rule systems.

mod spec;

pub use spec::{BotSpec, SpecError};
