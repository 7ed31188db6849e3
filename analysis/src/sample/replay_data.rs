//! One game in the form that a page's replay steps through.

use serde::{Deserialize, Serialize};
use serde_json::json;
use vaward_runner::{Frame, Ignored, Layout, Replay, Row, Verdict};
use vaward_scenarios::Document;

use crate::stats::format::counted;
use crate::{names, warning};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReplayData {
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

impl ReplayData {
    pub fn new(title: &str, layout: &Layout, replay: &Replay) -> ReplayData {
        let frames = replay.film.as_ref().map_or(&[][..], |history| &history.frames);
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
        ReplayData {
            title: title.to_owned(),
            about: ReplayData::headline(layout, &replay.row),
            game: replay.row.game,
            pieces: replay.film.as_ref().map_or(json!([]), |history| json!(history.pieces)),
            steps: steps.collect(),
        }
    }

    /// The game's number and how it ended.
    pub fn headline(layout: &Layout, row: &Row) -> String {
        format!("Game {}: {}.", row.game, outcome(layout, row))
    }

    /// Reasons to doubt that the game shows the battle.
    pub fn warnings(document: &Document, layout: &Layout, row: &Row) -> Vec<String> {
        let mut warnings = warning::of_scenario(document);
        warnings.extend(Ignored::warnings(&layout.ignored));
        if row.verdict == Verdict::Unfinished {
            warnings.push(
                "This game was stopped unfinished by a limit of ours, not by a rule of the game.".to_owned(),
            );
        }
        warnings
    }

    pub fn has_log(&self) -> bool {
        !self.steps.is_empty()
    }

    /// Every hex that a piece stands in or a shot touches.
    pub fn hexes(&self) -> impl Iterator<Item = u16> {
        self.steps.iter().flat_map(|step| {
            let shots = step.shots.iter().flat_map(|&(from, to)| [from, to]);
            step.changes.iter().filter_map(|state| state.2).chain(shots)
        })
    }
}

/// `a win for York, by a Loss Check, after 31 activations`.
fn outcome(layout: &Layout, row: &Row) -> String {
    let result = match row.verdict {
        Verdict::Win(side) => format!("a win for {}", layout.side_names[side.index()]),
        Verdict::Draw => "a draw".to_owned(),
        Verdict::Unfinished => "stopped unfinished".to_owned(),
    };
    let ending = names::ending(layout.ending(row));
    format!("{result}, by {ending}, after {}", counted(row.activations.into(), "activation"))
}
