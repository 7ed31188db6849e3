//! Medieval amendments to De Bellis Renationis, on a reconstruction of the base game.
//!
//! Elements stand on a grid of squares, one element wide. `docs/dbr.md` says which rules the amendments
//! state and which are assumed.

mod allies;
mod charts;
mod close_combat;
mod demoralisation;
mod dismounting;
mod event;
mod game;
mod movement;
mod outcomes;
mod pips;
mod position;
mod riderless_mounts;
mod setup;
mod shooting;
mod table;
mod troops;

pub use charts::{Charts, Exchange, GradeChart, Support, TroopChart};
pub use event::{Event, Fate, MountsLost, Reason, Score};
pub use game::{Ending, Game, Outcome, Player, Tally};
pub use movement::{Group, Pace};
pub use pips::{Action, Order};
pub use position::{Command, CommandId, Element, ElementId, Mood, Position, Saddle, Status};
pub use setup::{
    Ally, Amendment, Amendments, CommandSetup, ElementSetup, MAX_COMMANDS, MAX_ELEMENTS, Scenario, Setup,
    SetupFault,
};
pub use table::{Facing, Going, Square};
pub use troops::{Grade, Kind, Kinds, Troops, Weapon};
