//! The games that `web/replay.js` steps through, and the scripts that the workbench shares with it.

use serde_json::{Value, json};
use vaward_analysis::sample::ReplayData;

use crate::map::Ground;
use crate::page::Player;
use crate::palette::{self, STRIPES};
use crate::sides::Sides;

/// Each module comes after those that it imports.
pub const SCRIPTS: [(&str, &str); 8] = [
    ("dom.js", include_str!("../web/dom.js")),
    ("geometry.js", include_str!("../web/geometry.js")),
    ("viewport.js", include_str!("../web/viewport.js")),
    ("counters.js", include_str!("../web/counters.js")),
    ("board.js", include_str!("../web/board.js")),
    ("game.js", include_str!("../web/game.js")),
    ("panels.js", include_str!("../web/panels.js")),
    ("replay.js", include_str!("../web/replay.js")),
];
pub const STYLE: &str = include_str!("../web/replay.css");

/// The modules as one, since a page may ask for no other file.
pub(crate) fn script() -> String {
    let lines = SCRIPTS.iter().flat_map(|(_, text)| text.lines());
    let code =
        lines.map(str::trim_start).filter(|line| !line.starts_with("import ") && !line.starts_with("//"));
    code.chain(["startPlayers();"]).collect::<Vec<_>>().join("\n")
}

/// What a board needs besides a game. `sides` are ids and printed names, and `map` is null if there is none.
pub fn stage(sides: [(&str, &str); 2], map: Value) -> Value {
    let colours = palette::sides(sides.map(|side| side.0)).0;
    let side =
        |at: usize| json!({ "id": sides[at].0, "name": sides[at].1, "colour": colours[at].to_string() });
    json!({ "sides": [side(0), side(1)], "stripes": STRIPES.map(|it| it.to_string()), "map": map })
}

/// A player for these games; none if they have no log.
pub(crate) fn player(replays: &[ReplayData], sides: &Sides, ground: Option<&Ground>) -> Option<Player> {
    let replays: Vec<_> = replays.iter().filter(|replay| replay.has_log()).collect();
    let sides = sides.0.each_ref().map(|side| (side.id.as_str(), side.name.as_str()));
    let data =
        json!({ "stage": stage(sides, ground.map_or(Value::Null, Ground::board)), "replays": replays });
    // Without a `<`, no name can end the script element that holds the data.
    let data = data.to_string().replace('<', "\\u003c");
    (!replays.is_empty()).then_some(Player { data })
}
