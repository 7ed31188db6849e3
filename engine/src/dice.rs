//! Randomness as a pure function of seed, game number and purpose.

use rand::Rng;
use rand_pcg::Pcg32;

use crate::Side;

/// What a stream is drawn for. Each purpose has its own, so that variants of a scenario stay paired
/// and a bot's thinking never moves the dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    SetUp,
    Continuity,
    Fire,
    Shock,
    LossCheck,
    Special,
    /// Lots between equal routes, Retreats and placements.
    Lots,
}

const PURPOSES: usize = 7;
/// The lane of the dice in a scenario's conditions. It follows the two bots'.
const CONDITIONS_LANE: u64 = PURPOSES as u64 + 2;

/// One sequence of random numbers, the same on every machine.
#[derive(Clone, Debug)]
pub struct Stream(Pcg32);

/// The SplitMix64 finaliser, so that nearby seeds and game numbers share nothing.
#[inline]
const fn scramble(value: u64) -> u64 {
    let z = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

impl Stream {
    /// Stream number `lane` of one game. Lanes below 16 belong to [`Dice`] and the bots.
    #[inline]
    pub fn new(seed: u64, game: u64, lane: u64) -> Stream {
        let key = scramble(scramble(scramble(seed) ^ game) ^ lane);
        Stream(Pcg32::new(key, scramble(key)))
    }

    /// The stream of the bot that plays `side`.
    pub fn for_bot(seed: u64, game: u64, side: Side) -> Stream {
        Stream::new(seed, game, (PURPOSES + side.index()) as u64)
    }

    #[inline]
    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number in `0..bound`. The bias is under `bound` in four thousand million.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.bits()) * u64::from(bound)) >> 32) as u32
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// One of `items`, each as likely as the next.
    #[inline]
    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        self.least(items, |_| 0)
    }

    /// The item with the lowest key, drawing lots between equals.
    #[inline]
    pub fn least<T, K: Ord>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut key: impl FnMut(&T) -> K,
    ) -> Option<T> {
        let mut items = items.into_iter();
        let mut best = items.next()?;
        let (mut best_key, mut equals) = (key(&best), 1);
        for item in items {
            let key = key(&item);
            if key < best_key {
                (best, best_key, equals) = (item, key, 1);
            } else if key == best_key {
                equals += 1;
                if self.below(equals) == 0 {
                    best = item;
                }
            }
        }
        Some(best)
    }
}

/// All the dice of one game.
#[derive(Clone, Debug)]
pub struct Dice {
    streams: [Stream; PURPOSES],
    conditions: Stream,
    /// Scripted rolls, last first.
    script: Option<Vec<u8>>,
}

impl Dice {
    pub fn new(seed: u64, game: u64) -> Dice {
        Dice {
            streams: std::array::from_fn(|lane| Stream::new(seed, game, lane as u64)),
            conditions: Stream::new(seed, game, CONDITIONS_LANE),
            script: None,
        }
    }

    /// Dice that give exactly these rolls, for tests of the rules. Shuffles and lots stay random.
    pub fn scripted(rolls: &[u8]) -> Dice {
        Dice { script: Some(rolls.iter().rev().copied().collect()), ..Dice::new(0, 0) }
    }

    /// How many scripted rolls have not been used.
    pub fn unused(&self) -> usize {
        self.script.as_ref().map_or(0, Vec::len)
    }

    /// The ten-sided die, which reads 0 to 9.
    #[inline]
    pub fn d10(&mut self, purpose: Purpose) -> u8 {
        self.roll(purpose, 0, 10)
    }

    /// The ten-sided die of a scenario's conditions, which moves no other stream.
    pub(crate) fn condition_d10(&mut self) -> u8 {
        match &mut self.script {
            None => self.conditions.below(10) as u8,
            Some(script) => script.pop().expect("no scripted roll left for a condition"),
        }
    }

    /// The six-sided die, which reads 1 to 6.
    #[inline]
    pub fn d6(&mut self, purpose: Purpose) -> u8 {
        self.roll(purpose, 1, 6)
    }

    /// The stream itself, for shuffles and lots.
    #[inline]
    pub fn stream(&mut self, purpose: Purpose) -> &mut Stream {
        &mut self.streams[purpose as usize]
    }

    #[inline]
    fn roll(&mut self, purpose: Purpose, lowest: u8, faces: u32) -> u8 {
        match &mut self.script {
            None => lowest + self.stream(purpose).below(faces) as u8,
            Some(script) => script.pop().unwrap_or_else(|| panic!("no scripted roll left for {purpose:?}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opening(seed: u64, game: u64) -> [u32; 4] {
        let mut stream = Stream::new(seed, game, 0);
        std::array::from_fn(|_| stream.bits())
    }

    #[test]
    fn nearby_seeds_share_no_games() {
        let games: std::collections::HashSet<_> =
            (0..40).flat_map(|seed| (0..40).map(move |game| opening(seed, game))).collect();
        assert_eq!(games.len(), 1600);
    }

    #[test]
    fn one_purpose_does_not_move_another() {
        let (mut quiet, mut busy) = (Dice::new(1, 2), Dice::new(1, 2));
        for _ in 0..50 {
            busy.d10(Purpose::Fire);
            assert_eq!(quiet.d10(Purpose::Shock), busy.d10(Purpose::Shock));
        }
    }

    #[test]
    fn faces_and_lots_are_even() {
        let mut dice = Dice::new(1, 0);
        let (mut faces, mut rng) = ([0; 10], [0; 10]);
        for _ in 0..50_000 {
            faces[usize::from(dice.d10(Purpose::Fire))] += 1;
            rng[dice.stream(Purpose::Lots).pick(0..10).unwrap()] += 1;
        }
        assert!(faces.iter().chain(&rng).all(|count| (4700..5300).contains(count)), "{faces:?} {rng:?}");
    }
}
