//! What a run's page shows that its summary does not hold: some of its games, played again and watched.
//!
//! It is saved beside the summary, so that a later version with other rules can still draw the page.

mod picker;
mod play;
mod replay_data;

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

use serde::{Deserialize, Serialize};
use vaward_runner::{BoardHistory, Replay, Role, Runner};

pub(crate) use self::picker::Picker;
pub use self::replay_data::ReplayData;
use crate::fighting::{Fighting, FightingTally};
use crate::summary::Summary;
use crate::{Result, Trial};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sample {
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
    /// `None` for a system with no map, and in a sample that 0.1.0 took.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fighting: Option<Fighting>,
    #[serde(rename = "reels")]
    pub replays: Vec<ReplayData>,
}

/// The first, fifth and ninth deciles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deciles {
    pub low: u32,
    pub median: u32,
    pub high: u32,
}

impl Sample {
    const FORMAT: u32 = 1;
    const STEPS: usize = 25;

    /// How many of a run's games to watch: a tenth, so that slow bots do not make a slow page.
    pub(crate) fn size(games: u64) -> u64 {
        (games / 10).clamp(10, 200).min(games)
    }

    /// Saves it in a results folder, for the page to be drawn from.
    pub fn save_in(&self, dir: &std::path::Path) -> Result<()> {
        let path = dir.join(crate::folder::SAMPLE);
        crate::output::write_atomically(&path, |file| Ok(serde_json::to_writer(file, self)?))
            .map_err(|error| crate::Error::write(&path, error))
    }

    /// Whether it was taken from this run: a resumed run has more games to choose from.
    pub fn is_of(&self, run: &Summary) -> bool {
        self.format == Sample::FORMAT && self.signature == run.signature
    }

    /// Watches `games` until they run out, or one turns out to have no board.
    pub(crate) fn watch(
        runner: &Runner,
        trial: &Trial,
        seed: u64,
        games: Range<u64>,
        replay: impl Fn(u64) -> Result<Replay> + Sync,
    ) -> Result<Sample> {
        let mut sample = Sample { format: Sample::FORMAT, ..Sample::default() };
        let mut courses = vec![];
        let mut fighting = FightingTally::new(trial);
        let watch = |replay: Result<Replay>| {
            let replay = match replay {
                Ok(replay) => replay,
                Err(error) => return ControlFlow::Break(Err(error)),
            };
            let Some(history) = replay.film.as_ref().filter(|history| !history.frames.is_empty()) else {
                return ControlFlow::Break(Ok(()));
            };
            sample.count(history);
            fighting.add(&replay, history);
            courses.push(course(&replay, history));
            ControlFlow::Continue(())
        };
        runner.map(seed, games, || Ok(()), |(), game| Ok(replay(game)), watch)?.break_value().transpose()?;
        sample.games = courses.len() as u64;
        sample.fighting = fighting.finish(&sample);
        sample.flight_points = [0, 1].map(|side| {
            (0..=Sample::STEPS).filter_map(|step| deciles(courses.iter().map(|it| it[step][side]))).collect()
        });
        Ok(sample)
    }

    fn count(&mut self, history: &BoardHistory) {
        let mut last_seen = vec![None; history.pieces.len()];
        for frame in &history.frames {
            let mut targets: Vec<_> = frame.shots.iter().map(|&(_, target)| target).collect();
            // Several attackers make one attack.
            targets.dedup();
            targets.into_iter().for_each(|hex| *self.fights.entry(hex).or_default() += 1);
            for &(piece, state) in &frame.changes {
                if state.status != "eliminated" {
                    last_seen[piece] = state.side.zip(state.hex);
                } else if let (Role::Unit, Some((side, hex))) =
                    (history.pieces[piece].role, last_seen[piece].take())
                {
                    *self.losses[usize::from(side)].entry(hex).or_default() += 1;
                }
            }
        }
    }
}

/// Both sides' Flight Points at even steps through a game's activations.
fn course(replay: &Replay, history: &BoardHistory) -> Vec<[u32; 2]> {
    let headings = replay.events.iter().zip(&history.frames).filter(|(entry, _)| entry.depth == 0);
    let frames = headings.map(|(_, frame)| frame).chain(history.frames.last());
    let points: Vec<_> = frames.map(|frame| frame.flight_points).collect();
    (0..=Sample::STEPS).map(|step| points[step * (points.len() - 1) / Sample::STEPS]).collect()
}

pub(crate) fn deciles(values: impl Iterator<Item = u32>) -> Option<Deciles> {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    let last = values.len().checked_sub(1)?;
    let [low, median, high] = [1, 5, 9].map(|tenths| values[(last * tenths + 5) / 10]);
    Some(Deciles { low, median, high })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn deciles_of_none_one_and_many() {
        assert_eq!(deciles([].into_iter()), None);
        assert_eq!(deciles([4].into_iter()), Some(Deciles { low: 4, median: 4, high: 4 }));
        assert_eq!(deciles((0..=100).rev()), Some(Deciles { low: 10, median: 50, high: 90 }));
    }
}
