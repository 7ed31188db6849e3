//! What a run's page shows that its summary does not hold: some of its games, played again and watched.
//!
//! It is saved beside the summary, so that a later version with other rules can still draw the page.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use vaward_runner::{Film, Layout, Replay, Role, Row, column};

use crate::reel::Reel;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sample {
    pub format: u32,
    /// The signature of the run that it was taken from.
    pub signature: String,
    /// How many games were watched on the map.
    pub games: u64,
    /// For each side, its Flight Points at even steps from the start of a game to its end.
    pub flight_points: [Vec<Deciles>; 2],
    /// Shots and attacks suffered, by printed hex.
    pub fights: BTreeMap<u16, u64>,
    /// For each side, units eliminated, by printed hex.
    pub losses: [BTreeMap<u16, u64>; 2],
    pub reels: Vec<Reel>,
}

/// The first, fifth and ninth deciles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Deciles {
    pub low: u32,
    pub median: u32,
    pub high: u32,
}

impl Sample {
    pub const FORMAT: u32 = 1;
    const STEPS: usize = 25;

    /// How many of a run's games to watch: a tenth, so that slow bots do not make a slow page.
    pub fn size(games: u64) -> u64 {
        (games / 10).clamp(10, 200).min(games)
    }

    /// Watches games until they run out, or one turns out to have no film.
    pub fn watch<E>(replays: impl Iterator<Item = Result<Replay, E>>) -> Result<Sample, E> {
        let mut sample = Sample { format: Sample::FORMAT, ..Sample::default() };
        let mut courses = vec![];
        for replay in replays {
            let replay = replay?;
            let Some(film) = replay.film.as_ref().filter(|film| !film.frames.is_empty()) else { break };
            sample.count(film);
            courses.push(course(&replay, film));
        }
        sample.games = courses.len() as u64;
        sample.flight_points = [0, 1].map(|side| {
            (0..=Sample::STEPS).filter_map(|step| deciles(courses.iter().map(|it| it[step][side]))).collect()
        });
        Ok(sample)
    }

    fn count(&mut self, film: &Film) {
        let mut last_seen = vec![None; film.pieces.len()];
        for frame in &film.frames {
            let mut targets: Vec<_> = frame.shots.iter().map(|&(_, target)| target).collect();
            // Several attackers make one attack.
            targets.dedup();
            targets.into_iter().for_each(|hex| *self.fights.entry(hex).or_default() += 1);
            for &(piece, state) in &frame.changes {
                if state.status != "eliminated" {
                    last_seen[piece] = state.side.zip(state.hex);
                } else if let (Role::Unit, Some((side, hex))) =
                    (film.pieces[piece].role, last_seen[piece].take())
                {
                    *self.losses[usize::from(side)].entry(hex).or_default() += 1;
                }
            }
        }
    }
}

/// Both sides' Flight Points at even steps through a game's activations.
fn course(replay: &Replay, film: &Film) -> Vec<[u32; 2]> {
    let headings = replay.events.iter().zip(&film.frames).filter(|(entry, _)| entry.depth == 0);
    let frames = headings.map(|(_, frame)| frame).chain(film.frames.last());
    let points: Vec<_> = frames.map(|frame| frame.flight_points).collect();
    (0..=Sample::STEPS).map(|step| points[step * (points.len() - 1) / Sample::STEPS]).collect()
}

fn deciles(values: impl Iterator<Item = u32>) -> Option<Deciles> {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    let last = values.len().checked_sub(1)?;
    let [low, median, high] = [1, 5, 9].map(|tenths| values[(last * tenths + 5) / 10]);
    Some(Deciles { low, median, high })
}

/// Finds the games worth watching as a run's rows go by, in memory that does not grow with them.
pub(crate) struct Picker {
    deficits: Option<[usize; 2]>,
    /// The first game of each result, ending and length, and how many there were.
    kinds: BTreeMap<(u8, u8), BTreeMap<u32, (u64, u64)>>,
    /// The fewest activations, and the game.
    shortest: Option<(u32, u64)>,
    /// The furthest that a winner trailed, and the game.
    comeback: Option<(i64, u64)>,
}

impl Picker {
    pub fn new(layout: &Layout) -> Picker {
        let deficits = layout.side_columns(column::WORST_DEFICIT).map(|places| places.0);
        Picker { deficits, kinds: BTreeMap::new(), shortest: None, comeback: None }
    }

    pub fn add(&mut self, row: &Row) {
        let lengths = self.kinds.entry((row.verdict.code(), row.ending)).or_default();
        lengths.entry(row.activations).or_insert((row.game, 0)).1 += 1;
        if self.shortest.is_none_or(|(fewest, _)| row.activations < fewest) {
            self.shortest = Some((row.activations, row.game));
        }
        if let (Some(winner), Some(places)) = (row.verdict.winner(), self.deficits) {
            let deficit = row.columns[places[winner.index()]];
            if deficit > self.comeback.map_or(0, |(worst, _)| worst) {
                self.comeback = Some((deficit, row.game));
            }
        }
    }

    /// The commonest result and ending, at its median length.
    fn typical(&self) -> Option<u64> {
        let games =
            |lengths: &BTreeMap<u32, (u64, u64)>| lengths.values().map(|&(_, games)| games).sum::<u64>();
        let lengths = self.kinds.values().max_by_key(|lengths| games(lengths))?;
        let (all, mut seen) = (games(lengths), 0);
        lengths.values().find_map(|&(game, games)| {
            seen += games;
            (2 * seen >= all).then_some(game)
        })
    }

    /// Titles and game numbers.
    pub fn picks(&self) -> Vec<(&'static str, u64)> {
        let found = [
            ("A typical game", self.typical()),
            ("The shortest", self.shortest.map(|(_, game)| game)),
            ("The best comeback", self.comeback.map(|(_, game)| game)),
        ];
        found.into_iter().filter_map(|(title, game)| Some((title, game?))).collect()
    }
}

#[cfg(test)]
mod tests {
    use vaward_engine::{BySide, Side};
    use vaward_runner::Verdict;

    use super::*;

    #[test]
    fn picks_the_median_of_the_commonest_result_the_shortest_and_the_winner_who_trailed_most() {
        let mut layout = Layout::new("toy", BySide(["a", "b"]), BySide::default());
        layout.add_side_columns(column::WORST_DEFICIT);
        let mut picker = Picker::new(&layout);
        let games = [
            (Side::First, 30, [0, 90]),
            (Side::Second, 5, [0, 10]),
            (Side::First, 10, [40, 0]),
            (Side::First, 20, [0, 0]),
        ];
        for (game, (winner, activations, deficits)) in (0..).zip(games) {
            let mut row = Row::default();
            (row.game, row.verdict, row.activations) = (game, Verdict::Win(winner), activations);
            row.set_columns(deficits);
            picker.add(&row);
        }
        assert_eq!(picker.picks(), [("A typical game", 3), ("The shortest", 1), ("The best comeback", 2)]);
    }

    #[test]
    fn deciles_of_none_one_and_many() {
        assert_eq!(deciles([].into_iter()), None);
        assert_eq!(deciles([4].into_iter()), Some(Deciles { low: 4, median: 4, high: 4 }));
        assert_eq!(deciles((0..=100).rev()), Some(Deciles { low: 10, median: 50, high: 90 }));
    }
}
