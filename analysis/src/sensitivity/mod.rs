//! How much of an answer rests on assumed values.

mod result;

pub use result::{AssumedRange, Estimate, Group, Sensitivity};
