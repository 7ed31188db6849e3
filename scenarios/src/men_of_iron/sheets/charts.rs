//! Charts with a row for each unit type or terrain.

use vaward_engine::men_of_iron::Kind;
use vaward_engine::men_of_iron::own::intern_letters;

use super::order_of_battle::id;
use super::terrain::terrain_named;
use crate::document::node::{Node, Value};
use crate::fault::Fault;
use crate::men_of_iron::names::{feature_named, kind_named};
use crate::men_of_iron::own::MAX_LETTERS;
use crate::men_of_iron::spelling::{Spelling, own_entries, spelling};
use crate::sheet::{Cell, Layout, Row, plain};
use crate::suggest;
use crate::system::Filling;

const fn chart(columns: &'static [&'static [&'static str]], key: &'static [&'static str]) -> Layout {
    Layout { columns, required: key, other: |_, _| None, corner: true }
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
        &["like"],
        &["name"],
        &["letters"],
        &["all_round"],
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
        &["like"],
        &["name"],
    ],
    &["terrain"],
);

pub(super) const MATRIX: Layout = Layout { other: matrix_heading, ..chart(&[TYPE], &["type"]) };

pub(super) const RANGES: Layout = chart(
    &[TYPE, &["1"], &["2"], &["3"], &["4"], &["5"], &["6"], &["7"], &["8"], &["9"], &["10"]],
    &["type"],
);

fn matrix_heading(heading: &str, filling: &Filling) -> Option<&'static str> {
    let letters = spelling(heading, filling.charts())?.letters;
    (letters.chars().count() <= MAX_LETTERS).then(|| intern_letters(&letters))
}

fn unit_type(cell: &Cell, filling: &Filling) -> Result<Spelling, Fault> {
    spelling(&cell.text, filling.charts()).ok_or_else(|| {
        let own =
            filling.charts().flat_map(|charts| own_entries(charts, "units")).map(|entry| entry.0.as_str());
        let help = suggest::advice(&cell.text, Kind::ALL.map(Kind::id).into_iter().chain(own));
        cell.place.fault(format!("`{}` is not a unit type", cell.text), help)
    })
}

/// Adds each row's `line` under the name that the cell in its `key` column gives. A row with a `like` names itself.
fn each_row(
    rows: &[Row],
    filling: &mut Filling,
    key: &str,
    name: fn(&Cell, &Filling) -> Result<String, Fault>,
    line: impl Fn(&Row) -> Result<Node, Fault>,
) {
    for row in rows {
        let named =
            |cell: &Cell| if row.get("like").is_some() { Ok(id(&cell.text)) } else { name(cell, filling) };
        let added = row.need(key).and_then(named).and_then(|name| match filling.tree.get(&name) {
            Some(_) => Err(row.place.fault(format!("`{name}` has two rows"), "keep one of them")),
            None => line(row).map(|line| filling.tree.lay(line.under(&[&name]))),
        });
        filling.faults.extend(added.err());
    }
}

/// A row's cells, but for its `key`, as a table. Those that `inherits` are left out if they are blank.
fn table(
    row: &Row,
    key: &str,
    inherits: impl Fn(&str) -> bool,
    value: impl Fn(&str, &Cell) -> Option<Node>,
) -> Result<Node, Fault> {
    let mut table = Node::empty(&row.place);
    for (column, cell) in row.cells.iter().filter(|cell| cell.0 != key) {
        if !(cell.is_blank() && inherits(column)) {
            let blank =
                || row.place.fault(format!("this row has no `{column}`"), "fill it in, with 0 for none");
            table.lay(value(column, cell).ok_or_else(blank)?.under(&[column]));
        }
    }
    Ok(table)
}

/// A row of the counters or the terrain. That of an own type or terrain needs only what differs.
fn chart_line(row: &Row, key: &str, value: impl Fn(&str, &Cell) -> Option<Node>) -> Result<Node, Fault> {
    let is_own = row
        .get(key)
        .is_some_and(|cell| kind_named(&cell.text).is_none() && feature_named(&cell.text).is_none());
    let inherits = |column: &str| is_own || ["like", "name", "letters", "all_round"].contains(&column);
    let mut line = table(row, key, inherits, |column, cell| match column {
        "like" if key == "terrain" => Some(
            feature_named(&cell.text)
                .map_or_else(|| cell.as_text(), |id| cell.node(Value::Text(id.to_owned()))),
        ),
        "like" | "letters" => Some(cell.as_text()),
        "name" => Some(cell.as_name()),
        "all_round" => Some(cell.as_flag()),
        _ => value(column, cell),
    })?;
    if let Some(heading) = row.get(key).filter(|_| row.get("like").is_some() && row.get("name").is_none()) {
        line.lay(heading.as_name().under(&["name"]));
    }
    Ok(line)
}

fn number(_: &str, cell: &Cell) -> Option<Node> {
    (!cell.is_blank()).then(|| cell.as_number())
}

fn type_id(cell: &Cell, filling: &Filling) -> Result<String, Fault> {
    Ok(unit_type(cell, filling)?.id)
}

pub(super) fn units(rows: &[Row], filling: &mut Filling) {
    each_row(rows, filling, "type", type_id, |row| chart_line(row, "type", number));
}

pub(super) fn matrix(rows: &[Row], filling: &mut Filling) {
    let line = |row: &Row| {
        let is_own = row.get("type").is_some_and(|cell| kind_named(&cell.text).is_none());
        table(row, "type", |column| is_own || kind_named(column).is_none(), number)
    };
    each_row(rows, filling, "type", |cell, filling| Ok(unit_type(cell, filling)?.letters), line);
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
    let id = |cell: &Cell, filling: &Filling| Ok(terrain_named(cell, filling, &[])?.0);
    each_row(rows, filling, "terrain", id, |row| chart_line(row, "terrain", value));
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
    each_row(rows, filling, "type", type_id, line);
}
