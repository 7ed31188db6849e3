//! One game in the form that `web/replay.js` steps through.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;
use vaward_runner::{Frame, Layout, Replay};

use crate::map::Ground;
use crate::page::Player;
use crate::sides::Sides;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Reel {
    pub title: String,
    /// The game's number and how it ended.
    pub about: String,
    pub game: u64,
    pieces: serde_json::Value,
    steps: Vec<Step>,
}

/// One line of the log, and what it changed.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Step {
    text: String,
    depth: u8,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    changes: Vec<State>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tracks: Option<Tracks>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    shots: Vec<(u16, u16)>,
}

/// The piece, then its side, hex, facing, label and status. A tuple, since a game has thousands.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct State(usize, Option<u8>, Option<u16>, u8, String, String);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Tracks {
    points: [u32; 2],
    levels: [u32; 2],
    clock: Option<u8>,
}

impl Reel {
    pub fn new(title: &str, layout: &Layout, replay: &Replay) -> Reel {
        let frames = replay.film.as_ref().map_or(&[][..], |film| &film.frames);
        let tracks = |at: usize| {
            let &Frame { flight_points: points, flight_levels: levels, clock, .. } = frames.get(at)?;
            Some(Tracks { points, levels, clock })
        };
        let steps = replay.events.iter().enumerate().map(|(at, entry)| {
            let changes = frames.get(at).into_iter().flat_map(|frame| &frame.changes);
            Step {
                text: entry.text.clone(),
                depth: entry.depth,
                changes: changes
                    .map(|&(piece, it)| {
                        State(piece, it.side, it.hex, it.facing, it.label.into(), it.status.into())
                    })
                    .collect(),
                tracks: tracks(at).filter(|&now| at == 0 || tracks(at - 1) != Some(now)),
                shots: frames.get(at).map(|frame| frame.shots.clone()).unwrap_or_default(),
            }
        });
        Reel {
            title: title.to_owned(),
            about: format!("Game {}: {}.", replay.row.game, crate::words::outcome(layout, &replay.row)),
            game: replay.row.game,
            pieces: replay.film.as_ref().map_or(json!([]), |film| json!(film.pieces)),
            steps: steps.collect(),
        }
    }

    fn hexes(&self) -> impl Iterator<Item = u16> {
        self.steps.iter().flat_map(|step| {
            let shots = step.shots.iter().flat_map(|&(from, to)| [from, to]);
            step.changes.iter().filter_map(|state| state.2).chain(shots)
        })
    }
}

/// A player for these games; none if they have no log.
pub(crate) fn player(reels: &[Reel], sides: &Sides, ground: Option<&Ground>) -> Option<Player> {
    let reels: Vec<_> = reels.iter().filter(|reel| !reel.steps.is_empty()).collect();
    let hexes = || reels.iter().flat_map(|reel| reel.hexes());
    let ground = ground.filter(|_| hexes().next().is_some());
    let centres: BTreeMap<_, _> = hexes().filter_map(|hex| Some((hex, ground?.centre(hex)))).collect();
    let sides =
        sides.0.each_ref().map(|side| json!({ "name": side.name, "colour": side.colour.to_string() }));
    let data = json!({ "sides": sides, "radius": Ground::RADIUS, "centres": centres, "reels": reels });
    // Without a `<`, no name can end the script element that holds the data.
    let data = data.to_string().replace('<', "\\u003c");
    (!reels.is_empty()).then(|| Player { map: ground.map(Ground::bare), data })
}
