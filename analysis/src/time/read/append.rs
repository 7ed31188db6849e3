//! Adds a game to a playtest log, under the log's own headings.

use vaward_scenarios::Faults;
use vaward_scenarios::sheet::{Form, plain};

use super::{ACTIVATIONS, DRAW, FORM, PlaytestLog, SCENARIO, WINNER};

const PLAYERS: &str = "players";

impl PlaytestLog {
    /// The text of the log called `name`, with a row for one more game. A new log's text is empty.
    #[doc(hidden)]
    pub fn with_game(
        (name, text): (&str, &str),
        scenario: &str,
        winner: Option<&str>,
        activations: u32,
        players: &str,
    ) -> Result<String, Faults> {
        let column =
            |heading: &str| (FORM.column)(heading).or((plain(heading) == PLAYERS).then_some(PLAYERS));
        let text = if text.trim().is_empty() { "scenario,winner,minutes,activations\n" } else { text };
        let mut sheet = Form { column: &column, ..FORM }.text(name, text)?;
        let row = sheet.insert_after(sheet.last_row());
        sheet.set(row, SCENARIO[0], scenario);
        sheet.set(row, WINNER[0], winner.unwrap_or(DRAW));
        sheet.set(row, ACTIVATIONS[0], &activations.to_string());
        sheet.set(row, PLAYERS, players);
        Ok(sheet.into_text())
    }
}
