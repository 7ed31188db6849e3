//! The scenario files, through the public API.

mod allegiance;
mod battles;
mod dbr;
