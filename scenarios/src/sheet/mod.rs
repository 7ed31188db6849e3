//! CSV files as spreadsheets save them: any usual separator, a title above the header, blank rows, notes.
//!
//! [`Form`] reads any sheet, the playtest log included. A `Layout` then names the columns of a scenario's.

mod cell;
mod records;
mod text;

pub use cell::{Cell, plain};
pub use records::{Form, Record, Records};
pub use text::SheetText;

use crate::fault::{Fault, Faults, Place};
use crate::suggest;
use crate::system::Filling;

const MAX_ROWS: usize = 10_000;
/// A column whose heading starts with one of these is for the reader alone.
const NOTES: [&str; 7] = ["note", "comment", "remark", "description", "source", "memo", "unnamed"];

/// The columns that one kind of sheet may have.
pub(crate) struct Layout {
    /// Each column's name, then any other headings that it goes by.
    pub columns: &'static [&'static [&'static str]],
    pub required: &'static [&'static str],
    /// Names any further heading.
    pub other: fn(&str, &Filling) -> Option<&'static str>,
    /// Whether the first column holds the first `required`, whatever its heading, as in a chart's corner.
    pub corner: bool,
}

/// A row under the header.
pub(crate) struct Row {
    pub place: Place,
    /// By column name, blank ones too.
    pub cells: Vec<(&'static str, Cell)>,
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

/// The heading among `known` that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    suggest::nearest(typed, known)
}

impl Layout {
    fn column(&self, heading: &str, filling: &Filling) -> Option<&'static str> {
        let heading = heading.parse::<f64>().map_or_else(|_| plain(heading), |number| number.to_string());
        let named = self.columns.iter().find(|names| names.iter().any(|name| plain(name) == heading));
        named.map(|names| names[0]).or_else(|| (self.other)(&heading, filling))
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        self.columns.iter().map(|names| names[0])
    }

    /// The name of each column of `header`; `None` for notes and for a blank heading.
    fn read_header(&self, header: &Record, filling: &Filling) -> Result<Vec<Option<&'static str>>, Faults> {
        let mut columns: Vec<_> = header.cells.iter().map(|cell| self.column(&cell.text, filling)).collect();
        if self.corner && !columns.contains(&Some(self.required[0])) {
            // A corner that is headed "Name" holds the row's key, and not its `name`.
            columns.iter_mut().filter(|column| **column == Some("name")).for_each(|column| *column = None);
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

    fn records(&self, file: &Place, filling: &Filling) -> Result<Records, Faults> {
        let headings = suggest::listed(&self.names().collect::<Vec<_>>());
        let form = Form {
            column: &|heading| self.column(heading, filling),
            fewest_known: if self.corner { 1 } else { 2 },
            fewest_cells: 2,
            max_rows: MAX_ROWS,
            help: &format!("start it with a row of headings: {headings}"),
        };
        form.read(file)
    }

    pub fn rows(
        &self,
        file: &Place,
        filling: &Filling,
        warnings: &mut Vec<Fault>,
    ) -> Result<Vec<Row>, Faults> {
        let mut sheet = self.records(file, filling)?;
        let columns = self.read_header(&sheet.header, filling)?;
        for (position, column) in columns.iter().enumerate() {
            let heading = plain(&sheet.header.cells[position].text);
            if column.is_none() && (heading.is_empty() || heading.starts_with("unnamed")) {
                sheet.warn_of_unheaded_column(position);
            }
        }
        let row = |Record { place, cells }| {
            let blank = Cell { text: String::new(), place: place.clone() };
            let cells = columns.iter().zip(cells.into_iter().chain(std::iter::repeat(blank)));
            Row { cells: cells.filter_map(|(name, cell)| Some(((*name)?, cell))).collect(), place }
        };
        let rows: Vec<Row> =
            sheet.rows.into_iter().map(row).filter(|row| row.filled().next().is_some()).collect();
        if rows.is_empty() && sheet.faults.is_empty() {
            sheet.faults.push(sheet.header.fault("this sheet has no rows under its header", "add some"));
        }
        warnings.extend(sheet.warnings);
        Faults::or(sheet.faults, rows)
    }
}
