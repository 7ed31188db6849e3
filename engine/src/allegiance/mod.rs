//! A club campaign in which dice and allegiance decide who fights for Lancaster and who for York.
//!
//! `docs/campaign.md` says which rules are the club's and which are assumed.

mod campaign;
mod season;
mod side_draw;

pub use campaign::{Campaign, House, MAX_PLAYERS, Player, Rules};
pub use season::{Battle, Season};
pub use side_draw::{Draw, Seat};
