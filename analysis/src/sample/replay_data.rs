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
    /// This and the rest are missing from what the first release stored.
    #[serde(default)]
    roster: serde_json::Value,
    /// The table, for a system with no hexes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    field: Option<serde_json::Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    end: Option<End>,
    /// A step, and the first side's estimated chance of winning as it begins.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    chances: Vec<(usize, f32)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct End {
    winner: Option<usize>,
    /// The log's own words for it.
    text: String,
    /// And for the death of each leader.
    slain: Vec<String>,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Tracks {
    points: [u32; 2],
    levels: [u32; 2],
    clock: Option<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    netting: Vec<(u16, u16)>,
}

impl ReplayData {
    pub fn new(title: &str, layout: &Layout, replay: &Replay) -> ReplayData {
        let history = replay.film.as_ref().or(replay.field.as_ref().map(|field| &field.history));
        let frames = history.map_or(&[][..], |history| &history.frames);
        let tracks = |at: usize| {
            let &Frame { flight_points: points, flight_levels: levels, clock, ref netting, .. } =
                frames.get(at)?;
            Some(Tracks { points, levels, clock, netting: netting.clone() })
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
                tracks: tracks(at).filter(|now| at == 0 || tracks(at - 1).as_ref() != Some(now)),
                shots: frames.get(at).map(|frame| frame.shots.clone()).unwrap_or_default(),
            }
        });
        ReplayData {
            title: title.to_owned(),
            about: ReplayData::headline(layout, &replay.row),
            game: replay.row.game,
            pieces: history.map_or(json!([]), |history| json!(history.pieces)),
            steps: steps.collect(),
            roster: json!(history.map(|history| &history.roster)),
            field: replay.field.as_ref().map(|field| json!(field)),
            end: replay.events.iter().rfind(|entry| entry.kind == "ended").map(|entry| End {
                winner: replay.row.verdict.winner().map(|side| side.index()),
                text: entry.text.clone(),
                slain: replay
                    .events
                    .iter()
                    .filter(|it| it.kind == "leader-killed")
                    .map(|it| it.text.clone())
                    .collect(),
            }),
            chances: replay.chances.clone(),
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

    /// Leaves out the steps that a page has already, as far as there are so many. Gives how many those are.
    pub fn skip(&mut self, steps: usize) -> usize {
        self.steps.drain(..steps.min(self.steps.len())).count()
    }

    pub fn has_log(&self) -> bool {
        !self.steps.is_empty()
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
