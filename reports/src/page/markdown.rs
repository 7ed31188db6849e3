//! A page as Markdown for a git host.

use super::{Block, Page, Table};

/// A folded table with more rows is left to the web page, since git hosts limit the length of a comment.
const MAX_ROWS: usize = 60;

/// Where a page's pictures are to be found.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pictures<'a> {
    /// Nowhere: text pasted into a pull request has no files beside it.
    LeftOut,
    Folder(&'a str),
}

impl Page {
    pub fn markdown(&self, pictures: Pictures) -> String {
        let mut parts = vec![
            format!("# {}", escape(&self.title)),
            escape(&self.facts.join(" · ")),
            format!("**{}**", escape(self.verdict.trim())),
        ];
        parts.extend(self.warnings.iter().map(|warning| format!("> **Warning:** {}", escape(warning))));
        let figures = self.figures.iter().map(|it| format!("{}: {} ({})", it.label, it.value, it.note));
        parts.push(write(&Block::List(figures.collect()), pictures));
        parts.extend(self.caveat.iter().map(|caveat| format!("> {}", escape(caveat))));
        for section in &self.sections {
            let shown = |block: &&Block| match block {
                Block::Picture(_) => matches!(pictures, Pictures::Folder(_)),
                Block::Folded(_, table) => table.rows.len() <= MAX_ROWS,
                other => !matches!(other, Block::Player(_)),
            };
            // A note explains the block before it, and goes if that does.
            let blocks = section.blocks.chunk_by(|_, next| matches!(next, Block::Note(_)));
            let blocks = blocks.filter(|run| shown(&&run[0])).flatten();
            let blocks: Vec<_> = blocks.map(|block| write(block, pictures)).collect();
            if !blocks.is_empty() {
                parts.push(format!("## {}", escape(&section.heading)));
                parts.extend(blocks);
            }
        }
        parts.push("---".to_owned());
        parts.extend(self.footer.iter().map(|line| escape(line)));
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n") + "\n"
    }
}

fn write(block: &Block, pictures: Pictures) -> String {
    match (block, pictures) {
        (Block::Text(text) | Block::Note(text), _) => escape(text),
        (Block::List(items), _) => {
            items.iter().map(|item| format!("- {}", escape(item))).collect::<Vec<_>>().join("\n")
        }
        (Block::Command(command) | Block::Toml(command), _) => {
            let language = if matches!(block, Block::Toml(_)) { "toml" } else { "sh" };
            let longest = command.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest.max(2) + 1);
            format!("{fence}{language}\n{command}\n{fence}")
        }
        (Block::Table(table), _) => write_table(table),
        (Block::Folded(summary, table), _) => {
            let summary = quick_xml::escape::escape(summary.replace(char::is_control, " "));
            format!("<details><summary>{summary}</summary>\n\n{}\n\n</details>", write_table(table))
        }
        (Block::Picture(picture), Pictures::Folder(folder)) => {
            format!("![{}]({folder}/{}.svg)", escape(&picture.title), picture.name)
        }
        (Block::Picture(_), Pictures::LeftOut) | (Block::Player(_), _) => String::new(),
    }
}

fn write_table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let escaped = |row: &[String]| row.iter().map(|cell| escape(cell)).collect::<Vec<_>>();
    let rule = table.figures.iter().map(|&figures| if figures { "--:" } else { "---" }.to_owned());
    let mut lines = vec![line(escaped(&table.head)), line(rule.collect())];
    for (place, row) in table.rows.iter().enumerate() {
        let mut cells = escaped(row);
        if let (Some(first), Some(link)) = (cells.first_mut(), table.links.get(place)) {
            *first = format!("[{first}]({link})");
        }
        lines.push(line(cells));
    }
    lines.join("\n")
}

/// Text on one line that Markdown shows as it is.
fn escape(text: &str) -> String {
    let text = text.trim();
    let mut escaped = String::new();
    for (at, letter) in text.char_indices() {
        let opens_a_list = || {
            let before = &text[..at];
            let marker = match letter {
                '-' | '+' => before.is_empty(),
                '.' | ')' => !before.is_empty() && before.bytes().all(|digit| digit.is_ascii_digit()),
                _ => false,
            };
            marker && text[at + 1..].starts_with([' ', '-'])
        };
        if "\\`*_[]<>&|~#$".contains(letter) || opens_a_list() {
            escaped.push('\\');
        }
        escaped.push(if letter.is_control() { ' ' } else { letter });
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_escaped_and_figures_are_left_alone() {
        assert_eq!(escape("</script><b>\"& a|b\n*c*"), r#"\</script\>\<b\>"\& a\|b \*c\*"#);
        assert_eq!(["- x", "12. x", "---"].map(escape), [r"\- x", r"12\. x", r"\---"]);
        for plain in ["-4.3 (+1.0 to 12.5%)", "=1+1", "Orléans"] {
            assert_eq!(escape(plain), plain);
        }
    }

    #[test]
    fn a_command_cannot_close_its_own_fence() {
        assert_eq!(write(&Block::Command("a ``` b".into()), Pictures::LeftOut), "````sh\na ``` b\n````");
    }
}
