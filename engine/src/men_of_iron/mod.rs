//! Men of Iron, as Blood & Roses and Agincourt play it. Section numbers are the rulebook's.

pub mod charts;
#[doc(hidden)]
pub mod conditions;
mod event;
mod game;
mod ground;
mod ids;
mod kind;
mod offer;
mod outcome;
#[doc(hidden)]
pub mod own;
mod player;
mod position;
mod rules;
mod scenario;
pub mod setup;
mod slots;
mod terrain;
mod view;

pub use charts::Charts;
pub use event::*;
pub use game::{Game, Observer};
pub use ground::Routes;
pub use ids::{BattleId, Rules, UnitId};
pub use kind::{ByKind, Kind, Kinds};
pub use offer::{Offer, Order};
pub use outcome::{Ending, Outcome, Tally};
pub use player::{Attack, Odds, Player};
pub use position::{Assailant, Assault, Battle, Caltrop, Drms, Position, Shot, Status, Unit};
pub use scenario::Scenario;
pub use setup::Setup;
#[doc(hidden)]
pub use slots::UnitSlots;
pub use terrain::{Hexside, Hexsides, Terrain};
pub use view::View;
