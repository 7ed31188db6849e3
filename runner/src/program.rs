//! An outside program that is sent lines of JSON, and answers some of them with one.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::{BotSpec, SpecError, stop};

/// The variable that gives a program more or less time for each answer, in seconds.
const TIMEOUT_VARIABLE: &str = "VAWARD_BOT_TIMEOUT";
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a program has to exit once its input is closed.
const GRACE: Duration = Duration::from_millis(500);
const LONGEST_ANSWER: u64 = 1 << 20;
/// How often a wait for an answer looks at the stop flag.
const POLL: Duration = Duration::from_millis(20);
/// The shortest and the longest wait for a line too many.
const LISTENING: (Duration, Duration) = (Duration::from_millis(50), Duration::from_secs(1));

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
        let mut command = self.command(name);
        // A group of its own lets us end whatever it starts, and keeps Ctrl-C from killing it in mid-answer.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child =
            command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(failed)?;
        let (input, output) = (child.stdin.take(), child.stdout.take());
        let ((lines, to_send), (replies, answers)) = (channel(), sync_channel(1));
        let program = Program {
            child,
            lines: Some(lines),
            answers,
            timeout: self.timeout,
            slowest_answer: Duration::ZERO,
            has_finished_a_game: false,
        };
        // Writing blocks too if the program stops reading, so both ends are kept off the playing thread.
        std::thread::Builder::new().spawn(move || write_lines(input?, &to_send)).map_err(failed)?;
        std::thread::Builder::new().spawn(move || read_lines(output?, &replies)).map_err(failed)?;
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
    /// Dropping this closes the program's input.
    lines: Option<Sender<String>>,
    answers: Receiver<Vec<u8>>,
    timeout: Duration,
    slowest_answer: Duration,
    has_finished_a_game: bool,
}

impl Program {
    /// Sends a message that wants no answer. A dead program is noticed at the next question.
    pub fn tell(&mut self, message: &Value) {
        if let Some(lines) = &self.lines {
            _ = lines.send(format!("{message}\n"));
        }
    }

    pub fn ask(&mut self, question: &Value) -> Result<Value, String> {
        self.expect_silence(Duration::ZERO)?;
        let began = Instant::now();
        self.tell(question);
        let answer = self.next_line(self.timeout);
        self.slowest_answer = self.slowest_answer.max(began.elapsed());
        match answer {
            Ok(line) if line.len() as u64 > LONGEST_ANSWER => {
                Err(format!("gave an answer that is over the limit of {} MiB", LONGEST_ANSWER >> 20))
            }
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
                None => "closed its output without answering".to_owned(),
            }),
        }
    }

    /// Sends a game's last message. After one line too many, every answer is taken for the next question's,
    /// and the last is left over. It may still be on its way, so the first game waits for it.
    pub fn end_game(&mut self, message: &Value) -> Result<(), String> {
        self.tell(message);
        if std::mem::replace(&mut self.has_finished_a_game, true) {
            return self.expect_silence(Duration::ZERO);
        }
        self.expect_silence((2 * self.slowest_answer).clamp(LISTENING.0, LISTENING.1))
    }

    fn expect_silence(&self, wait: Duration) -> Result<(), String> {
        let Ok(line) = self.next_line(wait) else { return Ok(()) };
        Err(format!(
            "wrote a line that nobody asked for, so its answers are out of step (`{}` is left over); \
             print one line for each `question`, and anything else to standard error",
            excerpt(String::from_utf8_lossy(&line).trim())
        ))
    }

    /// A stop ends the wait early. The runner then reports the stop, and not the timeout.
    fn next_line(&self, wait: Duration) -> Result<Vec<u8>, RecvTimeoutError> {
        let began = Instant::now();
        loop {
            match self.answers.recv_timeout(POLL.min(wait.saturating_sub(began.elapsed()))) {
                Err(RecvTimeoutError::Timeout) if began.elapsed() < wait && !stop::requested() => {}
                line => return line,
            }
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
        self.await_exit();
        // What the program started may outlive it, so the group is ended even if its leader has gone.
        #[cfg(unix)]
        if let Ok(group) = i32::try_from(self.child.id()) {
            _ = nix::sys::signal::killpg(nix::unistd::Pid::from_raw(group), nix::sys::signal::SIGKILL);
        }
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Ends when either the program or its owner hangs up.
fn write_lines(mut input: ChildStdin, lines: &Receiver<String>) -> Option<()> {
    lines.iter().try_for_each(|line| input.write_all(line.as_bytes()).ok())
}

/// The same. A line that is over the limit is cut one byte past it.
fn read_lines(output: ChildStdout, lines: &SyncSender<Vec<u8>>) -> Option<()> {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        output
            .by_ref()
            .take(LONGEST_ANSWER + 1)
            .read_until(b'\n', &mut line)
            .ok()
            .filter(|&read| read > 0)?;
        lines.send(line).ok()?;
    }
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
