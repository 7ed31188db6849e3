//! Text to a checked scenario, and the bundled battles, maps and charts.
//!
//! A [`Document`] is a scenario file of any rule system with its options and settings applied. Each
//! system's module compiles one to the set-up that its engine plays.

mod bundled;
mod document;
mod fault;
mod files;
mod sheet;
mod suggest;
mod system;

pub mod allegiance;
pub mod coat_of_steel;
pub mod dbr;
pub mod men_of_iron;

pub use bundled::bundled_ids;
pub use document::{
    Claims, Document, Field, Group, Inputs, OptionInfo, Parameter, Scalar, Section, SideName, Standing,
    read_file, schema,
};
pub use fault::{Fault, Faults};
