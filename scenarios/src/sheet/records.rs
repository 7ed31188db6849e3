//! Splits a sheet into its header and rows, whatever its separator and whatever stands above the header.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::{Cell, plain};
use crate::fault::{Fault, Faults, Place, Source};
use crate::text::read_text;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
const MAX_COLUMNS: usize = 256;
/// The header is looked for in this many rows.
const MAX_TITLE_ROWS: usize = 50;
/// What a spreadsheet shows in place of a value. They start like comments.
const SPREADSHEET_ERRORS: [&str; 6] = ["#REF!", "#N/A", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"];

/// How to know the header of one kind of sheet.
pub struct Form<'a> {
    /// The column that a heading names.
    pub column: &'a dyn Fn(&str) -> Option<&'static str>,
    /// The fewest known headings, and the fewest cells, that make a header.
    pub fewest_known: usize,
    pub fewest_cells: usize,
    pub max_rows: usize,
    /// The help for a sheet with no header.
    pub help: &'a str,
}

/// One line of the file, or several if a quoted cell spans them.
#[derive(Debug)]
pub struct Record {
    pub(crate) place: Place,
    pub cells: Vec<Cell>,
}

/// A sheet, with its blank rows and any repeat of its header left out.
#[derive(Debug)]
pub struct Records {
    pub(super) separator: u8,
    pub header: Record,
    pub rows: Vec<Record>,
    /// The rows that start with `#`.
    pub comments: Vec<Record>,
    pub faults: Vec<Fault>,
    pub warnings: Vec<Fault>,
}

impl Record {
    /// The cell at this position, unless it is blank.
    pub fn get(&self, position: usize) -> Option<&Cell> {
        self.cells.get(position).filter(|cell| !cell.is_blank())
    }

    /// A mistake in it, or a warning about it.
    pub fn fault(&self, message: impl Into<String>, help: impl Into<String>) -> Fault {
        self.place.fault(message, help)
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.text.as_str())
    }

    /// `#12` is a row's number.
    fn is_comment(&self) -> bool {
        self.cells[0].text.strip_prefix('#').is_some_and(|rest| rest.parse::<u32>().is_err())
    }

    fn has_open_quote(&self) -> bool {
        let written = self.place.text();
        written.trim_end().contains('\n') && written.matches('"').count() % 2 == 1
    }
}

/// The rows that are not blank, as the CSV parser gives them.
fn split(file: &Place, separator: u8) -> impl Iterator<Item = (Place, csv::StringRecord)> {
    let text = &file.source.text;
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    std::iter::from_fn(move || {
        loop {
            let start = reader.position().byte() as usize;
            reader.read_record(&mut record).ok().filter(|&more| more)?;
            let end = reader.position().byte() as usize;
            if !record.as_slice().trim().is_empty() {
                let start = end - text.get(start..end)?.trim_start_matches('\n').len();
                return Some((file.at(start..end), record.clone()));
            }
        }
    })
}

/// Past the limit on columns, only the first cell that holds anything is kept, to be reported.
fn records(file: &Place, separator: u8) -> impl Iterator<Item = Record> {
    let record = |(place, raw): (Place, csv::StringRecord)| {
        let mut from = place.span.start;
        let cell = |raw: &str| {
            // '0104 and ="0104" are how spreadsheets keep a leading zero.
            let text = raw.trim().trim_start_matches(['\'', '=']);
            let text = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text);
            let found = place.at(from..place.span.end).narrowed(text.trim());
            let found = if found.span.len() == text.trim().len() { found } else { place.at(from..from) };
            from = found.span.end;
            Cell { text: text.trim().replace('\u{a0}', " "), place: found }
        };
        let beyond = raw.iter().skip(MAX_COLUMNS).find(|cell| !cell.trim().is_empty());
        let cells = raw.iter().take(MAX_COLUMNS).chain(beyond).map(cell).collect();
        Record { cells, place }
    };
    split(file, separator).map(record).filter(|record| record.texts().any(|text| !text.is_empty()))
}

impl Form<'_> {
    /// The separator, and the place of the header among the rows: the first with the most known headings.
    fn find_header(&self, file: &Place) -> Option<(u8, usize)> {
        let known = |record: &Record| record.texts().filter_map(self.column).collect::<HashSet<_>>().len();
        let first = |separator| {
            let rows = records(file, separator).take(MAX_TITLE_ROWS).enumerate();
            let rows = rows.filter(|(_, row)| row.cells.len() >= self.fewest_cells);
            let rows = rows.map(|(at, row)| (known(&row), at)).filter(|row| row.0 >= self.fewest_known);
            let (known, at) = rows.min_by_key(|&(known, at)| (known < 2, at))?;
            Some((known, separator, at))
        };
        let best = SEPARATORS.into_iter().rev().filter_map(first).max_by_key(|found| found.0);
        best.map(|(_, separator, at)| (separator, at))
    }

    /// Reads a file that no scenario names.
    pub fn open(&self, path: &Path, mebibytes: u64) -> Result<Records, Faults> {
        let (name, text) = (path.display().to_string(), read_text(path, mebibytes)?);
        let span = 0..text.len();
        self.read(&Place { source: Arc::new(Source { key: Some(name.clone()), name, text }), span })
    }

    pub(crate) fn read(&self, file: &Place) -> Result<Records, Faults> {
        let no_header = || file.at(0..0).fault("this sheet has no header row", self.help);
        let (separator, title_rows) = self.find_header(file).ok_or_else(no_header)?;
        if let Some((place, _)) = split(file, separator).nth(title_rows + 1 + self.max_rows) {
            let message = format!("this sheet is over the limit of {} rows", self.max_rows);
            return Err(place.fault(message, "join some, or leave some out").into());
        }
        let mut records = records(file, separator);
        let titles: Vec<Record> = records.by_ref().take(title_rows).collect();
        let header = records.next().ok_or_else(no_header)?;
        if let Some(extra) = header.cells.get(MAX_COLUMNS) {
            let message = format!("this sheet is over the limit of {MAX_COLUMNS} columns");
            return Err(extra.fault(message, "delete those that Vaward does not read").into());
        }
        let mut sheet = Records {
            separator,
            header,
            rows: vec![],
            comments: vec![],
            faults: Vec::new(),
            warnings: Vec::new(),
        };
        records.for_each(|record| sheet.add(record, separator));
        sheet.warn_of_rows_above_the_header(&titles, self);
        Ok(sheet)
    }
}

impl Records {
    fn add(&mut self, record: Record, separator: u8) {
        if record.has_open_quote() {
            let message = "a quotation mark in this row is never closed";
            return self.faults.push(record.fault(message, "remove it, or close it"));
        }
        self.warn_of_swallowed_rows(&record, separator);
        if record.texts().eq(self.header.texts()) {
            return;
        }
        if record.is_comment() {
            let first = &record.cells[0];
            if SPREADSHEET_ERRORS.contains(&first.text.as_str()) {
                let message = format!("this row is left out, since it starts with the error {}", first.text);
                self.warnings.push(first.fault(message, "mend its formula in the spreadsheet"));
            }
            return self.comments.push(record);
        }
        if let Some(extra) = record.cells.iter().skip(self.header.cells.len()).find(|it| !it.text.is_empty())
        {
            let help = "put quotes round a cell that holds a comma, or head the column `notes`";
            self.faults.push(extra.fault("this row has more cells than the header", help));
        }
        self.rows.push(record);
    }

    /// Two stray quotation marks, such as ditto marks, make one cell of all the rows between them.
    fn warn_of_swallowed_rows(&mut self, record: &Record, separator: u8) {
        let separators = self.header.cells.len().saturating_sub(1).max(1);
        let is_a_row = |line: &str| line.matches(char::from(separator)).count() >= separators;
        // A cell's text is trimmed, so its first line may be a later line of the file.
        let before = |cell: &Cell| record.place.at(record.place.span.start..cell.place.span.start);
        let later_lines = |cell: &&Cell| {
            let first = usize::from(!before(cell).text().ends_with('\n'));
            cell.text.lines().skip(first).any(is_a_row)
        };
        if let Some(cell) = record.cells.iter().find(later_lines) {
            let message = "this cell runs on over what looks like further rows, and they are not read";
            self.warnings.push(cell.fault(message, "remove the quotation marks at its start and its end"));
        }
    }

    /// Sorting a sheet can leave its header among the rows, and those above it would pass for a title.
    fn warn_of_rows_above_the_header(&mut self, titles: &[Record], form: &Form) {
        let headings = self.header.texts().enumerate();
        let read: Vec<usize> = headings.filter(|it| (form.column)(it.1).is_some()).map(|it| it.0).collect();
        let is_number = |cell: &Cell| cell.text.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        let fits = |title: &Record, at: usize| {
            title.get(at).is_some_and(|cell| {
                let mut below = self.rows.iter().take(MAX_TITLE_ROWS).filter_map(|row| row.get(at));
                let text = plain(&cell.text);
                below.any(|other| (is_number(cell) && is_number(other)) || plain(&other.text) == text)
            })
        };
        for title in titles.iter().filter(|title| !title.is_comment()) {
            let filled = read.iter().filter(|&&at| title.get(at).is_some()).count();
            let fitting = read.iter().filter(|&&at| fits(title, at)).count();
            if filled >= read.len().min(2) && fitting > 0 && 2 * fitting >= filled {
                let message = "this row is above the header, so it is taken for a title and not read";
                self.warnings.push(title.fault(message, "move it below the header, or start it with #"));
            }
        }
    }

    /// Warns that a column with no heading is not read, unless it is empty or only numbers the rows.
    pub fn warn_of_unheaded_column(&mut self, position: usize) {
        let cells: Vec<&Cell> = self.rows.iter().filter_map(|row| row.get(position)).collect();
        let number = |cell: &Cell| cell.text.trim_start_matches('#').parse::<u32>().ok();
        let rising = cells.iter().map(|cell| number(cell)).is_sorted_by(|a, b| a < b);
        let Some(first) = cells.first() else { return };
        if !(position == 0 && number(first).is_some() && rising) {
            let message = format!("column {} has no heading, so it is not read", position + 1);
            self.warnings.push(first.fault(message, "give it a heading; `notes` will do for your own"));
        }
    }
}
