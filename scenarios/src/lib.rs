//! Vaward's scenario files and bundled battles.
