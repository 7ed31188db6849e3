//! Vaward's benchmarks.
