//! Picks games by the columns of `games.parquet`.

use std::cmp::Ordering;

use vaward_runner::{Layout, Row, Verdict};

use super::parquet::{Count, fired_column};
use crate::{Error, Result};

/// Longer signs come first, so that `>=` is not read as `>`.
const SIGNS: [(&str, &[Ordering]); 7] = {
    use Ordering::*;
    [
        (">=", &[Greater, Equal]),
        ("<=", &[Less, Equal]),
        ("!=", &[Less, Greater]),
        ("==", &[Equal]),
        ("=", &[Equal]),
        (">", &[Greater]),
        ("<", &[Less]),
    ]
};

/// Conditions such as `winner=york` and `activations<10`, all of which must hold.
#[derive(Clone, Debug)]
pub struct Filter(Vec<(Cell, &'static [Ordering], i64)>);

#[derive(Clone, Copy, Debug)]
enum Cell {
    Game,
    Winner,
    Ending,
    Count(Count),
    Fired(usize),
}

impl Filter {
    pub fn new(conditions: &[impl AsRef<str>], layout: &Layout) -> Result<Filter> {
        conditions.iter().map(|text| condition(text.as_ref(), layout)).collect::<Result<_>>().map(Filter)
    }

    pub fn matches(&self, row: &Row) -> bool {
        self.0.iter().all(|(cell, allowed, value)| allowed.contains(&cell.get(row).cmp(value)))
    }
}

fn condition(text: &str, layout: &Layout) -> Result<(Cell, &'static [Ordering], i64)> {
    let fault = |problem: String, help: String| Error::input(format!("in `{text}`, {problem}"), help);
    let (name, rest) = text.split_at(text.find(['=', '<', '>', '!']).unwrap_or(text.len()));
    let signed = SIGNS.iter().find_map(|&(sign, allowed)| Some((sign, allowed, rest.strip_prefix(sign)?)));
    let Some((sign, allowed, value)) = signed else {
        let help = "write COLUMN=VALUE, as in winner=york, or compare a number, as in 'activations<10'";
        return Err(fault("no column is compared with a value".to_owned(), help.to_owned()));
    };
    let (name, value, cells) = (name.trim(), value.trim(), Cell::all(layout));
    let Some(&(_, cell)) = cells.iter().find(|(known, _)| known == name) else {
        let known: Vec<_> = cells.into_iter().map(|(known, _)| known).collect();
        return Err(fault(
            format!("there is no column `{name}`"),
            format!("the columns are {}", known.join(", ")),
        ));
    };
    let Some(words) = cell.words(layout) else {
        let not_whole =
            |_| fault(format!("`{value}` is not a whole number"), format!("write it as in {name}=12"));
        return Ok((cell, allowed, value.parse().map_err(not_whole)?));
    };
    if sign.contains(['<', '>']) {
        return Err(fault(format!("`{name}` is not a number"), "compare it with = or !=".to_owned()));
    }
    let place =
        words.iter().position(|&word| word == value).or((value == "null" && name == "winner").then_some(2));
    let unknown =
        || fault(format!("`{name}` is never `{value}`"), format!("it is one of {}", words.join(", ")));
    Ok((cell, allowed, place.ok_or_else(unknown)? as i64))
}

impl Cell {
    fn all(layout: &Layout) -> Vec<(String, Cell)> {
        let core = [("game", Cell::Game), ("winner", Cell::Winner), ("ending", Cell::Ending)];
        let counts = Count::all(layout).into_iter().map(|(name, count)| (name, Cell::Count(count)));
        let fired = layout.rules.iter().enumerate().map(|(bit, rule)| (fired_column(rule), Cell::Fired(bit)));
        core.map(|(name, cell)| (name.to_owned(), cell)).into_iter().chain(counts).chain(fired).collect()
    }

    /// The words that its values stand for, if it is not a number.
    fn words(self, layout: &Layout) -> Option<Vec<&str>> {
        match self {
            Cell::Game | Cell::Count(_) => None,
            Cell::Winner => Some(vec![&layout.sides[0], &layout.sides[1], "none"]),
            Cell::Ending => Some(layout.endings.iter().map(|ending| ending.id.as_str()).collect()),
            Cell::Fired(_) => Some(vec!["false", "true"]),
        }
    }

    fn get(self, row: &Row) -> i64 {
        match self {
            Cell::Game => row.game as i64,
            Cell::Winner => row.verdict.code().min(Verdict::Draw.code()).into(),
            Cell::Ending => row.ending.into(),
            Cell::Count(count) => count.get(row),
            Cell::Fired(bit) => (row.fired >> bit & 1) as i64,
        }
    }
}

#[cfg(test)]
mod tests {
    use vaward_runner::Matchup;
    use vaward_runner::toy::Toy;

    use super::*;

    #[test]
    fn conditions_pick_the_rows_that_they_name() {
        let toy = Toy::new(0.4).undecided(0.1, 0.1);
        let agrees = |conditions: &[&str], test: fn(&Row) -> bool| {
            let filter = Filter::new(conditions, toy.layout()).unwrap();
            let rows = || (0..200).map(|game| toy.row(1, game));
            assert!(rows().any(|row| test(&row)), "{conditions:?} is never met");
            assert!(rows().all(|row| filter.matches(&row) == test(&row)), "{conditions:?}");
        };
        agrees(&["winner=none"], |row| row.verdict.winner().is_none());
        agrees(&["winner != red", "ending=rout"], |row| row.verdict.code() == 1);
        agrees(&["activations>=12", "activations<14"], |row| (12..14).contains(&row.activations));
        agrees(&["fired_rain=true", "flight_points_red<=3"], |row| {
            row.fired == 1 && row.flight_points.0[0] < 4
        });
    }

    #[test]
    fn conditions_that_could_never_hold_are_refused() {
        for text in ["winner", "winer=red", "winner=blue", "winner>red", "orders=many", "orders!3", "=3"] {
            assert!(Filter::new(&[text], Toy::new(0.5).layout()).is_err(), "{text}");
        }
    }
}
