//! A results table: a row for each roll or run of rolls, and a column for each state of the target.

use crate::document::node::{Node, Value};
use crate::fault::Fault;
use crate::sheet::{Cell, Layout, Row};
use crate::system::Filling;

pub(super) const LAYOUT: Layout = Layout {
    columns: &[&["roll", "die", "dr", "die roll"], &["in_order", "normal"], &["disordered"]],
    required: &["roll", "in_order", "disordered"],
    other: |_, _| None,
    corner: true,
};

/// The lowest and the highest roll of `3`, `2-3`, `2 to 3`, `0 or less` or `8+`; `None` for an open end.
fn rolls(cell: &Cell) -> Option<(Option<i64>, Option<i64>)> {
    let text = cell.signed().to_lowercase().replace(' ', "").replace("to", "-");
    let marked = |before: [&str; 2], after: [&str; 2]| {
        let before = before.iter().find_map(|mark| text.strip_prefix(mark));
        before.or_else(|| after.iter().find_map(|mark| text.strip_suffix(mark)))
    };
    let roll = |text: &str| text.parse::<i16>().ok().map(i64::from);
    if let Some(high) = marked(["<=", "≤"], ["orless", "-"]) {
        return Some((None, Some(roll(high)?)));
    }
    if let Some(low) = marked([">=", "≥"], ["ormore", "+"]) {
        return Some((Some(roll(low)?), None));
    }
    let joint = text.match_indices('-').map(|found| found.0).find(|&at| at > 0);
    let (low, high) = joint.map_or((&text[..], &text[..]), |at| (&text[..at], &text[at + 1..]));
    roll(low).zip(roll(high)).filter(|(low, high)| low <= high).map(|(low, high)| (Some(low), Some(high)))
}

fn read(rows: &[Row], filling: &mut Filling, result: fn(&Cell) -> Node) -> Result<(), Fault> {
    let mut next = None;
    for (index, row) in rows.iter().enumerate() {
        let cell = row.need("roll")?;
        let help = "write 3, `2 to 3`, `0 or less` or 8+ (a spreadsheet may turn 2-3 into a date)";
        let (low, high) =
            rolls(cell).ok_or_else(|| cell.place.fault(format!("`{}` is not a roll", cell.text), help))?;
        if index > 0 && (low.is_none() || low != next) {
            return Err(cell.place.fault(
                "this row does not follow on from the one above",
                "list every roll once, from low to high",
            ));
        }
        next = high.map(|high| high + 1);
        for (column, entry) in row.cells.iter().filter(|entry| entry.0 != "roll") {
            let above = index.checked_sub(1).and_then(|above| rows[above].get(column));
            if let Some(above) = above.filter(|above| entry.text.is_empty() && has_effect(&result(above))) {
                let message =
                    format!("this blank is read as no effect, not as `{}` like the cell above", above.text);
                let help = "a merged cell is saved as blanks; write the result in each row, or `none`";
                filling.warnings.push(entry.fault(message, help));
            }
            let mut line = result(entry);
            low.filter(|_| index > 0)
                .into_iter()
                .for_each(|low| line.lay(cell.node(Value::Int(low)).under(&["from"])));
            filling.tree.push(&[column], line);
        }
    }
    Ok(())
}

fn has_effect(line: &Node) -> bool {
    line.table().into_iter().flatten().any(|(_, result)| result.text() != Some("none"))
}

/// A result's words as its id.
fn word(cell: &Cell, words: &str) -> Node {
    let id = words.split_whitespace().collect::<Vec<_>>().join("-");
    let id = match id.as_str() {
        _ if cell.is_blank() => "none",
        "no-effect" | "ne" => "none",
        "disorder" => "disordered",
        "retire" => "retired",
        "retreats" => "retreat",
        "disordered-or-retreats" | "disorder-or-retreat" => "disordered-or-retreat",
        "disordered-and-retreats" | "disorder-and-retreat" => "disordered-and-retreat",
        id => id,
    };
    cell.node(Value::Text(id.to_owned()))
}

pub(super) fn fire(rows: &[Row], filling: &mut Filling) {
    let done = read(rows, filling, |cell| word(cell, &cell.text.to_lowercase()).under(&["result"]));
    filling.faults.extend(done.err());
}

pub(super) fn shock(rows: &[Row], filling: &mut Filling) {
    let result = |cell: &Cell| {
        let mut line = Node::empty(&cell.place);
        for phrase in cell.text.to_lowercase().split([',', ';']).map(str::trim) {
            let (parties, harm): (&[&str], _) = match phrase.split_once(' ') {
                Some(("attacker", harm)) => (&["attacker"], harm),
                Some(("defender", harm)) => (&["defender"], harm),
                Some(("both", harm)) => (&["attacker", "defender"], harm),
                _ if matches!(phrase, "continue" | "continues" | "continue attack") => {
                    line.lay(cell.node(Value::Flag(true)).under(&["continues"]));
                    continue;
                }
                _ => (&["defender"], phrase),
            };
            for party in parties {
                // Two harms to one party make no known result, and are reported as such.
                let harm = if line.get(party).is_some() { &cell.text } else { harm };
                line.lay(word(cell, harm).under(&[party]));
            }
        }
        line
    };
    let done = read(rows, filling, result);
    filling.faults.extend(done.err());
}
