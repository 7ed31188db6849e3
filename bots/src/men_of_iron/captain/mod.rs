//! `captain`: a fast player who looks no further than the present activation.

mod archery;
mod choice;
mod leader;
mod map_analysis;
mod march;
mod melee;
mod odds;
mod orders;
mod plan;
mod player;
mod prospect;
mod situation;
mod stand_in;
mod weights;

use vaward_engine::dice::Stream;
use vaward_engine::hex::Hex;
use vaward_engine::men_of_iron::charts::Counter;
use vaward_engine::men_of_iron::{Action, BattleId, Scenario};

use super::restrictions::Allowed;
use crate::{BotSpec, SpecError};
pub(super) use choice::flight_chance;
use map_analysis::MapAnalysis;
use odds::Odds;
use plan::Plan;
use prospect::Prospect;
use situation::Situation;
use weights::Weights;
pub(super) use weights::settings;
pub use weights::{Weight, weights};

/// One way of carrying out an activation. The default is `captain`'s own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Posture {
    /// Fixes the lots, so that the activation goes as it did when it was imagined.
    seed: Option<u32>,
    /// Added to the odds that units will give to close.
    nerve: i32,
    /// How many hexes short of the enemy a march halts.
    halt: u8,
    /// Added to the range to which missile foot close.
    range: u8,
    /// How far chance may outweigh judgement in picking a hex.
    noise: i32,
    /// Even a side that has the clock goes forward.
    sally: bool,
}

impl Posture {
    pub fn draw(rng: &mut Stream) -> Posture {
        let mut one_of = |options: &[i32]| options[rng.below(options.len() as u32) as usize];
        Posture {
            nerve: one_of(&[-200, -60, -25, 0, 0, 60]),
            halt: one_of(&[0, 0, 0, 3, 6, 7]) as u8,
            range: one_of(&[0, 0, 0, 1, 3]) as u8,
            noise: one_of(&[0, 10, 25]),
            sally: one_of(&[0, 1]) == 1,
            seed: Some(rng.bits()),
        }
    }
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
    map_analysis: MapAnalysis,
    rng: Stream,
    situation: Situation,
    prospects: Vec<Prospect>,
    /// The distance between the armies.
    closest: u8,
    /// Changes whenever the enemy does or suffers anything.
    enemy_activity: u32,
    looks: u16,
    /// Bit `n` is set if Battle `n` has acted since it was appraised.
    unappraised: u32,
    /// The Battle that acted last.
    acting: Option<BattleId>,
    /// The Battle that acted since the situation was last read, and the side's orders before it did.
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
        let (map_analysis, units) = (MapAnalysis::new(scenario, &weights), scenario.unit_ids().len());
        Ok(Captain {
            scenario,
            allowed: Allowed::of(spec)?,
            odds: Odds::new(scenario.charts(), &weights),
            rng: Stream::new(0, 0, 0),
            situation: Situation::new(scenario, &weights),
            prospects: vec![Prospect::default(); scenario.battle_ids().len()],
            closest: u8::MAX,
            enemy_activity: 0,
            looks: 0,
            unappraised: 0,
            acting: None,
            last_activated: None,
            plan: Plan::new(units, map_analysis.defiles.len()),
            queue: Vec::with_capacity(units),
            shortlist: Vec::with_capacity(units),
            stands: Vec::with_capacity(340),
            decided: None,
            posture: Posture::default(),
            map_analysis,
            weights,
        })
    }

    /// Takes up a game where another `captain` of the same side and scenario has got to.
    pub fn follow(&mut self, other: &Captain) {
        self.situation.copy_from(&other.situation);
        self.prospects.clone_from(&other.prospects);
        (self.closest, self.enemy_activity, self.looks) = (other.closest, other.enemy_activity, other.looks);
        (self.unappraised, self.acting, self.last_activated) =
            (other.unappraised, other.acting, other.last_activated);
        (self.plan.posture, self.plan.ambushing) = (Posture::default(), false);
    }

    #[inline]
    fn tie_breaker(&mut self) -> TieBreaker {
        TieBreaker { state: self.rng.bits(), weight: 1 + self.plan.posture.noise }
    }
}

/// Draws lots between equal scores far more cheaply than a full stream, so that no side of the map is favoured.
struct TieBreaker {
    state: u32,
    weight: i32,
}

impl TieBreaker {
    /// The score, scaled up, with a lot in its low byte.
    #[inline]
    fn settle(&mut self, score: i32) -> i32 {
        self.state = self.state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (score << 8) + (self.state >> 24) as i32 * self.weight
    }
}
