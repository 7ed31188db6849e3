//! An empty folder in which to type commands.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_vaward");
/// A small, even battle between `red` and another side, kept in every sandbox as `even.toml`.
pub const EVEN: &str = include_str!("../../../scenarios/data/battles/dbr-mirror.toml");

/// One unit a side, on a map, for tests that need thousands of games. It is in every sandbox as `duel.toml`.
const DUEL: &str = r#"
format = 1
system = "men-of-iron"
name = "The Duel"
first = "roll"
charts = "blood-and-roses"
map = { from = "0101", to = "0403", low_columns = "even" }

[sides.red]
name = "Red"
flight_level = 6
facing = 3
edge = "01xx"
battles.main.leader = { name = "Aldous", hex = "0202", activation = 3, range = 4 }
battles.main.units = [{ type = "infantry", hexes = "0202" }]

[sides.blue]
name = "Blue"
flight_level = 6
facing = 9
edge = "04xx"
battles.main.leader = { name = "Bertrand", hex = "0302", activation = 3, range = 4 }
battles.main.units = [{ type = "infantry", hexes = "0302" }]
"#;

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Sandbox {
        let sandbox = Sandbox(tempfile::tempdir().unwrap());
        sandbox.write("even.toml", EVEN);
        sandbox.write("duel.toml", DUEL);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `line` is split at its spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(line.split_whitespace()).current_dir(self.0.path()).env("NO_COLOR", "1");
        command
    }

    /// Standard output and standard error of a command that must end with `code`.
    #[track_caller]
    pub fn exits(&self, code: i32, line: &str) -> (String, String) {
        let output = self.command(line).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "vaward {line}\n{out}\n{err}");
        (out, err)
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        self.exits(0, line).0
    }

    /// A command's JSON, less every `timing`.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        untimed(&self.ok(&format!("{line} --json")))
    }

    /// Asserts that a command exits 2, printing no result, with a message that holds `words`.
    #[track_caller]
    pub fn refuses(&self, line: &str, words: &str) {
        let (out, err) = self.exits(2, line);
        assert!(out.is_empty() && err.contains(words), "vaward {line}\n{out}\n{err}");
    }
}

pub fn untimed(json: &str) -> Value {
    fn strip(value: &mut Value) {
        match value {
            Value::Object(map) => {
                map.remove("timing");
                map.values_mut().for_each(strip);
            }
            Value::Array(items) => items.iter_mut().for_each(strip),
            _ => {}
        }
    }
    let mut value = serde_json::from_str(json).unwrap();
    strip(&mut value);
    value
}
