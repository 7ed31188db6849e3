//! What every command is given: the way to ask its question, and to print the answer.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use serde::Serialize;
use vaward_analysis::gate::Outcome;
use vaward_analysis::quoted;
use vaward_requests::{Answer, Control, Error, ErrorKind, Question, Request, Response, execute};

use crate::signals::stop_at_a_signal;
use crate::{commands, progress};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    CheckFailed = 1,
    BadInput = 2,
    Undecided = 3,
    Interrupted = 130,
}

pub struct Context {
    pub json: bool,
    pub threads: Option<usize>,
}

impl Context {
    pub fn new(json: bool, threads: Option<usize>) -> Context {
        Context { json, threads }
    }

    /// Asks, and prints the answer.
    pub fn answer(&self, request: impl Into<Request>) -> Result<Exit> {
        self.answer_as(request, commands::text)
    }

    /// The same, with other text than the answer's own.
    pub fn answer_as(
        &self,
        request: impl Into<Request>,
        text: impl Fn(&Response) -> Result<String>,
    ) -> Result<Exit> {
        let outcome = self.ask(request.into());
        // A stopped run, or an answer that could not be saved, is printed too.
        if let Some(response) = outcome.as_ref().map_or_else(Error::response, Some) {
            self.print(response, || text(response))?;
        }
        let response = outcome?;
        if let (Some(folder), Some(page)) = (&response.folder, &response.page) {
            note(format!("Saved in {}: open {}", folder.display(), page.display()));
        }
        Ok(match response.answer {
            Answer::Check(report) if report.outcome == Outcome::Fail => Exit::CheckFailed,
            Answer::Check(report) if report.outcome == Outcome::Undecided => Exit::Undecided,
            _ => Exit::Done,
        })
    }

    /// Executes a request, showing its notes and its progress.
    pub fn ask(&self, request: Request) -> Result<Response> {
        self.ask_with(request, Control::new())
    }

    /// The same, for a caller who may stop it too.
    pub fn ask_with(&self, mut request: Request, control: Control) -> Result<Response> {
        request.threads = request.threads.or(self.threads);
        let (sender, events) = mpsc::channel();
        let notes = sender.clone();
        let control = control.with_notes(move |note| _ = notes.send(Some(note.to_owned())));
        if plays_games(&request.question) {
            stop_at_a_signal(control.clone());
        }
        let followed = control.clone();
        let painter = std::thread::spawn(move || progress::show(&followed, &events));
        let outcome = execute(&request, &control);
        let _ = sender.send(None);
        let _ = painter.join();
        outcome
    }

    /// Prints `value` with `--json`, and otherwise `text`.
    pub fn print(&self, value: &impl Serialize, text: impl FnOnce() -> Result<String>) -> Result<()> {
        let unwritten =
            |error: &dyn ToString| vaward_analysis::Error::write("the output".as_ref(), error.to_string());
        let text = if self.json {
            serde_json::to_string_pretty(value).map_err(|error| unwritten(&error))?
        } else {
            text()?
        };
        match writeln!(std::io::stdout(), "{}", text.trim_end()) {
            // `| head` has seen all that it wants.
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(unwritten(&error).into()),
            _ => Ok(()),
        }
    }

    /// Whether the file of this flag is `-`, which stands for standard output. If so, it is taken away.
    pub fn take_dash(&self, flag: &str, file: &mut Option<PathBuf>) -> Result<bool> {
        let is_dash = file.take_if(|path| path == Path::new("-")).is_some();
        if is_dash && self.json {
            let problem = format!("both --json and `--{flag} -` would be printed");
            return Err(vaward_analysis::Error::input(problem, format!("give --{flag} a file")).into());
        }
        Ok(is_dash)
    }
}

/// The others have nothing to save, so a signal may end them at once.
fn plays_games(question: &Question) -> bool {
    use Question::*;
    !matches!(question, List(_) | NewCopy(_) | Validate(_) | Show(_) | Odds(_) | Schema(_))
}

/// Tells the user something that is not a result, on standard error.
pub fn note(text: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

/// Gives the error, its causes and how to go on. No line is wrapped, as users copy paths and commands from them.
pub fn explain(error: &Error) -> Exit {
    let interrupted = error.kind() == ErrorKind::Stopped;
    if interrupted {
        note("Interrupted.");
    } else {
        note(format!("error: {error}"));
        for cause in std::iter::successors(std::error::Error::source(error), |cause| cause.source()) {
            note(format!("  cause: {cause}"));
        }
        if let Some(help) = error.help() {
            note(format!("  help: {help}"));
        }
    }
    if let Some(folder) = error.unfinished() {
        note(format!(
            "The games so far are saved. To finish: vaward resume {}",
            quoted(&folder.to_string_lossy())
        ));
    }
    if interrupted { Exit::Interrupted } else { Exit::BadInput }
}
