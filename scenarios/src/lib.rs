//! Text to a checked scenario, and the bundled battles, maps and charts.
//!
//! A [`Document`] is a scenario file of any rule system with its options and settings applied. Each
//! system's module compiles one to the set-up that its engine plays.

mod bundled;
mod document;
mod fault;
mod files;
mod suggest;
mod system;

#[doc(hidden)]
pub mod sheet;
#[doc(hidden)]
pub mod text;

/// Writing scenarios.
#[doc(hidden)]
pub mod edit {
    pub use crate::document::edit::{Draft, Edit, Located, Opened, Step};
    pub use crate::men_of_iron::edit::{MapEdit, PieceEdit, position_file};
}

pub mod allegiance;
pub mod coat_of_steel;
pub mod dbr;
pub mod men_of_iron;

#[doc(hidden)]
pub use bundled::EDITIONS;
pub use bundled::{bundled_ids, is_bundled};
pub use document::{
    Alternative, Claims, Dimension, Document, Field, Group, Inputs, OptionInfo, Parameter, Scalar, Section,
    Setting, SideName, Space, Standing, read_file, schema,
};
#[doc(hidden)]
pub use document::{LeverLine, read_file_with_warnings};
#[doc(hidden)]
pub use fault::merged;
pub use fault::{Fault, Faults};
