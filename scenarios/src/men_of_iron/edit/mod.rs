//! Edits that are made on the board, as changes of the values in the file.

mod map;
mod pieces;
mod position;
pub(crate) mod sheets;

use vaward_engine::hex::HexNumber;
use vaward_engine::men_of_iron::setup::Additions;

pub use self::map::MapEdit;
pub use self::pieces::PieceEdit;
pub(crate) use self::pieces::fit_hexes_to_count;
pub use self::position::position_file;
use super::hex_list::Hexes;
use crate::document::edit::{Opened, Step, Writer, typed};
use crate::document::node::{Node, Value};
use crate::fault::Fault;

/// Keys that hold a list of hexes wherever they stand. A unit's own `hexes` are its counters.
const LISTS: [&str; 16] = [
    "edge",
    "zone",
    "holds",
    "reaches",
    "hold",
    "go_to",
    "in_play",
    "out_of_play",
    "must_reach",
    "area",
    "real_hexes",
    "dummy_hexes",
    "exits",
    "target_in",
    "from",
    "hexes",
];

impl Opened {
    /// The hexes of each area, and of each other list that is not drawn as terrain or as counters.
    pub fn hex_lists(&self) -> Vec<(Vec<Step>, Vec<u16>)> {
        let Some(tree) = self.tree() else { return Vec::new() };
        let (hexes, mut all) = (hexes_of(tree), Vec::new());
        tree.walk(&mut Vec::new(), &mut |path, node| {
            let keys: Vec<&str> = path.iter().map(|step| step.key().unwrap_or_default()).collect();
            let is_list = match keys[..] {
                ["map", "areas", _] => true,
                ["charts", ..] | ["map", "from" | "hexes"] | [.., "units", _, "hexes"] => false,
                [.., last] => LISTS.contains(&last) && node.table().is_none(),
                [] => false,
            };
            if is_list {
                all.push((
                    path.to_vec(),
                    Writer::read(node, |list| hexes.list(list)).into_iter().map(printed).collect(),
                ));
            }
        });
        all
    }
}

fn hexes_of(tree: &Node) -> Hexes {
    Writer::read(tree, |root| super::map::read(&root.get("map"), &mut Additions::default()).2)
}

fn printed(hex: HexNumber) -> u16 {
    u16::from(hex.column) * 100 + u16::from(hex.row)
}

fn on_map(hexes: &Hexes, number: u16) -> Result<HexNumber, Fault> {
    let hex = Some(HexNumber::new(number)).filter(|&hex| printed(hex) == number);
    let hex = hex.filter(|&hex| hexes.grid().is_some_and(|grid| grid.hex(hex).is_some()));
    hex.ok_or_else(|| Fault::new(format!("hex {number:04} is off the map"), "choose one that is on it"))
}

fn text(text: impl ToString) -> Node {
    typed(Value::Text(text.to_string()))
}

fn number(number: impl TryInto<i64>) -> Node {
    typed(Value::Int(number.try_into().unwrap_or_default()))
}
