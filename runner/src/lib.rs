//! Plays numbered games in parallel, for any rule system.
//!
//! `compile` turns a scenario and two bots into a [`Matchup`]. A [`Runner`] plays a range of its games
//! and hands back their [`Row`]s in [`Block`]s, in order. Game `n` of a seed is always the same game.
//!
//! ```
//! use vaward_runner::{Runner, toy::Toy};
//!
//! let totals = Runner::new(None)?.totals(&Toy::new(0.75), 1, 0..1000)?;
//! assert!((700..800).contains(&totals.wins[0]));
//! # Ok::<(), vaward_runner::Error>(())
//! ```

mod batch;
mod board_history;
mod coat_of_steel;
mod dbr;
mod error;
mod field;
mod fingerprint;
mod layout;
mod luck;
pub mod men_of_iron;
mod pool;
mod program;
mod queue;
mod registry;
mod replay;
mod row;
mod runner;
mod seam;
mod shard;
mod stop;
mod system;
mod totals;
pub mod toy;

#[doc(hidden)]
pub use board_history::Roster;
pub use board_history::{BoardHistory, BoardHistory as Film, Frame, Piece, PieceState, Role};
pub use error::Error;
#[doc(hidden)]
pub use field::Field;
pub use fingerprint::Fingerprint;
pub use layout::{EndingName, Ignored, Layout, column};
#[doc(hidden)]
pub use luck::Luck;
pub use registry::BotRegistry;
pub use replay::{Entry, Moves, Replay};
pub use row::{Row, Verdict};
pub use runner::{BLOCK_GAMES, Block, Runner};
pub use seam::{LossCheck, Matchup, Worker};
pub use shard::Shard;
#[doc(hidden)]
pub use stop::{heed_stop, stoppable};
pub use system::{System, compile, compile_with, default_bot};
pub use totals::{Signature, Totals};
#[doc(hidden)]
pub use vaward_bots::men_of_iron::tweaks;
pub use vaward_bots::{BotSpec, SpecError};
