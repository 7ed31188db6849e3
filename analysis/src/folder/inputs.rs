//! `inputs.json`: all that is needed to play a folder's games again.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use vaward_runner::{Fingerprint, Layout, Shard};
use vaward_scenarios::{Document, Fault};

use super::{FORMAT, INPUTS, files};
use crate::{Case, Error, Result};

/// A command, as it is run again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Job {
    /// Such as `run` or `compare`.
    pub command: String,
    /// What follows the command, less the flags that cannot change its result.
    pub arguments: Vec<String>,
    /// Where relative paths among the arguments start.
    pub directory: PathBuf,
    pub shard: Shard,
}

impl Job {
    /// The command line that gives the same result.
    pub fn command_line(&self) -> String {
        let shard = (self.shard != Shard::WHOLE).then(|| ["--shard".to_owned(), self.shard.to_string()]);
        let arguments = self.arguments.iter().chain(shard.iter().flatten());
        arguments.fold(format!("vaward {}", self.command), |line, word| line + " " + &quoted(word))
    }
}

/// A word as a shell needs it.
pub fn quoted(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./=:,+@%".contains(c)) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Inputs {
    pub format: u32,
    #[serde(flatten)]
    pub job: Job,
    /// The job as a request of `vaward-requests`. Folders of 0.1.0 have only its arguments.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub request: Option<serde_json::Value>,
    /// Whether the command ran to its end.
    pub finished: bool,
    /// This and the next three describe the first games played: a run's own, or an experiment's base.
    pub fingerprint: Fingerprint,
    #[serde(with = "as_text")]
    pub seed: u64,
    pub case: Case,
    pub layout: Layout,
    /// A hash of a run's `games.parquet`. Folders of 0.1.0 have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) games_hash: Option<String>,
    /// A hash of each other file that the command reads, by the path it was given.
    pub(crate) other_files: IndexMap<String, String>,
    /// Every scenario played, by the name it was given.
    pub(crate) scenarios: IndexMap<String, vaward_scenarios::Inputs>,
}

impl Inputs {
    pub(super) fn read(dir: &Path) -> Result<Inputs> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let path = dir.join(INPUTS);
        if !path.is_file() {
            let problem = if dir.exists() { "is not a results folder" } else { "does not exist" };
            let help = format!("name a folder that a command wrote with --out; it holds `{INPUTS}`");
            return Err(Error::input(format!("{} {problem}", dir.display()), help));
        }
        let Version { format } = files::read_json(&path)?;
        if format != FORMAT {
            let problem = format!(
                "{} holds results of format {format}, and this version reads format {FORMAT}",
                dir.display()
            );
            return Err(Error::input(problem, "open it with a later version of Vaward"));
        }
        files::read_json(&path)
    }

    pub(super) fn write(&self, dir: &Path) -> Result<()> {
        files::write_json(&dir.join(INPUTS), self)
    }
}

/// Loads the copy of the scenario `name` that the folder `dir` keeps.
pub(super) fn stored_document(dir: &Path, name: &str, stored: &vaward_scenarios::Inputs) -> Result<Document> {
    Document::from_inputs(stored).map_err(|faults| {
        let fault = faults.all().first().map(Fault::portable_sentence).unwrap_or_default();
        Error::input(
            format!("the copy of `{name}` in {} cannot be read: {fault}", dir.join(INPUTS).display()),
            "restore that file, or use the version that it names, or play the games again with --force",
        )
    })
}

/// JavaScript would round a large seed that was written as a number.
mod as_text {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(seed)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
