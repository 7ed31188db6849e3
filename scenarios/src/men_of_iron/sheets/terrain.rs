//! A map's terrain: each row is a kind of hex or hexside, or a road, and where it lies.

use vaward_engine::men_of_iron::Terrain;
use vaward_engine::men_of_iron::own::Feature;

use crate::document::node::{Node, Value};
use crate::fault::Fault;
use crate::men_of_iron::names::feature_named;
use crate::men_of_iron::spelling::{is_called, own_entries};
use crate::sheet::{Cell, Layout, Row, plain};
use crate::suggest;
use crate::system::Filling;

pub(super) const LAYOUT: Layout = Layout {
    columns: &[&["terrain", "type", "feature"], &["hexes", "hex", "hexsides", "location"], &["name"]],
    required: &["terrain", "hexes"],
    other: |_, _| None,
    corner: false,
};

pub(super) fn read(rows: &[Row], filling: &mut Filling) {
    for (index, row) in rows.iter().enumerate() {
        let added = add(row, index + 1, filling);
        filling.faults.extend(added.err());
    }
}

/// The id of the terrain that a cell names, and that of the built-in one that it is or is like.
pub(super) fn terrain_named(
    cell: &Cell,
    filling: &Filling,
    also: &[&'static str],
) -> Result<(String, String), Fault> {
    if let Some(id) = feature_named(&cell.text) {
        return Ok((id.to_owned(), id.to_owned()));
    }
    let own = || filling.charts().flat_map(|charts| own_entries(charts, "terrain"));
    let Some((id, entry)) = own().find(|&entry| is_called(entry, &cell.text)) else {
        let built_in = Feature::all().map(Feature::id).chain(also.iter().copied());
        let known: Vec<&str> =
            built_in.collect::<Vec<_>>().into_iter().chain(own().map(|entry| entry.0.as_str())).collect();
        return Err(cell
            .place
            .fault(format!("`{}` is not a terrain", cell.text), suggest::advice(&cell.text, known)));
    };
    Ok((id.clone(), entry.get("like").and_then(Node::text).unwrap_or_default().to_owned()))
}

fn add(row: &Row, number: usize, filling: &mut Filling) -> Result<(), Fault> {
    let (kind, hexes) = (row.need("terrain")?, row.need("hexes")?);
    if matches!(plain(&kind.text).as_str(), "road" | "roads") {
        filling.tree.lay(hexes.as_hexes().under(&["roads", &format!("road-{number}")]));
        return Ok(());
    }
    let (id, like) = terrain_named(kind, filling, &["road"])?;
    let fills_hex = Terrain::ALL.iter().any(|terrain| terrain.id().eq_ignore_ascii_case(like.trim()));
    let keys = [if fills_hex { "hexes" } else { "hexsides" }, &id];
    if filling.file.dig(&keys).is_some() {
        return Err(kind.place.fault(
            format!("the map lists its {id} twice"),
            "keep them in this sheet, or in the map's table",
        ));
    }
    // Each row is a list of its own, so that an `except` stops at the end of it.
    filling.tree.push(&keys, hexes.node(Value::List(vec![hexes.as_hexes()])));
    Ok(())
}
