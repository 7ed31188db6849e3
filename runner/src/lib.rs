//! Plays blocks of Vaward games in parallel.
