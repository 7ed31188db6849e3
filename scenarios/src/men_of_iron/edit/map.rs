//! Painting hexes, hexsides, roads and any other list of hexes.

use std::collections::BTreeSet;

use serde::Deserialize;
use vaward_engine::hex::HexNumber;

use super::{hexes_of, on_map, text};
use crate::document::edit::{Step, Writer, steps, under};
use crate::document::node::{Node, Value};
use crate::fault::{Fault, Faults};
use crate::men_of_iron::hex_list::{Hexes, Pair, print};

/// Hexes are their printed numbers. `scenery` is drawn, but has no effect on play.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum MapEdit {
    Hexes {
        terrain: String,
        hexes: Vec<u16>,
        scenery: bool,
    },
    /// Each is the outer hex and then the inner. A feature joins any others there, and none rubs them all out.
    Hexsides {
        feature: Option<String>,
        sides: Vec<(u16, u16)>,
        scenery: bool,
    },
    Road {
        stops: Vec<u16>,
        scenery: bool,
    },
    /// Takes every road out of these hexes.
    NoRoad {
        hexes: Vec<u16>,
        scenery: bool,
    },
    /// Changes the list at a path, such as an area or a side's edge.
    List {
        path: Vec<Step>,
        add: Vec<u16>,
        remove: Vec<u16>,
    },
}

impl MapEdit {
    pub(crate) fn apply(&self, writer: &mut Writer) -> Result<(), Faults> {
        let map = &hexes_of(&writer.tree);
        let hexes =
            |numbers: &[u16]| numbers.iter().map(|&it| on_map(map, it)).collect::<Result<Vec<_>, _>>();
        let table = |key, scenery: &bool| {
            steps(&[&["map"][..], if *scenery { &["scenery"] } else { &[] }, &[key]].concat())
        };
        match self {
            MapEdit::Hexes { terrain, hexes: numbers, scenery } => {
                let id = Some(terrain.as_str()).filter(|&id| id != "clear");
                let painted = hexes(numbers)?;
                paint(writer, map, &table("hexes", scenery), id, &painted, |_| &painted)
            }
            MapEdit::Hexsides { feature, sides, scenery } => {
                let painted: Vec<Pair> =
                    sides.iter().map(|&side| hexside(map, side)).collect::<Result<_, _>>()?;
                let turned: Vec<Pair> = painted.iter().map(|&(outer, inner)| (inner, outer)).collect();
                let both = [&painted[..], &turned].concat();
                paint(writer, map, &table("hexsides", scenery), feature.as_deref(), &painted, |id| {
                    match feature {
                        Some(feature) if feature == id => &turned,
                        Some(_) => &[],
                        None => &both,
                    }
                })
            }
            MapEdit::Road { stops, scenery } => {
                add_road(writer, map, &table("roads", scenery), &map.through(&hexes(stops)?))
            }
            MapEdit::NoRoad { hexes: numbers, scenery } => {
                cut_roads(writer, map, &table("roads", scenery), &hexes(numbers)?)
            }
            MapEdit::List { path, add, remove } => {
                change_list(writer, map, path, &hexes(add)?, &hexes(remove)?, false)
            }
        }
    }
}

fn hexside(map: &Hexes, (outer, inner): (u16, u16)) -> Result<Pair, Fault> {
    let pair = (on_map(map, outer)?, on_map(map, inner)?);
    let apart =
        || Fault::new(format!("hexes {outer:04} and {inner:04} do not touch"), "choose two neighbours");
    Some(pair).filter(|pair| map.through(&[pair.0, pair.1]).len() == 2).ok_or_else(apart)
}

/// A hex or a hexside.
trait Member: Copy + Ord {
    fn read(map: &Hexes, list: &Node) -> BTreeSet<Self>;
    fn rewrite(map: &Hexes, text: &str, wanted: &BTreeSet<Self>) -> String;
}

impl Member for HexNumber {
    fn read(map: &Hexes, list: &Node) -> BTreeSet<HexNumber> {
        Writer::read(list, |list| map.list(list)).into_iter().collect()
    }

    fn rewrite(map: &Hexes, text: &str, wanted: &BTreeSet<HexNumber>) -> String {
        map.with_hexes(text, wanted)
    }
}

impl Member for Pair {
    fn read(map: &Hexes, list: &Node) -> BTreeSet<Pair> {
        Writer::read(list, |list| map.hexsides(list)).into_iter().collect()
    }

    fn rewrite(map: &Hexes, text: &str, wanted: &BTreeSet<Pair>) -> String {
        map.with_hexsides(text, wanted)
    }
}

/// Adds to the list `id` of a table, and takes from each of its lists what `displaced` gives for it.
fn paint<'a, T: Member + 'a>(
    writer: &mut Writer,
    map: &Hexes,
    table: &[Step],
    id: Option<&str>,
    painted: &[T],
    displaced: impl Fn(&str) -> &'a [T],
) -> Result<(), Faults> {
    let others = writer.tree.at(table).and_then(Node::table).into_iter().flat_map(|lists| lists.keys());
    let others: Vec<String> = others.filter(|other| Some(other.as_str()) != id).cloned().collect();
    // Adding comes first, since a sheet may never be left with no rows.
    if let Some(id) = id {
        change_list(writer, map, &under(table, id), painted, displaced(id), true)?;
    }
    others
        .iter()
        .try_for_each(|id| change_list(writer, map, &under(table, id.as_str()), &[], displaced(id), true))
}

/// What is both added and removed stays. Only a list that `may_go` is removed once it is empty.
fn change_list<T: Member>(
    writer: &mut Writer,
    map: &Hexes,
    path: &[Step],
    add: &[T],
    remove: &[T],
    may_go: bool,
) -> Result<(), Faults> {
    let list = writer.tree.at(path).cloned().unwrap_or_else(|| text(""));
    let parts: Vec<&Node> = list.children().into_iter().map(|part| part.1).collect();
    let is_list = |node: &&Node| matches!(node.value, Value::List(_));
    let has_except = |node: &&Node| written(node).contains("except");
    let is_removed = |member: &T| remove.contains(member) && !add.contains(member);

    // The parts of an array are changed one by one, unless an `except` runs on from one to the next.
    let are_separate = !parts.is_empty() && (parts.iter().all(is_list) || !parts.iter().any(has_except));
    let parts = if are_separate { parts } else { vec![&list] };
    let held: BTreeSet<T> = parts.iter().flat_map(|part| T::read(map, part)).collect();
    let (mut changed, mut left) = (Vec::new(), parts.len());
    for (index, part) in parts.iter().enumerate() {
        let (old, is_last) = (T::read(map, part), index + 1 == parts.len());
        let added = add.iter().filter(|member| is_last && !held.contains(member));
        let wanted: BTreeSet<T> =
            old.iter().filter(|member| !is_removed(member)).chain(added).copied().collect();
        if wanted != old {
            let mut new = T::rewrite(map, &written(part), &wanted);
            if are_separate && !is_list(part) && new.contains("except") {
                new = T::rewrite(map, "", &wanted);
            }
            changed.push((index, is_list(part) && are_separate, new));
        }
    }
    for (index, is_nested, new) in changed.into_iter().rev() {
        let part = if are_separate { under(path, Step::Index(index)) } else { path.to_vec() };
        if new.is_empty() && left > 1 {
            left -= 1;
            writer.remove(&part)?;
        } else if new.is_empty() && may_go && !writer.lies_over_another(path)? {
            writer.remove(path)?;
        } else if is_nested {
            writer.update(&part, Node::new(Value::List(vec![text(new)]), &list.place))?;
        } else {
            writer.update(&part, text(new))?;
        }
    }
    Ok(())
}

/// A list's text, with the parts of an array joined.
fn written(list: &Node) -> String {
    match &list.value {
        Value::Text(text) => text.clone(),
        Value::Int(hex) => format!("{hex:04}"),
        _ => list.children().iter().map(|part| written(part.1)).collect::<Vec<_>>().join(", "),
    }
}

fn add_road(writer: &mut Writer, map: &Hexes, roads: &[Step], hexes: &[HexNumber]) -> Result<(), Faults> {
    let Some(grid) = map.grid().filter(|_| hexes.len() > 1) else { return Ok(()) };
    let mut paths = (1..).map(|number| under(roads, format!("road-{number}").as_str()));
    // In a sheet a road is named by its row, and the new one will be the last.
    let taken = writer.tree.at(roads).map_or(0, |roads| roads.children().len());
    let path = paths.by_ref().skip(taken).find(|path| writer.tree.at(path).is_none());
    writer.update(&path.expect("numbers never run out"), text(print::road(grid, hexes)))
}

fn cut_roads(writer: &mut Writer, map: &Hexes, roads: &[Step], gaps: &[HexNumber]) -> Result<(), Faults> {
    let Some((grid, table)) = map.grid().zip(writer.tree.at(roads).cloned()) else { return Ok(()) };
    let (mut further, mut gone) = (Vec::new(), Vec::new());
    for (id, road) in table.children() {
        let hexes = map.through(&Writer::read(road, |stops| map.sequence(stops)));
        if hexes.iter().any(|hex| gaps.contains(hex)) {
            let mut pieces = hexes.split(|hex| gaps.contains(hex)).filter(|piece| piece.len() > 1);
            match pieces.next() {
                Some(first) => writer.update(&under(roads, id), text(print::road(grid, first)))?,
                None => gone.push(under(roads, id)),
            }
            further.extend(pieces.map(<[_]>::to_vec));
        }
    }
    further.iter().try_for_each(|piece| add_road(writer, map, roads, piece))?;
    // Last first, as removing a row of a sheet renames the roads below it.
    for path in gone.iter().rev() {
        if writer.lies_over_another(path)? { writer.update(path, text(""))? } else { writer.remove(path)? }
    }
    Ok(())
}
