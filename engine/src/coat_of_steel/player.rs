//! The choices that the rules leave to a player.

use super::company::Formation;
use super::names::*;
use super::set::{CompanyId, Set, WardId};
use super::view::View;
use crate::dice::Stream;

/// What a ward does when its chit is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Hold,
    Approach(Approach),
    Attack(Attack),
    /// Await the enemy under Steady Attack orders.
    Brace,
    Shoot(Volley),
    /// Leave the lane to make a Tired attack on this ward.
    Wheel(WardId),
    /// A late ward's move at Quick Gait.
    March,
    /// Come out of a bushment, and then act.
    Spring,
    Play(Stratagem),
    /// Gain a counter by A Captain's Advice, or regain one by being Energetic.
    Gain(Stratagem, Counter),
}

impl Action {
    /// The counter that starting it spends.
    #[inline]
    pub(crate) fn counter(self) -> Option<Counter> {
        match self {
            Action::Approach(Approach::Regular) => Some(Counter::RegularApproach),
            Action::Approach(Approach::Rapid) => Some(Counter::RapidApproach),
            Action::Attack(Attack::Steady) | Action::Brace => Some(Counter::SteadyAttack),
            Action::Attack(Attack::Quick) => Some(Counter::QuickAttack),
            Action::Shoot(Volley::Flight) => Some(Counter::Flight),
            Action::Shoot(Volley::Sheaf) => Some(Counter::Sheaf),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn is_move(self) -> bool {
        matches!(self, Action::Approach(_) | Action::Attack(_) | Action::Wheel(_) | Action::March)
    }
}

/// One side's decisions. An answer that was not offered spoils the game: see `Game::fault`.
pub trait Player {
    /// Called before each game, with the only randomness that the player should use.
    fn seed(&mut self, stream: Stream);

    /// After a forced march: the ward that will be late, or `None` to take the verse if `may_take_verse`.
    fn late_ward(&mut self, view: &View, wards: Set<WardId>, may_take_verse: bool) -> Option<WardId>;

    fn order(&mut self, view: &View, ward: WardId, offered: Set<Order>) -> Order;

    /// Asked once for each Stratagem that the ward's commander is allowed.
    fn stratagem(&mut self, view: &View, ward: WardId, offered: Set<Stratagem>) -> Stratagem;

    /// The ward that the Choice chit activates.
    fn choice(&mut self, view: &View, offered: Set<WardId>) -> WardId;

    fn action(&mut self, view: &View, ward: WardId, offered: &[Action]) -> Action;

    /// How a company should stand for the action. Its frontage moves toward the answer as far as is allowed.
    fn formation(&mut self, view: &View, company: CompanyId, action: Action) -> Formation;

    fn stance(&mut self, view: &View, company: CompanyId, enemy: CompanyId, offered: Set<Stance>) -> Stance;

    /// Whether to spend every company's Courage rather than suffer a failed Faltering check.
    fn drive_on(&mut self, view: &View, ward: WardId, trial: Trial, nerve: Nerve) -> bool;
}
