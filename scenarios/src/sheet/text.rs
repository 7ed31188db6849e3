//! Changes cells and rows in the text of a sheet, and leaves the rest of it as it was saved.

use std::ops::Range;

use super::{Form, Layout, Record, Records};
use crate::fault::{Faults, Place};
use crate::system::Filling;

pub struct SheetText {
    separator: char,
    /// The name of each column that is read.
    columns: Vec<Option<String>>,
    /// The header, and then the rows.
    rows: Vec<RowText>,
    /// What follows the last row.
    end: String,
}

#[derive(Default)]
struct RowText {
    /// Any title, comments and blank lines above it.
    above: String,
    /// As written, with their quotes.
    cells: Vec<String>,
    /// Where it was in the file; empty for a new row.
    span: Range<usize>,
}

impl Layout {
    pub fn text(&self, file: &Place, filling: &Filling) -> Result<SheetText, Faults> {
        let sheet = self.records(file, filling)?;
        let columns = self.read_header(&sheet.header, filling)?;
        Ok(SheetText::new(&sheet, columns))
    }
}

impl Form<'_> {
    /// A sheet to add to, given as text.
    pub fn text(&self, name: &str, text: &str) -> Result<SheetText, Faults> {
        let sheet = self.read(&Place::argument(name, text))?;
        Ok(SheetText::new(&sheet, sheet.header.cells.iter().map(|cell| (self.column)(&cell.text)).collect()))
    }
}

impl SheetText {
    fn new(sheet: &Records, columns: Vec<Option<&str>>) -> SheetText {
        let (text, separator, mut end) = (&sheet.header.place.source.text, char::from(sheet.separator), 0);
        let row = |Record { place, .. }: &Record| {
            let above = text[end..place.span.start].to_owned();
            let line = place.text().trim_end_matches('\n');
            end = (place.span.start + line.len() + 1).min(text.len());
            RowText { above, cells: split(line, separator), span: place.span.clone() }
        };
        let rows = [&sheet.header].into_iter().chain(&sheet.rows).map(row).collect();
        let columns = columns.into_iter().map(|name| name.map(str::to_owned)).collect();
        SheetText { separator, columns, rows, end: text[end..].to_owned() }
    }

    /// The row that this byte of the file was in. The first under the header is 1.
    pub(crate) fn row_at(&self, offset: usize) -> Option<usize> {
        self.rows.iter().position(|row| row.span.contains(&offset)).filter(|&row| row > 0)
    }

    pub fn last_row(&self) -> usize {
        self.rows.len() - 1
    }

    pub fn has_column(&self, column: &str) -> bool {
        self.position(column).is_some()
    }

    fn position(&self, column: &str) -> Option<usize> {
        self.columns.iter().position(|name| name.as_deref() == Some(column))
    }

    /// Adds the column if there is none, unless `value` is blank.
    pub fn set(&mut self, row: usize, column: &str, value: &str) {
        let needs_quotes = value.contains([self.separator, '"', '\n']);
        // A spreadsheet would work out a cell that starts like a formula. The reader drops the apostrophe.
        let is_formula = value.starts_with(['=', '+', '-', '@']) && value.parse::<i64>().is_err();
        let value = format!("{}{}", if is_formula { "'" } else { "" }, value.replace('"', "\"\""));
        self.put(row, column, if needs_quotes { format!("\"{value}\"") } else { value });
    }

    fn put(&mut self, row: usize, column: &str, written: String) {
        if !self.has_column(column) && !written.is_empty() {
            let width = self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
            self.rows.iter_mut().for_each(|row| row.cells.resize(width + 1, String::new()));
            self.rows[0].cells[width] = column.to_owned();
            self.columns.resize(width, None);
            self.columns.push(Some(column.to_owned()));
        }
        let Some(position) = self.position(column) else { return };
        let cells = &mut self.rows[row].cells;
        cells.resize(cells.len().max(position + 1), String::new());
        cells[position] = written;
    }

    /// Gives a blank cell what it stands for, which is the last that is filled above it.
    pub(crate) fn fill_from_above(&mut self, row: usize, column: &str) {
        let Some(position) = self.position(column).filter(|_| row < self.rows.len()) else { return };
        let cells = self.rows[1..=row].iter().rev().filter_map(|row| row.cells.get(position));
        if let Some(written) = cells.clone().find(|cell| !cell.trim_matches([' ', '"', '-']).is_empty()) {
            self.put(row, column, written.clone());
        }
    }

    /// Gives the new row, which is blank.
    pub fn insert_after(&mut self, row: usize) -> usize {
        let cells = vec![String::new(); self.rows[0].cells.len()];
        self.rows.insert(row + 1, RowText { cells, ..RowText::default() });
        row + 1
    }

    pub(crate) fn remove(&mut self, row: usize) {
        let above = self.rows.remove(row).above;
        self.rows.get_mut(row).map_or(&mut self.end, |next| &mut next.above).insert_str(0, &above);
    }

    pub fn into_text(self) -> String {
        let line = |row: &RowText| format!("{}{}\n", row.above, row.cells.join(&self.separator.to_string()));
        self.rows.iter().map(line).collect::<String>() + &self.end
    }
}

/// The CSV parser gives a cell's value but not its place, which is all that this finds.
fn split(line: &str, separator: char) -> Vec<String> {
    let mut cells = vec![String::new()];
    for letter in line.chars() {
        let cell = cells.last_mut().expect("there is always one");
        let is_open = cell.starts_with('"') && cell.matches('"').count() % 2 == 1;
        if letter == separator && !is_open { cells.push(String::new()) } else { cell.push(letter) }
    }
    cells
}
