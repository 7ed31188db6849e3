//! `games.parquet`: one row a game, written and read a group at a time so that memory stays flat.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::PoisonError;

use polars_core::prelude::*;
use polars_io::SerReader;
use polars_io::parquet::read::ParquetReader;
use polars_io::parquet::write::{BatchedWriter, ParquetCompression, ParquetWriter};
use vaward_engine::Side;
use vaward_runner::{Layout, Row, Verdict};

use super::damage::decoding;
use crate::Error;

pub(super) const GROUP_ROWS: usize = 50_000;

/// A column that holds a whole number, and where a row keeps it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Count {
    Activations,
    Orders,
    Rolls,
    FlightPoints(Side),
    Own(usize),
}

impl Count {
    pub fn all(layout: &Layout) -> Vec<(String, Count)> {
        let core = [("activations", Count::Activations), ("orders", Count::Orders), ("rolls", Count::Rolls)];
        let points = Side::BOTH
            .map(|side| (format!("flight_points_{}", layout.side_id(side)), Count::FlightPoints(side)));
        let own = layout.columns.iter().enumerate().map(|(place, name)| (name.clone(), Count::Own(place)));
        core.map(|(name, count)| (name.to_owned(), count)).into_iter().chain(points).chain(own).collect()
    }

    pub fn get(self, row: &Row) -> i64 {
        match self {
            Count::Activations => row.activations.into(),
            Count::Orders => row.orders.into(),
            Count::Rolls => row.rolls.into(),
            Count::FlightPoints(side) => row.flight_points[side].into(),
            Count::Own(place) => row.columns[place],
        }
    }

    fn set(self, row: &mut Row, value: i64) {
        match self {
            Count::Activations => row.activations = value as u32,
            Count::Orders => row.orders = value as u32,
            Count::Rolls => row.rolls = value as u32,
            Count::FlightPoints(side) => row.flight_points[side] = value as u32,
            Count::Own(place) => row.columns[place] = value,
        }
    }
}

pub(super) fn fired_column(rule: &str) -> String {
    format!("fired_{rule}")
}

pub(crate) fn to_frame(rows: &[Row], layout: &Layout) -> PolarsResult<DataFrame> {
    let numbers = |name: &str, values: Vec<i64>| Int64Chunked::from_vec(name.into(), values).into_column();
    let mut columns = vec![
        numbers("game", rows.iter().map(|row| row.game as i64).collect()),
        Column::new("winner".into(), rows.iter().map(|row| layout.winner(row)).collect::<Vec<_>>()),
        Column::new("ending".into(), rows.iter().map(|row| layout.ending(row)).collect::<Vec<_>>()),
    ];
    for (name, count) in Count::all(layout) {
        columns.push(numbers(&name, rows.iter().map(|row| count.get(row)).collect()));
    }
    for (bit, rule) in layout.rules.iter().enumerate() {
        let fired: Vec<bool> = rows.iter().map(|row| row.fired >> bit & 1 == 1).collect();
        columns.push(Column::new(fired_column(rule).into(), fired));
    }
    DataFrame::new(rows.len(), columns)
}

fn to_rows(frame: &DataFrame, layout: &Layout) -> PolarsResult<Vec<Row>> {
    let mut rows = vec![Row::default(); frame.height()];
    let words = frame.column("winner")?.str()?.iter().zip(frame.column("ending")?.str()?.iter());
    for ((row, game), (winner, ending)) in rows.iter_mut().zip(frame.column("game")?.i64()?.iter()).zip(words)
    {
        let Some(ending) = layout.endings.iter().position(|known| Some(known.id.as_str()) == ending) else {
            polars_bail!(ComputeError: "it holds an ending that the folder's inputs do not name");
        };
        (row.game, row.ending) = (game.unwrap_or_default() as u64, ending as u8);
        row.verdict = Verdict::new(winner.and_then(|id| layout.side(id)), layout.endings[ending].unfinished);
    }
    for (name, count) in Count::all(layout) {
        for (row, value) in rows.iter_mut().zip(frame.column(&name)?.i64()?.iter()) {
            count.set(row, value.unwrap_or_default());
        }
    }
    for (bit, rule) in layout.rules.iter().enumerate() {
        for (row, fired) in rows.iter_mut().zip(frame.column(&fired_column(rule))?.bool()?.iter()) {
            row.fired |= u64::from(fired == Some(true)) << bit;
        }
    }
    Ok(rows)
}

pub(super) struct Writer<'a, W: Write> {
    layout: &'a Layout,
    file: BatchedWriter<W>,
    rows: Vec<Row>,
}

impl<'a, W: Write> Writer<'a, W> {
    pub fn new(file: W, layout: &'a Layout) -> io::Result<Self> {
        let file = to_frame(&[], layout).and_then(|empty| begin(file, &empty)).map_err(plainly)?;
        Ok(Writer { layout, file, rows: Vec::new() })
    }

    pub fn add(&mut self, row: &Row) -> io::Result<()> {
        self.rows.push(*row);
        if self.rows.len() == GROUP_ROWS { self.flush() } else { Ok(()) }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        end(&self.file).map_err(plainly)
    }

    fn flush(&mut self) -> io::Result<()> {
        let written = to_frame(&self.rows, self.layout).and_then(|frame| self.file.write_batch(&frame));
        self.rows.clear();
        written.map_err(plainly)
    }
}

/// Writes a whole table.
pub(crate) fn write_frame(file: impl Write, frame: &DataFrame) -> PolarsResult<()> {
    let mut writer = begin(file, frame)?;
    writer.write_batch(frame)?;
    end(&writer)
}

/// Snappy is the one compression that every reader has.
fn begin<W: Write>(file: W, like: &DataFrame) -> PolarsResult<BatchedWriter<W>> {
    ParquetWriter::new(file).with_compression(ParquetCompression::Snappy).batched(like.schema())
}

/// Leaves Polars' Arrow schema out of the footer. It calls text `string_view`, which R cannot read and
/// pyarrow cannot filter or sort, and Parquet's own schema says all that is needed.
fn end<W: Write>(writer: &BatchedWriter<W>) -> PolarsResult<()> {
    writer.get_writer().lock().unwrap_or_else(PoisonError::into_inner).end(Some(Vec::new())).map(drop)
}

/// Polars reports a full disk as a file that is "out of specification".
fn plainly(error: PolarsError) -> io::Error {
    let text = error.to_string();
    io::Error::other(text.rsplit("underlying IO error: ").next().unwrap_or(&text))
}

/// Up to `length` rows from the row at `offset`; none past the end.
pub(super) fn read(path: &Path, layout: &Layout, offset: usize, length: usize) -> crate::Result<Vec<Row>> {
    let mut reader = ParquetReader::new(File::open(path).map_err(|error| Error::read(path, error))?);
    decoding(path, || {
        let rows = reader.num_rows()?;
        if offset >= rows {
            return Ok(Vec::new());
        }
        to_rows(&reader.with_slice(Some((offset, length.min(rows - offset)))).finish()?, layout)
    })
}
