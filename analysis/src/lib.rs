//! Statistics, experiments and results folders for Vaward.

pub mod assess;
#[doc(hidden)]
pub mod atlas;
pub mod balance;
pub mod campaign;
pub mod compare;
mod error;
mod experiment;
pub mod fighting;
pub mod flight;
mod folder;
pub mod gate;
mod lab;
pub mod ladder;
#[doc(hidden)]
pub mod names;
#[doc(hidden)]
pub mod output;
pub mod players;
pub mod quality;
mod record;
#[doc(hidden)]
pub mod sample;
pub mod sensitivity;
pub mod stats;
mod subject;
pub mod summary;
pub mod sweep;
mod table;
pub mod time;
#[doc(hidden)]
pub mod warning;

pub use error::{Error, Result};
pub use experiment::{Plan, Target};
#[doc(hidden)]
pub use folder::read_json;
pub use folder::{FORMAT, Filter, Folder, Inputs, Job, Store, quoted};
pub use lab::{Amount, Case, Lab, Progress, Trial};
pub use record::Record;
pub use subject::Subject;
pub use table::Table;
