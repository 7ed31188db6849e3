//! Statistics, experiments and results folders for Vaward.

pub mod ladder;
pub mod quality;
mod record;
pub mod sensitivity;
pub mod stats;
mod subject;
pub mod time;

pub use record::Record;
pub use subject::Subject;
