//! The games that `web/replay.js` steps through.

use std::collections::BTreeMap;

use serde_json::json;
use vaward_analysis::sample::ReplayData;

use crate::map::Ground;
use crate::page::Player;
use crate::sides::Sides;

/// A player for these games; none if they have no log.
pub(crate) fn player(replays: &[ReplayData], sides: &Sides, ground: Option<&Ground>) -> Option<Player> {
    let replays: Vec<_> = replays.iter().filter(|replay| replay.has_log()).collect();
    let hexes = || replays.iter().flat_map(|replay| replay.hexes());
    let ground = ground.filter(|_| hexes().next().is_some());
    let centres: BTreeMap<_, _> = hexes().filter_map(|hex| Some((hex, ground?.centre(hex)))).collect();
    let sides =
        sides.0.each_ref().map(|side| json!({ "name": side.name, "colour": side.colour.to_string() }));
    let data = json!({ "sides": sides, "radius": Ground::RADIUS, "centres": centres, "replays": replays });
    // Without a `<`, no name can end the script element that holds the data.
    let data = data.to_string().replace('<', "\\u003c");
    (!replays.is_empty()).then(|| Player { map: ground.map(Ground::bare), data })
}
