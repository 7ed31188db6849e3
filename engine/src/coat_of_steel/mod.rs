//! A Coat of Steel: bands, companies and wards on a table measured in inches.
//!
//! The source is an excerpt, so every number lives in [`Charts`], where a scenario can mark it as
//! assumed. Wards keep to lanes, and leave them only to wheel on an enemy.

mod archery;
mod battle;
mod captives;
mod casualties;
mod charts;
mod chronicle;
mod commanders;
mod company;
mod courage;
mod cup;
mod deck;
mod encounters;
mod event;
mod faults;
mod field;
mod game;
mod guns;
mod handstrokes;
mod movement;
mod names;
mod opening;
mod orders;
mod player;
mod rout;
mod scenario;
mod set;
mod setup;
mod state;
mod stratagems;
#[cfg(test)]
mod tests;
mod view;
mod weather;

pub use charts::Charts;
pub use company::Formation;
pub use event::{Event, Observer};
pub use faults::{Place, SetupFault};
pub use game::{Game, Outcome, Tally};
pub use names::*;
pub use player::{Action, Player};
pub use scenario::Scenario;
pub use set::{CompanyId, Member, Set, WardId};
pub use setup::{Commander, CompanySetup, Feature, HostSetup, Setup, Spot, WardSetup};
pub use view::View;
