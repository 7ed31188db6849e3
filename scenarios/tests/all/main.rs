//! The scenario files, through the public API.

mod battles;
