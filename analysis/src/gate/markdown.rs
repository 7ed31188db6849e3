//! The summary for a pull request or a CI job's page.

use super::Report;

impl Report {
    pub fn markdown(&self) -> String {
        let warnings = self.warnings().into_iter().map(|warning| format!("Warning: {warning}"));
        let lines: Vec<String> = self.complaints().into_iter().chain(warnings).collect();
        let complaints: String = lines.iter().map(|line| format!("- {}\n", text(line))).collect();
        let row = |cells: [String; 7]| format!("| {} |\n", cells.join(" | "));
        let head = row(Report::HEADER.map(str::to_owned)) + "|---|---|--:|--:|--:|--:|---|\n";
        let rows: String = self.rows().into_iter().map(|cells| row(cells.map(|cell| text(&cell)))).collect();
        let parts =
            [format!("## Balance: {}\n", self.sentence()), complaints, head + &rows, self.caveat() + "\n"];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

/// Keeps a name from being read as mark-up, or breaking its row.
fn text(raw: &str) -> String {
    let mut escaped = String::new();
    for c in raw.chars() {
        if r"\`*_[]<>|&~#!$@".contains(c) {
            escaped.push('\\');
        }
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped
}
