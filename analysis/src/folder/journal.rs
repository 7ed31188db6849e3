//! `blocks.bin`: finished blocks, appended as a command goes.
//!
//! The file is [`MAGIC`] and then frames. A frame is five little-endian `u64`s (the batch's key, the first
//! game, the number of games, the payload's length, and a hash of those four and the payload), then the
//! payload. Reading stops at the first frame that is cut short, too long, or fails its hash.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::Packed;
use super::files::MAX_STORED_MEBIBYTES;
use crate::{Error, Result, output};

const MAGIC: &[u8; 16] = b"vaward blocks 1\n";
const HEAD: usize = 5 * 8;
/// A killed process loses nothing that was written. This bounds what a power cut can take.
const SYNC_EVERY: Duration = Duration::from_secs(5);

/// Consecutive games of one batch.
pub(crate) struct Frame {
    pub key: u64,
    pub games: Range<u64>,
    pub payload: Vec<u8>,
}

impl Frame {
    pub fn unpack<T: Packed>(&self) -> Result<Vec<T>> {
        let mut payload = self.payload.as_slice();
        self.games.clone().map(|game| T::unpack(game, &mut payload)).collect::<Option<_>>().ok_or_else(|| {
            Error::input(
                "the saved games are in a form that this version cannot read",
                "play them again with --force",
            )
        })
    }

    fn to_bytes(&self) -> Vec<u8> {
        let words =
            [self.key, self.games.start, self.games.end - self.games.start, self.payload.len() as u64];
        let mut bytes: Vec<u8> = words.into_iter().flat_map(u64::to_le_bytes).collect();
        bytes.extend(xxh3_64_with_seed(&self.payload, xxh3_64(&bytes)).to_le_bytes());
        bytes.extend(&self.payload);
        bytes
    }

    /// `None` at the end of the file, or of its sound part.
    fn read(from: &mut impl Read) -> io::Result<Option<Frame>> {
        let mut head = [0; HEAD];
        match from.read_exact(&mut head) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(None),
            read => read?,
        }
        let [key, first, count, length, hash] =
            std::array::from_fn(|n| u64::from_le_bytes(head.as_chunks().0[n]));
        if length > MAX_STORED_MEBIBYTES << 20 {
            return Ok(None);
        }
        let mut payload = Vec::with_capacity(length.min(1 << 16) as usize);
        from.take(length).read_to_end(&mut payload)?;
        let sound = hash == xxh3_64_with_seed(&payload, xxh3_64(&head[..HEAD - 8]));
        Ok(sound.then(|| Frame { key, games: first..first.saturating_add(count), payload }))
    }
}

/// The sound frames of a file, in the order written.
pub(crate) struct Frames {
    path: PathBuf,
    file: BufReader<File>,
    /// Where the next frame starts.
    offset: u64,
}

impl Frames {
    pub fn open(path: &Path) -> Result<Frames> {
        let mut file = BufReader::new(File::open(path).map_err(|error| Error::read(path, error))?);
        let mut magic = Vec::new();
        (&mut file)
            .take(MAGIC.len() as u64)
            .read_to_end(&mut magic)
            .map_err(|error| Error::read(path, error))?;
        if !MAGIC.starts_with(&magic) {
            return Err(Error::read(
                path,
                "it does not hold blocks of games in a format that this version knows",
            ));
        }
        let offset = if magic == MAGIC { MAGIC.len() as u64 } else { 0 };
        Ok(Frames { path: path.to_owned(), file, offset })
    }

    pub fn next(&mut self) -> Result<Option<Frame>> {
        let frame = Frame::read(&mut self.file).map_err(|error| Error::read(&self.path, error))?;
        self.offset += frame.as_ref().map_or(0, |frame| (HEAD + frame.payload.len()) as u64);
        Ok(frame)
    }
}

/// Whether there is a journal at `path` with anything in it.
pub(super) fn holds_games(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > MAGIC.len() as u64)
}

pub(crate) struct Journal {
    path: PathBuf,
    file: File,
    /// For the frames found on opening: by key and first game, the game after the last and the offset.
    /// New frames are left out, so that a run's memory does not grow.
    index: BTreeMap<(u64, u64), (u64, u64)>,
    end: u64,
    synced: Instant,
}

impl Journal {
    /// Opens or starts a journal, dropping any torn frame at its end.
    pub fn open(path: &Path) -> Result<Journal> {
        let failed = |error| Error::write(path, error);
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path).map_err(failed)?;
        let (mut frames, mut index) = (Frames::open(path)?, BTreeMap::new());
        let mut end = frames.offset;
        while let Some(frame) = frames.next()? {
            vaward_runner::heed_stop()?;
            index.insert((frame.key, frame.games.start), (frame.games.end, end));
            end = frames.offset;
        }
        file.set_len(end).map_err(failed)?;
        if end == 0 {
            file.write_all(MAGIC).map_err(failed)?;
            end = MAGIC.len() as u64;
            path.parent().into_iter().for_each(output::sync_folder);
        }
        Ok(Journal { path: path.to_owned(), file, index, end, synced: Instant::now() })
    }

    /// The saved frame that holds this game.
    pub fn find(&mut self, key: u64, game: u64) -> Result<Option<Frame>> {
        let nearest = self.index.range((key, 0)..=(key, game)).next_back();
        let Some((_, &(_, offset))) = nearest.filter(|&(_, &(end, _))| game < end) else { return Ok(None) };
        let frame = self.file.seek(SeekFrom::Start(offset)).and_then(|_| Frame::read(&mut self.file));
        frame.map_err(|error| Error::read(&self.path, error))
    }

    /// Whether every one of these games was found on opening.
    pub fn holds(&self, key: u64, mut games: Range<u64>) -> bool {
        while !games.is_empty() {
            match self.index.range((key, 0)..=(key, games.start)).next_back() {
                Some((_, &(end, _))) if end > games.start => games.start = end,
                _ => return false,
            }
        }
        true
    }

    /// The first game after this one at which a saved frame starts.
    pub fn next_saved(&self, key: u64, game: u64) -> Option<u64> {
        self.index
            .range((key, game)..=(key, u64::MAX))
            .map(|(&(_, first), _)| first)
            .find(|&first| first > game)
    }

    /// Drops every frame.
    pub fn clear(&mut self) -> Result<()> {
        self.index.clear();
        self.end = MAGIC.len() as u64;
        self.file.set_len(self.end).map_err(|error| Error::write(&self.path, error))
    }

    pub fn append(&mut self, frame: &Frame) -> Result<()> {
        let bytes = frame.to_bytes();
        self.write(&bytes).map_err(|error| Error::write(&self.path, error))?;
        self.end += bytes.len() as u64;
        Ok(())
    }

    pub fn sync(&self) -> Result<()> {
        output::sync(&self.file).map_err(|error| Error::write(&self.path, error))
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(self.end))?;
        self.file.write_all(bytes)?;
        if self.synced.elapsed() > SYNC_EVERY {
            output::sync(&self.file)?;
            self.synced = Instant::now();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_cut_at_any_byte_keeps_its_whole_frames_and_takes_more() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("blocks.bin");
        let frame = |n: u64| Frame { key: 7, games: n * 10..n * 10 + 10, payload: vec![n as u8; 3] };
        let mut journal = Journal::open(&path).unwrap();
        (0..2).for_each(|n| journal.append(&frame(n)).unwrap());
        let bytes = std::fs::read(&path).unwrap();
        for cut in 0..=bytes.len() {
            std::fs::write(&path, &bytes[..cut]).unwrap();
            Journal::open(&path).unwrap().append(&frame(5)).unwrap();
            let mut journal = Journal::open(&path).unwrap();
            let found =
                [5, 15, 25, 55].map(|game| journal.find(7, game).unwrap().map(|frame| frame.payload[0]));
            let whole = cut.saturating_sub(MAGIC.len()) / (HEAD + 3);
            assert_eq!(found, [(whole > 0).then_some(0), (whole > 1).then_some(1), None, Some(5)], "{cut}");
            assert_eq!((journal.next_saved(7, 20), journal.next_saved(8, 0)), (Some(50), None));
        }
    }

    #[test]
    fn a_changed_byte_is_never_read_as_a_game() {
        let bytes = Frame { key: 1, games: 0..2, payload: vec![1, 2, 3] }.to_bytes();
        for place in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[place] ^= 0x41;
            assert!(Frame::read(&mut changed.as_slice()).unwrap().is_none(), "{place}");
        }
    }
}
