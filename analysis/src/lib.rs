//! Statistics, experiments and results folders for Vaward.
