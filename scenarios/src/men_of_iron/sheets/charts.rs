//! Charts with a row for each unit type or terrain.

use vaward_engine::men_of_iron::{Hexside, Kind, Terrain};

use crate::document::node::{Node, Value};
use crate::fault::Fault;
use crate::men_of_iron::names::{feature_named, kind_named};
use crate::sheet::{Cell, Layout, Row, plain};
use crate::suggest;
use crate::system::Filling;

const fn chart(columns: &'static [&'static [&'static str]], key: &'static [&'static str]) -> Layout {
    Layout { columns, required: key, other: |_| None, corner: true }
}

const TYPE: &[&str] = &["type", "unit", "unit type", "attacker", "firer"];

pub(super) const UNITS: Layout = chart(
    &[
        TYPE,
        &["movement", "move"],
        &["disordered_movement"],
        &["defence", "defense"],
        &["disordered_defence", "disordered defense"],
        &["flight_points", "fp"],
    ],
    &["type"],
);

pub(super) const TERRAIN: Layout = chart(
    &[
        &["terrain", "type"],
        &["foot", "foot cost"],
        &["mounted", "mounted cost"],
        &["shock", "shock drm"],
        &["fire", "fire drm"],
        &["blocks_sight"],
        &["no_charge"],
        &["no_attack"],
    ],
    &["terrain"],
);

pub(super) const MATRIX: Layout =
    Layout { other: |heading| kind_named(heading).map(Kind::abbreviation), ..chart(&[TYPE], &["type"]) };

pub(super) const RANGES: Layout = chart(
    &[TYPE, &["1"], &["2"], &["3"], &["4"], &["5"], &["6"], &["7"], &["8"], &["9"], &["10"]],
    &["type"],
);

/// The name of the row that `cell` heads.
type RowName = fn(&Cell) -> Result<&'static str, Fault>;

fn kind(cell: &Cell) -> Result<Kind, Fault> {
    let help = || suggest::advice(&cell.text, Kind::ALL.map(Kind::id));
    kind_named(&cell.text)
        .ok_or_else(|| cell.place.fault(format!("`{}` is not a unit type", cell.text), help()))
}

fn feature(cell: &Cell) -> Result<&'static str, Fault> {
    let help = || {
        suggest::advice(
            &cell.text,
            Terrain::ALL.map(Terrain::id).into_iter().chain(Hexside::ALL.map(Hexside::id)),
        )
    };
    feature_named(&cell.text)
        .ok_or_else(|| cell.place.fault(format!("`{}` is not a terrain", cell.text), help()))
}

fn each_row(
    rows: &[Row],
    filling: &mut Filling,
    key: &str,
    name: RowName,
    line: impl Fn(&Row) -> Result<Node, Fault>,
) {
    for row in rows {
        let added = row.need(key).and_then(name).and_then(|name| match filling.tree.get(name) {
            Some(_) => Err(row.place.fault(format!("`{name}` has two rows"), "keep one of them")),
            None => line(row).map(|line| filling.tree.lay(line.under(&[name]))),
        });
        filling.faults.extend(added.err());
    }
}

/// A row's cells, but for its `key`, as a table.
fn table(row: &Row, key: &str, value: impl Fn(&str, &Cell) -> Option<Node>) -> Result<Node, Fault> {
    let mut table = Node::empty(&row.place);
    for (column, cell) in row.cells.iter().filter(|cell| cell.0 != key) {
        let blank = || row.place.fault(format!("this row has no `{column}`"), "fill it in, with 0 for none");
        table.lay(value(column, cell).ok_or_else(blank)?.under(&[column]));
    }
    Ok(table)
}

fn number(_: &str, cell: &Cell) -> Option<Node> {
    (!cell.is_blank()).then(|| cell.as_number())
}

pub(super) fn units(rows: &[Row], filling: &mut Filling) {
    each_row(rows, filling, "type", |cell| kind(cell).map(Kind::id), |row| table(row, "type", number));
}

pub(super) fn matrix(rows: &[Row], filling: &mut Filling) {
    each_row(
        rows,
        filling,
        "type",
        |cell| kind(cell).map(Kind::abbreviation),
        |row| table(row, "type", number),
    );
}

pub(super) fn terrain(rows: &[Row], filling: &mut Filling) {
    let value = |column: &str, cell: &Cell| match column {
        "foot" | "mounted"
            if matches!(plain(&cell.text).as_str(), "closed" | "na" | "prohibited" | "impassable") =>
        {
            Some(cell.node(Value::Text("closed".to_owned())))
        }
        "foot" | "mounted" => number(column, cell),
        "shock" | "fire" if matches!(plain(&cell.text).as_str(), "ne" | "noeffect") => {
            Some(cell.node(Value::Int(0)))
        }
        "shock" | "fire" => number(column, cell).or(Some(cell.node(Value::Int(0)))),
        _ => Some(cell.as_flag()),
    };
    each_row(rows, filling, "terrain", feature, |row| table(row, "terrain", value));
}

pub(super) fn ranges(rows: &[Row], filling: &mut Filling) {
    let line = |row: &Row| {
        let drms: Vec<Node> =
            (1..).map_while(|range| row.get(&range.to_string())).map(Cell::as_number).collect();
        if drms.len() + 1 < row.filled().count() {
            let message = format!("this row has no DRM at range {}, but has one further off", drms.len() + 1);
            return Err(row.place.fault(message, "fill it in, with 0 for none"));
        }
        Ok(Node::new(Value::List(drms), &row.place))
    };
    each_row(rows, filling, "type", |cell| kind(cell).map(Kind::id), line);
}
