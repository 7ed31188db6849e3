//! Tables for a terminal.

use comfy_table::{CellAlignment, Table, presets};

/// Plain columns, indented, with no final newline. Columns of figures are set to the right.
/// An empty `header` gives no heading.
pub fn table<Row>(header: &[&str], rows: impl IntoIterator<Item = Row>) -> String
where
    Row: IntoIterator<Item: ToString>,
{
    let rows: Vec<Vec<String>> =
        rows.into_iter().map(|row| row.into_iter().map(|cell| cell.to_string()).collect()).collect();
    let mut table = Table::new();
    table.load_preset(presets::NOTHING);
    if !header.is_empty() {
        table.set_header(header);
    }
    table.add_rows(&rows);
    for (place, column) in table.column_iter_mut().enumerate() {
        column.set_padding((2, 0));
        if place > 0 && rows.iter().filter_map(|row| row.get(place)).all(|cell| is_figure(cell)) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

fn is_figure(cell: &str) -> bool {
    cell.split_whitespace().all(|word| word == "to" || !word.chars().any(char::is_alphabetic))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_go_left_and_figures_right() {
        let text = table(&["side", "wins", "bot"], [["red", "9", "captain"], ["white", "1,000", "bold"]]);
        assert_eq!(text, "  side    wins  bot\n  red        9  captain\n  white  1,000  bold");
    }
}
