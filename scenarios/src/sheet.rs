//! CSV files as spreadsheets save them: any usual separator, a title above the header, blank rows, notes.

use crate::document::node::{Node, Value};
use crate::fault::{Fault, Faults, Place};
use crate::suggest;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
const MOST_ROWS: usize = 10_000;
const MOST_CELLS: usize = 256;
/// The header is looked for in this many rows.
const MOST_TITLE_ROWS: usize = 50;
/// A column whose heading starts with one of these is for the reader alone.
const NOTES: [&str; 7] = ["note", "comment", "remark", "description", "source", "memo", "unnamed"];

/// The columns that one kind of sheet may have.
pub(crate) struct Layout {
    /// Each column's name, then any other headings that it goes by.
    pub columns: &'static [&'static [&'static str]],
    pub required: &'static [&'static str],
    /// Names any further heading.
    pub other: fn(&str) -> Option<&'static str>,
    /// Whether the first column holds the first `required`, whatever its heading, as in a chart's corner.
    pub corner: bool,
}

#[derive(Clone)]
pub(crate) struct Cell {
    pub text: String,
    pub place: Place,
}

/// A row under the header.
pub(crate) struct Row {
    pub place: Place,
    /// By column name, blank ones too.
    pub cells: Vec<(&'static str, Cell)>,
}

/// Letters and digits alone, in lower case, so that `Flight Points` is `flight_points`.
pub(crate) fn plain(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase()
}

impl Cell {
    pub fn node(&self, value: Value) -> Node {
        Node::new(value, &self.place)
    }

    pub fn as_text(&self) -> Node {
        self.node(Value::Text(self.text.clone()))
    }

    /// Whether it is empty, or holds only a dash.
    pub fn is_blank(&self) -> bool {
        self.text.is_empty() || self.signed() == "-"
    }

    /// The text with any dash or minus sign as a hyphen.
    pub fn signed(&self) -> String {
        self.text.replace(|c| matches!(c, '‐'..='―' | '−'), "-")
    }

    /// A whole number if it is one, and otherwise text for the reader to accept or refuse.
    pub fn as_number(&self) -> Node {
        let text = self.signed().replace("- ", "-").replace("+ ", "+");
        let text = [",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros)).unwrap_or(&text);
        let whole = text.parse::<f64>().ok().filter(|number| number.fract() == 0.0);
        whole.map_or_else(|| self.as_text(), |number| self.node(Value::Int(number as i64)))
    }

    pub fn as_flag(&self) -> Node {
        match self.text.to_lowercase().as_str() {
            "true" | "yes" | "y" | "x" | "1" | "✓" => self.node(Value::Flag(true)),
            "false" | "no" | "n" | "0" => self.node(Value::Flag(false)),
            _ if self.is_blank() => self.node(Value::Flag(false)),
            _ => self.as_text(),
        }
    }
}

impl Row {
    /// The cell of this column, unless it is blank.
    pub fn get(&self, column: &str) -> Option<&Cell> {
        self.filled().find(|cell| cell.0 == column).map(|cell| cell.1)
    }

    pub fn filled(&self) -> impl Iterator<Item = (&'static str, &Cell)> {
        self.cells.iter().filter(|cell| !cell.1.is_blank()).map(|(column, cell)| (*column, cell))
    }

    pub fn need(&self, column: &str) -> Result<&Cell, Fault> {
        let help = "fill it in or delete the row; a row that starts with # is a comment";
        self.get(column).ok_or_else(|| self.place.fault(format!("this row has no `{column}`"), help))
    }
}

/// One line of the file, or several if a quoted cell spans them.
struct Record {
    place: Place,
    cells: Vec<Cell>,
}

fn records(file: &Place, separator: u8) -> impl Iterator<Item = Record> {
    let text = &file.source.text;
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        reader.read_record(&mut record).ok().filter(|&more| more)?;
        let end = reader.position().byte() as usize;
        let place = file.at(end - text.get(start..end)?.trim_start_matches('\n').len()..end);
        let mut from = place.span.start;
        let cell = |raw: &str| {
            // '0104 and ="0104" are how spreadsheets keep a leading zero.
            let text = raw.trim().trim_start_matches(['\'', '=']);
            let text = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text);
            let text = text.trim().replace('\u{a0}', " ");
            let found = file.at(from..end).narrowed(&text);
            let place = if found.span.len() == text.len() { found } else { file.at(from..from) };
            from = place.span.end;
            Cell { text, place }
        };
        Some(Record { cells: record.iter().take(MOST_CELLS).map(cell).collect(), place })
    })
    .filter(|record| record.cells.iter().any(|cell| !cell.text.is_empty()))
}

impl Layout {
    fn column(&self, heading: &str) -> Option<&'static str> {
        let heading = heading.parse::<f64>().map_or_else(|_| plain(heading), |number| number.to_string());
        let named = self.columns.iter().find(|names| names.iter().any(|name| plain(name) == heading));
        named.map(|names| names[0]).or_else(|| (self.other)(&heading))
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        self.columns.iter().map(|names| names[0])
    }

    /// The separator, and the place of the header among the rows: the first with the most known headings.
    fn find_header(&self, file: &Place) -> Option<(u8, usize)> {
        let known = |record: &Record| {
            let columns = record.cells.iter().filter_map(|cell| self.column(&cell.text));
            columns.collect::<std::collections::HashSet<_>>().len()
        };
        let least = if self.corner { 1 } else { 2 };
        let first = |separator| {
            let rows = records(file, separator).take(MOST_TITLE_ROWS).enumerate();
            let rows = rows.filter(|row| row.1.cells.len() > 1).map(|(at, row)| (known(&row), at));
            let best = rows.filter(|row| row.0 >= least).min_by_key(|&(known, at)| (known < 2, at));
            best.map(|(known, at)| (known, separator, at))
        };
        SEPARATORS
            .into_iter()
            .rev()
            .filter_map(first)
            .max_by_key(|found| found.0)
            .map(|found| (found.1, found.2))
    }

    /// The name of each column of `header`; `None` for notes and for a blank heading.
    fn read_header(&self, header: &Record) -> Result<Vec<Option<&'static str>>, Faults> {
        let mut columns: Vec<_> = header.cells.iter().map(|cell| self.column(&cell.text)).collect();
        if self.corner && !columns.contains(&Some(self.required[0])) {
            let first_known = columns.iter().position(Option::is_some).unwrap_or(0);
            columns[first_known.saturating_sub(1)].get_or_insert(self.required[0]);
        }
        let mut faults = Vec::new();
        for (at, Cell { text, place }) in header.cells.iter().enumerate() {
            let is_note = || plain(text).is_empty() || NOTES.iter().any(|note| plain(text).starts_with(note));
            match columns[at] {
                Some(name) if columns[..at].contains(&Some(name)) => {
                    faults.push(place.fault(format!("two columns are headed `{name}`"), "keep one of them"));
                }
                None if !is_note() => {
                    let help = format!(
                        "{} (a column headed `notes` is ignored)",
                        suggest::advice(text, self.names())
                    );
                    faults.push(place.fault(format!("unknown column `{text}`"), help));
                }
                _ => {}
            }
        }
        for name in self.required.iter().filter(|name| !columns.contains(&Some(name))) {
            faults
                .push(header.place.fault(format!("there is no `{name}` column"), "add it to the header row"));
        }
        Faults::or(faults, columns)
    }

    pub fn rows(&self, file: &Place) -> Result<Vec<Row>, Faults> {
        let no_header = || {
            let help = format!(
                "start it with a row of headings: {}",
                suggest::listed(&self.names().collect::<Vec<_>>())
            );
            file.at(0..0).fault("this sheet has no header row", help)
        };
        let (separator, title_rows) = self.find_header(file).ok_or_else(no_header)?;
        let mut records = records(file, separator).skip(title_rows);
        let header = records.next().ok_or_else(no_header)?;
        let columns = self.read_header(&header)?;
        let (mut rows, mut faults) = (Vec::new(), Vec::new());
        for (count, Record { place, cells }) in records.enumerate() {
            if count == MOST_ROWS {
                return Err(place
                    .fault(format!("a sheet can have at most {MOST_ROWS} rows"), "join some")
                    .into());
            }
            let written = &file.source.text[place.span.clone()];
            let repeats_header =
                cells.iter().map(|cell| &cell.text).eq(header.cells.iter().map(|cell| &cell.text));
            if written.trim_end().contains('\n') && written.matches('"').count() % 2 == 1 {
                faults.push(
                    place.fault("a quotation mark in this row is never closed", "remove it, or close it"),
                );
            } else if repeats_header || cells[0].text.starts_with('#') {
                continue;
            } else if let Some(extra) = cells.iter().skip(columns.len()).find(|cell| !cell.text.is_empty()) {
                let help = "put quotes round a cell that holds a comma, or head the column `notes`";
                faults.push(extra.place.fault("this row has more cells than the header", help));
            }
            let blank = Cell { text: String::new(), place: place.clone() };
            let cells = cells.into_iter().chain(std::iter::repeat(blank));
            let row = Row {
                cells: columns.iter().zip(cells).filter_map(|(name, cell)| Some(((*name)?, cell))).collect(),
                place,
            };
            if row.filled().next().is_some() {
                rows.push(row);
            }
        }
        if rows.is_empty() {
            faults.push(header.place.fault("this sheet has no rows under its header", "add some"));
        }
        Faults::or(faults, rows)
    }
}
