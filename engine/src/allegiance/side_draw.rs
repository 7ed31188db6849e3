//! Determining sides for one game.

use super::{Campaign, House, Rules};
use crate::dice::{Dice, Purpose};

/// One player's part in a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seat {
    /// A place in [`Campaign::players`].
    pub player: usize,
    pub house: House,
    /// He set up as a neutral, and a die chose his side.
    pub neutral: bool,
    /// The house of the claimant that he fields in this game.
    pub claimant: Option<House>,
    /// With borrowed figures and any claimant.
    pub modifier: i32,
    score: i32,
}

/// The sides of one game. It can be drawn again and again without allocating.
#[derive(Clone, Debug, Default)]
pub struct Draw {
    seats: Vec<Seat>,
}

impl Draw {
    /// Draws sides for players whose Allegiance Modifiers are now `modifiers`.
    pub fn roll(&mut self, campaign: &Campaign, modifiers: &[i32], dice: &mut Dice) {
        let rules = &campaign.rules;
        self.seats.clear();
        self.seats.extend(campaign.players.iter().zip(modifiers).enumerate().map(
            |(place, (player, own))| {
                let current = own + player.borrowed;
                let claimant = player.claimant.filter(|&house| rules.may_claim(house, current));
                let modifier = current + claimant.map_or(0, |house| house.sign() * rules.claimant_modifier);
                Seat { player: place, house: House::York, neutral: false, claimant, modifier, score: 0 }
            },
        ));
        roll_scores(&mut self.seats, true, dice);
        let lancastrians = divide(rules, &mut self.seats, dice);
        for seat in &mut self.seats[..lancastrians] {
            seat.house = House::Lancaster;
        }
        self.part_claimants(lancastrians);
        self.seats.sort_unstable_by_key(|seat| seat.player);
    }

    /// In the order of the campaign's players.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub fn points(&self, campaign: &Campaign, house: House) -> u32 {
        let side = self.seats.iter().filter(|seat| seat.house == house);
        side.map(|seat| campaign.players[seat.player].points).sum()
    }

    /// Two claimants must be on opposite sides. If they are not, the one on the wrong side changes
    /// places with the player of the other side whose score came nearest to crossing.
    fn part_claimants(&mut self, lancastrians: usize) {
        let claimant = |house| self.seats.iter().position(|seat| seat.claimant == Some(house));
        let (Some(red), Some(white)) = (claimant(House::Lancaster), claimant(House::York)) else { return };
        let (to_lancaster, to_york) = match (self.seats[red].house, self.seats[white].house) {
            (House::York, House::York) => (red, lancastrians - 1),
            (House::Lancaster, House::Lancaster) => (lancastrians, white),
            _ => return,
        };
        self.seats[to_lancaster].house = House::Lancaster;
        self.seats[to_york].house = House::York;
    }
}

/// Rolls two dice for each, and sorts them by score, equals in random order.
fn roll_scores(seats: &mut [Seat], modified: bool, dice: &mut Dice) {
    seats.sort_unstable_by_key(|seat| seat.player);
    for seat in seats.iter_mut() {
        let roll = dice.d6(Purpose::SetUp) + dice.d6(Purpose::SetUp);
        seat.score = i32::from(roll) + if modified { seat.modifier } else { 0 };
    }
    dice.stream(Purpose::Lots).shuffle(seats);
    seats.sort_by_key(|seat| seat.score);
}

/// Takes seats sorted by score, settles their order, and says how many of the first are Lancastrian.
fn divide(rules: &Rules, seats: &mut [Seat], dice: &mut Dice) -> usize {
    let (count, half) = (seats.len(), seats.len() / 2);
    let low = seats.iter().filter(|seat| seat.score < rules.neutral_score).count();
    let high = seats.iter().filter(|seat| seat.score > rules.neutral_score).count();
    if count % 2 == 0 || low != high {
        let lancastrians = half + usize::from(count % 2 == 1 && low > high);
        break_tie(rules, seats, lancastrians, dice);
        return lancastrians;
    }
    if low == half {
        seats[half].neutral = true;
        return half + usize::from(dice.d6(Purpose::SetUp) <= rules.neutral_joins_lancaster);
    }
    let sevens = &mut seats[low..count - high];
    roll_scores(sevens, rules.sevens_keep_modifiers, dice);
    low + divide(rules, sevens, dice)
}

/// Players whose equal scores straddle the line between the sides roll again, until none do.
fn break_tie(rules: &Rules, seats: &mut [Seat], line: usize, dice: &mut Dice) {
    let score = seats[line].score;
    if seats[line - 1].score == score {
        let first = seats.partition_point(|seat| seat.score < score);
        let end = seats.partition_point(|seat| seat.score <= score);
        roll_scores(&mut seats[first..end], rules.ties_keep_modifiers, dice);
        break_tie(rules, &mut seats[first..end], line - first, dice);
    }
}
