//! What a change does: paired games of a base and its variants.

mod result;

pub use result::{Comparison, Effect, Skipped, Variant, Verdict};
