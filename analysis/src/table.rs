//! Tidy tables of an experiment's results: one row an observation, one column a variable.

use std::path::Path;
use std::sync::Arc;

use polars_core::prelude::{Column, DataFrame, PolarsResult};
use serde::Serialize;
use serde_json::{Map, Value};
use vaward_runner::{Layout, Row};

use crate::{Error, Result, output};

#[derive(Clone, Debug)]
pub struct Table {
    name: &'static str,
    rows: Vec<Map<String, Value>>,
    /// A run's games, in place of `rows`: there may be millions.
    games: Option<Arc<(Vec<Row>, Layout)>>,
}

impl Table {
    /// Every table that an experiment may save, so that `--force` can replace them.
    pub(crate) const FILES: [&str; 16] = [
        "variants.parquet",
        "effects.parquet",
        "grid.parquet",
        "played.parquet",
        "cells.parquet",
        "groups.parquet",
        "draws.parquet",
        "alternatives.parquet",
        "ratings.parquet",
        "balance.parquet",
        "seats.parquet",
        "pairings.parquet",
        "exploits.parquet",
        "proposals.parquet",
        "levers.parquet",
        "tried.parquet",
    ];
    /// The tables of who fights, where and when, which `run` and `assess` save.
    pub(crate) const FIGHTING: [&str; 5] =
        ["units.parquet", "types.parquet", "battles.parquet", "hexes.parquet", "timings.parquet"];

    /// Each row is an object, or a tuple of objects to be joined. The fields of an inner object `a` become
    /// the columns `a_…`.
    pub(crate) fn new(name: &'static str, rows: impl IntoIterator<Item = impl Serialize>) -> Table {
        let flat = |row| {
            let mut cells = Map::new();
            flatten("", serde_json::to_value(row).expect("results are plain data"), &mut cells);
            cells
        };
        Table { name, rows: rows.into_iter().map(flat).collect(), games: None }
    }

    /// The table of `games.parquet`.
    pub(crate) fn of_games(rows: Vec<Row>, layout: &Layout) -> Table {
        Table { name: "games", rows: Vec::new(), games: Some(Arc::new((rows, layout.clone()))) }
    }

    /// Its file's name, without `.parquet`.
    pub fn name(&self) -> &str {
        self.name
    }

    pub(crate) fn file(&self) -> &'static str {
        let mut files = Table::FILES.into_iter().chain(Table::FIGHTING).chain([crate::folder::GAMES]);
        let listed = files.find(|file| file.strip_suffix(".parquet") == Some(self.name));
        listed.expect("every table is listed")
    }

    fn write(&self, file: impl std::io::Write) -> PolarsResult<()> {
        crate::folder::write_frame(file, &self.frame()?)
    }

    /// Writes it in a folder as Parquet, under its name, unless it has no rows.
    #[doc(hidden)]
    pub fn save_in(&self, dir: &Path) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        let path = dir.join(self.file());
        output::write_atomically(&path, |file| self.write(file).map_err(std::io::Error::other))
            .map_err(|error| Error::write(&path, error))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.games.is_none()
    }

    fn columns(&self) -> Vec<&str> {
        let names: indexmap::IndexSet<_> = self.rows.iter().flat_map(Map::keys).map(String::as_str).collect();
        names.into_iter().collect()
    }

    pub fn frame(&self) -> PolarsResult<DataFrame> {
        if let Some((rows, layout)) = self.games.as_deref() {
            return crate::folder::to_frame(rows, layout);
        }
        let column = |name: &str| {
            let cells = || self.rows.iter().map(|row| row.get(name).unwrap_or(&Value::Null));
            if cells().any(Value::is_f64) {
                Column::new(name.into(), cells().map(Value::as_f64).collect::<Vec<_>>())
            } else if cells().any(Value::is_number) {
                Column::new(name.into(), cells().map(Value::as_i64).collect::<Vec<_>>())
            } else if cells().any(Value::is_boolean) {
                Column::new(name.into(), cells().map(Value::as_bool).collect::<Vec<_>>())
            } else {
                Column::new(name.into(), cells().map(Value::as_str).collect::<Vec<_>>())
            }
        };
        DataFrame::new(self.rows.len(), self.columns().into_iter().map(column).collect())
    }

    /// The heading and the rows, for a spreadsheet.
    pub(crate) fn text(&self) -> Vec<Vec<String>> {
        let columns = self.columns();
        let text = |cell: Option<&Value>| match cell {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => text.clone(),
            Some(cell) => {
                cell.as_f64().map_or(cell.to_string(), |n| ((n * 1e6).round() / 1e6 + 0.0).to_string())
            }
        };
        let rows = self.rows.iter().map(|row| columns.iter().map(|&name| text(row.get(name))).collect());
        [columns.iter().map(|&name| name.to_owned()).collect()].into_iter().chain(rows).collect()
    }
}

fn flatten(name: &str, value: Value, cells: &mut Map<String, Value>) {
    match value {
        Value::Array(parts) => parts.into_iter().for_each(|part| flatten(name, part, cells)),
        Value::Object(fields) => {
            for (key, value) in fields {
                flatten(&if name.is_empty() { key } else { format!("{name}_{key}") }, value, cells);
            }
        }
        cell => _ = cells.insert(name.to_owned(), cell),
    }
}

#[cfg(test)]
mod tests {
    use polars_core::prelude::DataType;
    use serde_json::json;

    use super::*;

    #[test]
    fn inner_objects_become_typed_columns() {
        let table = Table::new(
            "grid",
            [
                (json!({"name": "a"}), json!({"levels": {"red": 9}, "share": null})),
                (json!({"name": "b"}), json!({"levels": {"red": 10}, "share": 1.0 / 3.0})),
            ],
        );
        assert_eq!(table.text(), [["name", "levels_red", "share"], ["a", "9", ""], ["b", "10", "0.333333"]]);
        assert_eq!(table.frame().unwrap().dtypes(), [DataType::String, DataType::Int64, DataType::Float64]);
    }
}
