//! Bots for Vaward's rule systems.
