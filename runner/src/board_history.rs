//! Where every piece stood through one game, for drawing it.

use serde::Serialize;

/// The board after each line of a [`Replay`](crate::Replay)'s log.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BoardHistory {
    pub pieces: Vec<Piece>,
    /// One for each entry of the log. The first changes every piece.
    pub frames: Vec<Frame>,
    #[serde(skip)]
    latest: Vec<PieceState>,
}

impl BoardHistory {
    pub fn new(pieces: Vec<Piece>) -> BoardHistory {
        BoardHistory { pieces, ..BoardHistory::default() }
    }

    /// Adds `frame`, with those of `states` (one for each piece, in order) that have changed.
    pub fn push(&mut self, mut frame: Frame, states: impl IntoIterator<Item = PieceState>) {
        let states: Vec<_> = states.into_iter().collect();
        let changed = |&(piece, state): &(usize, PieceState)| self.latest.get(piece) != Some(&state);
        frame.changes = states.iter().copied().enumerate().filter(changed).collect();
        self.frames.push(frame);
        self.latest = states;
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Piece {
    pub role: Role,
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Unit,
    Leader,
    Standard,
    Marker,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct PieceState {
    /// 0 for the first side, 1 for the second, `None` if neutral.
    pub side: Option<u8>,
    /// The printed number, as 1836; `None` off the map.
    pub hex: Option<u16>,
    /// O'clock, or 0 for a piece with no facing.
    pub facing: u8,
    /// The letters on the counter.
    pub label: &'static str,
    /// `in-order`, `disordered`, `retired`, `eliminated`, or a word of the system's own.
    pub status: &'static str,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Frame {
    /// Places in [`BoardHistory::pieces`], with their new states.
    pub changes: Vec<(usize, PieceState)>,
    pub flight_points: [u32; 2],
    pub flight_levels: [u32; 2],
    pub clock: Option<u8>,
    /// From and to, for an entry of the type `fire` or `shock`.
    pub shots: Vec<(u16, u16)>,
}
