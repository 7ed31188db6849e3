//! Placing, moving, changing and removing units, which a file lists in groups.

use serde::Deserialize;
use vaward_engine::hex::{Direction, HexNumber};

use super::{hexes_of, number, on_map, text};
use crate::document::edit::{Step, Writer, from_json, typed, under};
use crate::document::node::{Node, Table, Value};
use crate::fault::{Fault, Faults};
use crate::men_of_iron::hex_list::{Hexes, print};

/// `battle` is the path of a Battle's table, and a unit is its place in that Battle, from 0.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum PieceEdit {
    Place {
        battle: Vec<Step>,
        r#type: String,
        hexes: Vec<u16>,
    },
    Move {
        battle: Vec<Step>,
        units: Vec<(usize, u16)>,
        leader: Option<u16>,
        standard: Option<u16>,
    },
    /// Gives a key, such as `facing`, to these units alone. Null takes it away.
    Change {
        battle: Vec<Step>,
        units: Vec<usize>,
        key: String,
        value: serde_json::Value,
    },
    Remove {
        battle: Vec<Step>,
        units: Vec<usize>,
    },
}

/// The keys of an entry that say where its units are, and not what they are.
const PLACES: [&str; 3] = ["hexes", "spare", "count"];

/// One entry of `units`.
struct Entry {
    node: Node,
    /// As the file has them, before any `shift`. `None` is off the map, or anywhere in a zone.
    units: Vec<Option<HexNumber>>,
    /// How many of the units are in `hexes`. The others are in the first of `spare`.
    listed: usize,
    unused_spare: Vec<HexNumber>,
}

struct Battle<'a> {
    path: &'a [Step],
    map: Hexes,
    table: Node,
    entries: Vec<Entry>,
    /// The entry of each unit, and its place there.
    units: Vec<(usize, usize)>,
}

impl PieceEdit {
    pub(crate) fn apply(&self, writer: &mut Writer) -> Result<(), Faults> {
        let (PieceEdit::Place { battle: path, .. }
        | PieceEdit::Move { battle: path, .. }
        | PieceEdit::Change { battle: path, .. }
        | PieceEdit::Remove { battle: path, .. }) = self;
        let mut battle = Battle::read(writer, path)?;
        match self {
            PieceEdit::Place { r#type, hexes, .. } => {
                for &hex in hexes {
                    let like = typed(Value::Table(Table::from([("type".to_owned(), text(r#type))])));
                    battle.add(like, Some(battle.unshifted(hex)?));
                }
            }
            PieceEdit::Move { units, leader, standard, .. } => {
                for &(unit, hex) in units {
                    let ((entry, place), hex) = (battle.unit(unit)?, battle.unshifted(hex)?);
                    let unplaced =
                        || Fault::new("these units have no hexes of their own", "change their zone");
                    *battle.entries[entry].units[place].as_mut().ok_or_else(unplaced)? = hex;
                }
                if let Some(hex) = *leader {
                    writer.update(&under(&under(path, "leader"), "hex"), text(battle.unshifted(hex)?))?;
                }
                if let Some(hex) = *standard {
                    writer.update(&under(path, "standard"), text(on_map(&battle.map, hex)?))?;
                }
            }
            PieceEdit::Change { units, key, value, .. } => {
                let value = (!value.is_null()).then(|| from_json(value, path.len())).transpose()?;
                battle.change(units, key, value)?;
            }
            PieceEdit::Remove { units, .. } => _ = battle.take(units)?,
        }
        battle.write(writer)
    }
}

/// A setting that lowers a `count` drops the last hexes. In a file they must go too.
pub(crate) fn fit_hexes_to_count(writer: &mut Writer, path: &[Step]) -> Result<(), Faults> {
    let [entry @ .., Step::Key(key)] = path else { return Ok(()) };
    let hexes = under(entry, "hexes");
    let (Some(&Value::Int(count)), Some(list)) =
        (writer.tree.at(path).map(|it| &it.value), writer.tree.at(&hexes))
    else {
        return Ok(());
    };
    let listed = Writer::read(list, |list| hexes_of(&writer.tree).sequence(list));
    match listed.get(..count as usize).filter(|kept| key == "count" && kept.len() < listed.len()) {
        Some(kept) => writer.update(&hexes, text(print::sequence(kept))),
        None => Ok(()),
    }
}

/// How many units an entry has. An option may have lowered its `count` below its hexes.
pub(super) fn size(entry: &Node, map: &Hexes) -> usize {
    match entry.get("count") {
        Some(&Node { value: Value::Int(count), .. }) => count as usize,
        _ => Entry::read(entry, map).units.len(),
    }
}

impl Entry {
    fn read(node: &Node, map: &Hexes) -> Entry {
        let list = |key| node.get(key).map(|list| Writer::read(list, |list| map.sequence(list)));
        let count =
            node.get("count").map(|count| Writer::read(count, |count| usize::from(count.int(0..=999_u16))));
        let [hexes, spare] = ["hexes", "spare"].map(list);
        if hexes.is_none() && spare.is_none() {
            return Entry {
                node: node.clone(),
                units: vec![None; count.unwrap_or(0)],
                listed: 0,
                unused_spare: vec![],
            };
        }
        let (hexes, mut spare) = (hexes.unwrap_or_default(), spare.unwrap_or_default());
        let used = count.and_then(|count| count.checked_sub(hexes.len())).filter(|&used| used <= spare.len());
        let unused_spare = spare.split_off(used.unwrap_or(0));
        Entry {
            node: node.clone(),
            listed: hexes.len(),
            units: hexes.into_iter().chain(spare).map(Some).collect(),
            unused_spare,
        }
    }

    fn is_like(&self, other: &Node) -> bool {
        let keys = self.node.children().into_iter().chain(other.children()).map(|entry| entry.0);
        keys.filter(|key| !PLACES.contains(&key.key().unwrap_or_default()))
            .all(|key| self.node.step(&key) == other.step(&key))
    }

    /// Its table, with new words only for the lists that have changed.
    fn into_node(self, map: &Hexes) -> Node {
        let (mut node, hexes) = (self.node, Vec::from_iter(self.units.iter().copied().flatten()));
        let (listed, used) = hexes.split_at(self.listed.min(hexes.len()));
        let unused = self.unused_spare.iter().filter(|hex| !hexes.contains(hex));
        for (key, hexes) in
            [("hexes", listed.to_vec()), ("spare", used.iter().chain(unused).copied().collect())]
        {
            let old =
                node.get(key).map(|list| Writer::read(list, |list| map.sequence(list))).unwrap_or_default();
            if hexes != old && hexes.is_empty() {
                node.take(key);
            } else if hexes != old {
                node.lay(text(print::sequence(&hexes)).under(&[key]));
            }
        }
        let count = number(self.units.len());
        if node.get("count").map_or(hexes.is_empty(), |old| *old != count) {
            node.lay(count.under(&["count"]));
        }
        node
    }
}

impl<'a> Battle<'a> {
    fn read(writer: &Writer, path: &'a [Step]) -> Result<Battle<'a>, Fault> {
        let table = writer.tree.at(path).filter(|table| table.table().is_some()).cloned();
        let table = table.ok_or_else(|| Fault::new("the scenario has no such Battle", "add it first"))?;
        let (map, listed) =
            (hexes_of(&writer.tree), table.get("units").map(Node::children).unwrap_or_default());
        let entries: Vec<Entry> = listed.into_iter().map(|(_, entry)| Entry::read(entry, &map)).collect();
        let places = |(at, entry): (usize, &Entry)| (0..entry.units.len()).map(move |place| (at, place));
        let units = entries.iter().enumerate().flat_map(places).collect();
        Ok(Battle { path, map, table, entries, units })
    }

    fn unit(&self, unit: usize) -> Result<(usize, usize), Fault> {
        self.units
            .get(unit)
            .copied()
            .ok_or_else(|| Fault::new("the Battle has no such unit", "choose it again"))
    }

    /// The hex to write for a piece that is to stand in this one, once the Battle's `shift` has moved it.
    fn unshifted(&self, hex: u16) -> Result<HexNumber, Fault> {
        let whole = |key, default| {
            self.table.get(key).map_or(default, |it| Writer::read(it, |it| it.int(-12..=12_i8)))
        };
        let way = Direction::from_oclock(whole("shift_to", 12) as u8).unwrap_or(Direction::Twelve);
        let back = if whole("shift", 0) < 0 { way } else { way.opposite() };
        let step = |from: HexNumber, _| {
            let grid = self.map.grid()?;
            Some(grid.hex(from)?.neighbour(back)).filter(|&to| grid.contains(to)).map(|to| grid.number(to))
        };
        let found = (0..whole("shift", 0).abs()).try_fold(on_map(&self.map, hex)?, step);
        found.ok_or_else(|| {
            Fault::new(format!("the Battle's `shift` cannot reach hex {hex:04}"), "set it to 0")
        })
    }

    /// Adds a unit to the entry that is `like` it, or as a new entry.
    fn add(&mut self, mut like: Node, hex: Option<HexNumber>) {
        let is_placed_alike =
            |entry: &Entry| entry.units.first().is_some_and(|it| it.is_some() == hex.is_some());
        let found = self.entries.iter().position(|entry| is_placed_alike(entry) && entry.is_like(&like));
        let place = found.unwrap_or_else(|| {
            PLACES.into_iter().for_each(|key| _ = like.take(key));
            self.entries.push(Entry { node: like, units: Vec::new(), listed: 0, unused_spare: Vec::new() });
            self.entries.len() - 1
        });
        let entry = &mut self.entries[place];
        entry.units.insert(entry.listed, hex);
        entry.listed += usize::from(hex.is_some());
    }

    /// Takes units out of their entries. Gives the table and the hex of each.
    fn take(&mut self, units: &[usize]) -> Result<Vec<(Node, Option<HexNumber>)>, Fault> {
        let mut places = units.iter().map(|&unit| self.unit(unit)).collect::<Result<Vec<_>, _>>()?;
        places.sort_unstable();
        places.dedup();
        let mut taken = Vec::new();
        for (entry, place) in places.into_iter().rev() {
            let entry = &mut self.entries[entry];
            entry.listed -= usize::from(place < entry.listed);
            taken.insert(0, (entry.node.clone(), entry.units.remove(place)));
        }
        Ok(taken)
    }

    fn change(&mut self, units: &[usize], key: &str, value: Option<Node>) -> Result<(), Fault> {
        let change = |node: &mut Node| match &value {
            Some(value) => node.lay(value.clone().under(&[key])),
            None => _ = node.take(key),
        };
        let mut parted = Vec::new();
        for &unit in units {
            let entry = self.unit(unit)?.0;
            let is_whole =
                self.units.iter().enumerate().all(|(other, at)| at.0 != entry || units.contains(&other));
            if is_whole {
                change(&mut self.entries[entry].node);
            } else if self.entries[entry].node.get(key) != value.as_ref() {
                parted.push(unit);
            }
        }
        for (mut like, hex) in self.take(&parted)? {
            change(&mut like);
            self.add(like, hex);
        }
        Ok(())
    }

    fn write(self, writer: &mut Writer) -> Result<(), Faults> {
        let (list, mut emptied) = (under(self.path, "units"), Vec::new());
        for (index, entry) in self.entries.into_iter().enumerate() {
            let path = under(&list, Step::Index(index));
            if !entry.units.is_empty() {
                writer.update(&path, entry.into_node(&self.map))?;
            } else if self.units.iter().any(|unit| unit.0 == index) {
                emptied.push(path);
            }
        }
        emptied.iter().rev().try_for_each(|path| writer.remove(path))
    }
}
