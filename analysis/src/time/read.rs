//! Reading lengths of time, and a playtest log's CSV.

use std::path::{Path, PathBuf};

use csv::StringRecord;
use miette::Diagnostic;
use vaward_runner::Layout;

use super::PlaytestLog;
use super::log::Playtest;

const DRAW: &str = "draw";
const LONGEST_MINUTES: f64 = 7.0 * 24.0 * 60.0;

/// A playtest log that cannot be used.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("{}{}: {problem}", file.display(), line.map(|line| format!(", line {line}")).unwrap_or_default())]
#[diagnostic(help(
    "a playtest log is a CSV file with a row for each game, and a `winner` or a `minutes` column; \
     `scenario` and `activations` are optional, and other columns are ignored"
))]
pub struct LogError {
    file: PathBuf,
    line: Option<u64>,
    problem: String,
}

/// A length of time in minutes, from `3h`, `2h 30m`, `2:30`, `1.5h` or a bare number of minutes.
pub fn parse_slot(text: &str) -> Result<f64, String> {
    let text = text.trim();
    let number = |text: &str| text.trim().parse::<f64>().ok();
    let clock = || {
        let (hours, minutes) = text.split_once([':', 'h'])?;
        let minutes = minutes.parse::<u8>().ok().filter(|&minutes| minutes < 60)?;
        Some(f64::from(hours.parse::<u8>().ok()?) * 60.0 + f64::from(minutes))
    };
    let spelt = || humantime::parse_duration(text).ok().map(|time| time.as_secs_f64() / 60.0);
    number(text)
        .or_else(clock)
        .or_else(spelt)
        .filter(|minutes| (1.0..=LONGEST_MINUTES).contains(minutes))
        .ok_or_else(|| {
            format!("`{text}` is not a playing time: write 3h, 2h30m, 2:30 or a number of minutes")
        })
}

impl PlaytestLog {
    /// Reads the rows about `scenario`, whose sides `layout` names.
    pub fn read(file: &Path, scenario: &str, layout: &Layout) -> Result<PlaytestLog, LogError> {
        let fault = |(line, problem)| LogError { file: file.to_owned(), line, problem };
        let bytes = std::fs::read(file).map_err(|error| fault((None, error.to_string())))?;
        // Only notes and names can hold letters outside ASCII, so a spreadsheet's own encoding does no harm.
        parse(&String::from_utf8_lossy(&bytes), scenario, layout).map_err(fault)
    }
}

fn parse(text: &str, scenario: &str, layout: &Layout) -> Result<PlaytestLog, (Option<u64>, String)> {
    let heading = text.lines().next().unwrap_or_default();
    let delimiter =
        [b';', b'\t', b','].into_iter().max_by_key(|&mark| heading.matches(char::from(mark)).count());
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter.unwrap_or(b','))
        .trim(csv::Trim::All)
        .flexible(true)
        .from_reader(text.as_bytes());
    let heading = reader.headers().map_err(|error| (Some(1), error.to_string()))?.clone();
    let place = |name| heading.iter().position(|column| column.eq_ignore_ascii_case(name));
    if place("winner").or(place("minutes")).is_none() {
        return Err((Some(1), "there is no `winner` column and no `minutes` column".to_owned()));
    }
    let mut log = PlaytestLog::default();
    for record in reader.records() {
        let record =
            record.map_err(|error| (error.position().map(csv::Position::line), error.to_string()))?;
        let at = |problem| (line_of(&record, text), problem);
        let cell = |name| record.get(place(name)?).filter(|cell| !cell.is_empty());
        if record.iter().skip(heading.len()).any(|cell| !cell.is_empty()) {
            return Err(at("this row has more cells than the heading".to_owned()));
        }
        if cell("scenario").is_some_and(|named| !named.eq_ignore_ascii_case(scenario)) {
            log.ignored += 1;
        } else if cell("winner").or(cell("minutes")).is_some() {
            log.games.push(Playtest {
                result: cell("winner").map(|cell| result(cell, layout)).transpose().map_err(at)?,
                minutes: cell("minutes").map(parse_slot).transpose().map_err(at)?,
                activations: cell("activations").map(activations).transpose().map_err(at)?,
            });
        }
    }
    if log.games.is_empty() {
        return Err((None, format!("no row gives a winner or a time for the scenario `{scenario}`")));
    }
    Ok(log)
}

/// The reader's own count is one short after a Windows line end.
fn line_of(record: &StringRecord, text: &str) -> Option<u64> {
    let (before, after) = text.split_at_checked(usize::try_from(record.position()?.byte()).ok()?)?;
    let blank = after.chars().take_while(|mark| matches!(mark, '\r' | '\n'));
    Some(1 + before.chars().chain(blank).filter(|&mark| mark == '\n').count() as u64)
}

fn result(cell: &str, layout: &Layout) -> Result<String, String> {
    let [first, second] = &layout.sides;
    let names = layout.sides.iter().zip(&layout.side_names).map(|(id, name)| (id.as_str(), name.as_str()));
    names
        .chain([(DRAW, DRAW)])
        .find(|(id, name)| cell.eq_ignore_ascii_case(id) || cell.eq_ignore_ascii_case(name))
        .map(|(id, _)| id.to_owned())
        .ok_or_else(|| format!("the winner `{cell}` is not `{first}`, `{second}` or `{DRAW}`"))
}

fn activations(cell: &str) -> Result<f64, String> {
    let count = cell.parse::<u32>().ok().filter(|&count| count > 0);
    count.map(f64::from).ok_or_else(|| format!("`{cell}` is not a number of activations"))
}

#[cfg(test)]
mod tests {
    use vaward_runner::Matchup;
    use vaward_runner::toy::Toy;

    use super::*;
    use crate::stats::wilson;

    fn read(text: &str) -> Result<PlaytestLog, (Option<u64>, String)> {
        parse(text, "ford", Toy::new(0.5).layout())
    }

    #[test]
    fn times_are_read_as_people_write_them() {
        for text in ["150", "2h30m", "2h 30min", "2:30", "2h30", "2.5h"] {
            assert_eq!(parse_slot(text), Ok(150.0), "{text}");
        }
        for text in ["", "0", "-5", "nan", "inf", "2:75", "soon", "3M"] {
            assert!(parse_slot(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_spreadsheets_export_is_read() {
        let text = "\u{feff}Scenario;Winner;Minutes;Notes\r\nford;Red;90;close, that\r\nmill;blue;60\r\n;;;\r\nford;draw\r\n";
        let playtests = read(text).unwrap().playtests(&["red".to_owned(), "white".to_owned()]);
        assert_eq!((playtests.games, playtests.timed, playtests.ignored), (2, 1, 1));
        assert_eq!((playtests.sides["red"], playtests.sides["white"]), (wilson(1, 2), wilson(0, 2)));
    }

    #[test]
    fn a_fault_names_its_line() {
        for (text, line, word) in [
            ("winner\r\nred\r\n\r\nrde\r\n", Some(4), "`rde`"),
            ("winner,minutes\nred,long\n", Some(2), "`long`"),
            ("winner,minutes\nred,1,5\n", Some(2), "more cells"),
            ("minutes,activations\n60,0\n", Some(2), "activations"),
            ("who,when\n", Some(1), "no `winner`"),
            ("scenario,winner\nmill,red\n", None, "`ford`"),
        ] {
            let (at, problem) = read(text).unwrap_err();
            assert!(at == line && problem.contains(word), "{text:?}: {at:?} {problem}");
        }
    }
}
