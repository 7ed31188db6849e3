//! Men of Iron, as Blood & Roses and Agincourt play it. Section numbers are the rulebook's.

pub mod charts;
mod event;
mod ids;
mod kind;
mod outcome;
pub mod setup;
mod terrain;

pub use charts::Charts;
pub use event::*;
pub use ids::{BattleId, Rules, UnitId};
pub use kind::{ByKind, Kind, Kinds};
pub use outcome::{Ending, Outcome, Tally};
pub use setup::Setup;
pub use terrain::{Hexside, Hexsides, Terrain};
