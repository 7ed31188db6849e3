//! A run of games, whose results move the players' allegiances.

use super::{Campaign, Draw, House};
use crate::dice::{Dice, Purpose};

/// One game of a season.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Battle<'a> {
    /// Counted from 0.
    pub number: usize,
    pub draw: &'a Draw,
    pub winner: House,
    /// Each player's Allegiance Modifier after it.
    pub modifiers: &'a [i32],
}

/// Plays season after season of one campaign.
#[derive(Clone, Debug)]
pub struct Season<'c> {
    campaign: &'c Campaign,
    draw: Draw,
    modifiers: Vec<i32>,
}

impl<'c> Season<'c> {
    pub fn new(campaign: &'c Campaign) -> Season<'c> {
        Season { campaign, draw: Draw::default(), modifiers: Vec::new() }
    }

    /// Plays a season from the starting allegiances, and shows each game to `watch`.
    pub fn play(&mut self, mut dice: Dice, mut watch: impl FnMut(Battle)) {
        let Campaign { rules, players } = self.campaign;
        self.modifiers.clear();
        self.modifiers.extend(players.iter().map(|player| player.modifier.unwrap_or(0)));
        for number in 0..rules.games as usize {
            self.draw.roll(self.campaign, &self.modifiers, &mut dice);
            let winner = self.fight(&mut dice);
            for seat in self.draw.seats().iter().filter(|seat| players[seat.player].modifier.is_some()) {
                let step = if seat.house == winner { rules.winner_step } else { rules.loser_step };
                let modifier = &mut self.modifiers[seat.player];
                let limit = rules.drift_limit.max(modifier.abs());
                *modifier = (*modifier + step * seat.house.sign()).clamp(-limit, limit);
            }
            watch(Battle { number, draw: &self.draw, winner, modifiers: &self.modifiers });
        }
    }

    /// The club fights its battles with other rules, so points stand in for them.
    fn fight(&self, dice: &mut Dice) -> House {
        let power = self.campaign.rules.points_power;
        let [lancaster, york] = [House::Lancaster, House::York]
            .map(|house| u128::from(self.draw.points(self.campaign, house)).pow(power));
        let rng = u128::from(dice.stream(Purpose::Shock).bits());
        if rng * (lancaster + york) < york << 32 { House::York } else { House::Lancaster }
    }
}
