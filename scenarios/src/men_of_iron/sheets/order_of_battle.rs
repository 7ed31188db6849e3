//! An order of battle: a row for each leader, Standard and group of units.

use crate::document::node::{Node, Value};
use crate::fault::Fault;
use crate::sheet::{Cell, Layout, Row, plain};
use crate::suggest;
use crate::system::Filling;

pub(super) const LAYOUT: Layout = Layout {
    columns: &[
        &["side", "army"],
        &["battle", "command"],
        &["type", "unit", "unit type"],
        &["hexes", "hex", "location"],
        &["count", "number", "quantity", "qty"],
        &["name", "leader name"],
        &["activation", "activation rating", "rating"],
        &["range", "command range"],
        &["charisma"],
        &["overall", "overall commander", "oc"],
        &["king"],
        &["replacements"],
        &["facing"],
        &["spare"],
        &["zone"],
        &["retired"],
        &["disordered"],
        &["limbered"],
        &["pavise"],
        &["may_mount"],
        &["all_round"],
        &["movement", "move"],
        &["disordered_movement"],
        &["defence", "defense"],
        &["disordered_defence", "disordered defense"],
        &["flight_points", "fp"],
    ],
    required: &["side", "battle", "type"],
    other: |_, _| None,
    corner: false,
};

const FLAGS: [&str; 8] =
    ["overall", "king", "retired", "disordered", "limbered", "pavise", "may_mount", "all_round"];
const HEX_LISTS: [&str; 3] = ["hexes", "spare", "zone"];

/// `Main Battle` as `main-battle`, and `Arrière-garde` as `arriere-garde`.
pub(super) fn id(name: &str) -> String {
    let words = name.split([' ', '-', '_']).map(plain).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

/// The keys that lead to the army that `cell` names, by its id or by its name.
fn army(cell: &Cell, scenario: &[&Node]) -> Result<Vec<String>, Fault> {
    let sides = || scenario.iter().filter_map(|file| file.get("sides")?.table()).flatten();
    let typed = plain(&cell.text);
    let by_name =
        || sides().find(|side| side.1.get("name").and_then(Node::text).map(plain) == Some(typed.clone()));
    match sides().find(|side| plain(side.0) == typed).or_else(by_name) {
        Some((id, _)) => Ok(vec!["sides".to_owned(), id.clone()]),
        None if typed == "neutral" => Ok(vec![typed]),
        None => {
            let help = suggest::advice(&cell.text, sides().map(|side| side.0.as_str()));
            Err(cell.place.fault(format!("the scenario has no side `{}`", cell.text), help))
        }
    }
}

/// A row's cells as the keys of a leader or of a group of units.
fn entry(row: &Row, keeps: impl Fn(&str) -> bool) -> Node {
    let mut entry = Node::empty(&row.place);
    for (column, cell) in row.filled().filter(|cell| !["side", "battle"].contains(&cell.0) && keeps(cell.0)) {
        let value = match column {
            "type" => cell.as_text(),
            "name" => cell.as_name(),
            _ if HEX_LISTS.contains(&column) => cell.as_hexes(),
            _ if FLAGS.contains(&column) => cell.as_flag(),
            _ => cell.as_number(),
        };
        // A column of FALSE says nothing, even in a row that it does not suit.
        if value.value != Value::Flag(false) {
            entry.lay(value.under(&[column]));
        }
    }
    entry
}

pub(super) fn read(rows: &[Row], filling: &mut Filling) {
    // A blank side or Battle is the one above, as when cells are merged.
    let (mut side, mut battle) = (None, None);
    for row in rows {
        if row
            .get("side")
            .is_some_and(|own| side.is_none_or(|above: &Cell| plain(&above.text) != plain(&own.text)))
        {
            (side, battle) = (row.get("side"), None);
        }
        battle = row.get("battle").or(battle);
        let added = add(row, side, battle, filling);
        filling.faults.extend(added.err());
    }
}

fn add(row: &Row, side: Option<&Cell>, battle: Option<&Cell>, filling: &mut Filling) -> Result<(), Fault> {
    let kind = row.need("type")?;
    let (side, battle) =
        (side.map_or_else(|| row.need("side"), Ok)?, battle.map_or_else(|| row.need("battle"), Ok)?);
    let mut keys = army(side, &[filling.file, filling.below])?;
    let role = ["leader", "standard"].into_iter().find(|role| plain(&kind.text) == *role).unwrap_or("units");
    keys.extend(["battles".to_owned(), id(&battle.text), role.to_owned()]);
    let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
    if filling.file.dig(&keys).is_some() || (role != "units" && filling.tree.dig(&keys).is_some()) {
        let message = format!("`{}` is given twice", keys.join("."));
        return Err(kind.place.fault(message, "keep it in one place: one row, or the scenario file"));
    }
    let is_one = |count: &Cell| count.as_number().value == Value::Int(1);
    let keeps = |column: &str| match column {
        "type" | "hexes" => false,
        "count" => !row.get("count").is_some_and(is_one),
        _ => true,
    };
    match role {
        "leader" => {
            let mut leader = entry(row, keeps);
            row.get("hexes").into_iter().for_each(|hex| leader.lay(hex.as_hexes().under(&["hex"])));
            filling.tree.lay(leader.under(&keys));
        }
        "standard" => {
            let unread = entry(row, |column| keeps(column) && column != "name");
            for (column, value) in unread.table().into_iter().flatten() {
                let message = format!("a Standard has no `{column}`, so this cell is not read");
                filling.warnings.push(value.place.fault(message, "move it to the row that it is for"));
            }
            filling.tree.lay(row.need("hexes")?.as_hexes().under(&keys));
        }
        _ => filling.tree.push(&keys, entry(row, |_| true)),
    }
    Ok(())
}
