//! `captain`: a fast player who looks no further than the present activation.

mod archery;
mod choice;
mod forbidden;
mod leader;
mod lore;
mod march;
mod melee;
mod odds;
mod orders;
mod plan;
mod player;
mod prospect;
mod survey;
mod weights;

use vaward_engine::dice::Stream;
use vaward_engine::hex::Hex;
use vaward_engine::men_of_iron::charts::Counter;
use vaward_engine::men_of_iron::{Action, BattleId, Scenario};

use crate::{BotSpec, SpecError};
pub(super) use choice::flight_chance;
use forbidden::Allowed;
use lore::Lore;
use odds::Odds;
use plan::Plan;
use prospect::Prospect;
use survey::Survey;
use weights::Weights;
pub use weights::{Weight, weights};

/// How hard an activation is pressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Posture {
    #[default]
    Usual,
    Bold,
    Wary,
}

/// An answer to one of the questions asked between activations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decision {
    Free(Action),
    Continue(Option<BattleId>),
    Seize(Option<(Counter, BattleId)>),
}

pub(super) struct Captain<'s> {
    scenario: &'s Scenario,
    weights: Weights,
    allowed: Allowed,
    odds: Odds,
    lore: Lore,
    lots: Stream,
    survey: Survey,
    prospects: Vec<Prospect>,
    /// The distance between the armies.
    closest: u8,
    /// Changes whenever the enemy does or suffers anything.
    stir: u32,
    looks: u16,
    /// Bit `n` is set if Battle `n` has acted since it was appraised.
    unappraised: u32,
    /// The Battle that acted last.
    acting: Option<BattleId>,
    /// The Battle that acted since the last survey, and the side's orders before it did.
    last_activated: Option<(BattleId, u32)>,
    plan: Plan,
    queue: Vec<u32>,
    shortlist: Vec<(i32, u16)>,
    stands: Vec<(i32, Hex)>,
    /// Set by a searching player: its next answer, and how to press the activation that follows.
    pub decided: Option<Decision>,
    pub posture: Posture,
}

impl<'s> Captain<'s> {
    /// `other_keys` of the spec are the caller's to read.
    pub fn new(
        spec: &BotSpec,
        other_keys: &[&str],
        scenario: &'s Scenario,
    ) -> Result<Captain<'s>, SpecError> {
        let weights = Weights::of(spec, &[other_keys, &["forbid"]].concat())?;
        let (lore, units) = (Lore::new(scenario, &weights), scenario.unit_ids().len());
        Ok(Captain {
            scenario,
            allowed: Allowed::of(spec)?,
            odds: Odds::new(scenario.charts(), &weights),
            lots: Stream::new(0, 0, 0),
            survey: Survey::new(scenario, &weights),
            prospects: vec![Prospect::default(); scenario.battle_ids().len()],
            closest: u8::MAX,
            stir: 0,
            looks: 0,
            unappraised: 0,
            acting: None,
            last_activated: None,
            plan: Plan::new(units, lore.defiles.len()),
            queue: Vec::with_capacity(units),
            shortlist: Vec::with_capacity(units),
            stands: Vec::with_capacity(340),
            decided: None,
            posture: Posture::Usual,
            lore,
            weights,
        })
    }

    #[inline]
    fn tie_breaker(&mut self) -> TieBreaker {
        TieBreaker(self.lots.bits())
    }
}

/// Draws lots between equal scores far more cheaply than a full stream, so that no side of the map is favoured.
struct TieBreaker(u32);

impl TieBreaker {
    /// The score, scaled up, with a lot in its low byte.
    #[inline]
    fn settle(&mut self, score: i32) -> i32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        score << 8 | (self.0 >> 24) as i32
    }
}
