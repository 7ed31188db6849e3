//! Where every piece stood through one game, for drawing it.

use serde::Serialize;
use vaward_engine::Side;

/// The board after each line of a [`Replay`](crate::Replay)'s log.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BoardHistory {
    pub pieces: Vec<Piece>,
    /// One for each entry of the log. The first changes every piece.
    pub frames: Vec<Frame>,
    #[doc(hidden)]
    #[serde(skip)]
    pub roster: Roster,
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
    /// The hexsides that have netting on them.
    #[doc(hidden)]
    #[serde(skip)]
    pub netting: Vec<(u16, u16)>,
}

/// Which Battle each piece is of, and what it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Roster {
    /// The Battles, wards or commands.
    pub groups: Vec<Group>,
    /// For the pieces in order, as far as they belong to one.
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Group {
    name: String,
    /// The side that it starts on.
    side: Option<usize>,
}

impl Group {
    pub(crate) fn new(name: String, side: Option<Side>) -> Group {
        Group { name, side: side.map(Side::index) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Member {
    group: usize,
    /// The number on its counter, or 0 for none.
    number: usize,
    about: String,
}

impl Member {
    pub(crate) fn new(group: usize, number: usize, about: String) -> Member {
        Member { group, number, about }
    }
}
