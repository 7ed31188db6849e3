//! A map's terrain: each row is a kind of hex or hexside, or a road, and where it lies.

use vaward_engine::men_of_iron::{Hexside, Terrain};

use crate::document::node::Value;
use crate::fault::Fault;
use crate::men_of_iron::names::feature_named;
use crate::sheet::{Layout, Row, plain};
use crate::suggest;
use crate::system::Filling;

pub(super) const LAYOUT: Layout = Layout {
    columns: &[&["terrain", "type", "feature"], &["hexes", "hex", "hexsides", "location"], &["name"]],
    required: &["terrain", "hexes"],
    other: |_| None,
    corner: false,
};

pub(super) fn read(rows: &[Row], filling: &mut Filling) {
    for (index, row) in rows.iter().enumerate() {
        let added = add(row, index + 1, filling);
        filling.faults.extend(added.err());
    }
}

fn add(row: &Row, number: usize, filling: &mut Filling) -> Result<(), Fault> {
    let (kind, hexes) = (row.need("terrain")?, row.need("hexes")?);
    if matches!(plain(&kind.text).as_str(), "road" | "roads") {
        filling.tree.lay(hexes.as_hexes().under(&["roads", &format!("road-{number}")]));
        return Ok(());
    }
    let Some(id) = feature_named(&kind.text) else {
        let known =
            Terrain::ALL.map(Terrain::id).into_iter().chain(Hexside::ALL.map(Hexside::id)).chain(["road"]);
        return Err(kind
            .place
            .fault(format!("`{}` is not a terrain", kind.text), suggest::advice(&kind.text, known)));
    };
    let keys = [if Terrain::ALL.map(Terrain::id).contains(&id) { "hexes" } else { "hexsides" }, id];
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
