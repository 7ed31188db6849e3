//! An outside program that is sent lines of JSON, and answers some of them with one.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::{BotSpec, SpecError};

/// The variable that gives a program more or less time for each answer, in seconds.
const TIMEOUT_VARIABLE: &str = "VAWARD_BOT_TIMEOUT";
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a program has to exit once its input is closed.
const GRACE: Duration = Duration::from_millis(500);
const LONGEST_ANSWER: u64 = 1 << 20;

/// How to start the program of an `exec:` bot.
#[derive(Clone, Debug)]
pub(crate) struct Launch {
    words: Vec<String>,
    /// Absolute, or empty for the working directory.
    directory: PathBuf,
    timeout: Duration,
}

impl Launch {
    /// `None` for a built-in bot. The command is split as a shell would split it, but no shell runs it.
    pub fn of(spec: &BotSpec, directory: &Path) -> Result<Option<Launch>, SpecError> {
        let Some(command) = spec.command() else { return Ok(None) };
        let words = split(command, cfg!(windows)).filter(|words| !words.is_empty());
        let words =
            words.ok_or_else(|| spec.error("its command is empty, or has a quotation mark left open"))?;
        let timeout = std::env::var(TIMEOUT_VARIABLE).map_or(Ok(DEFAULT_TIMEOUT), |text| {
            let time = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            let problem = format!("{TIMEOUT_VARIABLE} is `{text}`; set it to a number of seconds above 0");
            time.filter(|time| !time.is_zero()).ok_or_else(|| spec.error(problem))
        })?;
        Ok(Some(Launch { words, directory: directory.to_owned(), timeout }))
    }

    fn command(&self, name: &str) -> Command {
        if self.directory.as_os_str().is_empty() {
            return Command::new(name);
        }
        // Systems differ on where a relative path to a program starts. A bare name is looked for on the PATH.
        let is_path = Path::new(name).components().count() > 1;
        let mut command = Command::new(if is_path { self.directory.join(name) } else { name.into() });
        command.current_dir(&self.directory);
        command
    }

    pub fn start(&self) -> Result<Program, String> {
        let (name, arguments) = (&self.words[0], &self.words[1..]);
        let failed = |error: io::Error| {
            format!("could not start `{name}`: {error}; check its path, and that it is executable")
        };
        let mut child = self
            .command(name)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(failed)?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let ((lines, to_send), (replies, answers)) = (channel(), channel());
        let program = Program { child, lines: Some(lines), answers, timeout: self.timeout };
        // Writing blocks too if the program stops reading, so both ends are kept off the playing thread.
        let relay = move || pipes.map(|(input, output)| relay(input, output, &to_send, &replies));
        std::thread::Builder::new().spawn(relay).map_err(failed)?;
        Ok(program)
    }
}

/// A command's words. On Windows a backslash is part of a path, not an escape, and only `"` quotes.
fn split(command: &str, windows: bool) -> Option<Vec<String>> {
    if !windows {
        return shlex::split(command);
    }
    let mut escaped = String::new();
    let mut quoted = false;
    for letter in command.chars() {
        quoted ^= letter == '"';
        if letter == '\\' || (!quoted && matches!(letter, '\'' | '#')) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    shlex::split(&escaped)
}

pub(crate) struct Program {
    child: Child,
    /// Each line, and whether it wants an answer. Dropping this closes the program's input.
    lines: Option<Sender<(String, bool)>>,
    answers: Receiver<Vec<u8>>,
    timeout: Duration,
}

impl Program {
    /// Sends a message that wants no answer. A dead program is noticed at the next question.
    pub fn tell(&mut self, message: &Value) {
        self.send(message, false);
    }

    pub fn ask(&mut self, question: &Value) -> Result<Value, String> {
        self.send(question, true);
        match self.answers.recv_timeout(self.timeout) {
            Ok(line) => serde_json::from_slice(&line).map_err(|_| {
                let line = excerpt(String::from_utf8_lossy(&line).trim());
                format!(
                    "answered `{line}`, which is not one line of JSON; print anything else to standard error"
                )
            }),
            Err(RecvTimeoutError::Timeout) => Err(format!(
                "gave no answer in {} seconds; flush its output after each line, or allow more with {TIMEOUT_VARIABLE}",
                self.timeout.as_secs_f64()
            )),
            Err(RecvTimeoutError::Disconnected) => Err(match self.await_exit() {
                Some(status) => format!("stopped without answering ({status})"),
                None => "closed its input or output without answering".to_owned(),
            }),
        }
    }

    fn send(&self, message: &Value, wants_answer: bool) {
        if let Some(lines) = &self.lines {
            _ = lines.send((format!("{message}\n"), wants_answer));
        }
    }

    fn await_exit(&mut self) -> Option<std::process::ExitStatus> {
        let began = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if began.elapsed() < GRACE => std::thread::sleep(Duration::from_millis(2)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.lines = None;
        if self.await_exit().is_none() {
            _ = self.child.kill();
            _ = self.child.wait();
        }
    }
}

/// Ends when either the program or its owner hangs up.
fn relay(
    mut input: ChildStdin,
    output: ChildStdout,
    lines: &Receiver<(String, bool)>,
    answers: &Sender<Vec<u8>>,
) -> Option<()> {
    let mut output = BufReader::new(output);
    for (line, wants_answer) in lines {
        // A program that has stopped reading may still have left its last words.
        _ = input.write_all(line.as_bytes());
        if wants_answer {
            let mut answer = Vec::new();
            output
                .by_ref()
                .take(LONGEST_ANSWER)
                .read_until(b'\n', &mut answer)
                .ok()
                .filter(|&read| read > 0)?;
            answers.send(answer).ok()?;
        }
    }
    Some(())
}

/// The start of a program's words, fit for an error message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 200;
    let start: String = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(LONGEST).is_some() { start + "…" } else { start }
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let command = r#"C:\Python\python.exe "D:\Anne's bots\bot.py" \\host\O'Neil\#1"#;
        let words = [r"C:\Python\python.exe", r"D:\Anne's bots\bot.py", r"\\host\O'Neil\#1"];
        assert_eq!(split(command, true).unwrap(), words);
        assert_eq!(split(r"python3 my\ bot.py", false).unwrap(), ["python3", "my bot.py"]);
    }
}
