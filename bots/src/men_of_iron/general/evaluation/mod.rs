//! The learned part of `general`: a small network for each kind of choice, and one for the chance of winning.

mod chooser;
mod features;
mod inputs;
mod network;
mod text;

pub(super) use chooser::Chooser;
pub use chooser::{Alternative, Decision, Estimate, Style, Trace};
pub use features::{Feature, Shape};
pub(super) use features::{Features, level, magnitude};
pub use inputs::Head;
pub(super) use inputs::*;
pub use network::{LOGIT, MAX_FEATURES, MAX_TERMS, Network, Networks, ONE, ROWS, Row, WIDTH};
