//! The Resolution deck, drawn without replacement.

use super::battle::Battle;
use super::charts::Charts;
use super::event::Event;
use super::names::{Happenstance, Named};
use crate::dice::{Purpose, Stream};

/// An ordinary card, ranked from 1 to 36. High is good for whoever draws it.
///
/// The printed cards are not in the source. Ours pair each Black Shield with each Hazard mark once, and a
/// check that fails on `n` cards fails on the lowest `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Resolution(pub u8);

impl Resolution {
    #[inline]
    pub fn rank(self) -> i32 {
        self.0.into()
    }

    /// The Black Shield, from 1 to 6.
    #[inline]
    pub fn shield(self) -> i32 {
        (self.rank() + 5) / 6
    }

    /// What the Hazard is read from, from 1 to 6.
    #[inline]
    pub fn mark(self) -> i32 {
        (self.rank() - 1) % 6 + 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Card {
    Resolution(Resolution),
    Happenstance(Happenstance),
}

/// The kinds of draw that a Happenstance can be coded for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Code {
    Courage,
    Handstrokes,
    Shooting,
}

fn code(card: Happenstance) -> Code {
    match card {
        Happenstance::Inspired | Happenstance::Dismayed => Code::Courage,
        Happenstance::Fury | Happenstance::Stumble => Code::Handstrokes,
        Happenstance::TrueAim | Happenstance::Blinded => Code::Shooting,
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Deck {
    /// The first `left` are still to be drawn.
    cards: Vec<Card>,
    left: usize,
    /// Cards that a test has put on top, last first.
    #[cfg(test)]
    pub stacked: Option<Vec<Card>>,
}

impl Deck {
    /// Puts the cards back in their first order, so that no game depends on the one before.
    pub fn reset(&mut self, charts: &Charts) {
        self.cards.clear();
        self.cards.extend((1..=36).map(|rank| Card::Resolution(Resolution(rank))));
        for &card in Happenstance::ALL {
            self.cards.extend((0..charts.happenstances[card].cards).map(|_| Card::Happenstance(card)));
        }
        self.reshuffle();
    }

    pub fn reshuffle(&mut self) {
        self.left = self.cards.len();
    }

    #[inline]
    pub fn draw(&mut self, stream: &mut Stream) -> Card {
        #[cfg(test)]
        if let Some(stacked) = &mut self.stacked {
            return stacked.pop().expect("the rules drew more cards than the test stacked");
        }
        if self.left == 0 {
            self.reshuffle();
        }
        let place = stream.below(self.left as u32) as usize;
        self.left -= 1;
        self.cards.swap(place, self.left);
        self.cards[self.left]
    }
}

impl Battle<'_> {
    #[inline]
    pub fn draw_any(&mut self) -> Card {
        self.tally.cards += 1;
        self.deck.draw(self.dice.stream(Purpose::Shock))
    }

    /// Draws until an ordinary card comes, and adds up the Happenstances coded for this draw on the way.
    #[inline]
    pub fn draw_for(&mut self, purpose: Option<Code>) -> (Resolution, i32) {
        let mut total = 0;
        loop {
            match self.draw_any() {
                Card::Resolution(card) => return (card, total),
                Card::Happenstance(card) if Some(code(card)) == purpose => {
                    let shift = self.charts.happenstances[card].shift;
                    self.emit(Event::Coded { card, shift });
                    total += shift;
                }
                Card::Happenstance(_) => {}
            }
        }
    }

    #[inline]
    pub fn shield(&mut self) -> i32 {
        self.draw_for(None).0.shield()
    }

    #[inline]
    pub fn two_shields(&mut self) -> i32 {
        self.shield() + self.shield()
    }
}
