//! One range of games: read back where it was saved, played and saved where it was not.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use vaward_runner::{BLOCK_GAMES, Row};

use super::{Lab, Trial};
use crate::folder::{self, Frame, Packed};
use crate::{Error, Result};

/// Slow games are saved without waiting for their block to fill.
const LONGEST_UNSAVED: Duration = Duration::from_secs(1);

type Played<T> = std::result::Result<T, vaward_runner::Error>;

pub(super) struct Batch<'a, M, P> {
    pub lab: &'a Lab,
    pub trial: &'a Trial,
    /// Stands for everything that decides the games. `None` if nothing is saved.
    pub key: Option<u64>,
    pub seed: u64,
    pub make_worker: M,
    pub play: P,
}

impl<W, T, M, P> Batch<'_, M, P>
where
    T: Packed,
    M: Fn() -> Played<W> + Sync,
    P: Fn(&mut W, u64) -> Played<T> + Sync,
{
    /// Shows `each` the games in order until it breaks.
    pub fn deliver(&self, games: Range<u64>, mut each: impl FnMut(T) -> ControlFlow<()>) -> Result<()> {
        let Some(key) = self.key else {
            return Ok(self
                .lab
                .runner
                .map(self.seed, games, &self.make_worker, &self.play, each)
                .map(drop)?);
        };
        let mut next = games.start;
        while next < games.end {
            let saved = self.lab.journal(|journal| journal.find(key, next))?;
            let end = match &saved {
                Some(frame) => Some(frame.games.end),
                None => self.lab.journal(|journal| Ok(journal.next_saved(key, next)))?,
            };
            let part = next..end.map_or(games.end, |end| end.min(games.end));
            next = part.end;
            let flow = match saved {
                Some(frame) => read_back(self.lab, &frame, part, &mut each)?,
                None => self.play_and_save(key, part, &mut each)?,
            };
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn play_and_save(
        &self,
        key: u64,
        part: Range<u64>,
        mut each: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        self.lab.before_play.iter().for_each(|listener| listener(self.trial.layout()));
        let mut frame = Frame { key, games: part.start..part.start, payload: Vec::new() };
        let mut last_saved = Instant::now();
        let flow = self.lab.runner.map(self.seed, part, &self.make_worker, &self.play, |result| {
            result.pack(&mut frame.payload);
            frame.games.end += 1;
            if frame.games.end.is_multiple_of(BLOCK_GAMES) || last_saved.elapsed() > LONGEST_UNSAVED {
                last_saved = Instant::now();
                if let Err(error) = self.save(&mut frame) {
                    return ControlFlow::Break(Err(error));
                }
            }
            each(result).map_break(Ok)
        });
        if let Ok(ControlFlow::Break(Err(error))) = flow {
            return Err(error);
        }
        self.save(&mut frame)?;
        Ok(flow?.map_break(drop))
    }

    /// Leaves the frame empty, ready for the games that follow.
    fn save(&self, frame: &mut Frame) -> Result<()> {
        if !frame.games.is_empty() {
            self.lab.journal(|journal| journal.append(frame))?;
            frame.games.start = frame.games.end;
            frame.payload.clear();
        }
        Ok(())
    }
}

fn read_back<T: Packed>(
    lab: &Lab,
    frame: &Frame,
    part: Range<u64>,
    each: impl FnMut(T) -> ControlFlow<()>,
) -> Result<ControlFlow<()>> {
    lab.runner.heed_stop()?;
    lab.progress.saved.fetch_add(part.end - part.start, Relaxed);
    let wanted = frame.unpack()?.into_iter().zip(frame.games.clone()).filter(|(_, game)| part.contains(game));
    Ok(wanted.map(|(result, _)| result).try_for_each(each))
}

/// Shows `each` the rows of games that the journal holds, until it breaks.
pub(super) fn read_saved(
    lab: &Lab,
    key: u64,
    mut games: Range<u64>,
    mut each: impl FnMut(Row) -> ControlFlow<()>,
) -> Result<()> {
    while !games.is_empty() {
        let changed = || Error::input("the saved games changed while they were being read", "resume again");
        let frame = lab.journal(|journal| journal.find(key, games.start))?.ok_or_else(changed)?;
        let part = games.start..frame.games.end.min(games.end);
        games.start = part.end;
        if read_back(lab, &frame, part, |played: folder::Played| each(played.row))?.is_break() {
            break;
        }
    }
    Ok(())
}
