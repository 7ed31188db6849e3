//! What one player knows.

use std::ops::Deref;

use super::charts::Counter;
use super::{Caltrop, Position};
use crate::dice::Stream;
use crate::{BySide, Side};

/// What is face down.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Secrets {
    /// Bit `n` is the `n`th Seizure counter of the charts.
    pub hands: BySide<u8>,
    /// Bit `n` is the `n`th caltrop marker laid.
    pub real_caltrops: u32,
    pub ally_counters: BySide<Option<u8>>,
}

/// The open [`Position`], and one side's own secrets. Nothing in it tells of the enemy's, or of future dice.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) position: &'a Position<'a>,
    pub(crate) secrets: &'a Secrets,
    pub(crate) side: Side,
}

impl<'a> Deref for View<'a> {
    type Target = Position<'a>;

    #[inline]
    fn deref(&self) -> &Position<'a> {
        self.position
    }
}

impl<'a> View<'a> {
    /// What an onlooker at the side's shoulder sees, who is not shown its counters.
    #[doc(hidden)]
    pub fn of_onlooker(position: &'a Position<'a>, side: Side) -> View<'a> {
        const NONE: &Secrets =
            &Secrets { hands: BySide([0; 2]), real_caltrops: 0, ally_counters: BySide([None; 2]) };
        View { position, secrets: NONE, side }
    }

    #[inline]
    pub fn side(&self) -> Side {
        self.side
    }

    /// The side's unplayed Seizure counters.
    #[inline]
    pub fn counters(&self) -> impl Iterator<Item = Counter> + use<'a> {
        self.position.counters_in(self.secrets.hands[self.side])
    }

    /// The number on the ally counter that the side holds.
    #[inline]
    pub fn ally_counter(&self) -> Option<u8> {
        self.secrets.ally_counters[self.side]
    }

    /// Whether a marker is real, if the side knows.
    pub fn caltrop_is_real(&self, marker: &Caltrop) -> Option<bool> {
        (marker.revealed || self.owns_caltrops())
            .then_some(self.secrets.real_caltrops >> marker.number & 1 == 1)
    }

    fn owns_caltrops(&self) -> bool {
        self.scenario.specials.caltrops.as_ref().is_some_and(|rule| rule.side == self.side)
    }

    /// The side's own secrets, with the enemy's drawn from what they could be.
    pub(crate) fn guess(&self, rng: &mut Stream) -> Secrets {
        let (mut secrets, enemy, tracks) = (*self.secrets, self.side.enemy(), &self.state.tracks);
        let played = tracks.counters_played[enemy];
        let held =
            self.scenario.setup().sides[enemy].seizure_counters.saturating_sub(played.count_ones() as u8);
        secrets.hands[enemy] = draw(rng, u32::from(!played), held) as u8;
        let cup =
            self.scenario.specials.ally_cups[enemy].as_ref().filter(|_| tracks.holds_ally_counter[enemy]);
        secrets.ally_counters[enemy] = cup.and_then(|cup| rng.pick(cup.counters.iter().copied()));
        if let Some(rule) = self.scenario.specials.caltrops.as_ref().filter(|_| !self.owns_caltrops()) {
            let markers = |revealed: bool| {
                self.caltrops()
                    .iter()
                    .filter(|it| it.revealed == revealed)
                    .fold(0u32, |all, it| all | 1 << it.number)
            };
            let unseen = rule.real.saturating_sub(markers(true).count_ones() as u8);
            secrets.real_caltrops = markers(true) | draw(rng, markers(false), unseen);
        }
        secrets
    }
}

/// Draws `count` of the bits in `cup` blind, or all of them if there are fewer.
pub(crate) fn draw(rng: &mut Stream, mut cup: u32, count: u8) -> u32 {
    let full = cup;
    for _ in 0..count {
        let skipped = (0..rng.below(cup.count_ones())).fold(cup, |left, _| left & (left - 1));
        cup ^= skipped & skipped.wrapping_neg();
    }
    full ^ cup
}
