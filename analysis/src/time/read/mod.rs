//! Reads a playtest log. Unlike a scenario's sheets, it may have any columns of its own.

mod append;

use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use miette::Diagnostic;
use vaward_runner::Layout;
use vaward_scenarios::sheet::{Cell, Form, Record, Records, nearest, plain};
use vaward_scenarios::{Fault, merged};

use super::duration::{self, LONGEST_LIKELY, LONGEST_POSSIBLE, SHORTEST_LIKELY};
use super::log::Playtest;
use super::{PlaytestLog, exactly};
use crate::stats::format::counted;

const MAX_MEBIBYTES: u64 = 2;
const MAX_ROWS: usize = 20_000;
const DRAW: &str = "draw";
/// Rows that a spreadsheet adds under the games.
const TOTALS: [&str; 6] = ["total", "totals", "grandtotal", "sum", "average", "mean"];

/// Each column's heading, then others that are read if the log lacks it and all their cells make sense.
const SCENARIO: &[&str] = &["scenario", "battle"];
const WINNER: &[&str] = &["winner", "wonby", "victor", "result"];
const MINUTES: &[&str] = &[
    "minutes",
    "mins",
    "min",
    "length",
    "duration",
    "playingtime",
    "playtime",
    "timeminutes",
    "timemin",
    "hours",
];
const ACTIVATIONS: &[&str] = &["activations"];
const COLUMNS: [&[&str]; 4] = [SCENARIO, WINNER, MINUTES, ACTIVATIONS];

const FORM: Form = Form {
    column: &|heading| COLUMNS.into_iter().find(|names| names.contains(&&*name_of(heading))).map(|it| it[0]),
    fewest_known: 1,
    fewest_cells: 1,
    max_rows: MAX_ROWS,
    help: "it has no `winner` column and no `minutes` column",
};

/// A playtest log that cannot be used.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("{}{}: {problem}", file.display(), line.map(|line| format!(", line {line}")).unwrap_or_default())]
#[diagnostic(help(
    "a playtest log is a CSV file with a row for each game, and a `winner` or a `minutes` column; \
     `scenario` and `activations` are optional, and other columns are ignored"
))]
pub struct LogError {
    file: PathBuf,
    line: Option<usize>,
    problem: String,
}

impl PlaytestLog {
    /// Reads the rows about `scenario`, whose sides `layout` names.
    pub fn read(file: &Path, scenario: &str, layout: &Layout) -> Result<PlaytestLog, LogError> {
        PlaytestLog::read_titled(file, scenario, scenario, layout)
    }

    /// The same, where a row may give the scenario's printed `title` in place of its id.
    pub fn read_titled(file: &Path, id: &str, title: &str, layout: &Layout) -> Result<PlaytestLog, LogError> {
        let error = |fault: &Fault| {
            let problem = format!("{}; {}", fault.message(), fault.help());
            let problem = problem.chars().take(600).map(|c| if c.is_control() { ' ' } else { c }).collect();
            LogError { file: file.to_owned(), line: fault.line(), problem }
        };
        let mut sheet = FORM.open(file, MAX_MEBIBYTES).map_err(|faults| error(&faults.all()[0]))?;
        sheet.faults.first().map_or(Ok(()), |fault| Err(error(fault)))?;
        for position in 0..sheet.header.cells.len() {
            if sheet.header.cells[position].text.is_empty() {
                sheet.warn_of_unheaded_column(position);
            }
        }
        let warnings = std::mem::take(&mut sheet.warnings);
        Reader { sheet: &sheet, id, title, layout, warnings }.log().map_err(|fault| error(&fault))
    }
}

/// `Length (min)` as `length`.
fn name_of(heading: &str) -> String {
    let name = plain(heading);
    let bare = ["minutes", "mins", "min"].iter().find_map(|unit| name.strip_suffix(unit));
    bare.filter(|bare| MINUTES.contains(bare)).unwrap_or(&name).to_owned()
}

struct Reader<'a> {
    sheet: &'a Records,
    id: &'a str,
    title: &'a str,
    layout: &'a Layout,
    warnings: Vec<Fault>,
}

impl<'a> Reader<'a> {
    fn log(mut self) -> Result<PlaytestLog, Fault> {
        let (sheet, header) = (self.sheet, &self.sheet.header);
        let all: Vec<&Record> = sheet.rows.iter().collect();
        let scenario = self.column(SCENARIO, |it, at| {
            all.iter().any(|row| row.get(at).is_some_and(|cell| it.is_ours(cell)))
        });
        let (rows, others): (Vec<&Record>, Vec<&Record>) = all
            .iter()
            .partition(|row| scenario.and_then(|at| row.get(at)).is_none_or(|cell| self.is_ours(cell)));
        let cells = |at| rows.iter().filter(|row| total(row).is_none()).filter_map(move |row| row.get(at));
        let winner = self.column(WINNER, |it, at| cells(at).all(|cell| it.result(cell).is_ok()));
        let minutes = self.column(MINUTES, |it, at| cells(at).all(|cell| it.time(cell, at).is_ok()));
        let activations = self.column(ACTIVATIONS, |_, _| true);
        if winner.or(minutes).is_none() {
            let help = self.warnings.last().map_or("head a column so", Fault::message);
            return Err(header.fault("there is no `winner` column and no `minutes` column", help));
        }
        self.warn_of_missing_columns([scenario, winner, minutes, activations]);

        let mut games = Vec::new();
        for row in &rows {
            let cell = |column: Option<usize>| row.get(column?);
            if let Some(label) = total(row).filter(|_| cell(winner).is_none_or(|it| self.result(it).is_err()))
            {
                self.warn(
                    label.fault(format!("the row `{}` is not counted as a game", label.text), "delete it"),
                );
                continue;
            }
            let game = Playtest {
                result: cell(winner).map(|cell| self.result(cell)).transpose()?,
                minutes: cell(minutes)
                    .zip(minutes)
                    .map_or(Ok(None), |(cell, at)| self.likely_time(cell, at))?,
                activations: cell(activations).map_or(Ok(None), count_of_activations)?,
            };
            if game.result.is_none() && game.minutes.is_none() {
                self.warn(row.fault("a row with no winner and no time is not counted", "fill one in"));
                continue;
            }
            if !others.is_empty() && cell(scenario).is_none() {
                let message = format!("a row that names no scenario is counted for {}", self.title);
                self.warn(row.fault(message, "fill it in; a merged cell is saved as blanks"));
            }
            games.push(game);
        }
        for row in sheet
            .comments
            .iter()
            .filter(|row| winner.or(minutes).is_some_and(|at| at > 0 && row.get(at).is_some()))
        {
            self.warn(row.fault("a row that starts with # is not counted", "remove the #, or the row"));
        }
        let left_out = scenario.and_then(|at| self.left_out(&others, at));
        if games.is_empty() {
            let message = format!("no row gives a winner or a time for the scenario `{}`", self.id);
            return Err(header.fault(message, left_out.as_ref().map_or("add some", Fault::message)));
        }
        self.warnings.extend(left_out);
        let warnings = merged(self.warnings).iter().map(Fault::sentence).collect();
        Ok(PlaytestLog { games, ignored: others.len() as u64, warnings })
    }

    fn warn(&mut self, warning: Fault) {
        self.warnings.push(warning);
    }

    /// The position of the column that goes by one of `names`. Under any but the first, it must `suit`.
    fn column(&mut self, names: &[&str], suits: impl Fn(&Self, usize) -> bool) -> Option<usize> {
        let headings = &self.sheet.header.cells;
        let headed = |name: &str| {
            (0..headings.len()).filter(|&at| name_of(&headings[at].text) == name).collect::<Vec<_>>()
        };
        let proper = headed(names[0]);
        for &again in proper.iter().skip(1) {
            let message = format!("two columns are headed `{}`, and only the first is read", names[0]);
            self.warn(headings[again].fault(message, "keep one of them"));
        }
        if let Some(&first) = proper.first() {
            return Some(first);
        }
        let others: Vec<usize> = names[1..].iter().flat_map(|name| headed(name)).collect();
        let found = others.iter().copied().find(|&at| suits(self, at));
        for &at in others.iter().filter(|_| found.is_none()) {
            let message = format!(
                "the column `{}` is not read, since it does not fit `{}`",
                headings[at].text, names[0]
            );
            self.warn(headings[at].fault(message, format!("head it `{}` to see why", names[0])));
        }
        found
    }

    fn warn_of_missing_columns(&mut self, found: [Option<usize>; 4]) {
        let header = &self.sheet.header;
        let unread =
            || header.cells.iter().enumerate().filter(|it| !found.contains(&Some(it.0))).map(|it| it.1);
        for (names, _) in COLUMNS.into_iter().zip(found).filter(|(_, position)| position.is_none()) {
            let name = names[0];
            if let Some(slip) = unread().find(|heading| nearest(&heading.text, [name]).is_some()) {
                let message = format!("the column `{}` is not read", slip.text);
                self.warn(slip.fault(message, format!("did you mean `{name}`?")));
            } else if [WINNER, MINUTES].contains(&names) && unread().any(|heading| !heading.text.is_empty()) {
                let lost = if names == WINNER { "win rates" } else { "playing times" };
                let message = format!("there is no `{name}` column, so the log gives no {lost}");
                self.warn(header.fault(message, format!("if a column holds them, head it `{name}`")));
            }
        }
    }

    fn is_ours(&self, cell: &Cell) -> bool {
        let named = plain(cell.text.trim_end_matches(".toml"));
        [self.id, self.title].into_iter().any(|name| plain(name) == named)
    }

    fn left_out(&self, rows: &[&Record], column: usize) -> Option<Fault> {
        const LISTED: usize = 5;
        let names: IndexSet<&str> =
            rows.iter().filter_map(|row| Some(row.get(column)?.text.as_str())).collect();
        let mut listed: Vec<String> = names.iter().take(LISTED).map(|name| format!("`{name}`")).collect();
        listed.extend((names.len() > LISTED).then(|| "…".to_owned()));
        let count = counted(rows.len() as u64, "row");
        let message = format!("left out {count} about other scenarios: {}", listed.join(", "));
        Some(rows.first()?.fault(message, format!("a row about this one says `{}`", self.id)))
    }

    fn result(&self, cell: &Cell) -> Result<String, Fault> {
        let (typed, [first, second]) = (plain(&cell.text), &self.layout.sides);
        let among =
            |names: &[String; 2]| [0, 1].into_iter().filter(|&at| plain(&names[at]) == typed).collect();
        let by_id: Vec<usize> = among(&self.layout.sides);
        let exact = self.layout.sides.iter().position(|id| id.eq_ignore_ascii_case(&cell.text));
        let sides = exact.map_or_else(
            || if by_id.is_empty() { among(&self.layout.side_names) } else { by_id },
            |at| vec![at],
        );
        let help = format!("write `{first}`, `{second}` or `{DRAW}`");
        match sides[..] {
            [side] => Ok(self.layout.sides[side].clone()),
            [] if [DRAW, "drawn", "tie", "tied"].contains(&typed.as_str()) => Ok(DRAW.to_owned()),
            [] => Err(cell.fault(format!("the winner `{}` is not a side", cell.text), help)),
            _ => Err(cell.fault(format!("the winner `{}` could be either side", cell.text), help)),
        }
    }

    fn time(&self, cell: &Cell, column: usize) -> Result<f64, Fault> {
        let unit = if plain(&self.sheet.header.cells[column].text) == "hours" { 60.0 } else { 1.0 };
        duration::stopwatch(&cell.text).or_else(|| duration::minutes(&cell.text, unit)).ok_or_else(|| {
            let help = "write 3h, 2h30m, 2:30 or a number of minutes";
            cell.fault(format!("`{}` is not a playing time", cell.text), help)
        })
    }

    /// `None` for a game that was not timed, which BoardGameGeek's export gives as 0.
    fn likely_time(&mut self, cell: &Cell, column: usize) -> Result<Option<f64>, Fault> {
        let minutes = self.time(cell, column)?;
        let help = "give its unit, as in 2h or 95m";
        let read = || format!("`{}` is read as {}", cell.text, exactly(minutes));
        if minutes > LONGEST_POSSIBLE {
            self.warn(cell.fault(format!("{}, which is too long to be used", read()), help));
            return Ok(None);
        }
        if minutes > 0.0 && !(SHORTEST_LIKELY..=LONGEST_LIKELY).contains(&minutes) {
            self.warn(cell.fault(read(), help));
        }
        Ok((minutes > 0.0).then_some(minutes))
    }
}

fn total(row: &Record) -> Option<&Cell> {
    row.cells.iter().find(|cell| !cell.is_blank()).filter(|cell| TOTALS.contains(&plain(&cell.text).as_str()))
}

/// `None` for 0, which means that nobody counted.
fn count_of_activations(cell: &Cell) -> Result<Option<f64>, Fault> {
    let count = cell.whole_number().and_then(|count| u32::try_from(count).ok());
    let fault =
        || cell.fault(format!("`{}` is not a number of activations", cell.text), "write a whole number");
    Ok(Some(f64::from(count.ok_or_else(fault)?)).filter(|&count| count > 0.0))
}

#[cfg(test)]
mod tests;
