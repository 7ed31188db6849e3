//! Playing time: a two-parameter model of minutes at the table, and its spread over a batch.

mod duration;
mod fit;
mod format;
mod log;
mod measure;
mod model;
mod read;
mod result;
mod tally;

pub use duration::parse_slot;
pub(crate) use duration::{LONGEST_POSSIBLE, SHORTEST_LIKELY};
pub use fit::{Fit, Timed};
pub use format::{change_in_words, exactly, in_words};
pub use log::PlaytestLog;
pub use measure::fit;
pub use model::Model;
pub use read::LogError;
pub use result::{Ending, PlayingTime, Playtests, Slot, Spread};
pub(crate) use tally::TimeTally;
